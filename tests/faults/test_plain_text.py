"""What players name and write comes out as they typed it, and is never obeyed."""

import json
import random
import re
from html.parser import HTMLParser

import pytest
from faults.logs import contents
from markdown_it import MarkdownIt

from sandlog.commands.rules.value_types import quoted
from sandlog.commands.transfer.exporting import export_script
from support.players import GAMES, random_fight

PARTS = [
    "[bold red]rich[/] [/nothing] [#7] :smile: \\[x]",
    "**md** _it_ `code` [a](b) | # www.example.org",
    "</script><img src=x onerror=alert(1)> &amp; <!--",
    "'); DROP TABLE entries;-- {0} {{7*7}} %s $x",
    "שלום مرحبا\u200f 12",
]
TEXT = " ".join(PARTS)
NAME = "[red]<i>*שם*';--{0}[/]"
WIDE = {"COLUMNS": "1000"}
MARKDOWN = {"heading", "paragraph", "bullet_list", "list_item", "inline", "strong", "text"}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add((tag, *(name for name, _ in attributes)))

    def handle_data(self, data):
        self.text += data


def staged(sandlog, game, name, text):
    """Store a fight in which one fighter has that name, and every free text is that text."""
    fight = random_fight(game, random.Random(3), steps=25, dice="table").engine
    script = export_script(fight, with_secrets=True)
    first = next(iter(fight.replay.fight.roster))
    script = re.sub(rf"(?<=[ ,=]){first}\b", lambda _: name, script)
    script = script.replace('"Random play"', quoted(text))
    script = script.replace(f"join {name} ", f"join {name} name={quoted(text)} ")
    sandlog.script(f"{script}note {quoted(text)} label=said\n")
    sandlog("do", "set", name, f"side={name}", f"ruling={text}", "label=ruled")


@pytest.mark.parametrize("game", GAMES)
def test_every_command_shows_markup_as_it_was_typed(forked, game):
    staged(forked, game, NAME, TEXT)
    line = f"set {NAME} side=other ruling={quoted(TEXT)}"
    said, spoken = quoted(TEXT), [TEXT]
    for arguments, wanted in [
        (["fights"], spoken),
        (["use", TEXT], spoken),
        (["state"], [TEXT, NAME]),
        (["state", "--as", NAME], [TEXT, NAME]),
        (["log", "--who", NAME], [said, NAME]),
        (["why", "ruled"], [TEXT, NAME]),
        (["why", f"{NAME}.side"], [said, NAME]),
        (["audit"], [TEXT, NAME]),
        (["diff", "1", "ruled"], [said, NAME]),
        (["amend", "ruled", line], [said, NAME]),
        (["undo"], [said]),
        (["branches"], [said]),
        (["redo"], [said]),
        (["do", "note", TEXT], [said]),
        (["report"], spoken),
        (["export", "--format", "fight"], [said, NAME]),
        (["sql", "SELECT title FROM fights"], spoken),
    ]:
        printed = forked(*arguments, env=WIDE)
        assert all(text in printed for text in wanted) and "\x1b" not in printed, arguments
    assert said in forked("play", stdin=f"note {said}\n", env=WIDE)
    assert f"{NAME}x" in forked.fails(1, "state", "--as", f"{NAME}x")
    assert json.loads(forked("state", "--json"))["combatants"][NAME]["name"] == TEXT
    assert contents(forked.db)["fights"] == [(1, TEXT, game)]

    blocks = MarkdownIt().enable(["strikethrough", "table"])
    blocks = blocks.parse(markdown := forked("report", "--format", "markdown"))
    inlines = [child for block in blocks for child in block.children or ()]
    assert {re.sub("_open|_close", "", token.type) for token in blocks + inlines} <= MARKDOWN
    assert "".join(token.content for token in inlines).count(TEXT) == forked("report").count(TEXT)
    assert "www.example" not in markdown, "GitHub would make a link of it"

    harmless = forked.elsewhere()
    staged(harmless, game, "Plain", "Plain words")
    page, plain = (Page(each("report", "--format", "html")) for each in (forked, harmless))
    assert TEXT in page.text and page.tags == plain.tags


def test_an_override_of_direction_is_kept_in_the_log_and_never_shown(forked):
    text = "Eve\u202e 12"
    staged(forked, "dying-sun", "Eve", text)
    for arguments in (["state"], ["log"], ["audit"], ["report"], ["report", "--format=markdown"]):
        printed = forked(*arguments)
        assert "Eve 12" in printed and "\u202e" not in printed
    assert "\u202e" not in forked.fails(2, "use", f"{text}3")
    assert forked.json("state")["title"] == text and text in forked("export", "--format", "fight")
