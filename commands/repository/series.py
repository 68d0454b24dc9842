"""Series of fights: finding a fight's predecessor, and whether its outcome has since changed."""

from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from sandlog.commands.engine.draft import OtherFight
from sandlog.commands.engine.engine import Engine
from sandlog.commands.rules.game import Game, Origin
from sandlog.events.base import Data
from sandlog.events.chain import short
from sandlog.events.core import Followed
from sandlog.events.entry import decode_core
from sandlog.events.errors import InputError, option
from sandlog.events.storage.database import NoDatabase
from sandlog.events.storage.store import Store
from sandlog.projections.state.fight import Fight
from sandlog.projections.state.settings import NO_SETTINGS
from sandlog.projections.text.english import listed
from sandlog.projections.views.view import JsonObject
from .fights import FightRepository


class Predecessor(Data, frozen=True):
    """The previous fight. `fight` is its id here, and `changed` lists whose outcome has changed."""

    title: str
    fingerprint: str
    fight: int | None = None
    changed: list[str] = []

    @property
    def text(self) -> str:
        if self.fight is None:
            return f"It follows “{self.title}”, which is not in this file."
        follows = f"It follows fight {self.fight}, “{self.title}”"
        if not self.changed:
            return f"{follows}."
        return (
            f"{follows}, whose outcome has changed since for {listed(self.changed)}. "
            "This fight keeps what it began with."
        )


def earlier_fight(store: Store, fight: int) -> int | None:
    """Give the predecessor's id without loading a game, or None if entry 1 is unreadable."""
    with suppress(InputError):
        for link in list(store.links(fight, last=1)):
            if followed := decode_core(link.body).first(Followed):
                return _find(store, fight, followed)
    return None


def predecessor(repo: FightRepository, engine: Engine) -> Predecessor | None:
    if not (followed := engine.replay.history[1].first(Followed)):
        return None
    found = Predecessor(followed.title, short(bytes.fromhex(followed.fingerprint)))
    with suppress(NoDatabase), repo.store.reading() as store:
        if (fight := _fight_before(store, engine, followed)) is None:
            return found
        found = replace(found, fight=fight)
        if store.count(fight) != followed.entries:
            found = replace(found, changed=_changed(repo.engine_of(fight), followed.entries))
    return found


def as_followed(repo: FightRepository, engine: Engine) -> OtherFight | None:
    """Give the previous fight as it stood when this one opened, if the file holds it."""
    if not (followed := engine.replay.history[1].first(Followed)):
        return None
    with suppress(NoDatabase), repo.store.reading() as store:
        if (fight := _fight_before(store, engine, followed)) is not None:
            return repo.engine_of(fight, followed.entries).as_other()
    return None


def series_ending_with(repo: FightRepository, engine: Engine) -> list[Engine]:
    """Give a fight and all its predecessors, the earliest first."""
    series = [engine]
    while earlier := predecessor(repo, series[0]):
        if earlier.fight is None:
            raise InputError(
                f"The series goes back to “{earlier.title}”, which is not in this file.",
                f"Store it with `sandlog run FILE`, or leave out {option('series')}.",
            )
        series.insert(0, repo.engine_of(earlier.fight))
    return series


def with_predecessor(repo: FightRepository, engine: Engine, state: JsonObject) -> dict[str, Any]:
    """Add `after` to the state of a fight that follows another."""
    earlier = predecessor(repo, engine)
    return state | {"after": earlier} if earlier else state


def _fight_before(store: Store, engine: Engine, followed: Followed) -> int | None:
    return _find(store, next(iter(store.starting_with(engine.links[0])), None), followed)


def _find(store: Store, later: int | None, followed: Followed) -> int | None:
    with suppress(ValueError, OverflowError):
        return store.fight_with_entry(later, followed.entries, bytes.fromhex(followed.fingerprint))
    return None


def _changed(engine: Engine, entries: int) -> list[str]:
    head = engine.replay.history[entries + 1].parent
    then, now = (
        {who: _outcome(engine.game, fight, who) for who in fight.roster}
        for fight in (engine.replay.at(head), engine.replay.fight)
    )
    return [who for who in then | now if then.get(who) != now.get(who)]


def _outcome(game: Game, fight: Fight, who: str) -> object:
    """Give what a combatant would carry into a sequel: their status, side and join events."""
    sheets, origin = game.sheets, Origin(fight.game, who, True, rested=False)
    empty, house = game.model.first_state, fight.settings
    if house is not NO_SETTINGS:
        empty = replace(empty, house=house)
    arrival = sheets.join(Fight(empty), who, sheets.template(origin), origin)
    presenter = game.model.presenter
    fate = presenter.is_active(fight, who), presenter.is_dead(fight, who)
    return fate, fight.roster[who].side, list(arrival)
