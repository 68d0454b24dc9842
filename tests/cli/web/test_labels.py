"""A label in the replay page's address opens its entry."""

import pytest
from playwright.sync_api import expect

from sandlog.cli.web.page import replay_page
from sandlog.projections.state.fight import Viewer
from support import play
from support.amending import amend
from support.simulating import DUELS

DUEL = """
fight Duel rules=dying-sun dice=table
join Ana side=red hp=9 at=0
join Bo side=blue npc hp=9 at=0
attack Ana Bo roll=4 label=opener
attack Bo Ana roll=5 label=secret-plan
next round label=outcome
attack Ana Bo roll=3 label=mistake
undo
attack Ana Bo roll=4
"""


def expect_link(page, fragment, seq):
    page.goto(page.url.partition("#")[0] + fragment)
    expect(page.locator("#position")).to_have_text(f"#{seq}")
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize("game", DUELS)
def test_odd_labels_open_their_entries(replay, game):
    table, seqs = play(DUELS[game].script), {}
    links = {"Straße": "STRASSE", "100%": "100%25", "__proto__": "__proto__", "1e1": "1e1"}
    links |= {"why": "why", "été": "e\u0301te\u0301", "</script>": "</script>"}
    for n, (label, link) in enumerate(links.items()):
        table.do(f"join C{n} side=a like=B label={label} ruling=Late")
        seqs[link] = table.engine.replay.history.head
    page = replay(table, "#Straße")
    expect(page.locator("#position")).to_have_text(f"#{seqs['STRASSE']}")
    for link, seq in reversed(seqs.items()):
        expect_link(page, f"#{link}", seq)


def test_a_label_follows_its_entry_through_undo_and_amendments(replay):
    table = play(DUEL)
    page = replay(table, "#mistake")
    expect(page.locator("#now .badge.undone")).to_be_visible()
    expect_link(page, "#outcome", 6)

    amend(table.engine, "secret-plan", drop=True)
    amend(table.engine, "opener", "attack Ana Bo roll=6")
    page = replay(table, "#opener")
    expect(page.locator(".told > code")).to_contain_text("attack Ana Bo roll=6")
    expect(page.locator("#now .badge")).to_have_text("amended")
    expect_link(page, "#secret-plan", 5)
    expect(page.locator("#now .badge")).to_have_text("dropped")
    *_, turn, _ = table.engine.replay.history.line
    expect_link(page, "#outcome", turn)


def test_a_players_page_holds_only_the_labels_that_they_may_see():
    page = replay_page(play(DUEL).engine, viewer=Viewer(("Ana",))).decode()
    assert '"opener"' in page and "secret-plan" not in page


def test_back_returns_from_a_link(replay):
    page = replay(play(DUEL), "#opener")
    page.locator(".mechanics").get_by_role("link", name="#9").click()
    expect(page.locator("#position")).to_have_text("#9")
    page.go_back()
    expect(page.locator("#position")).to_have_text("#4")
