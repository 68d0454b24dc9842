"""The replay page, as its reader uses it."""

import pytest
from playwright.sync_api import expect

from sandlog.events.chain import short
from support import play, play_fixture
from support.browser import PHONE

START, STABBED, FINISHER, RULING, LAST = 20, 33, 45, 50, 54

DUEL = """
fight Duel rules=dying-sun dice=table
join Ana side=red hp=9 at=0
join Bo side=blue hp=9 at=0
equip Ana sword size=medium
"""


@pytest.fixture(scope="module")
def blood():
    return play_fixture("blood-on-the-sand")


def expect_at(page, seq):
    expect(page.locator("#position")).to_have_text(f"#{seq}")


def health(page, who):
    return page.locator(f'.roster [data-who="{who}"] .health')


def test_it_opens_with_everyone_in_place(replay, blood):
    page = replay(blood)
    expect_at(page, START)
    expect(page.locator(".map .token")).to_have_count(9)
    expect(page.locator("footer")).to_contain_text(short(blood.engine.fingerprint))


def test_keys_buttons_and_the_slider_move_through_the_fight(replay, blood):
    page = replay(blood, f"#{STABBED}")
    expect(health(page, "Keendo")).to_have_text("1/4")
    page.keyboard.press("ArrowLeft")
    expect(health(page, "Keendo")).to_have_text("4/4")
    page.get_by_label("Step forward").click()
    expect_at(page, STABBED)
    page.keyboard.press("End")
    page.keyboard.press("ArrowRight")
    expect_at(page, LAST)
    page.keyboard.press("Home")
    page.keyboard.press("ArrowLeft")
    expect_at(page, 1)
    page.get_by_role("slider").fill(str(FINISHER - 1))
    expect_at(page, FINISHER)
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(page.url.partition("#")[0] + f"#{FINISHER + 1}")


def test_play_runs_until_it_is_paused_or_the_fight_ends(replay, blood):
    page = replay(blood, f"#{RULING}")
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.keyboard.press(" ")
    page.get_by_label("Pause").click()
    page.clock.run_for(60_000)
    expect_at(page, RULING + 1)
    page.get_by_label("Play", exact=True).click()
    page.clock.run_for(60_000)
    expect_at(page, LAST)
    expect(page.get_by_label("Play", exact=True)).to_be_visible()


def test_a_link_marks_its_entry_in_the_mechanics_and_the_narration_beside_them(replay, blood):
    page = replay(blood, f"#{FINISHER}")
    line = page.locator(".mechanics [aria-current]")
    sentence = page.locator(".narration [aria-current]").first
    expect(line).to_contain_text("7×2=14 damage")
    expect(line).to_be_in_viewport()
    expect(sentence).to_be_in_viewport()
    assert sentence.bounding_box()["x"] > line.bounding_box()["x"] + line.bounding_box()["width"]


@pytest.mark.parametrize(
    "fragment", ["#0", "#999", "#nowhere", "#-1", "#%E0%A4", "#constructor", "#<b>"]
)
def test_a_link_to_no_entry_opens_at_the_start(replay, blood, fragment):
    page = replay(blood, fragment, viewport=PHONE)
    expect_at(page, START)
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("alert")).to_have_text(
        f"This page has no entry {fragment}, so it shows #{START}."
    )
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_number_opens_its_tally_with_rules_and_links(replay, blood):
    page = replay(blood)
    line = page.locator(f'.mechanics [data-entries~="{FINISHER}"]')
    expect(line.locator("data")).to_have_text(["12", "5", "17", "7", "2", "14"])
    line.locator("data", has_text="14").click()
    why = page.get_by_role("dialog")
    expect(why.locator(".asked").first).to_have_text("14damage")
    rule = next(rule for rule in blood.engine.game.rules if rule.id == "dying-sun.extra-damage")
    expect(why).to_contain_text(rule.text)
    why.locator("tr", has_text="small weapon").get_by_role("link").click()
    expect(why).to_be_hidden()
    expect(page.locator("#now")).to_contain_text("equip Deal left-dagger")


def test_health_is_explained_up_to_the_present_entry(replay, blood):
    page = replay(blood, f"#{STABBED}")
    health(page, "Keendo").press("Enter")
    expect(page.locator(".change")).to_have_text(["hp: none → 4/4", "hp: 4/4 → 1/4"])
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Enter")
    expect(page.locator(".change")).to_have_text(["hp: none → 4/4"])


def test_rulings_are_marked(replay, blood):
    page = replay(blood, f"#{RULING}")
    expect(page.locator("#now .ruling")).to_be_visible()
    expect(page.locator(".mechanics .ruled a")).to_have_text([f"#{RULING}"])
    expect(page.locator("#marks .ruling")).to_have_count(1)


def test_the_chart_reads_each_side_and_can_be_clicked(replay, blood):
    page = replay(blood)
    expect(page.locator("#chart .key")).to_have_text(["party 100%", "wild-men 90%"])
    drawing = page.locator("#chart svg")
    drawing.click(position={"x": drawing.bounding_box()["width"] - 2, "y": 20})
    expect(page.locator("#chart .key")).to_have_text(["party 68%", "wild-men 25%"])


