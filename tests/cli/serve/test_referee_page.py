"""The referee's page, in Chromium, on a laptop."""

import pytest
from playwright.sync_api import expect

from support.forgery import entries_of, rehashed
from support.table import FIXTURES

SKIRMISH = """
fight "Skirmish" rules=dying-sun dice=table
join Ana side=party hp=9 at=0
equip Ana sword size=medium
join Orc side=foes npc hp=9 at=0
attack Ana Orc roll=11
next round
attack Ana Orc roll=11
"""
TEN = {
    "dying-sun": ("hp=9", "set {} conditions=prone,stunned,bleeding,routed ruling=So"),
    "virtual-illusions": (
        "dodge=8 health=9",
        "set {} advantage.hit=1 advantage.defense=1 ruling=So",
    ),
    "sky-and-sea": ("awareness=3 intellect=1 agility=1 guard=4 shield", "set {} evading ruling=So"),
    "acme": ("dodge=3", "hurt {} 1"),
}


@pytest.fixture
def skirmish(serve):
    return serve(SKIRMISH)


def lines(sandlog):
    return [entry["line"] for entry in sandlog.json("log")]


@pytest.mark.parametrize("game", TEN)
def test_ten_combatants_health_is_in_sight_and_opens_its_history(game, serve, laptop):
    stats, change = TEN[game]
    joins = [f"join {stem}1..5 side={stem} {stats}" for stem in "AB"]
    changes = [change.format(f"{stem}{n}") for stem in "AB" for n in range(1, 6)]
    referee = laptop(serve("\n".join([f"fight Ten rules={game}", *joins, *changes])).referee)
    figures = referee("#people .health").all()
    assert len(figures) == 10
    for figure in figures:
        expect(figure).to_be_in_viewport(ratio=1)
    figures[-1].click()
    expect(referee.dialog).to_contain_text("join B1..5")


def test_house_rules_and_a_ruling_go_through_forms(skirmish, laptop, sandlog):
    referee = laptop(skirmish.referee)
    referee.tap("House rules")
    referee.fill({"To hit": "eleven"})
    referee.tap("Change the rules")
    expect(referee.dialog.get_by_role("alert")).to_contain_text('"eleven" is not a number')
    referee.fill({"To hit": 9, "Engagement": "none"})
    referee.tap("reach")
    referee.submit("Change the rules")

    referee.token("Ana")
    referee.token("Orc")
    expect(referee(".aim")).to_contain_text("Ana has no attack left")
    referee.tap("Allow it by a ruling…")
    referee.fill({"Reason for the ruling": 'A "haste" spell'})
    referee.submit("Attack")
    expect(referee(".roll input")).to_be_focused()
    assert lines(sandlog)[-2:] == [
        "house to-hit=9 engagement=none off=reach",
        'attack Ana Orc with=sword ruling="A \\"haste\\" spell"',
    ]


def test_names_are_taken_as_people_write_them_and_faults_name_the_label(skirmish, laptop, sandlog):
    referee = laptop(skirmish.referee)
    referee.tap("Add combatant")
    referee.fill({"Name": "Wild Man 1..2", "Side": "the wild men", "Place, in feet": "5 10"})
    referee.tap("Add")
    expect(referee.dialog.get_by_role("alert").locator("p").first).to_have_text(
        "join needs “Hit points”."
    )
    referee.fill({"Hit points": 4})
    referee.submit("Add")
    referee.tap("Wild Man 2", "Sheet and gear", "Equip")
    referee.fill({"Weapon": "long bow", "Size": "large"})
    referee.submit("Equip")
    assert lines(sandlog)[-2:] == [
        'join Wild-Man1..2 side=the-wild-men name="Wild Man" hp=4 at=5,10',
        "equip Wild-Man2 long-bow size=large",
    ]


def test_a_pick_is_corrected_from_its_options(duel, laptop, sandlog):
    played = "attack Sashira Teldra\npick Teldra smash\npick Sashira probe\nroll Sashira 4,2"
    sandlog("run", "-", "--append", stdin=played)
    referee = laptop(duel.referee)
    referee.tap("Why #6?", "Correct the pick")
    expect(referee.page.get_by_role("radiogroup", name="Option").locator("input")).to_have_count(3)
    referee.fill({"Option": "feint"})
    referee.tap("Preview")
    expect(referee.dialog).to_contain_text("Probe beats Lady Teldra's Feint")


