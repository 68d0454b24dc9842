"""Whose turn it is, and who has said that they are done. That is no part of the log."""

from typing import Any

import msgspec
from msgspec.structs import replace

from sandlog.commands.engine.engine import Engine
from sandlog.events.base import Data
from sandlog.events.storage.seats import DoneMark, TableNotes
from sandlog.projections.state.fight import Fight


class Turn(Data, frozen=True):
    """Those who are `due` may act now, and have not said that they are `done`."""

    due: list[str]
    done: list[str]


def turn_of(engine: Engine, notes: TableNotes) -> Turn:
    """A mark lasts until the clock moves, or until what it was said after is taken back."""
    fight, history, clock = engine.replay.fight, engine.replay.history, clock_of(engine)
    if fight.ended:
        return Turn([], [])
    done = [
        who
        for who, mark in notes.done.items()
        if mark.clock == clock and mark.head <= len(history) and history.standing(mark.head)
    ]
    return Turn([who for who in engine.game.controls.to_act(fight) if who not in done], done)


def marked(engine: Engine, notes: TableNotes, names: list[str], *, done: bool) -> TableNotes:
    marks = {who: mark for who, mark in notes.done.items() if who not in names}
    if done:
        marks |= dict.fromkeys(names, DoneMark(clock_of(engine), engine.replay.history.head))
    return replace(notes, done=marks)


def clock_of(engine: Engine, fight: Fight[Any] | None = None) -> str:
    clock = engine.game.model.presenter.clock(fight or engine.replay.fight)
    return msgspec.json.encode(clock).decode()
