import re

import pytest
from games.sky_and_sea.gate import AMBUSH, COMBAT, GATE

from sandlog.commands.assist.forms import action_forms
from support import play, proves


def seen_by(table, who):
    return table.state(who), table.log(who), table.engine.view(who).picture()


@proves("flee", "unable", "no-target")
def test_the_fled_neither_act_nor_are_targets():
    play(f"""{COMBAT}
        flee Ana
        expect Ana.status=fled Ana.to-act=no Ana.life=4
        next
        reject no-target attack Cur Ana ranged
        reject no-target outflank Cur Ana
        reject no-target hide Cur from=Ana
        set Ana band=foes ruling="Late"
        next
        next
        reject unable search Ana
    """)


def test_it_is_an_action():
    play(f"""{COMBAT}
        reject turn-order flee Bo
        attack Ana Cur roll=1
        reject one-action flee Ana
        next
        flee Dog
        set Dog status=active ruling="Rallies"
        reject one-action search Dog
    """)


def test_a_player_is_offered_it_and_then_nothing():
    table = play(COMBAT)
    assert "flee" in [offer.verb for offer in action_forms(table.engine, ("Ana",))]
    assert action_forms(table.play("flee Ana\nnext\nnext\nnext").engine, ("Ana",)) == []


def test_the_restrained_cannot():
    play(f'{COMBAT}set Ana restrained ruling="A net"\nreject no-freedom flee Ana')


def test_nobody_flees_twice_even_by_a_ruling():
    play(f'{COMBAT}flee Ana\nreject unable flee Ana ruling="Further"')


def test_the_fled_hold_up_no_band():
    play(f"{COMBAT}flee Ana\nnext\nnext\nnext\nexpect clock.round=2 clock.band=foes")


def test_before_combat_it_is_free_and_the_fled_take_no_part_in_initiative():
    play(f"""{GATE}
        flee Bo
        flee Cur
        initiative
        expect waiting=Ana
        roll Ana 4                      # beats Dog's Awareness, though not Cur's
        expect Ana.band=first Bo.band=last
    """)


def test_the_fled_do_not_observe():
    play(f"""{AMBUSH}
        next
        flee Cur
        expect Ana.hidden-from=Dog
        next
        hide Bo roll=4
        expect Bo.hidden-from=Dog
    """)


def test_it_ends_hiding_and_evading_and_frees_the_threshold():
    table = play(f'{AMBUSH}set Ana span=1 threshold evading ruling="Dug in"')
    assert table.do("flee Ana") == "Ana flees the field."
    table.play("expect Ana.hidden-from=none Ana.evading=no Ana.threshold=no")


def test_only_a_status_brings_the_fled_back():
    table = play(f'{GATE}run Ana to=1\nflee Ana\nset Ana life=2 ruling="A fall"')
    assert "Ana has fled, and stays away" in " ".join(table.warnings)
    table.play('set Ana life=0 ruling="Another"\nset Ana life=2 ruling="Tended"')
    (breach,) = table.refusal("search Ana").breaches
    assert breach.message == "Ana has fled, and cannot act."
    assert table.do(breach.hint.partition(": ")[2]).endswith("Ana is back in the fight.")
    table.play("expect Ana.status=active Ana.span=1 Ana.life=2")
    assert re.search("back in the fight|returns to the fight", table.narration(), re.IGNORECASE)


@pytest.mark.parametrize(
    ("line", "gone"),
    [("attack Ana Cur", "Ana"), ("attack Ana Cur", "Cur"), ("outflank Ana Cur roll=3", "Cur")],
)
def test_being_set_fled_calls_off_what_is_in_flight(line, gone):
    play(f'{COMBAT}{line}\nset {gone} status=fled ruling="Panic"\nexpect waiting=none Cur.life=4')


def test_there_is_no_counter_on_the_fled():
    play(f"""{COMBAT}
        attack Ana Cur roll=1
        set Ana status=fled ruling="Panic"
        expect Cur.may-counter=none
        reject no-target counter Cur
    """)


def test_the_place_that_a_hider_fled_from_stays_secret():
    one, other = (
        play(f"{AMBUSH}run Ana to={to} hide roll=8\nnext\nnext\nnext\nflee Ana") for to in (0, 1)
    )
    assert seen_by(one, "Cur") == seen_by(other, "Cur")
    card = other.state("Cur")["combatants"]["Ana"]
    assert (card["status"], card["span"], card["life"]) == ("fled", None, "unhurt")
    assert other.state("Ana")["combatants"]["Ana"]["span"] == 1
    assert re.search("bolts|gives up hiding|retreating back", other.narration())


@pytest.mark.parametrize("viewer", [None, "Ana", "Cur"])
def test_the_fled_are_listed_but_not_on_the_map(viewer):
    table = play(f'{GATE}set Ana span=5 ruling="Far off"\nflee Ana')
    picture = table.engine.view(viewer).picture()
    assert [zone.members for zone in picture.zones] == [["Bo", "Cur", "Dog"], []]
    ana = picture.tokens[0]
    assert (ana.out, [badge.text for badge in ana.badges], ana.facts) == (True, ["fled"], {})


def test_the_write_up_leaves_the_field_to_those_who_stay():
    report = play(f"{COMBAT}attack Ana Cur roll=6\nnext\nflee Cur\nflee Dog\nend").report()
    assert "Span 0 (cover): Ana and Bo." in report
    assert "Cur has fled, with Life 3 of 4 and Guard 2 of 3." in report
    assert "the field is left to Ana and Bo." in report


def test_the_fled_are_active_in_the_next_fight():
    earlier = play(f"{COMBAT}flee Ana")
    play(
        'fight "Later" rules=sky-and-sea\njoin Ana from="The gate"\nexpect Ana.status=active',
        others=earlier.as_other,
    )
