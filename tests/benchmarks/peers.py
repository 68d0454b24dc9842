"""Two ways to keep a fight with `eventsourcing`, which only the `bench` extra installs."""

from uuid import UUID

import msgspec
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from eventsourcing.persistence import Mapper, StoredEvent, Transcoding
from msgspec.structs import replace

from sandlog.commands.engine.engine import codec_of
from sandlog.commands.rules.game import find_game
from sandlog.events.asks import ASK_EVENTS
from sandlog.events.base import tag_of
from sandlog.events.core import CORE_EVENTS
from sandlog.events.entry import encode
from sandlog.projections.state.fight import Fight
from sandlog.projections.state.fold import advance, apply, in_edition


class _Peer:
    def __init__(self, path, **settings):
        store = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)}
        self._app = Application(store | settings)

    def pragma(self, name):
        with self._app.recorder.datastore.transaction(commit=False) as cursor:
            cursor.execute(f"PRAGMA {name}")
            return cursor.fetchone()[0]

    def close(self):
        self._app.close()


class Row(msgspec.Struct, gc=False):
    originator_id: str
    originator_version: int
    state: bytes


class Unmapped(Mapper):
    def to_stored_event(self, row):
        return StoredEvent(row.originator_id, row.originator_version, "e", row.state)

    def to_domain_event(self, stored):
        return stored.state


class TunedPeer(_Peer):
    """The event store of `eventsourcing` under our codec, a row to a command. It hashes nothing."""

    def __init__(self, path, game):
        super().__init__(path, MAPPER_TOPIC=f"{__name__}:Unmapped", ORIGINATOR_ID_TYPE="text")
        self._fold, self._decode = game.model.fold, codec_of(game).decoder.decode
        self._first = self._fight = Fight(game.model.first_state)

    def load(self, engine):
        self._app.events.put([Row("f", n, link.body) for n, link in enumerate(engine.links, 1)])
        self._fight = engine.replay.fight

    def command(self, line, entry):
        self._app.events.put([Row("f", entry.seq, encode(entry))])
        self._fight = advance(self._fold, self._fight, entry)

    def replay(self):
        fight = self._first
        for body in self._app.events.get("f"):
            fight = advance(self._fold, fight, self._decode(body))
        return fight


class Battle(Aggregate):
    def __init__(self, rules):
        self.rules, self.fight = rules, Fight(find_game(rules).model.first_state)

    @staticmethod
    def create_id():
        return UUID(int=1)

    @event("Happened")
    def happen(self, what, seq, edition, last):
        fight = self.fight
        if fight.head != seq:
            fight = replace(in_edition(fight, edition), head=seq)
        fight = apply(find_game(self.rules).model.fold, fight, what)
        self.fight = replace(fight, answers={}) if last and not fight.questions else fight


class _AsJson(Transcoding):
    def __init__(self, kind):
        self.type, self.name = kind, tag_of(kind)

    def encode(self, obj):
        return msgspec.to_builtins(obj)

    def decode(self, data):
        return msgspec.convert(data, self.type)


class UsualPeer(_Peer):
    """`eventsourcing` as its tutorial has it: an aggregate, a row to an event, and its cache on."""

    def __init__(self, path, game):
        super().__init__(path, AGGREGATE_CACHE_MAXSIZE="10")
        self._game = game
        for kind in (*CORE_EVENTS, *ASK_EVENTS, *game.model.events):
            self._app.mapper.transcoder.register(_AsJson(kind))

    def load(self, engine):
        self._save(Battle(self._game.name), engine.replay.history.entries)
        self.replay()

    def command(self, line, entry):
        self._save(self._app.repository.get(Battle.create_id()), [entry])

    def replay(self):
        return self._app.repository.get(Battle.create_id()).fight

    def _save(self, battle, entries):
        for entry in entries:
            for number, what in enumerate(entry.events, 1):
                battle.happen(what, entry.seq, entry.edition, number == len(entry.events))
        self._app.save(battle)
