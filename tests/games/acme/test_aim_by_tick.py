import pytest
from games.acme.arena import PAIR, TRIO, advance, brawl, win

from sandlog.commands.assist.legal_moves import LegalMoves
from sandlog.commands.assist.preview import clock_advance_for
from sandlog.commands.games.acme.actions import Guard
from sandlog.commands.games.acme.attacks import Attack
from sandlog.commands.games.acme.tactics import CONTROLS
from support import varies


def test_only_an_attack_on_that_target_comes_early_and_only_after_a_tick():
    brawl(TRIO, "range Cat Bob melee", Bob=1, Cat=1).play("""
        aim Ann Bob
        reject not-your-tick attack Ann Bob
        next
        reject not-your-tick attack Ann Cat
        reject not-your-tick guard Ann
        reject not-your-tick aim Ann Bob
        attack Ann Bob
        expect Ann.asked=3d10
    """)


@pytest.mark.parametrize(("aim", "targets"), [("by-tick", ["Bob"]), ("whole", [])])
def test_the_early_attack_is_offered(aim, targets):
    table = brawl(f"house aim={aim}", TRIO, "range Cat Bob melee", Bob=1, Cat=1)
    engine = table.play("aim Ann Bob\nnext").engine
    syntax = engine.grammar.syntax(Attack)
    assert LegalMoves(engine).values(syntax, syntax.words[1], {"who": "Ann"}) == targets


def test_the_penalty_of_a_whole_aim_lasts_through_the_attack():
    table = advance(brawl(PAIR).play("aim Ann Bob")).play("""
        expect Ann.dv-penalty=1
        attack Ann Bob
        expect Ann.asked=5d10 Ann.dv-penalty=2
        roll Ann successes=0
    """)
    advance(table).play("expect clock.tick=6 Ann.dv-penalty=2")
    advance(table).play("expect clock.tick=8 Ann.dv-penalty=0")


@pytest.mark.parametrize(
    ("lines", "penalty"),
    [
        ("guard Ann", 0),
        ("aim Ann Bob", 1),
        ("attack Ann Cat successes=0", 1),
        ("house aim=whole\nattack Ann Bob successes=0", 1),
    ],
)
def test_any_other_action_ends_the_penalty(lines, penalty):
    table = advance(brawl(TRIO, "range Cat Bob melee").play("aim Ann Bob"))
    table.play(f"{lines}\nexpect Ann.dv-penalty={penalty}")


@pytest.mark.parametrize(("first", "dice"), [("Bob", 5), ("Cat", 3)])
def test_aiming_on_at_one_target_keeps_the_dice_and_adds_none_past_the_most(first, dice):
    table = advance(brawl(TRIO).play(f"aim Ann {first}"))
    advance(table.play('aim Ann Bob\nact Bob "Ducks" speed=1'))
    table.play(f"attack Ann Bob\nexpect clock.tick=4 Ann.asked={dice}d10")


def test_an_intercept_off_one_s_tick_has_to_be_waited_out():
    brawl(PAIR, Bob=1).play("""
        aim Ann Bob
        next
        withdraw Bob Ann
        intercept Ann Bob
        reject not-your-tick attack Ann Bob
    """)


def test_an_early_attack_is_one_of_the_actions_that_a_reposition_lasts():
    table = win(advance(brawl(PAIR).play("reposition Bob")), "Bob")
    table.play("""
        aim Ann Bob
        act Bob "Ducks" speed=1
        next
        attack Ann Bob successes=2
        expect last.margin=0 Ann.hindered.Bob=none
    """)


def test_next_stops_at_each_tick_on_which_an_aimer_may_attack():
    table = brawl(PAIR).play("aim Ann Bob\nguard Bob")
    assert table.do("next") == "Tick 1. Ann may attack now, or aim on."
    assert CONTROLS.to_act(table.engine.replay.fight) == ["Ann"]
    table.play("next\nexpect clock.tick=2\nattack Ann Bob\nexpect Ann.asked=4d10")
    table.play("undo\nnext\nexpect clock.tick=3\nattack Ann Bob\nexpect Ann.asked=5d10")


@pytest.mark.parametrize(
    "line",
    [
        "hurt Ann 7",
        'set Bob status=withdrawn ruling="Gone"',
        "house aim=whole",
        "intercept Ann Bob",
    ],
)
def test_next_does_not_stop_for_an_aimer_who_cannot_attack(line):
    table = brawl(TRIO).play("aim Ann Bob\nguard Cat\nreposition Bob")
    table.play(f"{line}\nnext\nexpect clock.tick=3")


@varies("aiming-ticks")
def test_a_table_can_skip_the_ticks_of_an_aim():
    brawl("house aiming-ticks=skip", PAIR).play("aim Ann Bob\nguard Bob\nnext\nexpect clock.tick=3")


def test_the_way_to_someone_s_tick_leads_past_the_ticks_of_an_aim():
    way = clock_advance_for(brawl(PAIR).play("aim Ann Bob\nguard Bob").engine, Guard("Bob"))
    assert len(way.commands) == 3
