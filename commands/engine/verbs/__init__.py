"""The core verbs, and the grammar that combines them with a game's own verbs."""

from functools import cache, partial

from sandlog.commands.notation.grammar import Grammar, verb_of
from sandlog.commands.notation.lexer import tokens
from sandlog.commands.notation.syntax import Syntax, fields_of
from sandlog.commands.rules.command import Command
from sandlog.commands.rules.game import Game
from sandlog.commands.rules.value_types import FLAG, one_of
from sandlog.events.errors import GameError
from .answers import ChooseOption, OpenPick, PickOption, RollDice
from .counters import Gain, Spend, Track
from .decree import Set, keys_of_set
from .effects import Define, GiveEffect, Lift, impersonal_settings, keys_of_terms
from .fight import End, Open
from .history import Justify, Redo, Switch, Undo
from .house import House, keys_of
from .hurt_heal_throw import HealCombatant, HurtCombatant, ThrowDice
from .notes import Describe, Narrate, Note, Retract, Unseal
from .roster import Join, RevealUnseen, marking_plus, or_dice

_ANSWERS = RollDice, ChooseOption, PickOption
_REFEREES = HurtCombatant, HealCombatant, ThrowDice, Set
_ASIDES = Note, Unseal, Describe, Narrate, Retract, Undo, Redo, Switch
CORE_VERBS: tuple[type[Command], ...] = (Open, House, Join, *_ANSWERS, *_REFEREES, *_ASIDES, End)
EFFECT_VERBS = Define, GiveEffect, Lift, Track, Spend, Gain
_OPTIONAL: tuple[type[Command], ...] = RevealUnseen, OpenPick, Justify
"""These and the verbs of effects give way to a game's own verb of the same name."""


@cache
def grammar_of(game: Game) -> Grammar:
    own = {each.verb() for each in game.commands}
    if taken := own & {each.verb() for each in CORE_VERBS}:
        raise GameError(f"{min(taken)} is a verb of every game.", "Give that action another tag.")
    hooks = {HurtCombatant: game.sheets.hurt, HealCombatant: game.sheets.heal}
    lacking = [verb for verb, hook in hooks.items() if hook is None]
    optional = (*_OPTIONAL, *(EFFECT_VERBS if game.has_effects else ()))
    shared = [*CORE_VERBS, *(each for each in optional if each.verb() not in own)]
    verbs = [*(verb for verb in shared if verb not in lacking), *game.commands]
    return Grammar(game.model.title, verbs, partial(_declare, game))


def parse_house(game: Game, text: str) -> House:
    """Read a `house` line that is given with or without its verb."""
    words, syntax = tokens(text), grammar_of(game).syntax(House)
    command = syntax.parse(words[1:] if verb_of(words) == "house" else words)
    assert isinstance(command, House)
    return command


def _declare(game: Game, command: type[Command]) -> Syntax:
    """Some verbs take further options from the game."""
    pairs, expected = command.pairs, []
    if command.takes_terms:
        return Syntax(command, keys_of_terms(game), refused=impersonal_settings(game))
    if command is Open:
        pairs = game.settings
    elif command is House:
        pairs = keys_of(game)
    elif command is Set:
        pairs = keys_of_set(game)
    elif command is ThrowDice and game.pool:
        pairs = {"count": one_of("successes", "sum")}
    elif command is Join:
        sheet = fields_of(game.sheets.sheet, game.stats)
        pairs = {field.key: field.type for field in sheet}
        pairs |= {key: marking_plus(pairs[key]) for key in game.stats.resources if key in pairs}
        if health := game.rolled_health:
            pairs[health] = or_dice(pairs[health])
        pairs.setdefault("unseen", FLAG)
        expected = ["side", *(field.key for field in sheet if field.required)]
    return Syntax(command, pairs, game.shorthands, expected)
