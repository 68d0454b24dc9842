from fractions import Fraction

import pytest
from games.acme.arena import FOUR, PAIR, TRIO, advance, battle, brawl, scene, win

from sandlog.commands.analysis.explain import explain
from sandlog.commands.analysis.odds import odds
from sandlog.commands.audit.audit import audit
from support import play, proves, varies

LETHAL = "house unarmed=lethal"
GEAR = """
equip Ann bow ability=archery
equip Ann knife ability=thrown
equip Ann sword ability=melee
"""


@varies("target-number", "ten-successes", "damage-ten-successes")
def test_what_the_faces_are_worth():
    brawl("house target-number=5 ten-successes=3 damage-ten-successes=2", PAIR, LETHAL).play("""
        attack Ann Bob roll=5,10
        expect last.margin=3 Ann.asked=4d10
        roll Ann 10,5,4,1
        expect Bob.wounds=3
        attack Bob Ann mod=+1
        reject core.impossible-roll roll Bob successes=7
        roll Bob successes=6
    """)


def test_the_odds_follow_what_the_faces_are_worth():
    table = brawl("join Ann side=red dexterity=1", "join Bob side=blue dv=0")
    assert odds(table.engine, "attack Ann Bob", "target-number=3").results["hit"] == Fraction(8, 10)
    table.play('house ten-successes=4\nset Bob dv=3 ruling="A shield"')
    assert odds(table.engine, "attack Ann Bob").results["hit"] == Fraction(1, 10)


@varies("ties")
def test_the_actor_can_win_a_tied_move():
    table = advance(brawl("house ties=actor", PAIR).play("withdraw Ann Bob"))
    win(table, "Ann", by=0).play("expect last.result=success last.margin=0 Ann.range.Bob=close")
    assert 2 in table.events("move-resolved")[0]["cause"]["entries"]


def test_the_actor_of_an_intercept_is_the_interceptor():
    table = brawl("house ties=actor", PAIR).play("withdraw Ann Bob\nintercept Bob Ann")
    win(advance(table), "Ann", by=0).play("expect last.result=intercepted")


def test_a_reposition_that_wins_a_tie_ends_earlier_ones_and_hinders_nobody():
    table = win(advance(brawl("house ties=actor", PAIR).play("reposition Bob")), "Bob", by=2)
    win(advance(table.play("expect Ann.hindered.Bob=2\nreposition Ann")), "Ann", by=0)
    table.play("expect last.result=success Ann.hindered.Bob=none Bob.hindered.Ann=none")
    assert "nobody" not in table.narration().split(". ")[-1]


@varies("latest-start")
def test_the_latest_start_caps_a_first_tick_and_is_a_botch_s():
    scene("house latest-start=2", TRIO).play("""
        battle
        roll Ann successes=4
        roll Bob successes=0
        roll Cat 1,2
        expect Bob.next-tick=2 Cat.next-tick=2
    """)


@varies("latecomer")
def test_a_latecomer_can_wait_any_number_of_ticks():
    advance(brawl("house latecomer=2", PAIR)).play("join Cat side=red\nexpect Cat.next-tick=5")


@varies("move-speed", "reposition-speed", "unarmed-speed", "aim-speed", "guard-speed", "act-speed")
def test_speeds():
    house = "house move-speed=4 reposition-speed=2 unarmed-speed=6 aim-speed=7 guard-speed=8"
    brawl(house, "house act-speed=9", FOUR, "join Eve,Fay,Gil,Hal side=red").play("""
        reposition Ann
        attack Bob Ann successes=0
        close Cat Dan
        intercept Dan Cat
        aim Eve Bob
        guard Fay
        act Gil "Prays"
        act Hal "Prays" speed=5
        expect Ann.landing-tick=2 Bob.next-tick=6 Cat.landing-tick=4 Dan.next-tick=4
        expect Eve.next-tick=7 Fay.next-tick=8 Gil.next-tick=9 Hal.next-tick=5
    """)


def test_a_quicker_move_lands_before_one_that_was_declared_earlier():
    table = brawl("house reposition-speed=1", PAIR).play("withdraw Ann Bob\nreposition Bob\nnext")
    win(table, "Bob").play("expect clock.tick=1 last.action=reposition Ann.moving=withdraw")


@varies("move-penalty", "reposition-penalty", "intercept-penalty", "attack-penalty")
def test_the_dv_penalties_of_moves_and_attacks():
    house = "house move-penalty=2 reposition-penalty=3 intercept-penalty=4 attack-penalty=0"
    brawl(house, FOUR).play("""
        reposition Ann
        attack Bob Ann successes=0
        close Cat Dan
        intercept Dan Cat
        expect Ann.dv-penalty=3 Bob.dv-penalty=0 Cat.dv-penalty=2 Dan.dv-penalty=4
    """)


