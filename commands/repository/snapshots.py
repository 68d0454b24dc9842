"""Snapshots, which let a long fight open without reading all of it.

They are a cache. Each is keyed by its entry's hash and by the version of the code that folded it,
and one that is missing, stale or damaged is ignored. Nothing that verifies a log reads them.
"""

import sys
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from sandlog.commands.engine.engine import Engine
from sandlog.commands.rules.game import Game
from sandlog.events.base import Data
from sandlog.events.storage.store import Store
from sandlog.projections.history.ledger import Ledger
from sandlog.projections.history.replay import Replay
from sandlog.projections.history.tree import History, Outline
from sandlog.projections.state.fight import Fight

T = TypeVar("T")

EVERY = 128
# The row with this number holds a fight's index. The others each hold the state after an entry.
_INDEX = 0


class _Index(Data, frozen=True):
    outline: Outline
    ledger: Ledger
    size: int
    states: frozenset[int]


class Snapshots:
    def __init__(self, store: Store, fight: int, game: Game) -> None:
        self._store = store
        self._fight = fight
        self._game = game
        self._states: frozenset[int] = frozenset()
        self._indexed = 0

    def resume(self, engine: Engine) -> None:
        """Bring a new engine up to the last snapshot, if there is one that can be trusted."""
        if not (found := self._load(_INDEX, _Index)):
            return
        count, index = found
        self._states, self._indexed = index.states, count
        history = History(engine.replay.history.entries, index.outline, count)
        engine.replay = Replay(
            self._game.model, history, engine.grammar.declaration, index.ledger, self._state
        )
        engine.fingerprint = self._store.hash_of(self._fight, count) or b""
        engine.size = index.size

    def update(self, engine: Engine) -> None:
        """Once enough has been appended, save the index, and states along the live line."""
        count, replay = len(engine.links), engine.replay
        # The index grows with the fight, so a long fight's is written less often.
        if count - self._indexed < max(EVERY, count // 100):
            return
        self._indexed = count
        if not self._round_trips(replay.fight):
            return
        wanted = frozenset(replay.history.line[EVERY - 1 :: EVERY])
        for seq in sorted(wanted - self._states):
            self._save(seq, seq, replay.at(seq))
        self._states |= wanted
        self._save(
            _INDEX, count, _Index(replay.history.outline, replay.ledger, engine.size, self._states)
        )

    def _state(self, seq: int) -> Fight | None:
        found = self._load(seq, self._state_type()) if seq in self._states else None
        return found[1] if found else None

    def _state_type(self) -> type[Fight]:
        generic: Any = Fight
        return generic[type(self._game.model.first_state)]  # type: ignore[no-any-return]

    def _round_trips(self, fight: Fight) -> bool:
        """Say whether a state survives encoding. A game whose state does not gets no snapshots."""
        try:
            data = msgspec.msgpack.encode(fight)
            return bool(msgspec.msgpack.decode(data, type=self._state_type()) == fight)
        except (TypeError, ValueError, OverflowError):
            return False

    def _save(self, part: int, seq: int, value: Data) -> None:
        data = msgspec.msgpack.encode(value)
        self._store.save_snapshot(self._fight, part, seq, self._checksum(seq, data), data)

    def _load(self, part: int, kind: type[T]) -> tuple[int, T] | None:
        for seq, checksum, data in self._store.load_snapshot(self._fight, part):
            if checksum == self._checksum(seq, data):
                return seq, msgspec.msgpack.decode(data, type=kind)
        return None

    def _checksum(self, seq: int, data: bytes) -> bytes:
        entry_hash = self._store.hash_of(self._fight, seq) or b""
        return sha256(entry_hash + _fold_version(self._game) + data).digest()


@cache
def _fold_version(game: Game) -> bytes:
    """Hash the source code that shapes a state, so that no version number needs raising by hand."""
    state, handlers = type(game.model.first_state), game.model.fold.handlers.values()
    parts: list[Any] = [Fight, Data, Outline, state, *handlers]
    modules = {sys.modules[part.__module__] for part in parts}
    files: set[Path] = set()
    for module in modules:
        path = Path(module.__file__ or "")
        files.update(path.parent.rglob("*.py") if module.__package__ else [path])
    return sha256(b"".join(path.read_bytes() for path in sorted(files))).digest()
