"""Completion of a half-typed line, for the prompt, the shell and the referee's page."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.script import options_in
from sandlog.commands.notation.lexer import Token, tokens
from sandlog.commands.notation.syntax import SHORTHANDS, Syntax
from sandlog.commands.rules.value_types import FLAG
from sandlog.events.asks import Choice
from sandlog.events.errors import SandlogError
from sandlog.projections.text.spelling import folded, match
from sandlog.projections.text.value_type import COMBATANT
from .legal_moves import LegalMoves
from .shorthand import expanded

_DICE_KEYS = ("roll", *SHORTHANDS)
_LAST_WORD = re.compile(r"(?:([^\s=]+)=)?(?:[^\s=]*,)?([^\s=,]*)$")


class Suggestion(NamedTuple):
    """`text` takes the place of the last `replaces` characters."""

    text: str
    replaces: int
    note: str = ""


def suggestions(
    engine: Engine, typed: str, commands: Mapping[str, str] | None = None
) -> list[Suggestion]:
    """Complete the last word. `commands` are the caller's extra first words, with their help."""
    last = _LAST_WORD.search(typed)
    assert last
    key, start = last[1], last[2]
    try:
        before = tokens(typed[: last.start()])
        candidates = dict(
            _candidates(engine, expanded(engine, before), key) if before else _first_words(engine)
        )
    except SandlogError:
        return []
    if not before:
        candidates |= commands or {}
    return [
        Suggestion(text, len(start), note)
        for text, note in candidates.items()
        if folded(text).startswith(folded(start))
    ]


def _first_words(engine: Engine) -> Iterator[tuple[str, str]]:
    questions = engine.current_state().questions
    if len({each.ask.slot.who for each in questions}) == 1 and isinstance(questions[0].ask, Choice):
        for option in questions[0].ask.options:
            yield option, f"{questions[0].ask.slot.who} chooses this."
    # What the fight needs next comes first, and then the game's own verbs.
    needed = {each.ask.verb for each in questions} if engine.replay.fight.roster else {"join"}
    own = engine.game.commands
    for syntax in sorted(
        LegalMoves(engine).verbs(),
        key=lambda each: (each.verb not in needed, each.command not in own),
    ):
        yield syntax.verb, syntax.help


def _candidates(engine: Engine, line: list[Token], key: str | None) -> Iterator[tuple[str, str]]:
    if not (syntax := engine.grammar.named(line[0].value)):
        return
    legal, roster = LegalMoves(engine), engine.replay.fight.roster
    words = [token for token in line[1:] if token.key is None]
    given = _given(syntax, line[1:], words, roster)
    if key == "like" and (source := options_in(line).get("from")):
        models = engine.others(source).state.roster
        yield from ((who, _note(who, models)) for who in models)
        return
    if key is not None:
        if field := syntax.options.get(match(key, syntax.options) or ""):
            values = legal.values(syntax, field, given)
        else:
            value_type = syntax.value_types().get(match(key, syntax.value_types()) or "")
            values = legal.known(value_type) if value_type else []
        yield from ((value, _note(value, roster)) for value in values)
        return
    if len(words) < len(syntax.words):
        field = syntax.words[len(words)]
        values = legal.values(syntax, field, given)
        if actor := roster.get(given.get("who", "")):
            # An ally may be a lawful target, but an opponent is the likelier one.
            values.sort(key=lambda value: value in roster and roster[value].side == actor.side)
        yield from ((value, _note(value, roster)) for value in values)
        if field.name == syntax.group and values:
            yield from (
                (side, "a side") for side in engine.replay.fight.sides if side not in roster
            )
        if field.required or syntax.command.secretive:
            return
    used = {folded(token.key or token.value) for token in line[1:]}
    rolls = engine.takes_dice(syntax)
    for option, value_type in syntax.value_types().items():
        field = syntax.options.get(option)
        if option in used or option != option.lower() or (option in _DICE_KEYS and not rolls):
            continue
        if value_type is not FLAG:
            yield f"{option}=", value_type.shape
        elif field is None or legal.allows(syntax, {**given, field.name: True}):
            yield option, ""


def _given(
    syntax: Syntax, line: list[Token], words: list[Token], roster: Mapping[str, Any]
) -> dict[str, Any]:
    pairs = list(zip(syntax.words, (token.value for token in words), strict=False))
    pairs += [(syntax.options[t.key], t.value) for t in line if t.key in syntax.options and t.key]
    given = {}
    for field, text in pairs:
        names = text.split(",") if field.type.item else [text]
        if field.type.kind != COMBATANT or all(who in roster for who in names):
            with suppress(SandlogError):
                given[field.name] = field.type.read(text)
    return given


def _note(value: str, roster: Mapping[str, Any]) -> str:
    member = roster.get(value)
    if member is None:
        return ""
    return member.side if member.name == value else f"{member.name}, {member.side}"