@varies("aim-penalty", "guard-penalty", "act-penalty")
def test_the_dv_penalties_of_other_actions():
    brawl("house aim-penalty=2 guard-penalty=3 act-penalty=4", FOUR).play("""
        aim Ann Bob
        guard Bob
        act Cat "Prays"
        act Dan "Prays" penalty=1
        expect Ann.dv-penalty=2 Bob.dv-penalty=3 Cat.dv-penalty=4 Dan.dv-penalty=1
    """)


@varies("dexterity-dice", "dexterity-penalty")
def test_what_dexterity_buys_and_costs():
    table = brawl("house dexterity-dice=1 dexterity-penalty=5", PAIR)
    advance(table.play("withdraw Ann Bob using=dexterity"))
    table.play("expect Ann.asked=3d10 Ann.dv-penalty=5")


def test_a_move_s_two_penalties_end_each_in_its_own_time():
    table = brawl("house move-penalty=1", PAIR)
    advance(table.play("withdraw Ann Bob using=dexterity\nexpect Ann.dv-penalty=3"))
    advance(win(table, "Bob").play("expect Ann.dv-penalty=2")).play("expect Ann.dv-penalty=0")


@varies("off-tick-delay", "off-tick-penalty")
def test_what_an_intercept_off_one_s_tick_costs():
    brawl("house off-tick-delay=1 off-tick-penalty=3", PAIR, Bob=2).play("""
        withdraw Ann Bob
        intercept Bob Ann
        expect Bob.next-tick=3 Bob.dv-penalty=3
    """)


@varies("aim-dice")
def test_the_dice_of_a_whole_aim():
    table = advance(brawl("house aim-dice=5", PAIR).play("aim Ann Bob"))
    table.play("attack Ann Bob\nexpect Ann.asked=7d10")


@varies("thrown-at-moderate", "archery-at-distant", "archery-at-horizon")
def test_range_penalties():
    house = "house thrown-at-moderate=1 archery-at-distant=0 archery-at-horizon=6 off=close-first"
    for band, weapon, dice in (
        ("moderate", "knife", 8),
        ("distant", "bow", 9),
        ("horizon", "bow", 3),
    ):
        table = battle(house, PAIR, GEAR, f"range Ann Bob {band}")
        table.play(f"attack Ann Bob with={weapon} mod=+7\nexpect Ann.asked={dice}d10")


@varies("dv-divisor", "dodge-essence")
def test_dv_is_worked_out_again_as_soon_as_its_rule_changes():
    scene("join Ann side=red melee=5", "join Bob side=blue dodge=4", GEAR).play("""
        expect Ann.dv=4 Bob.dv=3
        house dv-divisor=3
        expect Ann.dv=3 Bob.dv=2
        house dodge-essence=1
        expect Bob.dv=3
    """)


@varies("soak-divisor")
def test_soak_from_stamina():
    table = brawl("house soak-divisor=1 unarmed=lethal", PAIR)
    table.play("attack Ann Bob successes=4\nexpect Ann.asked=3d10")


@varies("least-damage")
def test_the_least_damage_can_be_one_die():
    table = brawl("house least-damage=one", "join Ann side=red essence=3\njoin Bob side=b soak=20")
    table.play("attack Ann Bob successes=4\nexpect Ann.asked=1d10")


@proves("least-damage")
def test_the_least_damage_is_the_attacker_s_essence():
    for essence, soak, dice in (3, 20, 3), (0, 20, 1), (3, 0, 5):
        pair = f"join Ann side=red essence={essence}\njoin Bob side=blue soak={soak} essence=1"
        table = brawl(pair)
        table.play(f"attack Ann Bob successes=4\nexpect Ann.asked={dice}d10")


@varies("health")
def test_the_house_track_is_for_those_with_none_of_their_own():
    brawl("join Ann side=red health=0,0,0", "join Bob side=blue", "house health=-2").play("""
        expect Ann.health-levels=4 Bob.health-levels=2
        attack Ann Bob successes=4
        roll Ann successes=3
        expect Bob.wounds=2 Bob.status=incapacitated
    """)


@proves("track")
@pytest.mark.parametrize(("wounds", "track"), [(4, "1,3"), (7, "0,0,1,1,1,2,2,4")])
def test_a_house_track_is_refused_until_the_wounded_fit_it(wounds, track):
    table = scene(PAIR, f"hurt Bob {wounds}")
    (breach,) = table.refusal(f"house health={track}").breaches
    table.do(breach.hint.partition(": ")[2])
    table.do(f"house health={track}")
    assert table.warnings == []
    table.play(f"expect Bob.status={'active' if wounds == 7 else 'incapacitated'}")


