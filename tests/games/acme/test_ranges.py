import pytest
from games.acme.arena import FOUR, PAIR, TRIO, advance, battle, brawl, scene, win

from support import proves

BANDS = ["melee", "close", "moderate", "distant", "horizon"]


def test_everyone_starts_at_close():
    scene(TRIO).play("expect Ann.range.Bob=close Bob.range.Cat=close Ann.range.Ann=none")


@proves("placement")
def test_in_melee_one_takes_the_other_s_ranges():
    scene(FOUR).play("""
        range Dan Bob distant
        range Cat Bob melee
        range Ann Dan melee
        expect Ann.range.Bob=distant Cat.range.Ann=distant
        range Ann Bob melee
        expect Ann.range.Cat=melee Ann.range.Dan=distant Dan.range.Ann=distant
    """)


def test_at_close_one_takes_the_other_s_ranges_but_none_nearer():
    scene(FOUR).play("""
        range Dan Bob horizon
        range Cat Bob melee
        range Ann Dan melee
        range Ann Bob close
        expect Ann.range.Bob=close Ann.range.Cat=close Ann.range.Dan=horizon Cat.range.Bob=melee
    """)


def test_farther_off_one_is_that_far_from_the_group_and_other_ranges_stay():
    scene(FOUR).play("""
        range Dan Bob distant
        range Ann Dan melee
        range Ann Bob moderate
        expect Ann.range.Bob=moderate Ann.range.Cat=moderate Ann.range.Dan=melee
        expect Dan.range.Bob=distant
    """)


@proves("placement")
def test_a_newcomer_is_at_close_to_the_first_who_has_not_withdrawn():
    scene(PAIR).play("""
        range Bob Ann distant
        join Cat side=red
        expect Cat.range.Ann=close Cat.range.Bob=distant
        set Ann status=withdrawn ruling="Gone"
        join Dan,Eve side=blue
        expect Dan.range.Bob=close Dan.range.Cat=distant Eve.range.Dan=close Eve.range.Ann=distant
    """)


@proves("in-battle")
def test_in_battle_range_needs_a_ruling():
    battle(PAIR).play("""
        reject in-battle range Ann Bob melee
        reject no-target range Ann Ann melee ruling="Please"
        range Ann Bob distant ruling="The bridge falls"
        expect Bob.range.Ann=distant
    """)


def test_a_close_lengthens_no_range():
    setup = "range Ann Bob moderate", "range Bob Ann horizon"
    table = battle(PAIR, "join Dan side=blue", *setup).play("""
        expect Bob.range.Dan=close Ann.range.Dan=moderate
        close Ann Bob
    """)
    advance(table).play("expect waiting=Ann,Bob")
    win(table, "Ann").play("expect Ann.range.Bob=distant Ann.range.Dan=moderate")


def test_a_withdraw_shortens_no_range():
    setup = "range Ann Bob horizon", "range Bob Ann moderate"
    table = battle(PAIR, "join Dan side=blue", *setup)
    table.play('withdraw Ann Bob ruling="Already running"')
    advance(table).play("expect waiting=Ann,Bob")
    win(table, "Ann").play("expect Ann.range.Bob=distant Ann.range.Dan=horizon")


@proves("range")
@pytest.mark.parametrize(
    ("weapon", "charm", "dice"),
    [
        (None, None, [8, 0, 0, 0, 0]),
        (None, "close", [8, 8, 0, 0, 0]),
        ("melee", None, [8, 0, 0, 0, 0]),
        ("martial-arts reach=close", None, [8, 8, 0, 0, 0]),
        ("melee", "moderate", [8, 8, 8, 0, 0]),
        ("martial-arts", "horizon", [8, 8, 8, 8, 8]),
        ("thrown", None, [8, 8, 5, 0, 0]),
        ("thrown", "close", [8, 8, 5, 0, 0]),
        ("thrown", "distant", [8, 8, 8, 8, 0]),
        ("archery", None, [8, 8, 8, 6, 4]),
        ("archery", "horizon", [8, 8, 8, 6, 4]),
    ],
)
def test_what_reaches_each_band_and_with_how_many_dice(weapon, charm, dice):
    gear = [f"equip Ann it ability={weapon}"] if weapon else []
    gear += [f"learn Ann far reach={charm}"] if charm else []
    line = f"attack Ann Bob mod=+6{' charm=far' if charm else ''}"
    for band, pool in zip(BANDS, dice, strict=True):
        table = battle(FOUR, *gear, f"range Ann Bob {band}").play("close Cat Dan")
        table.play(f"{line}\nexpect Ann.asked={pool}d10" if pool else f"reject range {line}")
    brawl(FOUR).play("reject range attack Cat Dan")


def test_a_charm_adds_reach_only_when_it_is_named():
    table = brawl(TRIO, "learn Cat far reach=close")
    assert "attack Cat Bob charm=far" in table.refusal("attack Cat Bob").hint


def test_an_attack_allowed_past_range_loses_no_dice():
    brawl(TRIO, "equip Cat axe ability=thrown", "range Cat Bob horizon").play("""
        attack Cat Bob mod=+3 ruling="A gale behind it"
        expect Cat.asked=5d10
    """)
