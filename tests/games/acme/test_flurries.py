from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from games.acme.arena import advance, brawl, win

from sandlog import InputError
from sandlog.commands.analysis.odds import odds
from sandlog.commands.assist.gestures import moves_of
from sandlog.commands.audit.audit import audit
from sandlog.commands.games.acme.tactics import best_attack
from sandlog.projections.state.fight import Viewer
from support import play, proves, varies
from support.amending import amend

ANN = "join Ann side=red dexterity=4 melee=5 strength=3\nequip Ann sword ability=melee speed=4"
FOES = "join Bob,Dan side=blue dv=3 soak=0\nrange Dan Bob melee"
ENGINE = f"""fight "Test" rules=acme
    {ANN} accuracy=6
    join Bob side=blue dv=1 health=-0x99
    range Ann Bob melee
    set Ann,Bob next-tick=0 ruling="Posted"
    battle
"""


@proves("flurry", "onslaught")
def test_dice_fall_with_each_attack_and_onslaught_counts_for_each_target():
    brawl(ANN, FOES).play("""
        reject flurry flurry Ann Bob
        flurry Ann Bob,Dan,Bob,Bob mod=+1
        expect Ann.asked=6d10 Ann.dv-penalty=4 Ann.next-tick=4
        roll Ann successes=3
        expect last.result=miss Ann.asked=5d10
        roll Ann successes=3
        expect last.result=miss last.target=Dan last.margin=0 Ann.asked=4d10
        roll Ann successes=3
        expect last.result=hit last.margin=1 Ann.asked=4d10
        roll Ann successes=0
        expect Ann.asked=3d10
        roll Ann successes=0
        expect last.margin=-1 waiting=none Bob.dv=3
    """)


@varies("flurry-dice", "flurry-step", "onslaught")
def test_each_number_is_a_setting():
    brawl("house flurry-dice=2 flurry-step=3 onslaught=5", ANN, FOES).play("""
        flurry Ann Bob,Bob
        expect Ann.asked=5d10
        roll Ann successes=0
        expect Ann.asked=2d10
        roll Ann successes=1
        expect last.margin=1
    """)


@proves("rate")
def test_a_rate_caps_the_attacks_and_twenty_is_the_most():
    table = brawl(f"{ANN} rate=2", FOES)
    assert "flurry Ann Bob,Dan" in table.refusal("flurry Ann Bob,Dan,Bob").hint
    assert table.refusal(f'flurry Ann {"Bob," * 20}Bob ruling="Why"').rules == ["acme.flurry"]
    table.play("flurry Ann Bob,Bob,Bob,Bob with=none\nexpect Ann.asked=1d10")


def test_every_target_must_be_in_reach_and_what_bars_attacks_bars_it():
    brawl(ANN, FOES, "join Eve side=blue").play("""
        reject range flurry Ann Bob,Eve
        reject no-target flurry Ann Bob,Ann
        effect Ann bound bars=attack
        reject effect flurry Ann Bob,Dan
    """)


def test_an_attack_on_the_fallen_is_dropped_unless_they_were_down_before():
    table = brawl(ANN, FOES, 'set Bob health=-0 ruling="Frail"')
    table.play("flurry Ann Bob,Bob,Dan successes=6")
    assert "A further attack on Bob is dropped." in table.do("roll Ann successes=2")
    table.play("expect Ann.asked=4d10\nroll Ann successes=0\nexpect last.target=Dan waiting=none")
    while table.state()["combatants"]["Ann"]["acts-in"]:
        advance(table)
    table.play("flurry Ann Bob,Bob successes=0\nexpect Ann.asked=6d10")


def test_it_ends_when_the_attacker_falls():
    brawl(ANN, FOES).play("""
        flurry Ann Bob,Bob,Bob
        hurt Ann 7 "A trap"
        roll Ann successes=0
        expect waiting=none
    """)


def test_effects_count_in_every_attack_and_a_weapon_is_paid_for_each():
    brawl(f"{ANN} cost=edge", FOES, "track Ann edge=3 motes=5", "define cut defense=-1").play("""
        effect Ann fury attack=+2 uses=1
        reject cost flurry Ann Bob,Bob,Bob,Bob
        flurry Ann Bob,Bob mod=stunt:1 cost=motes:4 inflicts=cut bonus=1
        expect Ann.asked=10d10 Ann.counters.edge=1 Ann.counters.motes=1
        roll Ann successes=3
        roll Ann successes=0
        expect Ann.asked=9d10 Bob.effects=cut
        roll Ann successes=0
        expect last.margin=0 Ann.effects=none
    """)


def test_an_aim_counts_in_the_first_attack_and_a_reposition_in_all():
    table = advance(brawl(ANN, FOES).play("aim Ann Bob\nreposition Bob"))
    win(table, "Bob", by=2).play("""
        flurry Ann Bob,Bob
        expect Ann.asked=10d10
        roll Ann successes=0
        expect Ann.asked=6d10 last.margin=-5
        roll Ann successes=0
        expect last.margin=-4
    """)


def test_it_reveals_every_target_at_once():
    table = brawl(ANN, FOES, "join Eve side=blue unseen", "range Eve Bob melee")
    table.play("flurry Ann Bob,Eve\nexpect Eve.unseen=no")


