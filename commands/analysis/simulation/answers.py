"""How a simulated fight's questions are answered: by chance, by orders, or by the tactics."""

from collections.abc import Callable, Hashable, Mapping, Sequence

from msgspec.structs import force_setattr

from sandlog.commands.engine.sources import AnswerSource
from sandlog.commands.rules.command import Action
from sandlog.events.asks import Answer, Choice, Chosen, Phrase, Pick, Picked, Roll, Rolled
from sandlog.events.chain import Secret
from sandlog.events.dice import thrower
from sandlog.projections.state.fight import Decided, Fight, Question, Thrown
from sandlog.projections.text.spelling import match
from .start import Order


class OpenPicks(AnswerSource):
    """A simulation needs no secrecy, so a pick's value serves as its commitment."""

    def seal(self, value: str) -> str:
        self.sealed[value] = Secret(value, "")
        return value


class Answerer:
    def __init__(
        self,
        random: Callable[[], float],
        always: Mapping[str, Sequence[Order]],
        choose: Callable[[Fight, Choice], str],
    ) -> None:
        self._random, self._always, self._choose = random, always, choose
        self.lines: list[Action | Answer] = []
        """The fight's actions and answers, as a script would have them."""
        self.noted: dict[tuple[Hashable, ...], int] = {}
        """What came up, such as the options that were offered and the orders that were obeyed."""

    def roll(self, ask: Roll) -> Rolled:
        faces, total = thrower(ask.dice)(self._random)
        self.lines.append(rolled := Rolled(ask.slot, ask.dice, "engine", faces, total))
        return rolled

    def decide(self, fight: Fight, ask: Choice | Pick | Phrase) -> str:
        assert not isinstance(ask, Phrase), "a posted pick is made again"
        ordered, self.noted["offered", ask.slot.who, ask.options] = None, 1
        for order in self._always[ask.slot.who]:
            if ordered := match(order.what, ask.options):
                self.noted["obeyed", order] = 1
                break
        if isinstance(ask, Choice):
            option = ordered or self._choose(fight, ask)
            self.lines.append(Chosen(ask.slot, option))
        else:
            by_chance = ask.options[int(self._random() * len(ask.options))]
            self.lines.append(Picked(ask.slot, option := ordered or by_chance))
        return option


class AnsweringFight(Fight, frozen=True, kw_only=True):
    """A fight that answers each question where it is asked, so that no step is worked out twice.

    It changes in place, as nobody keeps its earlier states. Each answer takes an entry's number,
    as in a script, since games tell actions apart by that.
    """

    is_plain_simulation = True

    answerer: Answerer

    def thrown(self, ask: Roll) -> Thrown:
        if isinstance(known := self.answers.get(ask.slot), Thrown):
            return known
        rolled = self.answerer.roll(ask)
        force_setattr(self, "head", self.head + 1)
        answer = Thrown(rolled.faces, rolled.sum or 0, None, None, self.head, ask.dice)
        self.answers[ask.slot] = answer
        return answer

    def decided(self, ask: Choice | Pick | Phrase) -> Decided:
        if isinstance(known := self.answers.get(ask.slot), Decided):
            return known
        question, option = Question(ask, self.head), self.answerer.decide(self, ask)
        force_setattr(self, "head", self.head + 1)
        answer = Decided(option, self.head, question)
        self.answers[ask.slot] = answer
        return answer