def test_a_line_that_belongs_later_offers_to_go_there(skirmish, laptop, sandlog):
    referee = laptop(skirmish.referee)
    referee.type("cast Orc Ana")
    referee.tap("Go on to Round 2, Sorcery, and play it there")
    expect(referee(".owed")).to_have_count(1)
    expect(referee("#line")).to_have_value("")
    assert lines(sandlog)[-2:] == ["next sorcery", "cast Orc Ana"]


def test_an_entry_is_corrected_and_its_new_question_answered(skirmish, laptop, sandlog):
    referee = laptop(skirmish.referee)
    referee.tap("Why #5?", "Correct")
    referee.fill({"Roll": 12})
    referee.tap("Preview")
    expect(referee.dialog).to_contain_text("A new question")
    referee.tap("Extra damage")
    expect(referee.dialog.get_by_role("row", name="Hit points")).to_have_text("Orc · Hit points51")
    assert len(sandlog.json("log", "--all")) == 7
    referee.submit("Keep this")
    expect(referee.dialog).to_have_count(0)
    expect(referee("#people [data-who=Orc] .health")).to_have_text("1/9")

    referee.tap("Branches", "Go to #7")
    expect(referee("#people [data-who=Orc] .health")).to_have_text("5/9")


def test_an_entry_is_dropped_and_another_inserted(skirmish, laptop, sandlog):
    referee = laptop(skirmish.referee)
    referee.tap("Why #6?", "Drop")
    expect(referee.dialog).to_contain_text("It stops at #7")
    referee.fill({"Leave out the entries that are no longer legal": True})
    referee.submit("Keep this")
    referee.tap("Why #5?", "Insert before", "Hurt")
    referee.fill({"Who": "Ana", "How many": 3})
    referee.tap("Preview")
    referee.submit("Keep this")
    live = [line for line in lines(sandlog) if not line.startswith(("amend", "undo", "switch"))]
    assert live[4:] == ["hurt Ana 3", "attack Ana Orc roll=11"]


def test_odds_simulation_audit_and_downloads(serve, laptop, sandlog):
    referee = laptop(serve(SKIRMISH + "next round").referee)
    referee.token("Ana")
    referee.token("Orc")
    referee(".chances").click()
    expect(referee.dialog.get_by_role("row", name="miss")).to_contain_text("88.9%")
    referee.tap("Suppose other house rules")
    referee.fill({"To hit": 7})
    referee.submit("Suppose these")
    expect(referee.dialog.get_by_role("row", name="miss")).to_contain_text("38.9%")

    referee.tap("Close", "Simulate", "Compare a change", "Hurt")
    referee.fill({"Who": "Ana", "How many": 8})
    referee.submit("Compare this")
    referee.fill({"How many": "200"})
    referee.tap("Run")
    runs = sandlog.json("simulate", "--fights", "200", "--variant", "hurt Ana 8")["runs"]
    cells = referee.dialog.get_by_role("row", name="party").first.get_by_role("cell")
    expect(cells).to_contain_text([f"{run['wins']['party']:.1%}" for run in runs])

    referee.tap("Close", "Audit")
    expect(referee.dialog).to_contain_text("Sound.")
    referee.tap("Close", "Downloads")
    assert referee.download("Replay").suggested_filename == "skirmish.html"
    referee.fill({"Whose view": "referee"})
    assert referee.download("Write-up").path().read_text() == sandlog("report", "--format=markdown")


def test_undo_names_what_it_takes_back_and_a_double_tap_acts_once(duel, laptop):
    referee = laptop(duel.referee)
    duel["Sashira"].do("pass Sashira")
    expect(referee("#undo")).to_contain_text("Sashira passes")
    referee("#undo").dblclick(delay=20)
    expect(referee("#redo")).to_contain_text("Sashira passes")
    expect(referee("#redo")).to_be_enabled()
    assert duel.referee.scene()["entries"] == 6


