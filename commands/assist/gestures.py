"""The actions offered when a player taps an opponent or the field."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import takewhile

from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.sources import AnswerSource
from sandlog.commands.notation.lexer import tokens
from sandlog.commands.rules.command import Action, Command
from sandlog.commands.rules.controls import Stride
from sandlog.events.base import Data
from sandlog.events.errors import SandlogError
from sandlog.projections.state.fight import REFEREE, Viewer
from sandlog.projections.state.unseen import as_known_to
from sandlog.projections.text.english import listed
from .forms import ActionForm, action_forms
from .legal_moves import LegalMoves
from .preview import after

_MOST_IDLE = 20


class Gesture(Data, frozen=True):
    """A whole line, with the words on its button."""

    label: str
    line: str
    has_odds: bool


class Target(Data, frozen=True):
    """The taps on one opponent. If there are none, the refusal of the line `instead` says why."""

    gestures: list[Gesture]
    instead: str | None


class Destination(Data, frozen=True):
    """The taps on one zone. `zone` indexes the picture's zones, followed by `Moves.beyond`."""

    zone: int
    gestures: list[Gesture]


class Moves(Data, frozen=True):
    who: str
    offers: list[ActionForm]
    targets: dict[str, Target]
    destinations: list[Destination]
    beyond: list[str]
    reach: Stride | None
    cautions: Mapping[str, str]
    may_wait: bool
    idle: list[Gesture]
    """The actions that give up a turn. If they are illegal, the refusal says why it must go on."""


def gesture(engine: Engine, command: Command) -> Gesture:
    has_odds = command.verb() in engine.game.odds_verbs
    return Gesture(caption(engine, command), engine.grammar.line(command), has_odds)


def caption(engine: Engine, command: Command) -> str:
    if isinstance(command, Action) and (own := command.caption(engine.replay.fight)):
        return own
    verb, *rest = tokens(engine.grammar.line(command))
    words = [f"{each.key or ''} {listed(each.items) or each.value}".strip() for each in rest]
    if engine.game.is_for_players(type(command)):
        del words[0]  # The actor's name.
    return " ".join([verb.value.capitalize(), *words])


def moves_of(engine: Engine, who: str, viewer: Viewer) -> Moves:
    game, legal = engine.game, LegalMoves(engine, viewer)
    fight = as_known_to(viewer, engine.replay.fight)
    controls, forms = game.controls, action_forms(engine, (who,), viewer)

    def is_open(command: Command) -> bool:
        return (viewer == REFEREE or game.is_for_players(type(command))) and legal.permits(command)

    def target(other: str) -> Target:
        proposed = list(controls.against(fight, who, other))
        allowed = [gesture(engine, each) for each in proposed if is_open(each)]
        return Target(allowed, engine.grammar.line(proposed[0]) if proposed else None)

    drawn = engine.view(viewer).picture().zones
    zones, ways = list(drawn), dict[int, list[Gesture]]()
    for zone, command in controls.places(fight, who, drawn):
        if is_open(command):
            if zone not in zones:
                zones.append(zone)
            ways.setdefault(zones.index(zone), []).append(gesture(engine, command))

    reach = None
    if (stride := controls.stride(fight, who)) and stride.radius != 0:
        x, y = stride.at or (0, 0)
        if is_open(engine.read(tokens(f"{stride.line}{x:f},{y:f}"))):
            reach = stride

    return Moves(
        who,
        forms,
        {other: target(other) for other in fight.roster if fight.opposed(who, other)},
        [Destination(*each) for each in ways.items()],
        [zone.name for zone in zones[len(drawn) :]],
        reach,
        controls.cautions(fight, who),
        may_wait := controls.may_wait(fight, who),
        [] if may_wait else [gesture(engine, each) for each in _idling(engine, who)],
    )


def _idling(engine: Engine, who: str) -> list[Command]:
    """Give the idle action once for each action that someone has left."""
    if not (idle := engine.game.controls.idle(who)):
        return []
    times, draft = 0, engine.draft(AnswerSource())
    with suppress(SandlogError):
        while who in engine.game.controls.to_act(draft.fight) and times < _MOST_IDLE:
            draft, times = after(draft, idle), times + 1
    return [idle] * max(times, 1)


def own_idling(engine: Engine, by: str) -> list[int]:
    """List the latest entries in which a seat gave up one combatant's turn. It may undo those."""
    history, controls = engine.replay.history, engine.game.controls
    idle = filter(None, map(controls.idle, engine.replay.fight.roster))
    if (line := history[history.head].line) not in map(engine.grammar.line, idle):
        return []
    latest = reversed(history.line)
    return [*takewhile(lambda seq: (history[seq].line, history[seq].by) == (line, by), latest)]
