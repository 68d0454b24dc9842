"""Corrections, and the log that shows them, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from support.duels import DUEL, SERVED_DUEL

ACME = """
fight Stair rules=acme dice=table
join Ila side=a dexterity=3 melee=3 wits=3 awareness=3
join Orm side=b wits=2 awareness=2 dv=2
equip Ila sabre ability=melee damage=2
range Ila Orm melee
battle
roll Ila successes=4
roll Orm successes=1
attack Ila Orm
"""
SKY = """
fight Gate rules=sky-and-sea dice=table
join Mira side=a hero awareness=4 intellect=2 agility=2 guard=4
join Porter side=b awareness=3 intellect=1 agility=1 guard=4
initiative
roll Mira 6
"""
PICKS = "attack Sashira Teldra\npick Teldra smash\npick Sashira probe\n"
# Each ends in an attack's roll.
ATTACKS = {
    "acme": f"{ACME}roll Ila successes=0",
    "dying-sun": f"{DUEL}attack Ana Bo\nroll Ana 11",
    "sky-and-sea": f"{SKY}attack Mira Porter\nroll Mira 4",
    "virtual-illusions": f"{SERVED_DUEL}{PICKS}roll Sashira 4,2",
}
ROUNDS = DUEL + "attack Ana Bo roll=3\nattack Bo Ana roll=4\nnext round\n" * 25


def played(sandlog):
    return [entry["line"] for entry in sandlog.json("log")]


@pytest.mark.parametrize("game", ATTACKS)
def test_drop_on_a_roll_offers_its_action_first(game, serve, laptop, sandlog):
    referee = laptop(serve(ATTACKS[game]).referee)
    before = played(sandlog)
    referee.tap(f"Why #{len(before)}?")
    drops = referee.dialog.get_by_role("button", name="Drop")
    expect(drops).to_have_text(["Drop the action", "Drop the dice"])
    referee.tap("Drop the action")
    referee.submit("Keep this")
    assert played(sandlog) == before[: [line[:6] for line in before].index("attack")]


def test_the_action_and_its_dice_are_each_corrected_from_the_roll(serve, laptop, sandlog):
    referee = laptop(serve(ATTACKS["dying-sun"]).referee)
    referee.tap("Why #7?", "Correct the action")
    referee.fill({"Weapon": "knife"})
    referee.tap("Preview")
    referee.submit("Keep this")
    referee.tap("Why #10?", "Correct the dice")
    referee.fill({"Dice": 5})
    referee.tap("Preview")
    referee.submit("Keep this")
    assert played(sandlog)[5:] == ["attack Ana Bo with=knife", "roll Ana 5"]


def test_a_roll_that_no_action_asked_for_is_corrected_alone(serve, laptop):
    referee = laptop(serve(SKY).referee)
    referee.tap("Why #5?")
    expect(referee.dialog.get_by_role("button", name="Drop")).to_have_text(["Drop"])


@pytest.mark.parametrize(
    ("typed", "stored"),
    [("2", "successes=2"), ("successes 2", "successes=2"), ("7 8 1 1", "7,8,1,1")],
)
def test_a_new_question_takes_what_the_ordinary_card_does(typed, stored, serve, laptop, sandlog):
    referee = laptop(serve(ATTACKS["acme"]).referee)
    referee.tap("Why #10?", "Correct the dice")
    referee.fill({"Successes": 3})
    referee.tap("Preview")
    card = referee.dialog.locator(".owed")
    expect(card).to_contain_text("Ila to roll 4d10")
    card.locator("input").fill("99")
    referee.tap("Enter")
    expect(card.get_by_role("alert")).to_contain_text("cannot be typed as")
    card.locator("input").fill(typed)
    referee.tap("Enter")
    expect(card).to_have_count(0)
    referee.submit("Keep this")
    assert played(sandlog)[-1] == f"roll Ila {stored}"


def test_after_keep_the_log_stays_on_the_new_result_and_folds_the_old(serve, laptop):
    referee = laptop(serve(ROUNDS).referee)
    for old, new, roll in (54, 82, 11), (82, 110, 5):
        referee.tap(f"Why #{old}?", "Correct")
        referee.fill({"Roll": roll})
        referee.tap("Preview")
        referee.submit("Keep this")
        expect(referee(f"#log [data-seq='{new}']")).to_be_in_viewport()
    expect(referee("#log .undone code").filter(has_text="next round")).to_have_count(0)
    expect(referee("#log .undone")).to_have_count(2)
    referee.tap("Filter")
    referee.fill({"Unfold what was played again": True})
    referee.tap("Show earlier entries")
    expect(referee("#log [data-seq='108']")).to_contain_text("played again as #136")


def test_filters_find_what_is_not_loaded_and_follow_play(serve, phone):
    server = serve(ROUNDS)
    ana = phone(server["Ana"])
    rows = ana("#log li")
    ana.tap("Filter")
    ana.page.get_by_label("When").select_option("Round 2")
    expect(rows).to_have_count(4)
    ana.page.get_by_label("About").select_option("Bo")
    expect(rows).to_have_count(2)
    assert [row.get_attribute("data-seq") for row in rows.all()] == ["10", "9"]
    ana.page.get_by_label("When").select_option("Round 26")
    expect(ana("#log")).to_contain_text("No entry fits.")
    for line in "hurt Ana 1", "hurt Bo 1", "hurt Ana 2":
        server.referee.do(line)
    ana.shows(server["Ana"].scene())
    expect(rows).to_have_count(1)
    ana.tap("Show all")
    expect(rows).to_have_count(30)


def test_a_players_rows_have_no_notation(serve, phone):
    server = serve(f"{DUEL}house to-hit=9\ntrack Bo arrows=3\nattack Ana Bo roll=3\nhurt Bo 1")
    screens = phone(server["Ana"]), phone(server.spectator)
    server.referee.ok("amend", {"ref": 8, "line": "attack Ana Bo roll=4", "keep": True})
    server.referee.do("spend Bo arrows 1")
    for screen in screens:
        expect(screen("#latest")).to_have_text("Something that you are not shown happens to Bo.")
        expect(screen("#log .undone")).to_have_count(1)
        told = screen("#log ol").inner_text()
        assert "“To hit” set to 9" in told
        assert "An amendment replaces #8: Ana attacks Bo" in told
        assert not re.search(r"[a-z]=|attack Ana", told)


def test_a_pool_that_grows_asks_only_for_its_new_faces(serve, laptop, sandlog):
    referee = laptop(serve(f"{ACME}roll Ila 1,2,2,3,3,4").referee)
    referee.tap("Why #10?", "Correct the action")
    referee.modify("+2")
    referee.tap("Preview")
    card = referee.dialog.locator(".owed")
    expect(card).to_contain_text("2 more faces")
    card.locator("input").fill("2")
    referee.tap("Enter")
    expect(card).to_contain_text("Give each new face")
    card.locator("input").fill("5 6")
    referee.tap("Enter")
    expect(card).to_have_count(0)
    referee.submit("Keep this")
    assert played(sandlog)[-1] == "roll Ila 1,2,2,3,3,4,5,6"


def test_a_correction_far_back_loads_no_more_of_the_log_than_was_shown(serve, phone):
    server = serve(ROUNDS + "next round\n" * 150)
    ana, asked = phone(server["Ana"]), []
    ana.page.on("request", lambda request: "api/log" in request.url and asked.append(request))
    server.referee.ok("amend", {"ref": 6, "line": "attack Ana Bo roll=5", "keep": True})
    ana.shows(scene := server["Ana"].scene())
    expect(ana("#log li").first).to_have_attribute("data-seq", str(scene["entries"]))
    ana.tap("Show earlier entries")
    expect(ana("#log li")).to_have_count(60)
    assert (len(asked), ana("#log .undone").count()) == (2, 0)


def test_a_second_correction_starts_from_the_first_and_either_can_be_taken_back(serve, laptop):
    server = serve(f"{DUEL}attack Ana Bo roll=3")
    seq = server.referee.scene()["entries"]
    server.referee.ok("amend", {"ref": seq, "line": "attack Ana Bo roll=4", "keep": True})
    referee = laptop(server.referee)
    referee.tap(f"Why #{seq}?", "Correct")
    expect(referee.dialog.get_by_label("Roll", exact=True)).to_have_value("4")
    referee.tap("Close", "Close", f"Why #{seq + 1}?")
    referee.submit("Go back to before this")
    assert server.referee.scene()["state"]["head"] == seq