def test_a_short_answer_that_was_begun_before_anothers_entry_is_refused(skirmish, laptop, sandlog):
    skirmish.referee.do("attack Orc Ana")
    referee = laptop(skirmish.referee)
    referee("#line").fill("9")
    sandlog("run", "-", "--append", stdin="roll Orc 3\nnext round\nattack Ana Orc")
    expect(referee(".owed")).to_have_attribute("data-who", "Ana")
    referee("#line").press("Enter")
    expect(referee("#desk .notice")).to_contain_text("The log has moved on")
    assert lines(sandlog)[-1] == "attack Ana Orc"
    referee("#line").press("Enter")
    expect(referee(".owed")).to_have_count(0)


def test_end_asks_first_however_it_is_typed(skirmish, laptop):
    referee = laptop(skirmish.referee)
    referee.type("en")
    referee.tap("Play on")
    expect(referee("#line")).to_be_focused()
    assert not skirmish.referee.scene()["state"]["ended"]


def test_fast_typing_is_completed_and_played_in_order(serve, laptop, sandlog):
    server = serve(
        "fight F rules=dying-sun dice=table\njoin Deal side=a hp=9\njoin Orc side=b hp=9"
    )
    referee = laptop(server.referee)
    referee("#line").click()
    expect(referee("#line")).to_be_focused()
    for part in ("att", "Tab", "De", "Tab", "O", "Tab", "Enter", "3", "Enter", "n", "Enter"):
        keys = referee.page.keyboard
        keys.press(part) if part in ("Tab", "Enter") else keys.type(part)
    expect(referee("#when")).to_have_text("Round 1, Missile")
    expect(referee("#line")).to_be_focused()
    assert lines(sandlog)[3:] == ["attack Deal Orc", "roll Deal 3", "next"]


def test_a_pasted_script_is_played_line_by_line_up_to_a_fault(skirmish, laptop, sandlog):
    referee = laptop(skirmish.referee)
    script = (FIXTURES / "undo-and-redo.fight").read_text()
    referee.type(f"{script}\nfrobnicate  # a fault\nnote After")
    expect(referee("#desk .notice")).to_contain_text("frobnicate")
    expect(referee("#line")).to_have_value("frobnicate  # a fault\nnote After")
    played = lines(sandlog)
    sandlog.script(script)
    assert played == lines(sandlog)


def test_the_codes_are_shown_one_at_a_time_and_without_the_referees_link(duel, laptop):
    referee = laptop(duel.referee)
    referee.tap("Players")
    for name in ("Teldra", "referee", "Sashira"):
        referee(f".seat[data-seat={name}] summary").click()
        expect(referee(".seat img:visible")).to_have_count(int(name != "referee"))
        assert duel.referee.token not in referee.page.url + referee.page.content()
    referee(".seat[data-seat=referee] summary").click()
    referee.tap("Nobody is looking: show my link")
    expect(referee.dialog).to_contain_text(duel.referee.link)
    referee.tap("Close")
    expect(referee.page).to_have_url(duel.referee.link)


def test_the_end_opens_the_log_only_if_asked_and_it_can_be_shut_later(skirmish, laptop, phone):
    referee, ana = laptop(skirmish.referee), phone(skirmish["Ana"])
    referee.tap("End")
    expect(referee.page.get_by_label("Open the whole log")).not_to_be_checked()
    referee.submit("End the fight")
    ana.tap("Downloads")
    expect(ana.dialog).to_contain_text("If the referee opens the log, you can check")
    expect(ana.button("Log")).to_have_count(0)

    skirmish.referee.do("fight Next keep=party")
    expect(referee("h1")).to_have_text("Next")
    referee.tap("End")
    referee.page.get_by_label("Open the whole log").check()
    referee.submit("End the fight")
    expect(ana("h1")).to_have_text("Next")
    ana.tap("Downloads")
    expect(ana.button("Log")).to_be_visible()

    referee.touch(referee.button("Downloads").first)
    for screen in (referee, ana):
        screen.fill({"Fight": "1"})
    for opened in (True, False):
        expect(ana.button("Log")).to_have_count(int(not opened))
        referee.page.get_by_label("Open the whole log").set_checked(opened)
        expect(ana.button("Log")).to_have_count(int(opened))
        expect(referee("[aria-disabled=true]#undo")).to_have_count(0)


