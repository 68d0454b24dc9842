from games.dying_sun.arena import DUEL

from sandlog.commands.games.dying_sun.wounds_table import TABLE
from support import play, proves

FRAIL = f'{DUEL}set Hero hp=2 ruling="Worn out"\nequip Brute rock size=small\n'


@proves("death")
def test_an_npc_dies_at_zero_and_any_throw_it_owes_is_cancelled():
    play(f"""{DUEL}
        equip Hero knife size=small
        attack Hero Brute roll=12
        choose Hero stun
        expect Brute.asked=2d6
        attack Hero Brute mod=+15 roll=11
        expect Brute.hp=0 Brute.status=dead waiting=none Brute.conditions=none
    """)


def test_an_npc_killed_by_a_critical_makes_no_roll_for_its_special():
    play(
        f"{DUEL}attack Hero Brute mod=+9 roll=12\nchoose Hero wound\nexpect waiting=none "
        "Brute.hp=-2"
    )


@proves("down", "wounds-table", "permanence")
def test_a_character_goes_down_and_each_further_hit_wounds_again():
    play(f"""{FRAIL}
        attack Brute Hero roll=11
        expect Hero.hp=0 Hero.status=down Hero.conditions=bleeding Hero.asked=2d6
        reject core.impossible-roll roll Hero 8
        roll Hero 3,5
        expect Hero.wounds=left-shoulder Hero.penalties.str=-1 Hero.asked=1d6 last.damage=2
        roll Hero 4
        attack Brute Hero roll=11
        roll Hero 3,5
        roll Hero 3
        expect Hero.wounds=left-shoulder,left-shoulder Hero.permanent-wounds=left-shoulder
        expect Hero.penalties.str=-2 Hero.conditions=bleeding
    """)


def test_a_hit_queues_the_special_then_the_wound_then_permanence():
    play(f"""{FRAIL}
        attack Brute Hero roll=12
        choose Brute wound
        roll Hero 1,1
        roll Hero 3,5
        roll Hero 6
        expect Hero.wounds=right-foot,left-shoulder Hero.permanent-wounds=left-shoulder waiting=none
    """)


def test_two_hits_keep_their_own_permanence_rolls():
    play(f"""{FRAIL}
        attack Brute Hero roll=11 label=first
        attack Brute Hero roll=11 label=second
        roll Hero 1,1 for=second
        roll Hero 3,5
        roll Hero 1
        roll Hero 6
        expect Hero.permanent-wounds=right-foot
    """)


def test_the_table_has_36_different_rows_and_the_order_of_the_dice_matters():
    assert len({wound.location for wound in TABLE.values()}) == len(TABLE) == 36
    assert TABLE[3, 5].location == "left-shoulder" != TABLE[5, 3].location


def test_a_replaced_row_is_used_and_its_penalties_change_no_roll():
    play(f"""{DUEL}
        wound-row 3,5 Skull INT=-5 dex=-1
        attack Hero Brute roll=12
        choose Hero wound
        roll Brute 3,5
        expect Brute.wounds=skull Brute.penalties.int=-5 Brute.penalties.dex=-1
        next round
        attack Hero Brute roll=12
        choose Hero stun
        roll Brute 11
        expect Brute.conditions=none
    """)


def test_setting_hit_points_gets_someone_up_and_restores_no_engagement():
    table = play(f"{FRAIL}attack Brute Hero roll=11\nroll Hero 1,1\nroll Hero 1")
    table.do('set Hero hp=5 ruling="A potion"')
    table.play("expect Hero.status=active Hero.engaged=none")
