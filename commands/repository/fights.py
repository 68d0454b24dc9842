"""The fights in one log file. Each method is one transaction: all of it is stored, or none."""

import os
from collections import ChainMap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from sandlog.commands.engine.draft import OtherFight
from sandlog.commands.engine.engine import Engine, Played
from sandlog.commands.engine.script import ScriptRun, run_line, run_script, with_inheritance
from sandlog.commands.engine.verbs import grammar_of, parse_house
from sandlog.commands.notation.grammar import game_of, join_arguments, verb_of
from sandlog.commands.notation.lexer import tokens
from sandlog.commands.notation.source import SourceFile
from sandlog.commands.rules.game import find_game
from sandlog.events.chain import Secret
from sandlog.events.core import Followed
from sandlog.events.entry import Entry
from sandlog.events.errors import located, option
from sandlog.events.storage.database import LogReplaced
from sandlog.events.storage.lazy_list import LazyLinks
from sandlog.events.storage.seats import Seats
from sandlog.events.storage.store import Secrets, Store
from sandlog.projections.text.spelling import folded
from sandlog.projections.views.doubt_words import reasons_owed
from .snapshots import Snapshots


class Stored(NamedTuple):
    fight: int
    ran: ScriptRun
    change: Literal["new", "extended", "unchanged"]
    added: Sequence[Entry] = ()
    """What an import adds to a fight that the file held already."""


class _LoadedFight(NamedTuple):
    """A fight in memory. `sealed` holds the engine's new secrets until they are stored."""

    fight: int
    engine: Engine
    links: LazyLinks
    snapshots: Snapshots
    sealed: dict[str, Secret]


def database_path(given: str | None) -> Path:
    return Path(os.path.expanduser(given or os.environ.get("SANDLOG_DB") or "sandlog.db"))  # noqa: PTH111


def with_reasons_due(engine: Engine, played: Played) -> Played:
    due = reasons_owed(engine.replay, played.entry.seq - 1)
    return played._replace(warnings=[*played.warnings, *(each.warning for each in due)])


