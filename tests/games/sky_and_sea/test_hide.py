import pytest
from games.sky_and_sea.gate import AMBUSH, COMBAT, GATE

from support import play, proves


@proves("needs-cover")
def test_hiding_needs_cover_and_a_second_terrain_line_replaces_the_first():
    play(f"""{GATE}
        reject needs-cover run Ana to=-1 hide
        terrain 0 threshold
        reject needs-cover hide Ana
    """)


@proves("hide")
def test_success_hides_from_exactly_the_observers_and_failure_from_nobody():
    play(f"""{GATE}
        hide Ana roll=5
        expect Ana.hidden-from=Cur,Dog
        hide Ana from=Bo,Dog,Bo mod=+1
        expect Ana.hidden-from=Cur,Dog
        roll Ana 3
        expect Ana.hidden-from=Bo,Dog
        hide Ana from=Cur roll=1
        expect last.maneuver=failure Ana.hidden-from=none
    """)


def test_hide_and_initiative_meet_real_awareness():
    play(f"""{GATE}
        hide Ana roll=8
        hide Ana roll=4
        choose Cur decline
        initiative
        roll Ana 4
        roll Bo 5
        expect Ana.band=last Ana.hidden-from=Cur,Dog
    """)


@pytest.mark.parametrize(
    ("stats", "sharpest"),
    [
        ("awareness=3 intellect=3", "Cur"),
        ("awareness=4 intellect=3", "Dog"),
        ("awareness=4 intellect=2", "Cur"),
        ("awareness=5 intellect=0", "Dog"),
    ],
)
def test_the_sharpest_observer_stands_for_all(stats, sharpest):
    play(f"""{GATE}
        set Dog {stats} ruling="Changed"
        hide Ana from=Dog,Cur roll=4
        expect waiting={sharpest}
        choose {sharpest} pay
        expect Ana.hidden-from=none
    """)


@proves("no-target")
def test_there_must_be_an_observer():
    play(f"""{GATE}
        reject no-target hide Ana from=Ana
        set Cur life=0 ruling="Asleep"
        hide Ana roll=4
        expect Ana.hidden-from=Dog
        set Dog life=0 ruling="Asleep"
        reject no-target hide Ana ruling="Anyway"
        reject no-target run Ana to=1 hide
    """)


def test_an_observer_who_goes_out_during_the_roll_is_not_asked_to_pay():
    play(f"""{GATE}
        hide Ana
        set Cur life=0 ruling="Asleep"
        roll Ana 3
        expect last.maneuver=struggle waiting=none Ana.hidden-from=Dog
    """)


@proves("hidden")
def test_only_the_unaware_cannot_target_the_hidden():
    play(f"""{COMBAT}
        hide Ana from=Cur roll=8
        next
        reject hidden attack Cur Ana ranged
        reject hidden outflank Cur Ana
        attack Dog Ana roll=6
        expect Ana.hidden-from=Cur
    """)


@proves("advantage")
@pytest.mark.parametrize("faces", ["2,5", "5,2"])
def test_an_attack_on_the_unaware_keeps_the_higher_of_two_dice(faces):
    play(f"""{AMBUSH}
        attack Ana Cur ranged mod=+1
        reject core.impossible-roll roll Ana 7
        reject core.impossible-roll roll Ana 8,6
        roll Ana {faces}
        expect last.total=4
    """)


def test_advantage_is_two_dice_even_when_alike_and_only_against_the_unaware():
    play(f"""{COMBAT}
        hide Cur from=Ana roll=6 ruling="Quick"
        attack Cur Ana ruling="Quick"
        expect Cur.asked=1d6,1d6
        undo
        attack Cur Bo ruling="Quick"
        expect Cur.asked=1d6 Cur.hidden-from=none
    """)


@proves("exposed")
@pytest.mark.parametrize("opening", [f"{GATE}hide Ana roll=8\n", AMBUSH], ids=["before", "during"])
@pytest.mark.parametrize(
    "action",
    ["attack Ana Cur", "outflank Ana Cur", "run Ana to=1", "search Ana", "recover Ana guard"],
)
def test_an_action_ends_hiding_as_it_is_declared(opening, action):
    play(f"{opening}{action}\nexpect Ana.hidden-from=none")


def test_evading_ends_hiding():
    play(f"{AMBUSH}evade Ana\nexpect Ana.hidden-from=none")


@proves("run-and-hide")
@pytest.mark.parametrize("span", [0, 1])
def test_running_to_cover_keeps_the_unaware_so_unless_the_roll_fails(span):
    play(f"""{GATE}
        hide Ana from=Bo,Dog roll=8
        run Ana to={span} hide
        expect Ana.span={span} Ana.hidden-from=Bo,Dog
        roll Ana 4
        expect waiting=Cur Ana.hidden-from=Bo,Dog
        choose Cur decline
        expect Ana.hidden-from=Bo,Cur,Dog
        run Ana to=0 hide roll=1
        expect Ana.span=0 Ana.hidden-from=none
    """)


@proves("search")
def test_a_search_makes_each_hider_in_the_span_roll_in_joining_order():
    play(f"""{GATE}
        join Cy,Di like=Bo
        run Cy to=1 hide roll=6
        hide Di from=Cur roll=6
        hide Bo roll=6
        hide Ana roll=8
        terrain 0
        set Ana restrained=yes ruling="Stuck"
        search Dog
        expect waiting=Ana
        roll Ana 4
        choose Cur pay
        expect Ana.hidden-from=none waiting=Bo
        roll Bo 4
        expect last.maneuver=success waiting=none
        expect Bo.hidden-from=Cur,Dog Cy.hidden-from=Cur,Dog Di.hidden-from=Cur
    """)


def test_a_forced_roll_meets_only_the_unaware_and_costs_no_action():
    play(f"""{COMBAT}
        set Bo hidden-from=Dog ruling="Smoke"
        next
        search Cur
        expect waiting=none
        search Dog
        roll Bo 4
        expect last.maneuver=success Bo.hidden-from=Dog
        next
        search Bo
    """)


def test_a_search_goes_on_past_a_hider_who_goes_out():
    play(f"""{GATE}
        hide Ana roll=8
        hide Bo roll=6
        search Cur
        set Ana life=0 ruling="Faints"
        expect waiting=Bo
    """)
