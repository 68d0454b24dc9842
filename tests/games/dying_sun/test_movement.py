import pytest

from support import play, proves

MELEE = """
fight "Melee" rules=dying-sun dice=table
join Hero side=party hp=20 at=0 defense=1 shield=1 shield-material=wood parry=1
join Brute,Cur side=foes hp=5 npc at=5
equip Hero sword size=medium
equip Hero knife size=small stowed
equip Brute club size=medium material=wood
"""
SURROUNDED = f"{MELEE}attack Brute Hero roll=3\nattack Cur Hero roll=3\nnext movement\n"


@proves("too-far")
def test_two_half_moves_buy_moves_standing_and_drawing():
    play(f"""{MELEE}
        next movement
        expect Hero.half-moves=2
        reject too-far move Hero to=41
        move Hero to=12,16
        expect Hero.half-moves=1
        reject too-far move Hero to=12,37
        draw Hero knife
        expect Hero.half-moves=0 Hero.weapons.knife=ready
        reject too-far flee Hero
        reject too-far move Hero to=12,16
        move Brute to=25.5
        expect Brute.half-moves=0
        move Cur to=5
        expect Cur.half-moves=1
        flee Cur
        expect Cur.status=fled Cur.at=5 Cur.half-moves=0
    """)


def test_a_move_from_nowhere_costs_one_and_half_moves_never_go_below_zero():
    play(f"""{MELEE}
        join Ghost side=foes hp=1
        next movement
        move Ghost to=999
        expect Ghost.half-moves=1
        move Ghost to=0 ruling="It flies"
        expect Ghost.half-moves=0 Ghost.at=0
    """)


def test_the_hint_for_a_move_too_far_is_a_move_that_works():
    table = play(f"{MELEE}next movement")
    table.do(table.refusal("move Hero to=70,-90").hint.splitlines()[0].split(": ")[1])
    table.play("expect Hero.at=24,-31")


@proves("charged")
@pytest.mark.parametrize("line", ["move Hero to=1", "flee Hero", "draw Hero knife"])
def test_a_charger_has_no_half_moves(line):
    play(f"""{MELEE}
        join Far side=foes hp=1 npc at=20
        attack Hero Far charge roll=11
        next movement
        expect Hero.half-moves=0
        reject charged {line}
    """)


@proves("prone")
def test_the_prone_stand_before_they_go_and_only_they_stand():
    play(f"""{MELEE}
        next movement
        reject prone stand Hero
        set Hero conditions=prone ruling="Trips"
        reject prone move Hero to=1
        reject prone flee Hero
        stand Hero
        flee Hero
    """)


def test_only_a_stowed_or_dropped_weapon_is_drawn():
    play(f"""{MELEE}
        attack Brute Hero roll=2
        next movement
        reject weapon draw Hero sword
        reject weapon draw Brute club ruling="Glue"
        reject weapon draw Hero lance
    """)


@proves("engagement", "engaged")
def test_the_engaged_who_attacked_stay_but_may_draw():
    play(f"""{MELEE}
        attack Hero Brute
        expect Hero.engaged=Brute Brute.engaged=Hero
        roll Hero 3
        next movement
        reject engaged move Hero to=-5
        reject engaged flee Hero
        draw Hero knife
        next
        expect Hero.engaged=none
    """)


def test_a_shot_engages_nobody_but_pins_a_shooter_who_is_engaged():
    play(f"""{MELEE}
        equip Hero bow size=small missile
        attack Brute Hero roll=3
        next
        shoot Hero Cur roll=3
        expect Cur.engaged=none
        next movement
        reject engaged move Hero to=-5
    """)


def test_the_first_way_out_is_the_opponents_death():
    play(f"""{MELEE}
        attack Hero Brute mod=+3 roll=11
        attack Brute Hero roll=3
        next movement
        expect Hero.engaged=none Hero.half-moves=1
        move Hero to=-20
    """)


def test_the_second_way_out_is_a_dodge_which_frees_both():
    play(f"""{MELEE}
        attack Brute Hero
        dodge Hero
        expect Brute.engaged=none
        roll Brute 3
        next movement
        move Hero to=-20
        move Brute to=-15
    """)


@proves("full-retreat")
def test_the_third_way_out_is_a_full_retreat_under_parting_shots():
    play(f"""{SURROUNDED}
        move Hero to=-40
        expect waiting=Brute,Cur Hero.at=0 Hero.half-moves=0
        choose Cur strike
        choose Brute strike roll=11
        expect last.total=10 Hero.at=0
        roll Cur 11
        expect last.multiplier=0.5 Hero.at=-40 Brute.half-moves=1
        reject engaged move Brute to=-15
    """)


def test_in_movement_an_owed_answer_holds_up_every_action():
    play(f"""{SURROUNDED}
        flee Hero
        join Late side=foes hp=1
        equip Late axe size=small stowed
        intend Late "follow"
        reject core.waiting draw Late axe
        reject core.waiting move Late to=0
    """)


def test_a_runner_draws_parting_shots_once_a_round():
    play(f"""{SURROUNDED}
        move Hero to=-10
        choose Brute pass
        choose Cur pass
        move Hero to=-20
        expect Hero.at=-20 waiting=none
    """)


def test_a_runner_who_is_knocked_down_stays_and_has_spent_the_move():
    play(f"""{SURROUNDED}
        move Hero to=-10
        choose Brute strike roll=12
        choose Brute knock-down
        choose Cur strike roll=7
        expect last.total=6 Hero.at=0 Hero.half-moves=1 waiting=none
    """)


def test_the_move_waits_for_every_roll_and_a_fallen_runner_may_still_be_struck():
    play(f"""{SURROUNDED}
        set Hero hp=1 ruling="Worn out"
        flee Hero
        choose Brute strike roll=12
        choose Brute none
        choose Cur strike roll=3
        roll Hero 1,1
        roll Hero 1
        expect Hero.status=down waiting=none Brute.engaged=none
        move Brute to=10
    """)


def test_gear_broken_in_movement_is_lost_at_once():
    play(f"""{SURROUNDED}
        set Hero shield=0 armor=1 armor-material=hide ruling="Armoured"
        flee Hero
        choose Brute strike roll=6,6
        expect last.result=automatic-hit
        undo
        set Brute attack=2 ruling="Keen"
        choose Brute strike roll=12
        choose Brute break
        choose Cur strike roll=7
        expect last.total=6 Hero.status=fled
    """)


def test_an_opponent_who_cannot_act_is_not_asked():
    play(f"""{MELEE}
        set Cur conditions=stunned ruling="A rock"
        next round
        attack Hero Cur roll=3
        next movement
        flee Hero ruling="Let it go"
        expect Hero.status=fled waiting=none
    """)
