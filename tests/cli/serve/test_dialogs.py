"""Simulate, Next fight, Fights, Audit, Downloads, Figures and "Could they have?", in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from support import FIXTURES
from support.duels import DUEL, SEEDED_DUEL
from support.skirmishes import SKIRMISHES

PIT = """
fight Pit rules=dying-sun dice=table
join Ana side=party hp=9 at=0
equip Ana sword size=medium
join Orc side=foes npc hp=77 at=0
attack Ana Orc roll=11
next round
attack Orc Ana roll=3
next round
"""


def compare(referee, verb, blanks):
    referee.tap("Compare a change", verb)
    referee.fill(blanks)
    referee.submit("Compare this")


def test_figures_go_when_the_plan_changes(serve, laptop):
    referee = laptop(serve(DUEL.replace("hp=20", "hp=9")).referee)
    referee.tap("Simulate")
    referee.fill({"How many": "200"})
    compare(referee, "Hurt", {"Who": "Ana", "How many": 8})
    referee.tap("Run")
    expect(referee(".runs")).to_be_visible()
    referee.tap("Remove")
    compare(referee, "Hurt", {"Who": "Bo", "How many": 8})
    expect(referee(".runs")).to_have_count(0)


def test_a_range_a_round_an_option_and_a_post_are_tapped(serve, laptop, sandlog):
    referee = laptop(serve(DUEL.replace("hp=20", "hp=9")).referee)
    referee.tap("Simulate")
    compare(referee, "House rules", {"To hit": 7})
    referee.fill({"How many": "200", "At round": 2, "Try a range of": "To hit, from 7", "To": 8})
    referee.fill({"Always take an option": "left", "The option of left": "extra-damage"})
    referee.fill({"A table for a post": "bbcode"})
    referee.tap("Run")
    asked = "--variant", "round 2: house to-hit=7..8", "--always", "left=extra-damage"
    post = sandlog("simulate", "--fights", "200", *asked, "--format", "bbcode")
    expect(referee.dialog.get_by_label("The table for a post")).to_have_value(post)


@pytest.mark.parametrize(
    ("aim", "label", "option"),
    [
        ("An even fight", "More or fewer like", "even"),
        ("The best option", "Whose options", "options"),
    ],
)
def test_the_searches_give_what_the_command_does(aim, label, option, serve, laptop, sandlog):
    script = "join Red1..2 side=red dodge=0 health=5\njoin Blue1..3 side=blue dodge=0 health=5"
    referee = laptop(serve(f"fight Pack rules=virtual-illusions\n{script}").referee)
    referee.tap("Simulate", aim)
    referee.fill({label: "Blue1", "How many": "200"})
    referee.tap("Run")
    for run in sandlog.json("simulate", "--fights", "200", f"--{option}", "Blue1")["runs"]:
        name = re.compile(f"^{run['count'] or run['option'] or 'as it is'} ")
        row = referee.dialog.get_by_role("row", name=name).first
        expect(row).to_contain_text(f"{run['wins']['red']:.1%}")
    assert option != "even" or "2 is nearest to even" in referee.dialog.inner_text()


@pytest.mark.parametrize("game", SKIRMISHES)
def test_next_fight_never_leaves_everyone_behind_unasked(game, serve, laptop):
    server = serve(f"{SKIRMISHES[game]}end")
    referee = laptop(server.referee)
    referee.tap("Next fight")
    referee.fill({"Title": "Later"})
    if game in ("acme", "virtual-illusions"):  # They do not say who is a foe.
        referee.tap("Open the fight")
        expect(referee.dialog.get_by_label("Nobody comes along")).to_be_focused()
        referee.tap("red")
    referee.submit("Open the fight")
    assert list(server.referee.scene()["state"]["combatants"]) == ["Red1", "Red2", "Red3"]


def test_namesakes_are_told_apart_by_what_each_seat_may_know(serve, laptop):
    server = serve(PIT)
    for title in "Pit", "Pit (2)":
        server.referee.ok("prepare", {"line": f'fight "{title}" rules=dying-sun'})
    assert [each["label"] for each in server["Ana"].ok("fights")] == ["Pit"]
    server.referee.do("fight Pit keep=party")
    assert [each["label"] for each in server["Ana"].ok("fights")] == ["Pit", "Pit (2)"]
    labels = ["Pit", "Pit (2)", "Pit (2) (2)", "Pit (3)"]
    referee = laptop(server.referee)
    referee.tap("Downloads")
    expect(referee.dialog.locator("select").first.locator("option")).to_have_text(labels)
    referee.tap("Close", "Fights")
    expect(referee(".fights b")).to_have_text(labels[::-1])
    referee.tap("Bring the table to Pit (2)")
    expect(referee.dialog).to_contain_text("leaves “Pit (3)”, and is shown “Pit (2)”")


def words_missing(printed, shown):
    return set(re.findall(r"\w+", printed.lower())) - set(re.findall(r"\w+", shown.lower()))


def test_the_audit_has_all_that_the_command_prints(serve, laptop, sandlog):
    sandlog.script(SEEDED_DUEL)
    sandlog("do", 'fight Duel after=1 keep=left,right seed="dune"')
    lines = "house to-hit=9\nthrow Ana 9d6\nundo\nthrow Bo 2d6 roll=6,6\nhurt Bo 1\nnext round"
    sandlog("run", "-", "--append", stdin=f'{lines}\nattack Ana Bo ruling="So be it"\nundo')
    sandlog("amend", "6", "hurt Bo 2", "--keep")
    sandlog("do", "switch 7")
    sandlog("do", "--fight", "1", "hurt Ana 3")
    referee = laptop(serve(None).referee)
    referee.tap("Audit")
    expect(referee.dialog).to_contain_text("whose outcome has changed since for Ana")
    expect(referee.dialog).to_contain_text("#6 is replaced by #11 (since taken back).")
    missing = words_missing(sandlog("audit"), referee.dialog.inner_text())
    # The page has a button for the line that gives a reason, and strikes out what was.
    assert missing <= {"can", "justify", "listed", "referee", "then", "which", "why", "now"}
    expect(referee.dialog.get_by_role("button", name="Give a reason").first).to_be_visible()


def test_a_download_has_nobodys_numbers_unless_a_view_is_chosen(serve, laptop, sandlog):
    referee = laptop(serve(PIT).referee)
    referee.tap("Downloads")
    for name in "Write-up", "Replay":
        expect(referee.button(name)).to_contain_text("A spectator's view")
        assert not re.search(r"77 hit|/77", referee.download(name).path().read_text())
    referee.fill({"Whose view": "side party", "Write-up of": "Round 2"})
    expect(referee.button("Write-up")).to_contain_text("The view of party")
    wanted = sandlog("report", "--format=markdown", "--as=Ana", "--round=2")
    assert referee.download("Write-up").path().read_text() == wanted
    referee.fill({"Whose view": "referee"})
    whole = referee.download("Replay")
    assert whole.suggested_filename == "pit-referee.html"
    assert re.search(r"77 hit|/77", whole.path().read_text())


def test_only_the_referee_takes_a_sides_view(serve):
    server = serve(PIT)
    for route in "report?side=foes", "replay?side=foes":
        assert server["Ana"].send(f"api/{route}").status == 403
    assert server["Ana"].send("api/stats", {}).status == 403
    assert "party, foes" in server.referee.send("api/report?side=nobody").json["error"]


@pytest.mark.parametrize(
    "name", ["blood-on-the-sand", "sashira-and-teldra", "sky-and-sea-ambush", "rose-star-and-horse"]
)
def test_each_round_and_the_figures_are_the_commands(name, serve, laptop, sandlog):
    referee = laptop(serve((FIXTURES / f"{name}.fight").read_text()).referee)
    referee.tap("Figures")
    for who, each in sandlog.json("stats")["combatants"].items():
        cells = referee.dialog.get_by_role("row", name=re.compile(f"^{who} ")).first.locator("td")
        wanted = [str(each[key]) for key in ("felled", "dealt", "taken", "rolls")]
        expect(cells).to_have_text([*wanted, re.compile("σ|^$")])
    referee.tap("Close")
    referee.touch(referee.button("Downloads").first)
    rounds = referee.dialog.locator("label", has_text="Write-up of").locator("option")
    title = rounds.nth(1).inner_text()
    referee.fill({"Write-up of": title})
    assert re.findall("^## (.*)", referee.download("Write-up").path().read_text(), re.M) == [title]


def test_posts_for_discord_are_each_shown_to_copy(serve, phone):
    server = serve((FIXTURES / "blood-on-the-sand.fight").read_text())
    spectator = phone(server.spectator)
    spectator.tap("Menu", "Downloads")
    spectator.fill({"Write-up as": "discord"})
    posts = spectator.download("Write-up").path().read_text().strip().split("\n--- cut ---\n")
    boxes = spectator.dialog.locator("textarea")
    expect(boxes).to_have_count(len(posts))
    assert [box.input_value() for box in boxes.all()] == posts
    spectator.touch(spectator.button("Copy").first)
    expect(spectator.button("Copied")).to_have_count(1)


def test_could_they_have_judges_a_form_of_that_moment(serve, laptop):
    referee = laptop(serve(f"{PIT}join Late side=foes hp=1 at=0").referee)
    referee.tap("Why #5?", "Could they have?", "Attack")
    expect(referee("[aria-label=Target] .choice")).to_have_text(["Ana", "Orc"])
    referee.fill({"Who": "Ana", "Target": "Orc"})
    referee.tap("Could they attack?")
    expect(referee.dialog).to_contain_text("Yes. After #4")
    referee.fill({"When": "Just after #5"})
    expect(referee.dialog).to_contain_text("No. After #5")
    expect(referee.dialog).to_contain_text("Ana has no attack left")
    referee.fill({"Who": "Orc"})
    expect(referee.dialog).not_to_contain_text("After #5 (")