def test_a_forged_log_is_written_up_only_by_force_and_then_marked(serve, laptop, sandlog):
    other = sandlog.elsewhere()
    other.script(SKIRMISH)
    entries = entries_of(other("export"))
    entries[4]["line"] = "attack Ana Orc roll=3"
    sandlog("import", "-", "--force", stdin=rehashed(entries))
    server = serve(None)
    refused = server["Ana"].send("api/replay")
    assert (refused.status, "#5" in refused.text) == (400, False)
    referee = laptop(server.referee)
    referee.tap("Downloads", "Write-up")
    expect(referee.dialog.get_by_role("alert")).to_contain_text("This log is unsound")
    marked = referee.download("Download it all the same, marked as unsound")
    assert "This log is unsound" in marked.path().read_text()


def test_players_folds_away_the_seat_of_an_undone_join(duel, laptop):
    duel.referee.do("join Dragon side=x dodge=1")
    duel.referee.ok("seats")
    duel.referee.do("undo")
    referee = laptop(duel.referee)
    referee.tap("Players")
    expect(referee(".seat[data-seat=Teldra]")).to_be_visible()
    expect(referee(".seat[data-seat=Dragon]")).to_be_hidden()
    referee.dialog.get_by_text("Not in this fight").click()
    expect(referee(".seat[data-seat=Dragon]")).to_be_visible()


def test_the_referee_shows_a_code_hands_over_a_combatant_and_withdraws_it(duel, laptop, phone):
    referee, player = laptop(duel.referee), phone(duel["Teldra"])
    referee.tap("Players")
    seat = referee(".seat[data-seat=Teldra]")
    seat.locator("summary").click()
    expect(seat.locator("code")).to_have_text(duel["Teldra"].link)
    assert seat.locator("img").evaluate("img => img.decode().then(() => img.clientWidth)") > 200
    referee.tap("Sashira")
    expect(seat).to_contain_text("The seat Sashira goes, and whoever holds its link is shut out.")
    referee.tap("Leave it as it is", "Sashira")
    assert duel["Sashira"].scene()["you"]["combatants"] == ["Sashira"]
    referee.tap("Give them Sashira")
    expect(player("#you")).to_have_text("Teldra, Sashira")
    expect(referee.button("Sashira")).to_have_attribute("aria-pressed", "true")
    referee.tap("Sashira")
    expect(seat).to_contain_text("Take Sashira from the seat Teldra?")
    referee.tap("Leave it as it is")
    expect(player("#you")).to_have_text("Teldra, Sashira")
    referee.tap("Withdraw this link", "Shut them out")
    expect(player("#offline")).to_contain_text("withdrawn")
    expect(player("main")).to_have_count(0)
    player.page.reload()
    expect(player("h1")).to_have_text("This link opens no fight.")


def test_effects_and_counters_are_given_by_form_and_a_player_spends(serve, laptop, phone, sandlog):
    server = serve(SKIRMISH.partition("attack")[0] + "join Lurker side=foes hp=3 at=9 unseen")
    referee, ana = laptop(server.referee), phone(server["Ana"])
    referee.touch(referee('#people li[data-who="Ana"] .who'))
    referee.tap("Sheet and gear", "Another effect")
    referee.fill({"Effect": "cover", "Defense": "+2", "Lasts": 2})
    referee.submit("Put it on")
    referee.tap("Add a counter")
    referee.fill({"Counter": "arrows", "Its value": "10/12"})
    referee.submit("Track")
    ana.tap("Spend")
    ana.fill({"Counter": "arrows", "How many": 3})
    ana.tap("Ana: spend")
    expect(ana("#people")).to_contain_text("arrows 7/12")
    expect(ana("#people")).to_contain_text("cover (2 more rounds)")
    expect(referee("#people")).to_contain_text("Lurker")
    assert "Lurker" not in ana.page.content()
    assert lines(sandlog)[-3] == "effect Ana cover defense=+2 lasts=2"