def test_undone_lines_show_on_request(replay):
    table = play(DUEL + "attack Ana Bo roll=11\nundo\nattack Ana Bo roll=5")
    page = replay(table)
    expect(page.locator(".entries .undone")).to_be_hidden()
    page.keyboard.press("ArrowRight")
    expect_at(page, 7)
    page.get_by_label("Undone lines (1)").check()
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".entries .undone")).to_be_visible()
    expect(health(page, "Bo")).to_have_text("7/9")
    page.keyboard.press("u")
    expect_at(page, 4)
    expect(replay(table, "#5").get_by_label("Undone lines")).to_be_checked()


def test_a_fight_with_nobody_in_it_has_a_page(replay):
    page = replay(play("fight Empty rules=dying-sun"))
    page.keyboard.press("w")
    expect(page.get_by_role("dialog")).to_contain_text("Empty opens")
    expect(page.locator("#field")).to_have_text("Nobody has joined yet.")


def test_a_number_in_a_summary_is_traced_to_the_end_of_its_chapter(replay, blood):
    page = replay(blood)
    page.locator(".summary li", has_text="Keendo is on").first.locator("data").first.click()
    expect(page.locator("#why-title")).to_contain_text("Keendo: hp")
    expect(page.locator(".change")).to_have_text(["hp: none → 4/4", "hp: 4/4 → 1/4"])


def test_a_number_of_a_combatants_sheet_leads_to_the_line_that_gave_it(replay):
    page = replay(play(DUEL + 'set Bo attack=3 ruling="Long legs"'))
    page.locator('#prologue li[data-owner="Bo"] data', has_text="3").click()
    expect(page.locator("#reasons code").first).to_contain_text("set Bo attack=3")


def test_the_why_says_how_likely_the_result_was(replay):
    page = replay(play(DUEL + "attack Ana Bo roll=2"), "#5")
    page.keyboard.press("w")
    expect(page.locator(".chance")).to_contain_text("“fumble” was 2.8% (1/36)")


def test_a_percentage_is_rounded_as_the_command_rounds_it(replay):
    page = replay(play(DUEL + "attack Ana Bo mod=+1 roll=4"), "#5")
    page.keyboard.press("w")
    # Of 36 throws, 6 are 10 or more and hit, and one fumbles.
    expect(page.locator(".chance")).to_contain_text("was 80.6% (29/36)")


def test_the_scripts_round_other_numbers_as_python_does(blank):
    amounts = [n / 1000 for n in range(-3000, 3000, 5)]
    rounded = """(amounts) => amounts.map((amount) =>
      [1, 2].map((digits) => modules["web/static/dom.js"].rounded(amount, digits)))"""
    assert blank().evaluate(rounded, amounts) == [[round(x, 1), round(x, 2)] for x in amounts]


def test_a_phone_says_that_numbers_can_be_tapped_wherever_it_opens(replay, blood):
    for fragment in ("", f"#{FINISHER}"):
        page = replay(blood, fragment, viewport=PHONE, has_touch=True)
        expect(page.get_by_text("Tap a number")).to_be_in_viewport()
    expect(replay(blood).get_by_text("Tap a number")).to_be_hidden()


def test_on_a_phone_the_field_stays_in_sight_while_stepping(replay, blood):
    page = replay(blood, viewport=PHONE, has_touch=True)
    page.get_by_label("To the end").tap()
    expect(page.locator(".map")).to_be_in_viewport()
    page.locator(".mechanics").get_by_role("link", name=f"#{STABBED}").tap()
    expect_at(page, STABBED)
    expect(page.locator(".map")).to_be_in_viewport()


def test_a_link_is_followed_though_the_last_step_writes_the_address_just_then(replay, blood):
    """On a busy machine, the timer of a step can run between a tap and its `hashchange`."""
    page = replay(blood)
    page.evaluate(
        """(seq) => {
            const timers = [], later = setTimeout;
            window.setTimeout = (act) => timers.push(act);
            document.getElementById("last").click();
            window.setTimeout = later;
            document.querySelector(`.mechanics a[href="#${seq}"]`).click();
            timers.forEach((act) => act());
        }""",
        STABBED,
    )
    expect_at(page, STABBED)
    expect(page).to_have_url(page.url.partition("#")[0] + f"#{STABBED}")


def test_print_is_light_and_has_no_controls(replay, blood):
    page = replay(blood, color_scheme="dark")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    page.emulate_media(media="print")
    expect(page.locator("html")).to_have_css("color-scheme", "light")
    expect(page.locator("#transport")).to_be_hidden()
    expect(page.locator("#chart")).to_be_visible()


def test_the_whole_write_up_is_there_without_scripts(replay, blood):
    page = replay(blood, java_script_enabled=False)
    shown = " ".join(page.locator("main").inner_text().split())
    assert "Who Felled Dealt Taken Hits Attacks Dea-laidir of the Pit 2 16 0 2 3" in shown
    prose = (line for line in blood.report().splitlines() if not line.startswith("   "))
    lines = (line.removeprefix("  - ").partition(" (#")[0] for line in prose)
    assert [line for line in lines if len(line) > 50 and line not in shown] == [
        "A fight played by the rules of Under the Dying Sun."
    ]
    expect(page.locator("#transport")).to_be_hidden()


def test_a_number_is_traced_for_its_owner_and_not_for_the_nearest_name(replay):
    page = replay(play_fixture("rose-star-and-horse"))
    page.locator(".summary li", has_text="Rose on tick 11").locator(
        'data[value="11"]'
    ).first.click()
    expect(page.locator("#why-title")).to_contain_text("Rose: tick")
    expect(page.locator(".change").last).to_contain_text("→ 11")
