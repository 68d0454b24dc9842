"""Finding the fight before another: which of several copies, and at what cost."""

from contextlib import closing

import pytest

from sandlog.commands.repository.fights import FightRepository
from sandlog.commands.repository.series import earlier_fight


@pytest.fixture
def repo(tmp_path):
    with closing(FightRepository(tmp_path / "log.db")) as repo:
        repo.do("fight First rules=dying-sun")
        repo.do("join Ana side=party hp=9")
        yield repo


def copy(repo, fight):
    """Store a fight again as an import would, with no mark of which it follows."""
    with repo.store.writing() as store:
        return store.create(list(store.links(fight)), ())


def test_of_several_copies_a_fight_follows_the_one_it_was_opened_from_or_else_the_first(repo):
    assert [copy(repo, 1), copy(repo, 1)] == [2, 3]
    repo.do("fight Next after=2")
    assert earlier_fight(repo.store, 4) == 2
    assert earlier_fight(repo.store, copy(repo, 4)) == 1


@pytest.mark.parametrize("is_imported", [False, True])
def test_a_predecessor_is_found_in_as_few_steps_however_long_the_series(repo, is_imported):
    def steps(fight):
        counted = []
        with repo.store.reading() as store:
            store.database.current().set_progress_handler(lambda: counted.append(1), 1)
            assert earlier_fight(store, fight) == fight - 1
        return len(counted)

    taken = []
    for fight in range(2, 31):
        repo.do(f"fight Next after={fight - 1}")
        repo.do("join Bo side=foes hp=6")
        if is_imported:
            with repo.store.writing() as store:
                store.rows("DELETE FROM settings WHERE key LIKE 'after %'")
        taken.append(steps(fight))
    assert taken[-1] < 1.5 * taken[3]
