"""The scene: everything that a seat's page shows. It is always sent whole, never as a diff."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from sandlog.commands.assist.forms import ActionForm, action_forms
from sandlog.commands.assist.gestures import Gesture, gesture
from sandlog.commands.assist.preview import option_outcomes
from sandlog.commands.engine.engine import Engine
from sandlog.commands.rules.typed_rolls import example, single_numbers
from sandlog.events.asks import Choice, Phrase, Roll
from sandlog.events.base import Data
from sandlog.events.chain import short
from sandlog.events.storage.seats import DoneMark, Role, Seat, TableNotes
from sandlog.projections.model.picture import Picture
from sandlog.projections.state.fight import REFEREE, Fight, Question, Viewer
from sandlog.projections.state.fighters import BaseState
from sandlog.projections.state.unseen import hidden_from
from sandlog.projections.views.doubt_words import ReasonDue, reasons_owed
from sandlog.projections.views.effect_words import definitions
from sandlog.projections.views.sentences import demand
from sandlog.projections.views.view import Line
from .log_pages import PAGE, SeatLogs
from .permission import may_answer, viewer_of
from .questions import answerable, name_of

_MOST_PREVIEWED = 3
_MOST_BUTTONS = 24


class Turn(Data, frozen=True):
    """Who may act now (`due`), and who has said that they have finished (`done`)."""

    due: list[str]
    done: list[str]


class SeatInfo(Data, frozen=True):
    role: Role
    name: str
    combatants: tuple[str, ...]


class OwedQuestion(Data, frozen=True):
    """A question that this seat may answer."""

    question: str
    who: str
    kind: str
    text: str
    options: tuple[str, ...] = ()
    meanings: dict[str, str] = {}
    outcomes: dict[str, str] = {}
    """Each option's outcome. It reveals the target's numbers, so only the referee gets it."""
    dice: str | None = None
    example: str | None = None
    shorthands: tuple[str, ...] = ()
    numbers: list[int] = []
    """Every answer that is a single number, if there are few enough for a button each."""


class OpenToPlayers(Data, frozen=True):
    """Whether the referee lets players ask for odds, and download the log."""

    odds: bool
    export: bool


class TableLocation(Data, frozen=True):
    """The served `fight`, the file's `current` fight, and the fights served `earlier`."""

    fight: int | None
    title: str
    current: int
    earlier: tuple[int, ...]


class Lobby(Data, frozen=True):
    """The scene of a file that has no fight yet."""

    you: SeatInfo
    fight: None = None
    entries: int = 0


class Scene(Data, frozen=True):
    you: SeatInfo
    fight: int
    rules: str
    game: str
    dice: str
    labels: Mapping[str, str]
    entries: int
    fingerprint: str
    when: str
    state: dict[str, Any]
    picture: Picture
    turn: Turn
    owed: list[OwedQuestion]
    shown: dict[str, str]
    """The open picks that everyone has seen, in a reveal that was undone."""
    again: list[OwedQuestion]
    """The `shown` picks that this seat may make again."""
    actions: list[ActionForm]
    log: list[Line]
    opened: OpenToPlayers
    open_logs: tuple[int, ...]
    table: TableLocation | None
    """None for every seat but the referee's."""
    clock: list[Gesture]
    tactics: Sequence[str]
    options: list[str]
    """For the referee: what a simulation can be told always to take."""
    npcs: list[str]
    effects: dict[str, str] | None
    """For the referee of a game that has effects: each that is defined, in words."""
    rolling_verbs: Sequence[str]
    undo: Line | None
    redo: Line | None
    reasons_due: list[ReasonDue]
    """For the referee: what the latest entries did with the dice, and has no reason yet."""


