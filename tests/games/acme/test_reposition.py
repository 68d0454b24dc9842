import pytest
from games.acme.arena import FOUR, PAIR, TRIO, advance, brawl, win

from sandlog.events.errors import InputError
from support import proves


def outflanked(*setup):
    """Give tick 3 of a fight in which Ann, with Wits 2, has repositioned by a margin of 2."""
    return win(advance(brawl(*setup).play("reposition Ann")), "Ann", by=2)


@proves("range")
def test_a_reposition_needs_an_active_opponent_in_melee():
    brawl(FOUR, "join Eve side=red", "range Eve Cat melee").play("""
        reject range reposition Cat
        reposition Ann
        set Bob status=incapacitated ruling="Down"
        guard Cat
        guard Dan
        guard Eve
        next
        expect last.result=moot
    """)


def test_everyone_rolls_the_pool_that_the_mover_names():
    table = brawl("join Ann side=red dexterity=4 war=1", "join Bob side=blue war=1")
    table.play("reposition Ann pool=Dexterity+War\nexpect Ann.dv-penalty=0 Ann.moving=reposition")
    advance(table).play("expect Ann.asked=5d10 Bob.asked=3d10")


@pytest.mark.parametrize("pool", ["wits", "wits+dexterity", "wits+flying", "wits+war+lore"])
def test_a_pool_is_one_attribute_and_one_ability(pool):
    with pytest.raises(InputError, match="In pool="):
        brawl(PAIR).do(f"reposition Ann pool={pool}")


@proves("reposition")
def test_the_margin_hinders_only_those_who_rolled_and_only_against_the_mover():
    table = outflanked(FOUR, "range Cat Bob melee")
    table.play("""
        range Dan Bob melee ruling="Arrives"
        expect Bob.hindered.Ann=2 Bob.hindered.Cat=none Dan.hindered.Ann=none Cat.hindered.Ann=none
        attack Bob Ann
        expect Bob.asked=2d10
        roll Bob successes=3
        expect last.margin=0 last.result=miss
    """)


@proves("reposition")
def test_it_lasts_as_many_actions_as_the_mover_s_wits_and_the_last_is_penalised():
    advance(outflanked(PAIR)).play("""
        expect Bob.hindered.Ann=2
        attack Bob Ann
        roll Bob successes=1
        expect last.margin=-2 Bob.hindered.Ann=none
    """)


def test_actions_off_one_s_tick_do_not_wear_it_out():
    outflanked(PAIR).play("""
        guard Bob
        withdraw Ann Bob
        intercept Bob Ann
        guard Bob ruling="Again"
        expect Bob.hindered.Ann=2
    """)


@proves("parted")
def test_it_ends_for_good_when_the_two_leave_melee():
    table = advance(outflanked(PAIR).play("withdraw Bob Ann"))
    win(table, "Bob").play("""
        expect Bob.hindered.Ann=none
        range Bob Ann melee ruling="Back"
        expect Bob.hindered.Ann=none
    """)


@proves("one-reposition")
@pytest.mark.parametrize("mover", ["Ann", "Bob", "Cat"])
def test_a_successful_reposition_ends_every_earlier_one_in_that_melee(mover):
    table = advance(outflanked(TRIO, "range Cat Bob melee").play(f"reposition {mover}"))
    win(table, mover).play(f"expect Bob.hindered.Ann={1 if mover == 'Ann' else 'none'}")


def test_a_failed_reposition_or_one_in_another_melee_ends_nothing():
    table = advance(outflanked(FOUR, "range Cat Dan melee").play("reposition Bob\nreposition Cat"))
    win(win(table, "Ann"), "Cat").play("expect Bob.hindered.Ann=2 Dan.hindered.Cat=1")
