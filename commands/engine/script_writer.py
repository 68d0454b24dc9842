"""Writing entries as the lines of a script, with their dice and their secrets.

A script's lines pass through `clarified`, and stored lines do not. So a stored line is rewritten
where `clarified` would now change or refuse it.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import chain, takewhile

from msgspec.structs import replace

from sandlog.commands.engine.verbs.answers import Answering, PickOption, RollDice, ambiguous_rolls
from sandlog.commands.engine.verbs.decree import Set
from sandlog.commands.engine.verbs.effects import Define, keys_of_terms, outfit_of, tables_of
from sandlog.commands.engine.verbs.fight import Open
from sandlog.commands.engine.verbs.house import House, rebuilt_house_source
from sandlog.commands.engine.verbs.hurt_heal_throw import ThrowDice
from sandlog.commands.engine.verbs.notes import Describe, Narrate, Note, Unseal
from sandlog.commands.engine.verbs.roster import Join
from sandlog.commands.notation.syntax import fields_of
from sandlog.commands.rules.command import Command
from sandlog.commands.rules.game import Game, Origin
from sandlog.commands.rules.newcomers import looks_like_a_range
from sandlog.commands.rules.value_types import quoted, tersely_quoted
from sandlog.events import core, limits
from sandlog.events.asks import Answer, Ask, PhraseGiven, Picked, PickRestored, Rolled, Slot
from sandlog.events.chain import Secret
from sandlog.events.effects import Defined
from sandlog.events.entry import Entry
from sandlog.events.errors import InputError, SandlogError
from sandlog.projections.history.replay import Replay
from sandlog.projections.state.fight import Fight, Moment
from sandlog.projections.text.spelling import folded
from .draft import Draft, OtherFight
from .judge import clarified
from .sources import AnswerSource
from .verbs import grammar_of

_RULING = "As it was played"


def check_writable(game: Game, replay: Replay, entry: Entry, secrets: Mapping[str, Secret]) -> None:
    """Refuse an entry whose lines in a script would be too long to be read back."""
    for line in ScriptWriter(game, replay, secrets).lines(entry):
        if len(line) > limits.LINE.most:
            raise InputError(
                f"Written out in a script, that would be past the limit of {limits.LINE.name}.",
                "Shorten its text or its names a little.",
            )


class ScriptWriter:
    """Call `lines` for each entry, in the order in which the script will have them."""

    def __init__(self, game: Game, replay: Replay, secrets: Mapping[str, Secret]) -> None:
        self._game = game
        self._grammar = grammar_of(game)
        self._replay = replay
        self._secrets = secrets
        self.ends: dict[int, int] = {}
        """For each entry of play, the number that the last of its lines will have."""
        self._edition = game.edition
        self._count = 0
        """The number that the last line written will have when the script is run."""
        self.asked_at: dict[Slot, int] = {}
        self._picked_at = 0
        self._left_out: set[Slot] = set()
        """The picks that were made, and that the script still owes."""
        self._by_post: set[int] = set()
        """The actions with a posted pick, whose roll does not wait for the reveal."""
        self._sealed_at: dict[int, int] = {}
        self._played_at: dict[int, int] = {}
        self._labels: set[str] = set()
        self._written_out: set[str] = set()
        """Combatants written out in full. A `like=` copy of one must be written out too."""

    def lines(self, entry: Entry) -> Iterator[str]:
        if entry.seq > 1 and not entry.aside:
            yield from map(self._line, self._edition_of(entry))
        self._played_at[entry.seq] = self._count + 1
        for each in self._notes(entry) if entry.aside else self._commands(entry):
            yield each if isinstance(each, str) else self._line(each)
        if not entry.aside:
            self.ends[entry.seq] = self._count

    def descriptions(self, described: Mapping[str, core.Description]) -> Iterator[str]:
        """Write these last and in full, so that no `like=` in the script inherits one."""
        for who, description in described.items():
            first, *others = description.epithets or [None]
            pronouns, short, plural = description.pronouns, description.short, description.plural
            yield self._line(Describe((who,), pronouns, short, first, plural))
            yield from (self._line(Describe((who,), epithet=each)) for each in others)

    def _line(self, command: Command) -> str:
        self._count += 1
        if command.label:
            # A redo can bring back a label that a note has taken meanwhile.
            if (label := folded(command.label)) in self._labels:
                command = replace(command, label=None)
            self._labels.add(label)
        line = self._grammar.line(command)
        if isinstance(command, Note | Narrate) and len(line) > limits.LINE.most:
            return line.replace(quoted(command.text), tersely_quoted(command.text), 1)
        return line

    def _commands(self, entry: Entry) -> Iterator[Command | str]:
        command = self._grammar.parse_stored(entry.line)
        before, moments, after = self._questions_in(entry)
        answers = [moment for moment in moments if isinstance(moment.event, Answer)]
        on_the_line = 1 if isinstance(command, Answering) else 0
        if command.typed() and _was_owed_before(answers[on_the_line], before):
            # An amendment put those dice on its line, but `roll=` would not find their question.
            command = replace(command, roll=None, total=None, successes=None)
        if command.typed():
            on_the_line += 1
        early = self._asked_on_restoring(entry)
        self.asked_at |= dict.fromkeys(early, self._picked_at)
        if isinstance(command, Open):
            if entry.seq == 1:
                yield from self._opening(command, entry, after)
        elif isinstance(command, Join) and (command.from_ or command.like in self._written_out):
            yield from self._full_joins(command, entry, after)
        elif isinstance(command, House) and command.from_:
            yield from self._full_house(command, entry, after)
        elif isinstance(command, Answering):
            yield self._answer(command, answers[0])
        else:
            yield from _rewritten(self._draft(before), command)
        for moment in moments:
            event = moment.event
            if isinstance(event, Ask) and event.slot not in early:
                self.asked_at[event.slot] = self._count
            elif isinstance(event, Rolled) and any(moment is m for m in answers[on_the_line:]):
                yield self._answer(RollDice(event.slot.who), moment)

    def _questions_in(self, entry: Entry) -> tuple[Fight, list[Moment], Fight]:
        """Give an entry's first state, its questions and answers, and its last state.

        A large `join` has too many moments to keep them all.
        """
        moments = self._replay.moments(entry)
        first, kept = next(moments), []
        for last in chain([first], moments):
            if isinstance(last.event, Ask | Answer):
                kept.append(last)
        return first.before, kept, last.after

    def _draft(self, fight: Fight) -> Draft:
        return Draft(self._game, self._replay, fight, AnswerSource(), lambda _: OtherFight(fight))

    def _opening(self, command: Open, entry: Entry, after: Fight) -> Iterator[Command]:
        """Write the `fight` line, and then in full whatever it inherited through `after=`."""
        title = self._title(command)
        yield replace(command, title=title, dice="table", after=None, keep=(), rested=False)
        yield from self._edition_of(entry)
        if entry.house_rule:
            yield from self._full_house(House(), entry, after)
        yield from self._full_joins(Join(()), entry, after)

    def _edition_of(self, entry: Entry) -> Iterator[Command]:
        """Select an entry's edition where needed, since a script starts in the current edition."""
        if entry.edition != self._edition and self._game.plays(entry.edition):
            self._edition = entry.edition
            yield House(values={"preset": f"edition-{entry.edition}"})

    def _title(self, opening: Open) -> str:
        """Give the title as amended. That amendment is the second live entry, and has no line."""
        history = self._replay.history
        events = (event for seq in history.line[1:2] for event in history[seq].events)
        return next((e.title for e in events if isinstance(e, core.Reopened)), opening.title)

    @staticmethod
    def _asked_on_restoring(entry: Entry) -> set[Slot]:
        """Find the questions that a restored pick led to. In a script, the last pick asks them."""
        if not any(isinstance(event, PickRestored) for event in entry.events):
            return set()
        before = takewhile(lambda event: not isinstance(event, Answer), entry.events)
        return {e.slot for e in before if isinstance(e, Ask) and e.slot.action != entry.seq}

    def _answer(self, command: Answering, moment: Moment) -> Command | str:
        answer = moment.event
        assert isinstance(answer, Answer)
        owed = [each.ask for each in moment.before.owed_by(command.who)]
        kind = next(type(ask) for ask in owed if ask.slot == answer.slot)
        oldest = next(ask.slot for ask in owed if type(ask) is kind) == answer.slot
        if isinstance(answer, Picked):
            # An omitted pick is still owed in the script, so later picks need `for=`.
            rivals = {slot for slot in self._left_out if slot.who == command.who}
            oldest = oldest and not rivals - {answer.slot}
        if isinstance(answer, Rolled):
            history = self._replay.history
            oldest = oldest and not ambiguous_rolls(self._game, history, moment.before, command.who)
        # If the asking entry is unknown, as in `check_writable`, assume the longest number.
        asker = self.asked_at.get(answer.slot, limits.ENTRIES.most)
        command = replace(command, for_=None if oldest else str(asker))
        if isinstance(command, RollDice) and isinstance(answer, Rolled):
            command = command.written_with(answer)
        if isinstance(command, PickOption) and isinstance(answer, Picked):
            if answer.posted:
                self._by_post.add(answer.slot.action)
            if not (secret := self._secrets.get(answer.commitment)):
                self._left_out.add(answer.slot)
                shown = answer.commitment in self._replay.ledger.revealed
                why = "was made again" if shown else "is still sealed"
                return f"# {command.who}'s pick {why}, and is left out."
            self._left_out.discard(answer.slot)
            self._picked_at = self._count + 1
            command = command if answer.posted else replace(command, option=secret.value)
        is_blocked = answer.slot.action in self._by_post & {slot.action for slot in self._left_out}
        if is_blocked and isinstance(answer, Rolled | PhraseGiven):
            return f"# So is {command.who}'s answer, which comes after it."
        return command

    def _full_joins(self, command: Join, entry: Entry, after: Fight) -> Iterator[Command]:
        """Write a `from=` out in full, so that the script needs no other fight."""
        sheets, state, draft = self._game.sheets, after.game, self._draft(after)
        command = replace(command, like=None, from_=None, fresh=None)
        for defined in (each for each in entry.events if isinstance(each, Defined)):
            if not entry.house_rule:
                yield _inherited(draft, Define.of(defined.effect))
        health = self._game.rolled_health
        typed = {health: dice} if isinstance(dice := command.values.get(health), str) else {}
        for event in (event for event in entry.events if isinstance(event, core.Joined)):
            sheet = sheets.template(Origin(state, event.who, carried=False))
            values = {
                field.key: value
                for field in fields_of(sheets.sheet, self._game.stats)
                if (value := getattr(sheet, field.name)) != field.default
            }
            values |= {"unseen": True} if event.unseen else {}
            self._written_out.add(event.who)
            join = replace(
                command, names=(event.who,), side=event.side, name=event.name, values=values | typed
            )
            yield _with_ruling_if_needed(draft, join)
            for line in outfit_of(self._game, state, event.who):
                # Only a line with user-defined keys or effects can be refused by today's checks.
                own = getattr(line, "values", None) or getattr(line, "grants", None)
                is_plain = isinstance(line, Set) or not own
                yield line if is_plain else _inherited(draft, line)
            command = replace(command, label=None)

    def _full_house(self, command: House, entry: Entry, after: Fight) -> Iterator[Command]:
        """Write out the settings and the tables that came from another fight."""
        ruled, house = entry.house_rule, after.settings.by_key()
        assert ruled
        values = {key: house[key] for key in ruled.values}
        values |= {key: rules for key, rules in (("off", ruled.off), ("on", ruled.on)) if rules}
        if values:
            yield replace(command, from_=None, values=values)
        tables = tables_of(self._game, rebuilt_house_source(self._game, entry, after).game)
        yield from (_inherited(self._draft(after), line) for line in tables)

    def _notes(self, note: Entry) -> Iterator[Command | str]:
        for event in note.events:
            if isinstance(event, core.Noted):
                yield Note(event.text, label=note.label)
            elif isinstance(event, core.Narrated):
                action = self._played_at.get(event.action, limits.ENTRIES.most)
                yield Narrate(str(action), event.text, label=note.label)
            elif isinstance(event, core.NoteUnsealed):
                sealed = self._sealed_at.get(event.on, limits.ENTRIES.most)
                yield Unseal(str(sealed), label=note.label)
            elif isinstance(event, core.NoteSealed):
                if secret := self._secrets.get(event.commitment):
                    yield Note(secret.value, sealed=True, label=note.label)
                    self._sealed_at[note.seq] = self._count
                else:
                    yield "# A note is still sealed, and is left out."


