import re

import pytest
from games.acme.arena import OPENING, brawl, scene

from sandlog.commands.transfer.exporting import export_script
from sandlog.events.errors import InputError
from sandlog.projections.games.acme.views import row
from support import play

TOUGH = "join Ann side=red strength=9\njoin Bob side=blue dv=0 health=0,1,1,1,2,2,2,2,4"


def hit(table, damage):
    return table.play(f"attack Ann Bob successes=4\nroll Ann successes={damage}")


@pytest.mark.parametrize(("wounds", "penalty"), [(0, 0), (1, 1), (2, 3), (3, 3)])
def test_the_wound_penalty_follows_one_s_own_track(wounds, penalty):
    scene("join Ann side=red dv=5 health=1,3").play(f"""
        set Ann wounds={wounds} status=active ruling="Hurt"
        expect Ann.dv={5 - penalty} Ann.health=1,3 Ann.health-levels=3
    """)


@pytest.mark.parametrize(
    ("damage", "wounds", "status"), [(9, 9, "active"), (11, 10, "incapacitated")]
)
def test_the_level_after_the_track_incapacitates(damage, wounds, status):
    hit(brawl(TOUGH), damage).play(f"expect Bob.wounds={wounds} Bob.status={status}")


def test_set_keeps_wounds_within_the_track():
    table = scene(TOUGH, 'set Bob wounds=9 ruling="A fall"')
    for change, most in ("wounds=11", 10), ("health=1,3", 3), ("health=none", 7):
        refusal = table.refusal(f'set Bob {change} ruling="So"')
        assert refusal.rules == ["acme.wounds"] and f"0 to {most}." in refusal.hint
    table.do('set Bob health=1,3 wounds=3 ruling="Cursed"')
    table.play("expect Bob.status=incapacitated")


@pytest.mark.parametrize("track", ["--1", "0,,1", "31", "tough", ",".join("0" * 100)])
def test_a_track_is_a_list_of_penalties(track):
    with pytest.raises(InputError, match="In health="):
        scene(f"join Ann side=red health={track}")


def test_like_and_from_keep_the_track():
    old = scene(TOUGH, 'set Bob wounds=8 ruling="Hurt"')
    old.play("join Cat like=Bob\nexpect Cat.health-levels=10 Cat.wounds=0")
    for options, expected in (
        ("", "Bob.health-levels=10 Bob.wounds=8 Bob.status=active"),
        ("health=1,3", "Bob.wounds=3 Bob.status=incapacitated"),
    ):
        script = f"{OPENING}\njoin Bob from=Test {options}\nexpect {expected}"
        play(script, others=old.as_other)


def test_views_show_the_track_but_not_to_an_opponent():
    table = hit(brawl(TOUGH), 2)
    view = table.engine.view()
    assert [token.health.text for token in view.picture().tokens] == ["0/7 lost", "2/10 lost"]
    assert [row(each.card).cells["Wounds"] for each in view.combatants().values()] == ["0", "2/10"]
    assert "10 health levels (−0, −1×3, −2×4," in " ".join(table.report().split())
    seen = table.state("Ann")["combatants"]["Bob"]
    assert not seen["health"] and seen["health-levels"] is None
    assert "10 health levels" not in str(table.log("Ann"))


@pytest.mark.parametrize(
    ("levels", "words"),
    [
        (20, "graze|clips"),
        (12, "punches|thumps|strikes home"),
        (5, "barely standing|nearly|will alone|much more"),
    ],
)
def test_the_story_weighs_a_wound_against_the_track(levels, words):
    table = brawl(TOUGH, f'set Bob health={",".join("0" * (levels - 1))} ruling="So"')
    story = hit(table, 4).narration()
    assert re.search(words, story)


def test_a_copy_of_someone_carried_is_unhurt():
    old = scene(TOUGH, "hurt Ann 7")
    table = play(f"{OPENING} after=1 keep=red\njoin Cat like=Ann", others=old.as_other)
    table.play("expect Ann.wounds=7 Cat.wounds=0 Cat.status=active")


def test_one_penalty_and_a_status_by_ruling_are_carried_into_a_script():
    old = scene("join Ann side=red health=-2", 'set Ann wounds=2 status=active ruling="Grit"')
    table = play(f"{OPENING} after=1 keep=red", others=old.as_other)
    written = play(export_script(table.engine, with_secrets=False))
    written.play("expect Ann.health=2 Ann.wounds=2 Ann.status=active")
