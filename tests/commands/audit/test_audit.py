import pytest

from sandlog.commands.audit.audit import audit
from sandlog.commands.notation.source import read_source
from sandlog.commands.transfer.importing import load
from sandlog.projections.games.dying_sun.settings import HouseRules
from support import FIXTURES, play
from support.duels import DUEL, SEEDED_DUEL


@pytest.fixture
def frozen():
    return load(read_source(str(FIXTURES / "blood-on-the-sand.jsonl"))).engine


def test_blood_on_the_sand_has_exactly_one_ruling(frozen):
    page = audit(frozen)
    assert [(r.label, r.rules) for r in page.rulings] == [("wm4-runs", ["dying-sun.engaged"])]
    assert page.adjustments == page.undone == page.rerolls == page.differences == []


def test_a_changed_rule_shows_as_differences_that_do_not_cascade(frozen, monkeypatch):
    before = frozen.view().state()
    monkeypatch.setattr(HouseRules, "automatic_degree", 9)
    assert audit(frozen).differences == []
    monkeypatch.setattr(HouseRules, "to_hit", 10)
    found = {each.seq: each for each in audit(frozen).differences}
    near_miss = found[frozen.find("near-miss")]
    assert "a miss" in " ".join(near_miss.recorded) and "Wild Man 4 is dead." in near_miss.today
    # Today that blow would kill him, and yet his later attack and flight are judged as they stood.
    assert not found.keys() & {near_miss.seq + 1, frozen.find("wm4-runs")}
    assert frozen.view().state() == before


def test_a_command_that_would_now_be_refused_is_a_difference(frozen, monkeypatch):
    monkeypatch.setattr(HouseRules, "most_attacks", 1)
    (difference,) = audit(frozen).differences
    assert difference.refused and "left-dagger" in difference.line


def test_sets_and_undone_entries_are_listed():
    page = audit(play(f'{DUEL}set Bo hp=3 ruling="A trap"\nset Bo hp=4 ruling="No"\nundo').engine)
    assert [(each.seq, each.reason) for each in page.adjustments] == [(6, "A trap")]
    assert ([each.seq for each in page.undone], page.rulings) == ([7], [])


def test_engine_rolls_that_were_undone_and_made_again_are_paired():
    attack = "attack Ana Bo mod=-20\n"
    table = play(
        f"{SEEDED_DUEL}{attack}undo\n{attack}undo\nattack Ana Bo roll=11\n{attack}undo\nredo"
    )
    pairs = [(r.undone.seq, r.again.seq, r.again.source) for r in audit(table.engine).rerolls]
    assert pairs == [(8, 10, "typed")]


def test_a_roll_that_is_typed_again_otherwise_is_a_second_chance():
    table = play(f"{DUEL}attack Ana Bo roll=3\nundo\nattack Ana Bo roll=11")
    (reroll,) = audit(table.engine).rerolls
    assert (reroll.undone.shows, reroll.again.shows) == ("3", "11")


def test_dice_are_counted_apart_and_against_what_is_expected():
    table = play(
        f"{DUEL}attack Ana Bo roll=11\nattack Ana Bo roll=10\nnext round\nattack Ana Bo\nroll Ana"
    )
    engine, typed = audit(table.engine).dice
    assert (engine.source, engine.rolls, engine.expected) == ("engine", 1, 7)
    assert (typed.rolls, typed.sum, typed.expected, typed.deviation) == (2, 21, 14, 2.05)


def test_a_public_seed_is_shown():
    assert audit(play('fight "T" rules=dying-sun seed=abc').engine).seed == "abc"
