"""Which verbs and values are legal now, found by testing candidate commands against the rules."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from sandlog.commands.engine.actions import breaches_of
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.judge import clarified_by_game, core_breaches
from sandlog.commands.engine.names import known_words
from sandlog.commands.engine.verbs.answers import ANSWERS, Answering
from sandlog.commands.engine.verbs.fight import Open
from sandlog.commands.engine.verbs.history import Redo, Undo
from sandlog.commands.engine.verbs.notes import Unseal
from sandlog.commands.notation.syntax import COMMON, Field, Syntax
from sandlog.commands.rules.command import Action, Command
from sandlog.commands.rules.core_rules import NOT_AN_OPTION, UNKNOWN_NAME
from sandlog.commands.rules.rule import Breach, Refusal, spoken
from sandlog.commands.rules.value_types import FLAG, REFERENCE
from sandlog.events.asks import Choice
from sandlog.events.core import NoteSealed
from sandlog.events.errors import InputError, SandlogError
from sandlog.projections.state.fight import REFEREE, Viewer
from sandlog.projections.state.unseen import as_known_to
from sandlog.projections.text.value_type import COMBATANT, ValueType
from .search import CandidateSearch, Fields

# After so many tries the rest are assumed legal, to keep completion fast in a crowd.
_TRIES, _TRIES_FOR_EACH_COMBATANT = 600, 4
_SAMPLES = (("1", "1,1", "first"), ("2", "1,2", "second"))


class _AnyNumber(NamedTuple):
    """Two samples that stand for any number. Only a breach that both of them hit counts."""

    first: Any
    second: Any


class LegalMoves:
    """The moves that look legal to `viewer`, who may not know of every pending question."""

    def __init__(self, engine: Engine, viewer: Viewer = REFEREE) -> None:
        self._engine = engine
        self._draft = engine.draft()
        self._fight = self._draft.fight = replace(
            as_known_to(viewer, engine.current_state()),
            head=self._draft.seq,
            questions=engine.view(viewer).questions(),
        )
        self._answerable = self._fight.answerable(engine.replay.ledger.revealed)
        self._owing = {
            verb: {each.ask.slot.who for each in self._answerable if each.ask.verb == verb}
            for verb in ANSWERS
        }
        self._tries = _TRIES + _TRIES_FOR_EACH_COMBATANT * len(self._fight.roster)
        self._candidates: dict[ValueType, list[Any]] = {}

    def verbs(self) -> list[Syntax]:
        return [syntax for syntax in self._engine.grammar if self.allows(syntax, {})]

    def values(self, syntax: Syntax, field: Field, given: Fields) -> list[str]:
        """List what a word or an option can be, with the rest of the line as it stands."""
        if field.name == "option" and syntax.verb in ANSWERS:
            # A pick is never offered: a menu would show the table which one was taken.
            asks = (each.ask for each in self._fight.owed_by(given.get("who", "")))
            choice = next((ask for ask in asks if isinstance(ask, Choice)), None)
            return list(choice.options) if choice and syntax.verb == choice.verb else []
        if field.type is REFERENCE:
            return self._labels(syntax.command)
        values = self._known_values(field.type)
        if syntax.verb in ANSWERS or syntax.command in (Open, Undo, Redo):
            return [t for t, v in values.items() if self.allows(syntax, {**given, field.name: v})]
        rest = {name: value for name, value in given.items() if name != field.name}
        fitting: set[Any] = set()
        # All the values share one search, where each verb gets its own, so allow more tries.
        search = CandidateSearch(3 * self._tries)
        for fixed, free in self._variants(syntax, {**rest, field.name: None}):
            fixed.pop(field.name, None)
            free[field.name] = list(values.values())
            search.collect(partial(self._is_legal, syntax, fixed), free, field.name, fitting)
        return [text for text, value in values.items() if value in fitting]

    def known(self, value_type: ValueType) -> list[str]:
        kind = value_type.kind
        words = known_words(self._engine.game, self._fight, kind) if kind else ()
        return list(dict.fromkeys((*value_type.choices, *words)))

    def allows(self, syntax: Syntax, given: Fields) -> bool:
        """Say whether some completion of the line would be legal without a ruling."""
        command, history = syntax.command, self._engine.replay.history
        if syntax.verb in ANSWERS:
            owing = self._owing[syntax.verb]
            return given["who"] in owing if "who" in given else bool(owing)
        if command in (Open, Undo, Redo):
            return {Undo: len(history.line) > 1, Redo: any(history.ahead())}.get(command, False)
        search = CandidateSearch(self._tries)
        return any(
            search.succeeds(partial(self._is_legal, syntax, fixed), free)
            for fixed, free in self._variants(syntax, given)
        )

    def permits(self, command: Command) -> bool:
        """Say whether a complete command would be legal without a ruling."""
        return not (any(core_breaches(self._draft, command)) or any(self._breaches(command)))

    def _labels(self, command: type[Command]) -> list[str]:
        """List the labels of the entries that a verb can name, as they were typed."""
        history, revealed = self._draft.history, self._draft.replay.ledger.revealed

        def fits(seq: int) -> bool:
            if command is Undo:
                return history.is_live(seq) and history.node(seq) != history.head
            if command is Unseal:
                seals = (each for each in history[seq].events if isinstance(each, NoteSealed))
                return any(seal.commitment not in revealed for seal in seals)
            if issubclass(command, Answering):
                return any(question.entry == seq for question in self._answerable)
            return True

        bearers = filter(None, map(history.labelled, history.labels()))
        return [history[seq].label or "" for seq in bearers if fits(seq)]

    def _variants(
        self, syntax: Syntax, given: Fields
    ) -> Iterator[tuple[dict[str, Any], dict[str, list[Any]]]]:
        """Yield (fixed, free) fields: for the plain line, and then with each option added."""
        fields = [f for f in (*syntax.words, *syntax.options.values()) if f.name not in given]
        given = {name: value for name, value in given.items() if name not in COMMON}
        free = {field.name: self._tried_for(field.type) for field in fields if field.required}
        yield dict(given), dict(free)
        if syntax.command.also_tried:
            yield {**syntax.command.also_tried, **given}, dict(free)
        for flag in (field for field in fields if field.type is FLAG):
            yield {**given, flag.name: True}, dict(free)
        # The default weapon or skill may be illegal where another is legal.
        gear = [
            field
            for field in syntax.options.values()
            if field.type.kind not in (None, COMBATANT, REFERENCE.kind)
            and not field.required
            and field.name not in COMMON
        ]
        if given.keys().isdisjoint(field.name for field in gear):
            for field in gear:
                named = list(self._known_values(field.type).values())
                yield dict(given), {**free, field.name: named}

    def _known_values(self, value_type: ValueType) -> dict[str, Any]:
        texts = self.known(value_type)
        return {text: value_type.read(",".join([text] * value_type.fewest)) for text in texts}

    def _tried_for(self, value_type: ValueType) -> list[Any]:
        if value_type not in self._candidates:
            values = list(self._known_values(value_type).values())
            if value_type.kind != COMBATANT and not value_type.choices:
                first, second = (_sample(value_type, samples) for samples in _SAMPLES)
                values.append(first if isinstance(first, str) else _AnyNumber(first, second))
            self._candidates[value_type] = values
        return self._candidates[value_type]

    def _is_legal(self, syntax: Syntax, fixed: Fields, tried: Fields) -> bool:
        fields = {**tried, **fixed}
        numbers = {name: value for name, value in tried.items() if type(value) is _AnyNumber}
        held = self._fight.ended or self._fight.questions
        if syntax.command.is_decree():
            fields["ruling"] = "?"
        try:
            if numbers:
                first, second = (
                    syntax.command(**fields | {name: each[way] for name, each in numbers.items()})
                    for way in (0, 1)
                )
            else:
                first = second = syntax.command(**fields)
        except SandlogError:
            # The verb wants more than its required fields, so the rules cannot be asked yet.
            return not held
        if held and any(core_breaches(self._draft, first)):
            return False
        if numbers:
            return self._faults(first).isdisjoint(self._faults(second))
        return not any(self._breaches(first))

    def _breaches(self, command: Command) -> Iterator[Breach]:
        if not isinstance(command, Action):
            return
        try:
            command = clarified_by_game(self._draft, command)
        except Refusal as refusal:
            yield from refusal.breaches
        except InputError as error:
            yield NOT_AN_OPTION.broken(error.message)
        if isinstance(command, Action):
            with suppress(SandlogError):
                breaches = breaches_of(self._engine.game, self._fight, command)
                yield from (each for each in breaches if not each.is_excused(self._fight))

    def _faults(self, command: Command) -> set[tuple[str, str]]:
        # Unknown names count as the same breach, whatever the name.
        return {
            (breach.rule.id, "" if breach.rule is UNKNOWN_NAME else spoken(breach.message))
            for breach in self._breaches(command)
        }


def _sample(value_type: ValueType, texts: Iterable[str]) -> Any:
    for text in texts:
        with suppress(SandlogError):
            return value_type.read(text)
    return None