def test_after_a_ruling_for_a_track_that_is_too_short_the_next_wound_fells():
    table = brawl(PAIR, 'set Bob wounds=4 dv=5 ruling="Hurt"')
    table.do('house health=-3 ruling="From now on"')
    assert "set Bob health=-3 wounds=2" in table.warnings[-1]
    table.play("""
        expect Bob.wounds=4 Bob.dv=2 Bob.status=active
        attack Ann Bob successes=3
        roll Ann successes=1
        expect Bob.wounds=4 Bob.status=incapacitated
    """)


@proves("pool-limit")
def test_no_pool_that_comes_up_in_flight_is_too_large_to_roll():
    table = brawl(PAIR)
    table.play("""
        withdraw Ann Bob using=dexterity
        intercept Bob Ann
        set Ann dexterity=190 ruling="Swift"
        set Bob wits=250 ruling="Sharp"
        house dexterity-dice=30
        next
        expect Bob.asked=200d10
    """)
    win(table, "Ann").play("expect Ann.asked=200d10")
    win(table, "Bob").play("attack Ann Bob successes=0 bonus=500\nexpect Ann.asked=200d10")


def test_a_rule_that_is_off_makes_no_move_moot():
    table = battle("house off=pinned", TRIO).play("close Bob Ann\nguard Ann\nguard Cat")
    table.play('range Cat Bob melee ruling="A stumble"\nnext')
    win(table, "Bob").play("expect last.result=success Bob.range.Ann=melee")


def test_why_leads_to_the_house_line_and_quotes_the_rule_in_force():
    table = brawl("house unarmed-speed=4", PAIR).play("attack Ann Bob successes=0 label=punch")
    why = explain(table.engine, "punch")
    assert "house unarmed-speed=4" in [source.line for source in why.sources]
    (speed,) = (rule for rule in why.rules if rule.id == "acme.speed")
    assert speed.standing == "house" and "or 4 unarmed" in speed.text


def test_sentences_and_refusals_give_the_values_in_force():
    table = battle("house move-speed=5 thrown-at-moderate=1", PAIR)
    assert "to land on tick 5. Next action on tick 5 (Speed 5)." in table.do("close Ann Bob")
    assert "(−1 die there)" in table.refusal("attack Bob Ann").message


@pytest.mark.parametrize("name", ["aim", "latecomer", "least-damage"])
def test_the_rules_of_edition_2_are_our_own_where_the_defaults_are_exalted_s(name):
    engine = scene("house preset=edition-2").engine
    rules = engine.game.rules
    (rule,) = (each for each in rules if each.id == f"acme.{name}")
    assert rule.standing == "derived"
    assert rules.in_force(rule, engine.replay.fight.game.house).standing == "house"


def test_a_fight_can_be_judged_again_under_the_other_readings():
    table = brawl("house preset=published", PAIR, Bob=1).play("""
        aim Ann Bob
        next
        attack Ann Bob successes=0
        join Cat side=red
        roll Cat successes=1
    """)
    assert audit(table.engine).differences == []
    found = audit(table.engine, "aim=whole latecomer=six").differences
    assert [each.refused for each in found] == [True, False, False]


@varies("aim")
def test_an_aim_can_have_to_run_its_speed():
    table = brawl("house aim=whole", PAIR, Bob=2).play("aim Ann Bob\nnext")
    advance(table.play("reject not-your-tick attack Ann Bob"))
    table.play("expect Ann.dv-penalty=0\nattack Ann Bob\nexpect Ann.asked=5d10")


def test_an_aimer_can_attack_early_for_a_die_a_tick():
    brawl(PAIR, Bob=2).play("""
        aim Ann Bob
        next
        next
        attack Ann Bob
        expect Ann.asked=4d10 Ann.dv-penalty=2 Ann.next-tick=7 Ann.aiming=none
    """)


def test_a_track_may_be_typed_with_the_signs_of_a_character_sheet():
    play("fight T rules=acme\njoin Fox side=a health=-0,−1,-2\nexpect Fox.health=0,1,2")


@pytest.mark.parametrize("number", [0, 1, 7])
@pytest.mark.parametrize(
    "line", ["join Fox side=a health={}", 'set Ann health={} ruling="So"', "house health={}"]
)
def test_a_lone_number_is_a_track_only_with_its_minus(line, number):
    table = scene(PAIR)
    assert f"health=-{number}" in table.refusal(line.format(number)).hint
    table.do(line.format(f"-{number}"))
    assert f"health=-{number}" in table.log()[-1]["line"]
    assert [number] in [list(each["health"]) for each in table.state()["combatants"].values()]
    assert audit(table.engine).verdict == "sound"
