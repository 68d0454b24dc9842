import pytest
from games.acme.arena import FOUR, PAIR, TRIO, advance, battle, brawl, win

from support import play, proves
from support.openings import CHASE_IN_BATTLE

ATHLETES = """
join Ann side=red wits=3 dexterity=4 athletics=1
join Bob side=blue wits=1 dexterity=5 athletics=2
"""


@proves("landing", "close")
def test_a_close_is_rolled_when_its_speed_has_run():
    table = battle(ATHLETES).play("""
        close Ann Bob
        expect waiting=none Ann.moving=close Ann.range.Bob=close
    """)
    advance(table).play("""
        expect clock.tick=3 Ann.asked=4d10 Bob.asked=3d10
        reject core.waiting guard Ann
    """)
    win(table, "Ann").play("expect Ann.range.Bob=melee Ann.moving=none last.result=success")


@proves("withdraw")
def test_a_withdraw_is_resisted_with_dexterity():
    table = advance(brawl(ATHLETES).play("withdraw Ann Bob"))
    table.play("expect Ann.asked=4d10 Bob.asked=7d10")
    win(table, "Ann").play("expect Ann.range.Bob=close")


def test_wounds_take_dice_from_both_sides():
    table = brawl(ATHLETES).play("""
        withdraw Ann Bob
        set Ann wounds=2 ruling="Hurt"
        set Bob wounds=6 ruling="Hurt"
    """)
    advance(table).play("expect Ann.asked=3d10 Bob.asked=3d10")


def test_moves_land_one_at_a_time_in_the_order_declared():
    table = advance(battle(TRIO).play("close Cat Bob\nclose Ann Bob"))
    win(table.play("expect waiting=Cat,Bob"), "Cat").play("expect waiting=Ann,Bob")
    win(table, "Ann").play("expect Ann.range.Cat=melee")


@proves("range", "pinned")
def test_from_melee_one_can_only_withdraw_from_someone_in_it():
    brawl(FOUR, "range Cat Bob melee").play("""
        reject range close Ann Bob
        reject pinned close Ann Bob
        reject pinned close Ann Dan
        reject pinned withdraw Ann Dan
        withdraw Ann Cat
    """)


def test_a_fallen_opponent_pins_nobody():
    brawl(FOUR).play('set Bob status=incapacitated ruling="Down"\nclose Ann Dan')


@proves("range")
def test_nobody_leaves_the_field_with_an_active_opponent_nearer():
    brawl(FOUR, "range Dan Cat horizon").play("""
        guard Bob
        reject range withdraw Cat Dan
        set Bob status=incapacitated ruling="Down"
        withdraw Cat Dan
    """)


def test_every_active_opponent_whose_range_would_change_resists():
    crowd = "join Eve,Fay side=blue", "range Dan Bob melee", "range Fay Bob melee"
    table = battle(FOUR, *crowd, 'set Fay status=incapacitated ruling="Down"')
    advance(table.play("close Ann Bob")).play("expect waiting=Ann,Bob,Dan")


def test_an_opponent_who_would_be_left_behind_resists_too():
    table = battle(PAIR, "join Dan side=blue", "range Bob Ann moderate").play("close Ann Bob")
    advance(table).play("expect waiting=Ann,Bob,Dan")
    win(table, "Ann").play("expect Ann.range.Bob=close Ann.range.Dan=moderate")


@proves("resistance")
def test_with_nobody_to_resist_a_move_lands_with_no_roll():
    advance(battle(TRIO).play("close Ann Cat")).play("""
        expect waiting=none Ann.range.Cat=melee last.result=success last.margin=none
    """)


@proves("leaving")
def test_a_withdraw_at_horizon_leaves_the_field_and_the_last_one_ends_the_fight():
    table = battle(FOUR, "range Bob Ann horizon", "range Dan Bob horizon", "range Dan Ann horizon")
    table.play('withdraw Bob Ann ruling="Already running"\nwithdraw Dan Cat')
    advance(table).play("expect waiting=Bob,Ann,Cat")
    win(table, "Bob").play("expect Bob.status=withdrawn Bob.next-tick=none ended=no")
    win(table, "Dan").play("expect Dan.status=withdrawn ended=yes")


def test_a_withdrawal_that_leaves_nobody_active_ends_the_fight():
    table = battle(PAIR, "range Ann Bob horizon", 'set Bob status=incapacitated ruling="Down"')
    table.play("withdraw Ann Bob\nexpect ended=no\nnext\nexpect Ann.status=withdrawn ended=yes")


@proves("range")
def test_a_close_is_moot_once_the_target_has_arrived():
    table = advance(battle(PAIR).play("close Ann Bob\nclose Bob Ann"))
    win(table, "Ann").play("expect last.result=moot last.margin=none waiting=none Bob.moving=none")


@proves("unable", "no-target", "pinned")
def test_a_move_is_moot_if_it_could_not_be_declared_now():
    for change in (
        "set Ann status=incapacitated",
        "set Bob status=withdrawn",
        "range Dan Ann melee",
    ):
        table = battle(FOUR).play(f'close Ann Bob\n{change} ruling="Fate"')
        advance(table).play("expect last.result=moot waiting=none Ann.range.Bob=close")


def test_a_waived_rule_does_not_make_a_move_moot():
    table = advance(brawl(FOUR).play('close Ann Dan ruling="A leap"'))
    table.play("expect waiting=Ann,Bob,Dan")
    win(table, "Ann").play("expect Ann.range.Dan=melee Ann.range.Bob=close")


@pytest.mark.parametrize("line", ["close Ann Bob", "reposition Cat"])
def test_a_pointless_move_allowed_by_a_ruling_changes_nothing(line):
    table = advance(brawl(TRIO).play(f'{line} ruling="For show"'))
    table.play("expect last.result=success Ann.range.Bob=melee Bob.hindered.Cat=none")


@proves("dexterity")
def test_dexterity_buys_three_dice_for_two_dv_until_the_following_action_has_run():
    table = battle(ATHLETES).play("close Ann Bob using=dexterity\nexpect Ann.dv-penalty=2")
    advance(table).play("expect Ann.asked=8d10")
    win(table, "Bob").play('act Ann "Prays" speed=4\nexpect Ann.dv-penalty=3')
    advance(table).play("expect clock.tick=6 Ann.dv-penalty=3")
    advance(table).play("expect clock.tick=7 Ann.dv-penalty=0")


def test_two_dexterity_penalties_in_a_row_add_up():
    table = advance(brawl(PAIR).play("withdraw Ann Bob using=dexterity"))
    win(table, "Bob").play("withdraw Ann Bob using=dexterity\nexpect Ann.dv-penalty=4")
    advance(table).play("expect clock.tick=6 Ann.dv-penalty=2")


def test_a_free_move_that_only_names_someone_is_refused():
    table = play(CHASE_IN_BATTLE)
    assert "close Ana Bo" in table.refusal("move Ana bo").hint
    assert "Circles Bo" in table.do('move Ana "Circles Bo"')