def _was_owed_before(answer: Moment, fight: Fight) -> bool:
    assert isinstance(answer.event, Answer)
    return any(question.ask.slot == answer.event.slot for question in fight.questions)


def _rewritten(draft: Draft, stored: Command) -> Iterator[Command]:
    """Give lines that mean today what a stored line meant. The draft has the state before it."""
    if stored.actor and stored.actor not in draft.fight.roster:
        yield stored  # It names a group, and so is no older than today's checks.
    elif isinstance(stored, Set):
        yield stored.with_status_kept(draft.game, draft.fight)
    elif isinstance(stored, ThrowDice):
        yield _with_ruling_if_needed(draft, stored.as_a_sum(draft.game))
    elif isinstance(stored, Join):
        yield from (_with_ruling_if_needed(draft, line) for line in _rewritten_joins(draft, stored))
    else:
        yield _with_ruling_if_needed(draft, stored)


def _with_ruling_if_needed(draft: Draft, line: Command) -> Command:
    """Give a line a ruling, if it would now be refused without one."""
    try:
        clarified(draft, line)
    except SandlogError:
        return replace(line, ruling=line.ruling or _RULING)
    return line


def _inherited(draft: Draft, line: Command) -> Command:
    """An effect may name a skill of someone who comes later in the script."""
    terms = getattr(line, "values", {}) if line.takes_terms else {}
    if terms.keys() - keys_of_terms(draft.game).keys():
        return replace(line, ruling=_RULING)
    return _with_ruling_if_needed(draft, line)


def _rewritten_joins(draft: Draft, join: Join) -> Iterator[Command]:
    game, fight = draft.game, draft.fight
    if join.like and join.freshened(game, fight, fight, join.like) != join:
        join = replace(join, fresh=False)
    # If `clarify` would now rewrite a value, the stored one meant the same as no value.
    with suppress(SandlogError):
        plain = replace(join.unrolled(game), ruling=_RULING)
        today = getattr(game.clarify(fight, plain), "values", {})
        unsaid = (key for key, value in plain.values.items() if today.get(key) != value)
        join = replace(join, values=join.values | dict.fromkeys(unsaid))
    if join.name and len(join.names) == 1 and looks_like_a_range(who := join.names[0]):
        yield replace(join, name=who)
        if join.name != who:
            yield Set(who, {"name": join.name}, ruling=_RULING)
    else:
        yield from join.under_plain_names(fight)
