"""The mechanics of a write-up: an item for each action, with the notes on amendments among them."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from sandlog.events.asks import Rolled
from sandlog.events.entry import Entry
from sandlog.projections.history.actions import by_action
from sandlog.projections.history.takebacks import is_typed
from sandlog.projections.state.fight import Moment
from sandlog.projections.text.english import listed
from sandlog.projections.views.sentences import Linker
from sandlog.projections.views.view import View
from .amendment_notes import AmendmentNote, AmendmentNotes
from .brief import in_brief


class CitedLine(NamedTuple):
    """A line about the entries of one action."""

    text: str
    cited: tuple[int, ...]

    @property
    def seq(self) -> int:
        return self.cited[0]

    def __str__(self) -> str:
        return f"{self.text} (#{', #'.join(map(str, self.cited))})"


Mechanics = list[CitedLine | AmendmentNote]


class MechanicsWriter:
    """Makes the lines about entries, and gives each amendment's note once play reaches it."""

    def __init__(self, view: View, link: Linker) -> None:
        self._view, self._model, self._history = view, view.model, view.replay.history
        self._waiting, self.link = deque(AmendmentNotes(view).live()), link

    def items(self, moments: Iterable[Moment]) -> Mechanics:
        """Give a line for each action. Moves of the clock are left to the headings."""
        when, mechanics = self._model.presenter.when, Mechanics()
        actions = sorted(by_action(moments).items(), key=lambda item: _decided_in(*item))
        for _, action in actions:
            kept = [moment for moment in action if when(moment.before) == when(moment.after)]
            seqs = list(dict.fromkeys(moment.entry.seq for moment in kept or action))
            mechanics += self.before(seqs[0])
            if text := in_brief(self._model, kept, self.link):
                seen = [seq for seq in seqs if not self._view.visibility.hides(seq)]
                text = " ".join([text, *self._on_the_dice(action)])
                mechanics.append(self.told(text, *(seen or seqs)))
            mechanics += self.up_to(seqs[-1])
        return mechanics

    def told(self, text: str, *seqs: int) -> CitedLine:
        return CitedLine(text, seqs)

    def up_to(self, seq: int) -> Iterator[AmendmentNote]:
        """Give the notes up to an entry, but not one on a line missing just after it."""
        while self._waiting and self._waiting[0].place[:2] <= (seq, False):
            yield self._waiting.popleft()

    def before(self, seq: int) -> Iterator[AmendmentNote]:
        while self._waiting and self._waiting[0].place.seq < seq:
            yield self._waiting.popleft()

    def of_setup(self, start: int, is_setup: Callable[[Entry], bool]) -> Iterator[AmendmentNote]:
        """Give what is left of the setting up, with any lines that are missing from its end."""
        yield from self.up_to(start)
        while self._waiting and self._waiting[0].place.seq == start:
            if not is_setup(self._history[self._waiting[0].about[0]]):
                return
            yield self._waiting.popleft()

    def _on_the_dice(self, action: Sequence[Moment]) -> Iterator[str]:
        """Mark the rolls that were typed though the engine rolls, and give any salt."""
        typed, salts = list[str](), list[str]()
        for moment in action:
            roll = moment.event
            if isinstance(roll, Rolled) and not self._view.visibility.conceals(
                moment.before, roll.slot
            ):
                if is_typed(roll) and moment.after.dice == "engine":
                    typed.append(f"{moment.name(roll.slot.who)}'s")
                if roll.salt:
                    salts.append(f"“{roll.salt}”")
        if typed:
            yield f"{listed(dict.fromkeys(typed))} dice were typed, not rolled by the engine."
        if salts:
            yield f"The dice were salted with {listed(dict.fromkeys(salts))}."


def _decided_in(action: int, moments: Sequence[Moment]) -> int:
    """Give the entry of the actor's last answer, by which actions are ordered."""
    entries = {moment.entry.seq: moment.entry for moment in moments}.values()
    answers = [
        (answer.slot.who, entry.seq)
        for entry in entries
        for answer in entry.answers
        if answer.slot.action == action
    ]
    return max((seq for who, seq in answers if who == answers[0][0]), default=moments[0].entry.seq)
