"""Where the file holds the earlier fight, the audit checks all that `after=` carried."""

from pathlib import Path

import pytest

from support.duels import DUEL, ENGINE_DUEL
from support.forgery import entries_of, event_in, rehashed


def with_more_hp(entries):
    event_in(entries, "dying-sun.entered")[0]["sheet"]["hp"] += 2


def with_another_rule(entries):
    event_in(entries, "core.house-ruled")[0]["values"]["to-hit"] = 9


def with_a_false_head(entries):
    event_in(entries, "core.followed")[0]["head"] = 99


def without_the_lost_roll(entries):
    del event_in(entries, "core.followed")[0]["thrown-away"]


@pytest.mark.parametrize("goes_on", [False, True])
@pytest.mark.parametrize(
    "forge", [with_more_hp, with_another_rule, with_a_false_head, without_the_lost_roll]
)
def test_a_difference_is_a_forgery(sandlog, forge, goes_on):
    sandlog.script(f"{DUEL}house to-hit=12\nhurt Ana 5\nthrow Bo 1d6\nroll Bo\nundo 2")
    sandlog("do", 'fight "Later" after=1 keep=left')
    entries = entries_of(sandlog("export"))
    if goes_on:
        sandlog("do", "--fight", "1", 'describe Ana epithet="the late"')
        sandlog("do", "--fight", "1", "hurt Ana 3")
    assert sandlog.json("audit", "-", stdin=rehashed(entries))["verdict"] == "doubtful"
    forge(entries)
    audited = sandlog.run("audit", "-", stdin=rehashed(entries))
    assert audited.returncode == 1 and "its line and the earlier fight" in " ".join(
        audited.stdout.split()
    )
    for command in ("import", "check", "report"):
        assert sandlog.run(command, "-", stdin=rehashed(entries)).returncode == 1
    sandlog("import", "-", "--force", stdin=rehashed(entries))
    assert sandlog.json("state")["after"]["fight"] == 1


def test_a_roll_that_was_undone_before_the_next_fight_makes_that_doubtful_too(sandlog):
    sandlog.script(f"{ENGINE_DUEL}attack Ana Bo mod=-20\nundo")
    assert "justify 1" in sandlog.run("do", 'fight "Later" after=1 keep=left,right').stderr
    alone = sandlog.elsewhere().json("audit", "-", stdin=sandlog("export"))
    assert [(each["seq"], each["kind"]) for each in alone["concerns"]] == [(1, "thrown-away")]
    sandlog("do", 'justify 1 "The attack came after the truce"')
    assert sandlog.json("audit")["verdict"] == "sound"


def test_honest_logs_of_format_2_are_sound_where_today_would_have_written_otherwise(sandlog):
    """The first has an amendment that skipped a second axe, and one that put an older question's
    dice on its line. The second carries broken armour, and does not say what that was when whole.
    """
    for name in ("armoury", "yard"):
        sandlog("import", str(Path(__file__).parent / "format-2" / f"{name}.jsonl"))
        assert sandlog.json("audit")["verdict"] == "sound"
    assert sandlog.json("audit")["after"]["fight"] == 1
