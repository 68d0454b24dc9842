import pytest
from games.sky_and_sea.gate import AMBUSH, COMBAT, GATE, INITIATIVE

from support import play, proves


@proves("attack")
@pytest.mark.parametrize(
    ("die", "result", "guard", "life"),
    [(2, "miss", 4, 4), (3, "blocked", 3, 4), (4, "blocked", 3, 4), (5, "hit", 3, 2)],
)
def test_an_attack_meets_guard_and_then_agility(die, result, guard, life):
    play(f"""{COMBAT}
        set Ana damage=2 ruling="An axe"
        attack Ana Dog roll={die}
        expect last.attack={result} last.attacker=Ana last.total={die}
        expect Dog.guard={guard} Dog.life={life}
    """)


@proves("harm")
def test_beating_a_worn_guard_hits_even_below_agility():
    play(f"""{COMBAT}
        set Dog guard=0 ruling="Disarmed"
        attack Ana Dog roll=1
        expect last.attack=hit Dog.guard=0
    """)


def test_a_total_may_be_negative_and_an_ally_may_be_the_target():
    play(f"""{COMBAT}
        attack Ana Bo mod=-4 roll=1
        expect last.total=-3 last.attack=miss
    """)


@proves("out-of-range")
def test_only_a_ranged_attack_leaves_the_span():
    play(f"""{COMBAT}
        set Cur span=3 ruling="Far off"
        reject out-of-range attack Ana Cur
        reject out-of-range outflank Ana Cur
        attack Ana Cur ranged mod=+1 roll=6
        expect last.total=4 last.attack=hit
    """)


@proves("unable", "no-target", "floor")
def test_at_no_life_a_combatant_is_out_until_revived():
    play(f"""{COMBAT}
        reject no-target attack Ana Ana ruling="Anyway"
        set Ana damage=9 ruling="A great axe"
        attack Ana Cur roll=6
        expect Cur.life=0 Cur.status=out
        next
        reject unable search Cur
        reject no-target attack Dog Cur ruling="Anyway"
        reject no-target hide Dog from=Cur
        set Cur life=1 ruling="Healed"
        expect Cur.status=active
        search Cur
    """)


def test_going_out_ends_evading_hiding_and_observing():
    play(f"""{AMBUSH}
        set Cur life=1 evading=yes hidden-from=Ana ruling="Smoke"
        attack Bo Cur roll=6 ruling="Quick"
        roll Cur 1
        expect Cur.status=out Cur.evading=no Cur.hidden-from=none Ana.hidden-from=Dog
    """)


@proves("no-opening")
@pytest.mark.parametrize("die", [1, 3])
def test_a_melee_attack_that_does_not_hit_opens_one_free_counter(die):
    play(f"""{COMBAT}
        attack Ana Dog roll={die}
        reject no-opening counter Cur ruling="Anyway"
        counter Dog roll=1
        expect last.attacker=Dog last.target=Ana last.attack=miss
        reject no-opening counter Ana
        reject no-opening counter Dog
        next
        search Dog
    """)


@pytest.mark.parametrize("attack", ["attack Ana Dog roll=6", "attack Ana Dog ranged roll=1"])
def test_a_hit_or_a_ranged_attack_opens_none(attack):
    play(f"{COMBAT}{attack}\nreject no-opening counter Dog")


@pytest.mark.parametrize("line", ["search Dog", "hide Dog roll=1", "run Dog to=0"])
def test_any_action_closes_the_opening(line):
    play(f"""{COMBAT}
        next
        attack Cur Ana roll=1
        {line}
        reject no-opening counter Ana
    """)


def test_initiative_and_next_close_the_opening():
    play(f"""{GATE}
        hide Ana roll=8
        attack Ana Dog roll=1,1
        {INITIATIVE}
        reject no-opening counter Dog
        attack Ana Dog roll=1
        next
        reject no-opening counter Dog
    """)


def test_the_referees_lines_leave_the_opening_but_may_spoil_it():
    play(f"""{COMBAT}
        attack Ana Dog roll=1
        terrain 5 cover
        join Eel like=Cur
        set Ana span=1 ruling="Shoved"
        reject out-of-range counter Dog
        set Ana span=0 life=0 ruling="Falls"
        reject no-target counter Dog
        set Ana life=1 ruling="Healed"
        counter Dog
    """)


def test_a_counter_from_hiding_has_advantage_and_ends_it():
    play(f"""{AMBUSH}
        attack Cur Ana roll=1 ruling="A wild swing"
        counter Ana
        expect Ana.asked=1d6,1d8 Ana.hidden-from=none
    """)


@pytest.mark.parametrize("who", ["Ana", "Cur"])
@pytest.mark.parametrize("verb", ["attack", "outflank"])
def test_an_action_is_called_off_if_the_referee_puts_either_party_out(verb, who):
    play(f"""{COMBAT}
        {verb} Ana Cur
        set {who} status=out ruling="A rockfall"
        expect waiting=none last.attack=none last.maneuver=none
        next
    """)


def test_no_counter_is_offered_on_an_attacker_who_has_gone_out():
    play(f"""{COMBAT}
        attack Ana Cur roll=1
        expect Cur.may-counter=Ana
        hurt Ana 9
        expect Cur.may-counter=none
        reject no-target counter Cur
    """)