@pytest.mark.parametrize(("house", "entries"), [("onslaught=0", [1]), ("flurry-step=0", [0])])
def test_a_what_if_names_the_roll_that_it_would_change(house, entries):
    table = brawl(ANN, FOES).play("flurry Ann Bob,Bob")
    first = table.state()["head"] + 1
    table.play("roll Ann successes=0\nroll Ann successes=3\nroll Ann successes=1")
    found = audit(table.engine, house)
    assert [each.seq - first for each in found.differences] == entries


def faces(table):
    return [each["faces"] for each in table.events("rolled") if each["slot"]["purpose"] == "attack"]


def test_an_undo_and_an_amendment_keep_each_attacks_own_dice():
    table = play(f"{ENGINE}flurry Ann Bob,Bob,Bob label=first")
    first = faces(table)
    assert [len(each) for each in first] == [12, 11, 10]
    table.play("undo\nflurry Ann Bob,Bob,Bob mod=-1 label=first")
    assert faces(table)[-3:] == [each[:-1] for each in first]
    amend(table.engine, "first", "flurry Ann Bob,Bob,Bob mod=-2")
    assert faces(table)[-3:] == [each[:-2] for each in first]
    assert audit(table.engine).verdict == "sound"


def test_undoing_a_flurry_for_one_attack_throws_a_roll_away():
    table = play(f"{ENGINE}flurry Ann Bob,Bob\nundo\nattack Ann Bob")
    assert {each.kind for each in audit(table.engine).concerns} == {"thrown-away"}


def by_playing(setup, line):
    """Play out every count of successes, and weigh it by trying every face."""
    damage, down = Counter(), Fraction()

    def go_on(lines, chance):
        nonlocal down
        table = brawl(*setup).play("\n".join(lines))
        if not (owed := table.engine.replay.fight.questions):
            dealt = sum(
                term["amount"]
                for e in table.events("damage-dealt")
                for term in e["damage"]["terms"]
            )
            damage[dealt] += chance
            down += chance * (table.state()["combatants"]["Bob"]["status"] != "active")
            return
        ask = owed[0].ask
        worths = [0] * 6 + [1] * 3 + [1 if ask.slot.purpose == "damage" else 2]
        counts = Counter(map(sum, product(worths, repeat=int(ask.dice.partition("d")[0]))))
        for count, ways in counts.items():
            go_on([*lines, f"roll Ann successes={count}"], chance * Fraction(ways, counts.total()))

    go_on([line], Fraction(1))
    return dict(damage), down


@pytest.mark.parametrize("targets", ["Bob,Bob", "Bob,Dan,Bob"])
def test_the_odds_are_those_of_playing_it_every_way(targets):
    setup = (
        "join Ann side=red dexterity=4 strength=1",
        "join Bob,Dan side=blue dv=1 soak=0 health=-1\nrange Dan Bob melee",
    )
    found = odds(brawl(*setup).engine, f"flurry Ann {targets}")
    assert (found.damage, found.down) == by_playing(setup, f"flurry Ann {targets}")
    assert found.target == "Bob" and sum(found.results.values()) == 1


def test_a_long_flurry_of_large_pools_has_odds_and_an_endless_one_is_refused():
    table = brawl(f"{ANN} accuracy=8 damage=8", FOES, 'set Bob health=-0/-1x5/-2x8/-4 ruling="Ox"')
    assert sum(odds(table.engine, "flurry Ann Bob,Bob,Bob,Bob,Bob").damage.values()) == 1
    with pytest.raises(InputError, match="too many futures"):
        odds(table.engine, f"flurry Ann {'Bob,Dan,' * 9}Bob mod=+60")


@pytest.mark.parametrize(("rate", "counts"), [("", [2]), ("rate=1", []), ("rate=3", [2, 3])])
def test_a_tap_offers_flurries_up_to_the_rate(rate, counts):
    table = brawl(f"{ANN} {rate}", FOES)
    taps = moves_of(table.engine, "Ann", Viewer(("Ann",))).targets["Bob"].gestures
    flurries = [each for each in taps if each.line.startswith("flurry")]
    assert [each.label for each in flurries] == [
        f"Flurry of {n} on Bob with the sword" for n in counts
    ]
    assert all(each.has_odds for each in flurries)


@pytest.mark.parametrize(
    ("weapon", "flurries"), [("accuracy=6 rate=3", True), ("accuracy=6", False)]
)
def test_a_simulated_combatant_flurries_only_with_a_rate(sandlog, weapon, flurries):
    sandlog.script(f'fight "Test" rules=acme\n{ANN} {weapon}\njoin Bob side=blue dv=3')
    script = sandlog("simulate", "--show", "1", "--seed", "a")
    assert ("flurry Ann Bob,Bob" in script) == flurries
    play(script)


def test_against_a_high_dv_one_attack_is_the_best():
    fight = brawl(f"{ANN} rate=3", FOES, 'set Bob dv=8 ruling="A tower shield"').engine.replay.fight
    verbs = [best_attack(fight, "Ann", foe, "melee").attack.verb() for foe in ("Bob", "Dan")]
    assert verbs == ["attack", "flurry"]


def test_the_story_tells_each_blow_and_the_mechanics_each_roll():
    table = brawl(ANN, FOES, 'set Dan health=-0 ruling="Frail"')
    table.play("flurry Ann Bob,Dan successes=0\nroll Ann successes=6\nroll Ann successes=3")
    story, mechanics = table.report(only="story"), " ".join(table.report().split())
    assert "blows" in story and story.index("Bob", story.index("blows")) < story.rindex("Dan")
    assert (
        "Attack 1, on Bob: 0 successes on 7 dice, against DV 3, miss. Attack 2, on Dan" in mechanics
    )
