"""Snapshots are a cache: whatever happens to them, the fight is the same."""

import dataclasses
import importlib
import random
import sqlite3
from contextlib import closing

import pytest

from sandlog.commands.notation.source import SourceFile
from sandlog.commands.repository import snapshots
from sandlog.commands.repository.fights import FightRepository
from sandlog.commands.rules.game import find_game
from sandlog.commands.rules.rulebook import Rulebook
from sandlog.commands.services import transfer
from sandlog.events.storage.store import Store
from support import players

FIGHT = 'fight "Long" rules=virtual-illusions dice=table\njoin A,B side=a dodge=9\n' + "".join(
    f'set A dodge={number} ruling="Practice"\n' for number in range(300)
)


@pytest.fixture
def path(tmp_path):
    with closing(FightRepository(tmp_path / "sandlog.db")) as repo:
        transfer.store(repo, SourceFile("script", FIGHT))
    return repo.path


@pytest.fixture
def read(monkeypatch):
    """List the number of every entry that is read from a file."""
    seqs, batches = [], Store.batches

    def counted(store, fight, after, last):
        seqs.extend(range(after + 1, last + 1))
        return batches(store, fight, after, last)

    monkeypatch.setattr(Store, "batches", counted)
    return seqs


def dodge(path):
    with closing(FightRepository(path)) as repo:
        return repo.head().view().state()["combatants"]["A"]["dodge"]


def tamper(path, *statements):
    with closing(sqlite3.connect(path)) as connection, connection:
        for statement in statements:
            connection.execute(statement)


def test_a_long_fight_opens_without_reading_its_start(path, read):
    assert dodge(path) == 299
    assert min(read) > 256


@pytest.mark.parametrize("game", players.GAMES)
def test_opening_from_a_snapshot_is_the_same_as_reading_it_all(game, tmp_path, monkeypatch):
    monkeypatch.setattr(snapshots, "EVERY", 5)
    rng, path = random.Random(4), tmp_path / "sandlog.db"
    table = players.open_fight(game, rng, "table")
    with closing(FightRepository(path)) as repo, repo.store.writing(create=True) as store:
        store.create(table.engine.links, table.engine.secrets.values())
    for number in range(90):
        with closing(FightRepository(path)) as repo:
            with repo.writing() as table.engine:
                history = table.engine.replay.history
                if number % 7 == 6:
                    table.do(f"switch {rng.randint(len(history) * 3 // 4, len(history))}")
                else:
                    players.step(table, rng)
            quick, whole = FightRepository(path), repo.read()
        with closing(quick):
            assert quick.head().replay.fight == whole.replay.fight
            assert quick.head().replay.ledger == whole.replay.ledger
            assert quick.head().replay.history.outline == whole.replay.history.outline
            assert (quick.head().size, quick.head().fingerprint) == (whole.size, whole.fingerprint)
    with closing(Store(path).database) as database, database.transaction() as connection:
        assert connection.execute("SELECT count(*) FROM snapshots").fetchone()[0] > 3


@pytest.mark.parametrize(
    "harm",
    [
        "DROP TABLE snapshots",
        "DELETE FROM snapshots",
        "DELETE FROM snapshots WHERE part > 0",
        "UPDATE snapshots SET data = substr(data, 2)",
        "UPDATE snapshots SET seq = seq - 1",
        "UPDATE snapshots SET data = (SELECT data FROM snapshots WHERE part = 128) WHERE part",
    ],
)
def test_a_missing_or_damaged_snapshot_is_passed_over(path, read, harm):
    tamper(path, harm)
    assert dodge(path) == 299
    assert min(read) <= 129


def test_the_next_line_makes_deleted_snapshots_again(path, read):
    tamper(path, "DROP TABLE snapshots")
    with closing(FightRepository(path)) as repo:
        repo.do('note "Time passes."')
    read.clear()
    assert dodge(path) == 299
    assert min(read) > 256


def test_another_version_of_the_fold_trusts_none(path, read, monkeypatch):
    monkeypatch.setattr(snapshots, "_fold_version", lambda game: b"changed")
    assert dodge(path) == 299
    assert min(read) == 1


def test_the_folds_version_covers_the_source_in_sub_folders(tmp_path, monkeypatch):
    helper = tmp_path / "nested_game" / "parts" / "helper.py"
    helper.parent.mkdir(parents=True)
    (tmp_path / "nested_game" / "__init__.py").write_text("class State: fighters = {}")
    monkeypatch.syspath_prepend(tmp_path)
    game = find_game("acme")
    state = importlib.import_module("nested_game").State()

    def version(source):
        helper.write_text(source)
        model = dataclasses.replace(game.model, first_state=state)
        nested = dataclasses.replace(game, model=model, rules=Rulebook("acme"))
        return snapshots._fold_version(nested)

    assert version("LEVELS = 7") == version("LEVELS = 7") != version("LEVELS = 8")


def test_verify_reads_the_entries_that_a_snapshot_would_skip(path, sandlog):
    tamper(
        path,
        "DROP TRIGGER entries_no_update",
        "UPDATE entries SET body = replace(body, 'Practice', 'Cheating') WHERE seq = 9",
    )
    assert "#9 " in sandlog.fails(1, "verify")
    assert "#9 " in sandlog.fails(3, "log")
