"""Amendments and retractions on the replay page."""

import pytest
from playwright.sync_api import expect

from sandlog.cli.web.frames import AmendmentMarks
from sandlog.cli.web.page import replay_page
from support import play
from support.amending import amend
from support.browser import PHONE

# The attacks are #6, #7 and #11, and #8 is undone.
DUEL = """
fight Duel rules=dying-sun dice=table
join Ana side=red hp=9 at=0
join Bo side=blue npc hp=9 at=0
equip Ana sword size=medium
equip Bo spear size=medium
attack Ana Bo roll=11
attack Bo Ana roll=5
next movement
undo
next round
attack Bo Ana roll=6
"""


@pytest.fixture
def duel():
    return play(DUEL)


def badges(table):
    amending = AmendmentMarks(table.engine.view())
    amended = {each.seq: amending.of(each) for each in table.engine.replay.history.entries}
    return {seq: " ".join(each.badges) for seq, each in amended.items() if each and each.badges}


def undone(table):
    amending = AmendmentMarks(table.engine.view())
    return list(filter(amending.is_undone, range(1, len(table.engine.replay.history) + 1)))


def test_each_entry_is_called_what_it_is(duel):
    amend(duel.engine, "7", drop=True)
    amend(duel.engine, "6", "attack Ana Bo roll=11 mod=9", skip=True)
    amend(duel.engine, "16", "house to-hit=12", insert=True)
    assert badges(duel) == {
        6: "replaced",
        7: "dropped",
        14: "skipped",
        19: "inserted",
        20: "amended",
    }
    assert undone(duel) == [8]


def test_an_undone_copy_is_undone_once(duel):
    amend(duel.engine, "6", "attack Ana Bo roll=4")
    duel.do("undo")
    assert undone(duel) == [8, 16]


def test_switching_undoes_an_amendment_and_brings_it_back(duel):
    amend(duel.engine, "6", "attack Ana Bo roll=4")
    duel.play("switch 11\nundo")
    assert undone(duel) == [8, 11, 13, 14, 15, 16] and badges(duel) == {13: "amended"}
    duel.do("switch 16")
    assert undone(duel) == [8] and badges(duel) == {6: "replaced", 13: "amended"}


def test_a_retracted_note_is_marked(duel):
    duel.play('note "Thunder"\nretract 12')
    assert badges(duel) == {12: "retracted"}


def test_an_amended_title_stays_text(duel):
    amend(duel.engine, "1", 'fight "</script><b>" rules=dying-sun dice=table')
    page = replay_page(duel.engine).decode()
    assert "<title>&lt;/script&gt;&lt;b&gt;</title>" in page and "</script><b>" not in page


def test_old_numbers_lead_to_what_stands_for_them(replay, duel):
    amend(duel.engine, "7", "attack Bo Ana roll=4")
    amend(duel.engine, "3", "join Bo side=blue hp=8 at=0")
    page = replay(duel, "#11", viewport=PHONE)
    origin = page.locator("#now .origin")
    expect(origin).to_have_text("#23, was #15, was #11")
    expect(page.locator(".mechanics [data-seq]:visible")).to_have_count(3)

    page.locator(".mechanics .correction").get_by_role("link", name="#7", exact=True).click()
    expect(origin.locator(".badge")).to_have_text("replaced")
    page.locator("#now .remark a").click()
    expect(origin.locator(".badge")).to_have_text("amended")
    expect(page.locator("#now .remark")).to_contain_text("roll=5” (#7), and is now “attack Bo")

    page.get_by_label("Undone lines (1)").check()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#position")).to_have_text("#8")
    expect(page.locator('[data-seq="21"] ~ .undone')).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