def scene_of(
    number: int,
    engine: Engine,
    logs: SeatLogs,
    seat: Seat,
    notes: TableNotes,
    table: TableLocation | None,
) -> Scene:
    game, history, referees = engine.game, engine.replay.history, seat.role == "referee"
    view, fight = engine.view(viewer_of(seat)), engine.current_state()
    questions = answerable(fight, engine.replay.ledger.revealed)
    own = (each for each in questions if may_answer(game, seat, each.ask))
    dues = [
        (owed_question(engine, fight, each, foretell=referees and n < _MOST_PREVIEWED), each)
        for n, each in enumerate(own)
    ]
    offered = game.tactics.options if referees and game.tactics else None
    fighters = fight.game.fighters if referees and isinstance(fight.game, BaseState) else {}
    ahead = next(history.ahead(), None) if referees else None
    return Scene(
        you=SeatInfo(seat.role, seat.name, seat.combatants),
        fight=number,
        rules=game.name,
        game=game.model.title,
        dice=fight.dice,
        labels={stat.key: stat.label for stat in game.stats if stat.label},
        entries=view.last,
        fingerprint=short(engine.links[view.last - 1].hash),
        when=view.when.brief,
        state=view.state(),
        picture=view.picture(),
        turn=turn_of(engine, notes, view.viewer),
        owed=[due for due, question in dues if question in fight.questions],
        shown=view.shown_picks(),
        again=[due for due, question in dues if question not in fight.questions],
        actions=action_forms(engine, seat.combatants),
        log=logs.page(view, len(history) + 1),
        opened=OpenToPlayers(notes.odds, number in notes.logs),
        open_logs=notes.logs,
        table=table,
        clock=[gesture(engine, each) for each in game.controls.clock(fight)] if referees else [],
        tactics=game.tactics.names if game.tactics else (),
        options=list(offered(fight.game)) if offered else [],
        npcs=[who for who, each in fighters.items() if each.is_npc],
        effects=definitions(game.model, fight) if referees and game.has_effects else None,
        rolling_verbs=game.rolling_verbs,
        undo=logs.line(view, history.head) if referees and history.head > 1 else None,
        redo=logs.line(view, ahead) if ahead else None,
        reasons_due=reasons_owed(engine.replay, max(0, len(history) - PAGE)) if referees else [],
    )


def owed_question(
    engine: Engine, fight: Fight, question: Question, *, foretell: bool
) -> OwedQuestion:
    ask = question.ask
    named = name_of(question), ask.slot.who, ask.verb, demand(engine.game.model, fight, ask)
    if isinstance(ask, Roll):
        allowed = {"total": ask.takes_total, "successes": ask.most_successes is not None}
        numbers = single_numbers(ask)
        return OwedQuestion(
            *named,
            dice=ask.dice,
            example=example(ask),
            shorthands=tuple(way for way, is_allowed in allowed.items() if is_allowed),
            numbers=list(numbers) if len(numbers) <= _MOST_BUTTONS else [],
        )
    if isinstance(ask, Phrase):
        return OwedQuestion(*named)
    meanings = {option: engine.game.controls.meaning(fight, ask, option) for option in ask.options}
    foretold = option_outcomes(engine, ask) if foretell and isinstance(ask, Choice) else {}
    outcomes = {option: text for text, options in foretold.items() for option in options}
    return OwedQuestion(*named, ask.options, meanings, outcomes)


def turn_of(engine: Engine, notes: TableNotes, viewer: Viewer = REFEREE) -> Turn:
    """A "done" mark lasts until the clock moves, or until the entry before it is undone."""
    fight, history, clock = engine.replay.fight, engine.replay.history, clock_of(engine)
    if fight.ended:
        return Turn([], [])
    done = [
        who
        for who, mark in notes.done.items()
        if mark.clock == clock and mark.head <= len(history) and history.live_version(mark.head)
    ]
    due = (who for who in engine.game.controls.to_act(fight) if who not in done)
    hidden = hidden_from(viewer, fight)
    return Turn(*([who for who in some if who not in hidden] for some in (due, done)))


def marked(engine: Engine, notes: TableNotes, names: list[str], *, done: bool) -> TableNotes:
    marks = {who: mark for who, mark in notes.done.items() if who not in names}
    if done:
        marks |= dict.fromkeys(names, DoneMark(clock_of(engine), engine.replay.history.head))
    return replace(notes, done=marks)


def clock_of(engine: Engine, fight: Fight | None = None) -> str:
    clock = engine.game.model.presenter.clock(fight or engine.replay.fight)
    return msgspec.json.encode(clock).decode()
