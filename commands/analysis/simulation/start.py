"""The state from which a run of fights starts, and whether they can be played from it."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from sandlog.commands.analysis.what_if import supposed
from sandlog.commands.engine.draft import Draft
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.judge import clarified, judge
from sandlog.commands.engine.resolve import ask_lost_picks_again, carry_on
from sandlog.commands.engine.sources import AnswerSource
from sandlog.commands.engine.verbs.answers import PickOption
from sandlog.commands.engine.verbs.fight import End, Open
from sandlog.commands.engine.verbs.house import House
from sandlog.commands.notation.grammar import ASSERTIONS, verb_of
from sandlog.commands.notation.lexer import Token, text_of, tokens
from sandlog.commands.rules.command import Command
from sandlog.commands.rules.core_rules import WAITING
from sandlog.commands.rules.game import Game
from sandlog.commands.rules.rule import Refusal
from sandlog.commands.rules.tactics import Tactics
from sandlog.events import limits
from sandlog.events.chain import Secret
from sandlog.events.errors import InputError, option
from sandlog.projections.state.fight import Fight
from sandlog.projections.text.english import listed
from sandlog.projections.text.spelling import folded

_LINE = re.compile(r'(?:["“](?:\\.|[^"”\\])*["”]|[^;\r\n])+')


class Start(NamedTuple):
    fight: Fight[Any]
    secrets: dict[str, Secret]
    """A variant's own pick. The fight's secrets never come here."""


def tactics_of(game: Game[Any]) -> Tactics[Any]:
    if game.tactics is None:
        raise InputError(
            f"{game.model.title} gives no tactics, so there is nobody to play its fights.",
            "Its author can add `tactics` to its manifest: see docs/writing-a-game.md.",
        )
    return game.tactics


def start_at(engine: Engine, seq: int) -> Start:
    """The source knows no secret, so every pick that is still sealed is owed again."""
    ask_lost_picks_again(draft := _draft(engine, engine.replay.at(seq), {}))
    return Start(draft.fight, {})


def varied(engine: Engine, start: Start, text: str) -> Start:
    """Play a line first, or several with `;` between them."""
    limits.LINE.check(len(text))
    if not (lines := [words for line in _LINE.findall(text) if (words := tokens(line))]):
        raise InputError("The line is empty.", "Give one, like this: house KEY=VALUE")
    for words in lines:
        draft = _draft(engine, start.fight, start.secrets)
        try:
            _suppose(draft, _command(engine, words))
        except Refusal as refusal:
            if WAITING.id in refusal.rules:
                refusal.hint = (
                    f"Start from an entry at which nothing is owed: {option('at', 'REF')}"
                )
            raise
        start = Start(draft.fight, dict(draft.source.secrets))
    return start


def _command(engine: Engine, words: Sequence[Token]) -> Command:
    if words[0].key is not None:
        hint = "For a house rule: " + option("variant", f'"house {text_of(words)}"')
        raise InputError("The line has no verb.", hint)
    command = None if verb_of(words) in ASSERTIONS else engine.read(words)
    if command is None or command.aside or isinstance(command, Open | End):
        hint = f"Give a line of play, such as `house`. To start elsewhere: {option('at', 'REF')}"
        raise InputError(f"{verb_of(words)} cannot make a variant.", hint)
    if isinstance(command, PickOption) and folded(command.option or "") == "random":
        raise InputError("Picks are random already.", "Name an option, or leave the variant out.")
    return command


def _suppose(draft: Draft[Any], command: Command) -> None:
    """As nothing is stored, a decree needs no ruling, and a house rule waits for no answer."""
    if isinstance(command, House) and draft.fight.questions:
        draft.game.clarify(draft.fight, command)
        draft.fight = supposed(draft.game, draft.fight, command, draft.others)
        carry_on(draft)
        return
    if command.needs_ruling and not command.ruling:
        command = replace(command, ruling="A variant")
    judge(draft, clarified(draft, command))


def sides_of(fight: Fight[Any]) -> list[str]:
    return list(dict.fromkeys(member.side for member in fight.roster.values()))


def active_sides(game: Game[Any], fight: Fight[Any]) -> list[str]:
    return list(dict.fromkeys(fight.roster[who].side for who in _active(game, fight)))


def check_can_end(game: Game[Any], fight: Fight[Any]) -> None:
    immortal = immortals(game, fight)
    if len({fight.roster[who].side for who in immortal}) > 1:
        hint = "Give each of them some"
        if key := tactics_of(game).health_option:
            hint += f': {key} on the `join` line, or set {immortal[0]} {key} ruling="WHY"'
        raise InputError(
            f"This fight cannot end: {listed(immortal, most=5)} have no health to lose.", hint
        )


def immortals(game: Game[Any], fight: Fight[Any]) -> list[str]:
    vitality = tactics_of(game).vitality
    return [who for who in _active(game, fight) if vitality(fight.game, who) is None]


def _active(game: Game[Any], fight: Fight[Any]) -> Iterator[str]:
    return (who for who in fight.roster if game.model.presenter.footing_of(fight, who) == "active")


def _draft(engine: Engine, fight: Fight[Any], secrets: dict[str, Secret]) -> Draft[Any]:
    fight = replace(fight, head=max(fight.head, len(engine.links)) + 1)
    return Draft(engine.game, engine.replay, fight, AnswerSource(secrets), engine.others)
