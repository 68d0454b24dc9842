"""The scene: everything that a seat's page shows. It is always sent whole, never as a diff."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import islice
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
from sandlog.projections.history.fates import corrected_by, fate_of
from sandlog.projections.history.tree import History
from sandlog.projections.model.picture import Picture
from sandlog.projections.state.fight import REFEREE, Fight, Question, Viewer
from sandlog.projections.state.fighters import BaseState
from sandlog.projections.state.unseen import hidden_from, mentions
from sandlog.projections.views.doubt_words import ReasonDue, reasons_owed
from sandlog.projections.views.sentences import demand
from sandlog.projections.views.view import Line, View
from .permission import may_answer, viewer_of
from .questions import answerable, name_of

PAGE = 30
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
    rolling_verbs: Sequence[str]
    undo: Line | None
    redo: Line | None
    reasons_due: list[ReasonDue]
    """For the referee: what the latest entries did with the dice, and has no reason yet."""


class SeatLogs:
    """Pages of the log as each viewer sees it, cached. Hidden entries are left out."""

    def __init__(self, engine: Callable[[], Engine]) -> None:
        self._engine = engine
        self._told = lru_cache(maxsize=8192)(self._tell)
        self._named = cache(lambda seq: engine().replay.named_in(engine().replay.history[seq]))
        self._rounds: list[str] = []

    def page(
        self, view: View, before: int, who: str = "", round_: str = "", *, folded: bool = False
    ) -> list[Line]:
        """`round_` is a chapter's title. A `folded` page shows no entry twice over."""
        seqs: Iterable[int] = range(min(before - 1, len(view.replay.history)), 0, -1)
        seqs = self._in_round(view, seqs, round_) if round_ else seqs
        seqs = (seq for seq in seqs if not (folded and _is_duplicate(view.replay.history, seq)))
        seqs = (seq for seq in seqs if not who or self._is_about(view, seq, who))
        return list(islice(filter(None, (self.line(view, seq) for seq in seqs)), PAGE))[::-1]

    def _in_round(self, view: View, seqs: Iterable[int], title: str) -> Iterable[int]:
        """The entry that turns the clock is in both rounds. States are cheap only in order."""
        replay, history, rounds = view.replay.whole, view.replay.history, self._rounds
        for seq in range(len(rounds) + 1, len(history) + 1):
            rounds.append(view.model.presenter.when(replay.at(history.node(seq))).chapter)
        return (n for n in seqs if title in (rounds[n - 1], rounds[(history[n].parent or 1) - 1]))

    def _is_about(self, view: View, seq: int, who: str) -> bool:
        """For a player, go by the visible text: an event may name a hider whom they cannot see."""
        naming = (n for n in {seq, view.replay.history.anchor(seq)} if who in self._named(n))
        names, seen = (who, view.replay.fight.name(who)), (self.line(view, n) for n in naming)
        texts = [text for line in seen if line for text in (line.line, *line.text)]
        return bool(texts) and (view.viewer == REFEREE or mentions(texts, names))

    def line(self, view: View, seq: int) -> Line | None:
        history = view.replay.history
        # Whether an entry is withheld can change with any later one, unless it is live play.
        settled = history.is_live(seq) and not (
            history[seq].aside or seq == 1 or corrected_by(history, seq)
        )
        since = 0 if settled or view.viewer == REFEREE else len(history)
        told = self._told(view.viewer, seq, view.shown, since)
        return placed(view, told) if told else None

    def _tell(self, viewer: Viewer, seq: int, _shown: frozenset[str], _since: int) -> Line | None:
        view = self._engine().view(viewer)
        return None if view.visibility.hides(seq) else view.told(view.replay.history[seq])


def _is_duplicate(history: History, seq: int) -> bool:
    """Say whether an entry was played again, or is a copy that was taken back."""
    kind = fate.kind if (fate := fate_of(history, seq)) else None
    return kind == "played-again" or (kind == "undone" and history.first_played(seq) != seq)


def placed(view: View, line: Line) -> Line:
    """Add its fate to a log line. On a seat's page, only an undone entry is not live."""
    return replace(view.placed(line), live=not view.replay.history.is_undone(line.seq))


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
