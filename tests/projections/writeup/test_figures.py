"""The table of figures in the write-up of a finished fight."""

import pytest
from markdown_it import MarkdownIt

from support import play
from support.duels import DUEL

TITLE = "The fight in figures"
RAT = """
fight "Rat" rules=dying-sun dice=table
join Ana side=left hp=20 name="{name}"
join Rat side=right hp=1 npc
{more}
attack Ana Rat mod=+3 roll=8
"""


def rat(name="Ana", more=""):
    return play(RAT.format(name=name, more=more))


def rows(table, who=None):
    text = table.report(who=who).split(TITLE)[1].split("\n\n")[1]
    return [line.split() for line in text.splitlines()]


def test_it_comes_once_the_fight_is_decided_or_ended():
    table = play(f"{DUEL}attack Ana Bo roll=5")
    assert TITLE not in table.report()
    table.do("end")
    assert rows(table)[1:] == [["0", "0", "0", "0", "1", "Ana"]]
    assert TITLE in rat().report() and TITLE in rat().report(only="mechanics")
    assert TITLE not in rat().report(only="narration") + rat().report(round_=1)
    assert TITLE not in play(f"{DUEL}end").report()


@pytest.mark.parametrize("who", ["Ana", "Rat"])
def test_a_player_is_given_no_damage(who):
    assert rows(rat(), who) == [["Felled", "Hits", "Attacks", "Who"], ["1", "1", "1", "Ana"]]


def test_an_unseen_foe_changes_nothing_for_a_player():
    table = rat(more="join Lurker side=right hp=5 unseen")
    assert TITLE not in table.report()
    assert rows(table, "Ana") == rows(rat(), "Ana")


def test_a_crowd_is_added_up():
    blows = "".join(f"attack Rat{n} Ana roll=3\n" for n in range(1, 31))
    found = rows(play(f"{DUEL}join Rat1..30 side=right hp=1\n{blows}end"))
    assert len(found) == 11 and found[-1] == ["0", "0", "0", "0", "21", "21", "others"]


def test_a_name_stays_text():
    name = "a | *b* [/code] @everyone"
    markdown = rat(name).report("markdown").split(TITLE)[1]
    assert "<td>a | *b* [/code] @\u200beveryone</td>" in MarkdownIt().enable("table").render(
        markdown
    )
    assert rat(name).report("bbcode").count("[/code]") == 1
