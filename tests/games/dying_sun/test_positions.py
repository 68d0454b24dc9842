from support import play, proves

FIELD = """
fight "Field" rules=dying-sun dice=table
join A side=a hp=30 at=0
join B side=b hp=30 at=30
join C side=c hp=30 at=0,30 move=50
"""


@proves("reach")
def test_reach_is_five_feet_counting_the_charges_so_far():
    play(f"""{FIELD}
        join Near side=b hp=9 at=3,4
        join Far side=b hp=9 at=3,4.1
        join Anywhere side=b hp=9
        reject reach attack Far A
        attack Near A roll=3
        attack Anywhere B roll=3
        reject reach attack A B
        attack B A charge roll=3
        attack A B roll=3
        expect B.at=30
    """)


@proves("charge-distance")
def test_a_charge_needs_more_than_five_feet_and_at_most_a_move():
    play(f"""{FIELD}
        join Near side=b hp=9 at=5
        join Edge side=b hp=9 at=40
        reject charge-distance attack Near A charge
        reject charge-distance attack B C charge
        attack C B charge roll=3
        attack Edge A charge roll=3
    """)


def test_a_charger_ends_where_the_target_ends():
    play(f"""{FIELD}
        attack C B charge roll=3
        attack B A charge roll=3
        next
        expect A.at=0 B.at=0 C.at=0,0
    """)


def test_a_ring_of_chargers_meets_at_its_mean_and_a_follower_joins_them():
    play(f"""{FIELD}
        join D side=d hp=9 at=-20
        attack A C charge roll=3
        attack C B charge roll=3
        attack B A charge roll=3
        attack D A charge roll=3
        next round
        expect A.at=10,10 B.at=10,10 C.at=10,10 D.at=10,10
    """)


def test_a_charge_moves_nobody_unless_both_have_positions():
    play(f"""{FIELD}
        join Ghost side=g hp=9
        attack A Ghost charge roll=3
        attack Ghost B charge roll=3
        next
        expect A.at=0 Ghost.at=none
    """)


@proves("knock-back")
def test_knock_backs_apply_at_once_after_the_charges():
    play(f"""{FIELD}
        join D side=d hp=30 at=3,34
        attack C D roll=12
        choose C knock-back
        attack D C roll=12
        choose D knock-back
        attack A B charge roll=12
        choose A knock-back
        expect D.at=3,34
        next
        expect D.at=6,38 C.at=-3,26 A.at=30 B.at=35
    """)


def test_two_knock_backs_on_one_target_add_up():
    play(f"""{FIELD}
        next sorcery
        cast B A roll=12
        choose B knock-back
        cast C A roll=12
        choose C knock-back
        next
        expect A.at=-5,-5
    """)
