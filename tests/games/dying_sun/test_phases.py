from games.dying_sun.arena import DUEL

from support import play, proves


@proves("phase")
def test_each_verb_has_its_phase():
    play(f"""{DUEL}
        equip Hero bow size=small missile
        expect clock.round=1 clock.phase=melee
        reject phase shoot Hero Brute
        reject phase cast Hero Brute
        reject phase move Hero to=5
        next
        expect clock.phase=missile
        reject phase attack Hero Brute
        reject phase dodge Hero
        next
        expect clock.phase=sorcery
        next
        expect clock.phase=movement
        reject phase cast Hero Brute
        next
        expect clock.round=2 clock.phase=melee
    """)


@proves("phase")
def test_next_goes_only_forward():
    play(f"""{DUEL}
        next magic
        expect clock.phase=sorcery
        reject phase next missile
        reject phase next sorcery ruling="Again"
        reject phase next melee
        next round
        expect clock.round=2 clock.phase=melee
    """)


def test_a_ruling_moves_an_attack_between_attack_phases_and_no_further():
    play(f"""{DUEL}
        reject phase move Hero to=5 ruling="Now"
        next missile
        reject phase attack Hero Brute charge ruling="Now"
        attack Hero Brute roll=11 ruling="Forgot"
        expect Brute.hp=18 Hero.engaged=Brute
        next movement
        reject phase attack Brute Hero ruling="Forgot"
    """)


def test_in_an_attack_phase_an_owed_answer_holds_up_only_next():
    play(f"""{DUEL}
        attack Hero Brute
        attack Brute Hero
        join Late side=party hp=3
        dodge Late
        expect waiting=Hero,Brute
        reject core.waiting next
        roll Brute 5
        roll Hero 5
        next
    """)


@proves("unable")
def test_whoever_could_act_when_the_phase_began_acts_in_it():
    play(f"""{DUEL}
        attack Hero Brute mod=+20 roll=7
        expect Brute.status=dead
        attack Brute Hero roll=11
        expect Hero.hp=18
        next sorcery
        reject unable cast Brute Hero
    """)


@proves("no-target")
def test_the_dead_the_fled_and_oneself_are_no_target_but_the_down_are():
    play(f"""{DUEL}
        join Cur,Dog like=Brute hp=1
        join Ally like=Hero hp=1
        reject no-target attack Hero Hero
        attack Hero Cur roll=11
        attack Ally Cur roll=11
        expect Cur.hp=-3
        attack Brute Ally roll=11
        roll Ally 1,1
        roll Ally 1
        next movement
        flee Dog
        next
        reject no-target attack Hero Cur
        reject no-target attack Hero Dog
        attack Brute Ally roll=3
    """)


def test_an_intention_binds_nobody():
    play(f"""{DUEL}
        intend Brute "run away"
        attack Brute Hero roll=11
        expect Hero.hp=18 Brute.status=active
    """)


def test_join_equip_and_set_count_from_the_start_of_the_phase():
    play(f"""{DUEL}
        attack Hero Brute roll=3
        equip Hero knife size=small
        set Brute defense=3 ruling="Takes cover"
        attack Hero Brute roll=11
        expect last.total=8 last.multiplier=1
        set Brute status=down ruling="Faints"
        reject unable attack Brute Hero
    """)


def test_end_settles_nothing_that_is_pending():
    play(f"""{DUEL}
        set Hero at=0 ruling="Placed"
        set Brute at=20 ruling="Placed"
        attack Hero Brute charge
        end
        expect Hero.at=0 waiting=none ended=yes
    """)
