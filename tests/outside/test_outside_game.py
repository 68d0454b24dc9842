"""A game from another package is installed and played, with no change to sandlog."""

import pytest

from support.browser import browser, visit  # noqa: F401

OPENING = """
fight "Main Street" rules=quickdraw dice=table
join Kid side=town grit=2 aim=1 name="The Kid"
join Gun side=hired grit=1
"""
DUEL = f"{OPENING}shoot Kid Gun\npick Kid left\npick Gun left\n"


def terms(explanation):
    sums = (each for step in explanation["steps"] for r in step["reasons"] for each in r["sums"])
    return [term["what"] for each in sums if each["name"] == "total" for term in each["terms"]]


def test_it_is_played_undone_explained_amended_and_written_up(sandlog):
    assert "Quickdraw" in sandlog("rules")
    sandlog.script(DUEL)
    assert "The Kid hits with 2+3=5." in sandlog("do", "roll Kid 2")
    assert "quickdraw.out" in sandlog.fails(1, "do", "shoot Gun Kid")
    sandlog("undo")
    assert sandlog.json("state", "--as", "Kid")["combatants"]["Gun"]["grit"] == "unhurt"
    sandlog("redo")
    assert "+2 good guess (#5, #6)" in sandlog("why", "7")
    assert sandlog.json("amend", "6", "pick Gun right")["state"]["combatants"]["Gun"]["grit"] == 1
    sandlog("do", "end")
    report = sandlog("report")
    story = report.split("Narration")[1].split("Outcome")[0]
    assert "The Kid" in story and ("shot" in story or "shoots" in story)
    assert "the field is left to The Kid" in report and "Gun is out." in report
    assert sandlog.json("audit")["differences"] == []


@pytest.mark.parametrize("hook", ["", "    tactics=BASICS.tactics(Shoot),\n"])
def test_its_figures_are_counted_with_or_without_tactics(sandlog, hook):
    sandlog.edit(hook, "")
    kid = sandlog.json("stats", "-", stdin=f"{DUEL}roll Kid 2")["combatants"]["Kid"]
    assert (kid["results"], kid["dealt"], kid["felled"], kid["luck"]) == ({"hit": 1}, 1, 1, -0.88)


def test_a_term_is_shown_to_its_owner_and_one_with_no_owner_to_neither(sandlog):
    sandlog.script(f"{DUEL}roll Kid 2")
    assert terms(sandlog.json("why", "7", "--as", "Kid")) == ["die", "aim", "good guess"]
    assert terms(sandlog.json("why", "7", "--as", "Gun")) == ["good guess"]
    sandlog.edit('    owner="public",\n', "")
    assert terms(sandlog.json("why", "7", "--as", "Kid")) == ["die", "aim"]
    assert terms(sandlog.json("why", "7", "--as", "Gun")) == []


def test_its_settings_are_set_listed_cited_and_supposed(sandlog):
    sandlog.script(DUEL.replace("shoot Kid", "house to-hit=7 guess=3\nshoot Kid"))
    assert "The Kid misses with 2+4=6." in sandlog("do", "roll Kid 2")
    assert sandlog.json("state")["house"] == {"to-hit": 7, "guess": 3, "off": []}
    assert "to-hit=7 (house, set in #4; the default is 5)" in sandlog("rules", "quickdraw")
    why = sandlog("why", "8")
    assert "+3 good guess (#6, #7, #4)" in why and "hits on 7 or more" in why
    (other,) = sandlog.json("audit", "--house", "to-hit=6")["differences"]
    assert "The Kid hits with 2+4=6." in other["today"]
    assert "to-hit takes 1 to 10" in sandlog.fails(2, "do", "house to-hit=11")


def test_the_kit_gives_it_turns_rounds_and_health(sandlog):
    script = """
        join Doc side=hired grit=3 speed=2
        expect Doc.to-act=yes Kid.to-act=no clock.round=1
        reject quickdraw.turn-order shoot Kid Gun
        next
        expect Kid.to-act=yes
        hurt Kid 5
        expect Kid.grit=0 Kid.status=out Gun.to-act=yes
        heal Kid 9
        expect Kid.grit=2 Kid.status=active Kid.to-act=yes
        next
        next
        reject quickdraw.turn-order shoot Kid Gun
        next
        expect clock.round=2 Doc.to-act=yes
        set Doc grit=0 ruling="A stray shot"
        expect Doc.status=out Kid.to-act=yes
        hurt Doc 1
        join Doc2 like=Doc
        expect Doc.grit=0 Doc2.grit=3 Doc2.to-act=yes
        set Kid grit=8 ruling="Hardened"
        hurt Kid 5
        heal Kid 9
        expect Kid.grit=8
    """
    sandlog.script(OPENING + script)
    assert sandlog.json("audit")["verdict"] == "sound"