class FightRepository:
    """Works on the fight with that id or title or, with none, on the file's current fight.

    It caches the fight in memory until it is closed, and catches up with other writers' entries.
    """

    def __init__(self, path: Path, fight: str | None = None) -> None:
        self.path = path
        self.fight = fight
        self.store = Store(path)
        self._loaded: _LoadedFight | None = None
        self._newest = 0
        self._taken_from: dict[str, tuple[int, bool]] = {}
        """Each other fight that was read, by its fingerprint: its id, and whether it had ended."""

    def close(self) -> None:
        self._loaded = None
        self.store.database.close()

    def pin(self) -> int:
        """Stay on this fight from now on, whichever becomes the current one."""
        self.fight = str(fight := self.store.find(self.fight))
        self._newest = self._newest or self.store.newest()
        return fight

    def go_to(self, fight: str | None) -> None:
        """Pin another fight, or the current one."""
        self.fight, self._newest = fight, 0
        self.pin()

    def move_on(self) -> bool:
        """Follow any sequels that were opened since this fight was pinned. Say whether it moved."""
        start = self.fight
        while later := self.store.first_sequel(int(self.fight or 0), self._newest):
            self.fight = str(later)
        return self.fight != start

    def another(self) -> "FightRepository":
        """Open the same fight with a separate connection. It is safe to call from any thread."""
        other = FightRepository(self.path, self.fight)
        other._newest = self._newest
        return other

    def read(self) -> Engine:
        """Load the fight without snapshots, checking the hash of every entry."""
        with self.store.reading():
            return self._load(self.store.find(self.fight), resume=False).engine

    def head(self) -> Engine:
        """Give the fight as it stands, reading as little as the snapshots allow."""
        with self.store.reading():
            return self._caught_up().engine

    @contextmanager
    def writing(self) -> Iterator[Engine]:
        """Hold the lock from reading the head to appending, so that no writer gets between."""
        stored = None
        try:
            with self.store.writing():
                fight, engine, _, snapshots, sealed = self._caught_up()
                stored, title = len(engine.links), engine.replay.fight.title
                yield engine
                self.store.append(fight, stored, engine.links[stored:], sealed.values())
                snapshots.update(engine)
                if engine.replay.fight.title != title:
                    self.store.retitle(fight, engine.replay.fight.title)
            sealed.clear()
        except BaseException:
            # What is in memory must never be ahead of what is in the file.
            if self._loaded and len(self._loaded.engine.links) != stored:
                self._loaded = None
            raise

    def do(self, text: str) -> tuple[Engine, Played | None] | None:
        """Run one line. A `fight` line opens a new fight; a blank or a comment does nothing."""
        if not (line := tokens(text)):
            return None
        if verb_of(line) == "fight":
            engine, (opened,) = self.open(text)
            return engine, with_reasons_due(engine, opened)
        with self.writing() as engine:
            played = run_line(engine, line)
            return engine, played and with_reasons_due(engine, played)

    def open(self, text: str, house: str | None = None) -> tuple[Engine, list[Played]]:
        """Open a fight by its `fight` line, together with the house rules that it starts under."""
        engine, played = self.begin(text, house)
        with self.store.writing(create=True):
            self.create(engine)
        return engine, played

    def begin(self, text: str, house: str | None = None) -> tuple[Engine, list[Played]]:
        """Open a fight in memory, for `create` to store."""
        line = with_inheritance(tokens(text), self.other_fight)
        engine = Engine(game_of(line), self.other_fight)
        played = [engine.play(engine.read(line))]
        if house is not None:
            with located(option("house")):
                played.append(engine.play(parse_house(engine.game, house)))
        return engine, played

    def line_of(self, arguments: Sequence[str]) -> str:
        """Make one line of a shell's arguments. Only the fight's game knows which are free text."""
        if len(arguments) == 1:
            return arguments[0]
        if folded(arguments[0]) == "fight":
            return join_arguments(arguments, {1: True})
        game = find_game(self.store.listing(self.store.find(self.fight)).rules)
        return join_arguments(arguments, grammar_of(game).text_positions(arguments[0]))

    def append(self, source: SourceFile) -> Stored:
        with self.writing() as engine:
            return Stored(self.store.find(self.fight), run_script(source, engine), "extended")

    def engine_of(self, fight: int, entries: int | None = None) -> Engine:
        """Load a fight as it stands, or as it stood when it had so many entries."""
        with self.store.reading():
            if entries is None or entries == self.store.count(fight):
                return self._load(fight, resume=True).engine
            engine = Engine(find_game(self.store.listing(fight).rules))
            for link in self.store.links(fight, last=entries):
                engine.take(link)
            return engine

    def other_fight(self, wanted: str) -> OtherFight:
        with self.store.reading():
            other = self.engine_of(fight := self.store.find(wanted)).as_other()
        self._taken_from[other.fingerprint] = fight, other.state.ended
        return other

    def create(self, engine: Engine) -> int:
        fight = self.store.create(engine.links, engine.secrets.values())
        self.store.retitle(fight, engine.replay.fight.title)
        Snapshots(self.store, fight, engine.game).update(engine)
        followed = engine.replay.history[1].first(Followed)
        if followed and followed.fingerprint in self._taken_from:
            earlier, has_ended = self._taken_from.pop(followed.fingerprint)
            self.store.mark_sequel(earlier, fight)
            # While the earlier fight goes on, this one is only being prepared.
            if has_ended:
                Seats(self.store, earlier).pass_to(fight)
        return fight

    def _caught_up(self) -> _LoadedFight:
        fight = self.store.find(self.fight)
        # It is put back only if catching up succeeds.
        loaded, self._loaded = self._loaded, None
        if loaded and loaded.fight == fight:
            known = len(loaded.engine.replay.history)
            if self.store.hash_of(fight, known) != loaded.engine.fingerprint:
                self._loaded = loaded  # So that later calls fail too.
                raise LogReplaced(self.path)
            self._loaded = self._follow(loaded)
        else:
            self._loaded = self._load(fight, resume=True)
        return self._loaded

    def _load(self, fight: int, *, resume: bool) -> _LoadedFight:
        game = find_game(self.store.listing(fight).rules)
        links = LazyLinks(partial(self.store.batches, fight))
        engine = Engine(game, self.other_fight, links)
        snapshots = Snapshots(self.store, fight, game)
        if resume:
            snapshots.resume(engine)
        sealed: dict[str, Secret] = {}
        # Only the first of a ChainMap's maps is ever written to.
        engine.secrets = ChainMap(sealed, Secrets(self.store, fight))  # type: ignore[arg-type]
        return self._follow(_LoadedFight(fight, engine, links, snapshots, sealed))

    def _follow(self, loaded: _LoadedFight) -> _LoadedFight:
        known, count = len(loaded.engine.replay.history), self.store.count(loaded.fight)
        loaded.links.set_stored_count(count)
        for batch in self.store.batches(loaded.fight, known, count) if count != known else ():
            loaded.engine.follow(batch)
        return loaded
