"""The fights in one log file. Each method is one transaction: all of it is stored, or none."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

from sandlog.commands.engine import Engine, Played
from sandlog.commands.notation.grammar import game_of, grammar_of, join_arguments, verb_of
from sandlog.commands.notation.lexer import tokens
from sandlog.commands.notation.source import Source
from sandlog.commands.registry import find_game
from sandlog.commands.script import Ran, load, run_line, run_script
from sandlog.events import jsonl
from sandlog.events.chain import Link, first_broken
from sandlog.events.errors import StorageError
from sandlog.events.store import Store
from sandlog.projections.fight import Fight
from sandlog.projections.spelling import folded


class Stored(NamedTuple):
    fight: int
    ran: Ran
    change: Literal["new", "extended", "unchanged"]


class Shelf:
    """Works on the fight with that id or title or, with none, on the file's current fight."""

    def __init__(self, path: Path, fight: str | None = None) -> None:
        self.path = path
        self.fight = fight

    def read(self) -> Engine:
        with Store.open(self.path) as store:
            return _restore(store, store.find(self.fight))

    @contextmanager
    def writing(self) -> Iterator[tuple[int, Engine]]:
        """Hold the lock from reading the head to appending, so that no writer gets between."""
        with Store.open(self.path, write=True) as store:
            fight = store.find(self.fight)
            engine = _restore(store, fight)
            yield fight, engine
            store.extend(fight, engine.links, engine.secrets.values())

    def do(self, text: str) -> tuple[Engine, Played | None] | None:
        """Run one line. A `fight` line opens a new fight; a blank or a comment does nothing."""
        if not (line := tokens(text)):
            return None
        if verb_of(line) == "fight":
            engine = Engine(game_of(line))
            played = run_line(engine, line)
            with Store.open(self.path, create=True) as store:
                store.create(engine.links, engine.secrets.values())
            return engine, played
        with self.writing() as (_, engine):
            return engine, run_line(engine, line)

    def line_of(self, arguments: Sequence[str]) -> str:
        """Make one line of a shell's arguments. Only the fight's game knows which are free text."""
        if folded(arguments[0]) == "fight":
            return join_arguments(arguments, {1})
        with Store.open(self.path) as store:
            game = find_game(store.rules(store.find(self.fight)))
        return join_arguments(arguments, grammar_of(game).text_positions(arguments[0]))

    def append(self, source: Source) -> Stored:
        with self.writing() as (fight, engine):
            return Stored(fight, run_script(source, engine), "extended")

    def add(self, source: Source) -> Stored:
        """Store a script or an export. A copy of a stored fight adds only what is new in it."""
        ran = load(source, self.other_fight)
        links, secrets = ran.engine.links, ran.engine.secrets.values()
        with Store.open(self.path, create=True) as store:
            for fight in store.opened_by(links[0]) if source.is_export else ():
                stored = store.links(fight)
                shared = min(len(stored), len(links))
                if stored[shared - 1].hash == links[shared - 1].hash:
                    store.extend(fight, links, secrets)
                    if len(links) <= len(stored):
                        return Stored(fight, ran, "unchanged")
                    store.use(fight)
                    return Stored(fight, ran, "extended")
            return Stored(store.create(links, secrets), ran, "new")

    def links(self) -> list[Link]:
        """Give the stored entries as they are, sound or not."""
        with Store.open(self.path) as store:
            return store.links(store.find(self.fight))

    def export(self, with_secrets: bool = False) -> bytes:
        """Write every entry as JSONL. Without secrets, this works even if the game is missing."""
        if with_secrets:
            engine = self.read()
            return b"".join(jsonl.write(engine.links, engine.unrevealed()))
        with Store.open(self.path) as store:
            return b"".join(jsonl.write(_sound_links(store, store.find(self.fight))))

    def other_fight(self, wanted: str) -> Fight[Any]:
        with Store.open(self.path) as store:
            return _state_of(store, wanted)


def _restore(store: Store, fight: int) -> Engine:
    secrets = store.secrets(fight).values()
    return Engine.restore(_sound_links(store, fight), secrets, partial(_state_of, store))


def _state_of(store: Store, wanted: str) -> Fight[Any]:
    return _restore(store, store.find(wanted)).replay.fight


def _sound_links(store: Store, fight: int) -> list[Link]:
    links = store.links(fight)
    if seq := first_broken(links) if links else 1:
        raise StorageError(
            f"The database {store.path} is damaged: "
            f"#{seq} of fight {fight} does not match its hash.",
            "Restore a copy of the file, or import an export into a new one.",
        )
    return links
