import pytest
from games.sky_and_sea.gate import COMBAT, GATE, INITIATIVE

from support import play, proves, varies


@proves("initiative", "roll")
def test_heroes_roll_at_once_and_must_exceed_the_best_awareness():
    play(f"""{GATE}
        initiative
        expect waiting=Ana,Bo Ana.asked=1d8 Bo.asked=1d6
        roll Bo 5
        expect clock.round=0 clock.band=none Bo.band=none Cur.band=none
        roll Ana 4
        expect waiting=none last.maneuver=none clock.round=1 clock.band=first
        expect Bo.band=first Ana.band=last Cur.band=foes Dog.band=foes
    """)


@proves("in-combat")
def test_initiative_is_called_once_whatever_the_ruling():
    play(f"""{GATE}
        initiative
        reject in-combat initiative
        roll Ana 1
        roll Bo 1
        reject in-combat initiative ruling="Again"
    """)


def test_the_target_ignores_the_out_and_any_side_with_a_hero():
    play(f"""{GATE}
        join Hound side=party awareness=9 intellect=1 agility=1 guard=1
        set Cur life=0 ruling="Asleep"
        initiative
        expect waiting=Ana,Bo
        roll Ana 4
        roll Bo 3
        expect Ana.band=first Bo.band=last Hound.band=foes Cur.band=foes
    """)


@proves("no-target")
def test_with_no_foe_the_referee_gives_the_target():
    play(f"""{GATE}
        set Cur hero=yes ruling="A rival"
        reject no-target initiative ruling="Anyway"
        initiative target=1
        roll Ana 2
        roll Bo 1
        roll Cur 2
        expect Ana.band=first Bo.band=last Cur.band=first Dog.band=foes
    """)


def test_the_target_is_fixed_when_the_rolls_are_asked_for():
    play(f"""{GATE}
        initiative
        set Cur awareness=9 ruling="Alert"
        roll Ana 5
        roll Bo 4
        expect Ana.band=first Bo.band=last
    """)


def test_the_restrained_roll_and_the_out_do_not():
    play(f"""{GATE}
        join Cy like=Bo life=0
        set Ana restrained=yes ruling="Bound"
        initiative
        expect waiting=Ana,Bo
        set Bo life=0 ruling="Faints"
        roll Ana 1
        expect Bo.band=last Cy.band=last clock.band=foes
    """)


def test_with_no_hero_combat_opens_at_once():
    play("""
        fight "Beasts" rules=sky-and-sea
        join Cur side=pack awareness=4 intellect=2 agility=1 guard=3
        initiative
        expect clock.round=1 clock.band=foes
        next
        expect clock.round=2 clock.band=foes
    """)


@proves("turn-order", "one-action")
def test_each_acts_once_a_round_in_any_order_within_the_band():
    play(f"""{COMBAT}
        reject turn-order search Cur
        search Ana
        reject one-action search Ana
        next
        search Dog
        search Cur
        reject turn-order search Bo
        next
        search Bo
        next
        expect clock.round=2 clock.band=first
        search Ana
    """)


def test_an_action_out_of_turn_uses_that_rounds_action():
    play(f"""{COMBAT}
        search Cur ruling="Quick"
        next
        reject one-action search Cur
    """)


def test_latecomers_are_in_last_or_foes():
    play(f"""{COMBAT}
        join Cy like=Ana
        join Eel like=Cur
        expect Cy.band=last Eel.band=foes
    """)


@proves("unable")
def test_next_skips_empty_bands_and_needs_someone_active():
    play(f"""{COMBAT}
        set Cur life=0 ruling="Falls"
        set Dog life=0 ruling="Falls"
        next
        expect clock.band=last
        set Ana life=0 ruling="Falls"
        next
        expect clock.round=2 clock.band=last
        set Bo life=0 ruling="Falls"
        reject unable next ruling="Anyway"
    """)


@proves("initiative-first")
def test_before_combat_four_actions_are_free_and_the_rest_wait():
    play(f"""{GATE}
        hide Ana roll=1
        run Ana to=0
        search Ana
        recover Ana guard
        reject initiative-first attack Ana Cur
        reject initiative-first outflank Ana Cur
        reject initiative-first evade Ana
        reject initiative-first next ruling="Anyway"
        {INITIATIVE}
        search Ana
    """)


@pytest.mark.parametrize(
    "strike", ["attack Ana Cur roll=1,1", "outflank Ana Cur roll=1\nroll Ana 1"]
)
def test_each_combatant_has_one_ambush_on_an_unaware_foe(strike):
    play(f"""{GATE}
        hide Ana from=Cur roll=8
        reject initiative-first attack Ana Dog
        {strike}
        reject initiative-first counter Cur
        hide Ana roll=8
        reject initiative-first attack Ana Cur
        reject initiative-first outflank Ana Dog
        hide Bo roll=6
        attack Bo Cur roll=1,1
        {INITIATIVE}
        expect Ana.hidden-from=Cur,Dog
        attack Ana Cur
    """)


@varies("initiative")
def test_it_can_be_rolled_each_round_against_the_foes_as_they_then_are():
    play(f"""{GATE}
        house initiative=each-round
        initiative
        roll Ana 4
        roll Bo 5
        next
        set Cur,Dog awareness=0 ruling="Dazzled"
        next
        expect clock.round=1 clock.band=last waiting=none
        next
        expect waiting=Ana,Bo
        roll Ana 1
        roll Bo 1
        expect clock.round=2 clock.band=first Ana.band=first Bo.band=first
        next
        next
        expect waiting=Ana,Bo
    """)


def test_each_rounds_rolls_are_written_up_in_that_round_and_stop_with_the_foes():
    rolls = "roll Ana 1\nroll Bo 1"
    table = play(f"{GATE}house initiative=each-round\ninitiative\n{rolls}\nnext\nnext\n{rolls}")
    assert table.report().partition("Round 2")[2].count("for initiative") == 2
    table.play('set Cur,Dog status=out ruling="Routed"\nnext\nnext\nexpect waiting=none')


def test_the_referees_target_holds_for_each_round():
    play(f"""{GATE}
        house initiative=each-round
        initiative target=0
        roll Ana 1
        roll Bo 1
        next
        next
        roll Ana 1
        roll Bo 1
        expect clock.round=2 Ana.band=first
    """)


def test_it_says_so_when_nobody_is_a_hero():
    assert not play(f"{GATE}initiative").warnings
    table = play(f'{GATE}set Ana,Bo hero=no ruling="Hirelings"\ninitiative')
    assert "Nobody is a hero" in table.warnings[-1]
