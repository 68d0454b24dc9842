"""Which verbs and words fit now, found by asking the game's own rules about candidate commands."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice, product
from typing import Any

from msgspec.structs import replace

from sandlog.commands.command import Action, Command
from sandlog.commands.core_rules import UNKNOWN_NAME
from sandlog.commands.engine import Engine
from sandlog.commands.judge import core_breaches
from sandlog.commands.notation.forms import COMBATANT, FLAG, Form
from sandlog.commands.notation.syntax import COMMON, Field, Syntax
from sandlog.commands.rule import Breach
from sandlog.commands.verbs.fight import Open
from sandlog.commands.verbs.history import Redo, Undo
from sandlog.events.asks import Choice, Pick, Roll
from sandlog.events.errors import SandlogError

# Past this many tries a verb is taken to fit, so that a crowd does not slow the keyboard.
_MOST_TRIES = 600
_SAMPLES = (("1", "1,1", "first"), ("2", "1,2", "second"))
_ANSWERS = (Roll.verb, Choice.verb, Pick.verb)

Given = Mapping[str, Any]
"""Values already typed, by field name."""


class Fitting:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._draft = engine.draft()
        self._fight = self._draft.fight = replace(engine.standing(), head=self._draft.seq)

    def verbs(self) -> list[Syntax]:
        return [syntax for syntax in self._engine.grammar if self.fits(syntax, {})]

    def values(self, syntax: Syntax, field: Field, given: Given) -> list[str]:
        """List what a word or an option can be, with the rest of the line as it stands."""
        if field.name == "option" and syntax.verb in _ANSWERS:
            # A pick is never offered: a menu would show the table which one was taken.
            asks = (each.ask for each in self._fight.owed_by(given.get("who", "")))
            choice = next((ask for ask in asks if isinstance(ask, Choice)), None)
            return list(choice.options) if choice and syntax.verb == choice.verb else []
        return [
            text
            for text in self.known(field.form)
            if self.fits(syntax, {**given, field.name: field.form.read(text)})
        ]

    def known(self, form: Form) -> list[str]:
        if form.kind == COMBATANT:
            return list(self._fight.roster)
        if form.kind == "side":
            return list(dict.fromkeys(member.side for member in self._fight.roster.values()))
        if form.kind == "reference":
            return self._engine.replay.history.labels()
        words = self._engine.game.vocabulary(self._fight.game, form.kind) if form.kind else ()
        return list(dict.fromkeys((*form.choices, *words)))

    def fits(self, syntax: Syntax, given: Given) -> bool:
        """Say whether some way of finishing the line would be allowed with no ruling."""
        command, history = syntax.command, self._engine.replay.history
        if syntax.verb in _ANSWERS:
            owing = {q.ask.slot.who for q in self._fight.questions if q.ask.verb == syntax.verb}
            return bool(owing) and given.get("who") in {None, *owing}
        if command in (Open, Undo, Redo):
            return {Undo: len(history.line) > 1, Redo: any(history.ahead())}.get(command, False)
        free = [
            field
            for field in (*syntax.words, *syntax.options.values())
            if field.required and field.name not in given
        ]
        flags = [f.name for f in syntax.options.values() if f.form is FLAG and f.name not in given]
        extras: list[Given] = [{}, *({flag: True} for flag in flags), *self._gear(syntax, given)]
        tries: list[tuple[Any, ...]] = list(
            islice(product(*map(self._candidates, free), extras), _MOST_TRIES)
        )
        for *values, extra in tries:
            # A number is tried two ways. Only a breach that both meet is in the way.
            numbers = any(a != b and not isinstance(a, str) for a, b in values)
            ways = (
                {f.name: value[n] for f, value in zip(free, values, strict=True)}
                for n in range(1 + numbers)
            )
            try:
                first, *second = (self._make(syntax, {**way, **given, **extra}) for way in ways)
            except SandlogError:
                # The verb wants more than its required fields, so the rules cannot be asked yet.
                return not (self._fight.ended or self._fight.questions)
            if any(core_breaches(self._draft, first)):
                return False
            blocking = self._breaches(first)
            if second:
                blocking = iter(set(blocking).intersection(self._breaches(second[0])))
            if not any(blocking):
                return True
        return len(tries) == _MOST_TRIES

    def _gear(self, syntax: Syntax, given: Given) -> Iterator[Given]:
        """Name each known thing in each option, for when the one that is assumed will not do."""
        fields = [
            field
            for field in syntax.options.values()
            if field.form.kind not in (None, COMBATANT)
            and not field.required
            and field.name not in COMMON
        ]
        # Trying them in pairs as well would take ten times as long.
        for field in fields if given.keys().isdisjoint(f.name for f in fields) else ():
            yield from ({field.name: field.form.read(text)} for text in self.known(field.form))

    def _candidates(self, field: Field) -> Iterator[tuple[Any, Any]]:
        form = field.form
        for text in self.known(form):
            yield form.read(text), form.read(text)
        if form.kind != COMBATANT and not form.choices:
            first, second = (_sample(form, samples) for samples in _SAMPLES)
            yield first, second

    @staticmethod
    def _make(syntax: Syntax, fields: Given) -> Command:
        reason: Given = {"ruling": "?"} if syntax.command.needs_ruling else {}
        return syntax.command(**{k: v for k, v in fields.items() if k not in COMMON}, **reason)

    def _breaches(self, command: Command) -> Iterator[Breach | str]:
        with suppress(SandlogError):
            for breach in command.breaches(self._fight) if isinstance(command, Action) else ():
                # A name that does not exist is in the way whichever name it is.
                yield breach.rule.id if breach.rule is UNKNOWN_NAME else breach


def _sample(form: Form, texts: Iterable[str]) -> Any:
    for text in texts:
        try:
            return form.read(text)
        except SandlogError:
            continue
    return None