def test_health_goes_on_to_the_next_fight_unless_there_is_rest(sandlog):
    sandlog.script(f"{OPENING}hurt Kid 1")
    sandlog("new", "Rested", "--after", "1", "--keep", "town", "--rested")
    assert sandlog.json("state")["combatants"]["Kid"]["grit"] == 2
    sandlog("new", "At once", "--after", "1", "--keep", "town")
    sandlog.script(sandlog("export", "--format", "fight") + "expect Kid.grit=1\nheal Kid 5")
    assert sandlog.json("state")["combatants"]["Kid"]["grit"] == 2


def test_a_condition_needs_a_field_and_a_stat(sandlog):
    sandlog.edit("    speed: int = 0\n", "    speed: int = 0\n    winged: bool = False\n")
    sandlog.edit("kit.Stats(", 'kit.Stats(kit.Stat("winged", condition="bane"), ')
    sandlog.script(OPENING)
    assert "Gun is now winged." in sandlog("do", 'set Gun winged=yes ruling="A graze"')
    assert "winged" in sandlog("state", "--as", "Kid")
    assert "Gun is winged." in sandlog("report")
    sandlog("new", "Next day", "--after", "1", "--keep", "hired")
    assert sandlog.json("state")["combatants"]["Gun"]["winged"] is False


def test_no_blow_heals(sandlog):
    sandlog.edit('SHOT.term(1, "bullet"', 'SHOT.term(-4, "bullet"')
    sandlog.script(f"{DUEL}roll Kid 6\nexpect Gun.grit=1")
    assert "since no blow heals" in sandlog("why", "7")


def test_a_deed_can_name_its_target(sandlog):
    sandlog.edit("beat=None", 'beat=kit.deed("{a glares} at {t}")')
    assert "glares at Gun" in sandlog("report", "-", stdin=DUEL)


def test_a_stat_that_is_added_later_leaves_a_stored_fight_sound(sandlog):
    sandlog.script(f"{DUEL}roll Kid 2")
    sandlog.edit("    speed: int = 0\n", "    speed: int = 0\n    luck: int = 1\n")
    assert sandlog.json("audit")["verdict"] == "sound"
    assert sandlog.json("state")["combatants"]["Kid"]["luck"] == 1


def test_it_has_odds_and_is_simulated(sandlog):
    sandlog.script(OPENING)
    assert sandlog.json("odds", "shoot Kid Gun")["results"] == {"hit": "2/3", "miss": "1/3"}
    (run,) = sandlog.json("simulate", "--fights", 200, "--jobs", 2)["runs"]
    assert 0.9 < run["wins"]["town"] < 1 and run["combatants"]["Kid"]["dealt"] > 0.9
    assert "assertions" in sandlog("check", "-", stdin=sandlog("simulate", "--show", 1))


def test_the_tactics_in_the_guide_play_it(sandlog):
    sandlog.script(OPENING)
    sandlog.paste("writing-a-game.md", "## 7. Tactics")
    sandlog.edit("BASICS.tactics(Shoot)", "TACTICS")
    assert sandlog.json("simulate", "--fights", 50)["runs"][0]["wins"]["town"] > 0.8
    sandlog.edit("table.play(", "print(")
    assert "The tactics do not get past" in sandlog.fails(2, "simulate")
    sandlog.edit("tactics=TACTICS,", "")
    assert "Quickdraw gives no tactics" in sandlog.fails(2, "simulate")


def test_the_verb_in_the_page_on_mechanics_works(sandlog):
    sandlog.paste("add-a-mechanic.md", "## A verb")
    sandlog.edit("commands=(Shoot,", "commands=(Shoot, Flee,")
    sandlog.script(f"{OPENING}flee Kid\nhurt Kid 1\nheal Kid 1\nexpect Kid.status=fled\nend")
    assert sandlog.json("state", "--as", "Gun")["combatants"]["Kid"]["grit"] == "unhurt"
    report = sandlog("report")
    assert "The Kid has fled." in report and "the field is left to Gun" in report
    assert "flees" in report.split("Narration")[1].split("Outcome")[0]


def test_without_the_package_its_fight_names_it_and_can_still_be_exported_and_verified(sandlog):
    sandlog.script(DUEL)
    del sandlog.env["PYTHONPATH"]
    assert "The game quickdraw is not installed" in sandlog.fails(2, "state")
    assert "quickdraw" in sandlog("fights")
    assert "quickdraw" in sandlog.elsewhere().fails(2, "import", "-", stdin=sandlog("export"))
    assert sandlog.json("verify")["ok"]


def test_its_field_is_drawn_by_default_and_with_the_picture_in_the_guide(sandlog, visit):  # noqa: F811
    def field():
        sandlog("report", "--format", "html", "-o", page := sandlog.folder / "duel.html")
        return visit(page.as_uri()).locator("#field").text_content()

    sandlog.script(DUEL)
    assert all(words in field() for words in ("2/2", "Aim: 1"))
    sandlog.paste("writing-a-game.md", "### The picture")
    sandlog.edit("purposes=PURPOSES,", "purposes=PURPOSES, picture=picture,")
    drawn = field()
    assert all(words in drawn for words in ("The town end", "The hired end", "grit: 2"))
