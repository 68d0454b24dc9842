"""Correcting a short name in a `join`."""

import random
import re

import pytest

from sandlog.commands.audit.audit import audit
from sandlog.commands.verify.verify import verify
from sandlog.projections.history.descriptions import descriptions
from support import play, play_fixture
from support.amending import amend
from support.counts import times
from support.players import GAMES, random_fight

MISSPELT = """fight "The well" rules=dying-sun
    join Admgo side=party hp=9d6+50 label=hero
    join Thg1..3 side=foes hp=60 label=thugs
    equip Admgo,Thg1..2 spear size=medium
    describe Admgo pronouns=she
    effect Thg1 grudge attack=+1 against=Admgo
    join Twin like=Admgo
    throw Admgo 3d6 label=leap
"""


def test_the_later_lines_take_the_new_name_and_keep_their_dice():
    table = play(MISSPELT)
    before = table.state()["combatants"]["Admgo"]["hp"], table.events("throw-settled")[-1]["sum"]
    result = amend(table.engine, "hero", "join Admago side=party hp=9d6+50")
    assert (result.renamed, result.stopped, result.dropped) == ({"Admgo": "Admago"}, None, [])
    assert not result.changed
    amend(table.engine, "thugs", "join Thug1..3 side=foes hp=60")
    lines = [each["line"] for each in table.log()]
    assert "equip Admago,Thug1..2 spear size=medium" in lines and "join Twin like=Admago" in lines
    assert "effect Thug1 grudge attack=+1 against=Admago" in lines
    after = table.state()["combatants"]["Admago"]["hp"], table.events("throw-settled")[-1]["sum"]
    assert after == before
    assert descriptions(table.engine.replay)["Admago"].pronouns == "she"
    assert audit(table.engine).verdict == "sound"


def test_an_undone_roll_is_kept_under_whichever_name_is_live():
    table = play(MISSPELT)
    first = table.events("rolled")[-1]["faces"]
    table.do("undo")
    old_head = table.state()["head"]
    amend(table.engine, "hero", "join Admago side=party hp=9d6+50")
    table.play(f"throw Admago 3d6\nundo\nswitch {old_head}\nthrow Admgo 3d6")
    assert [each["faces"] for each in table.events("rolled")[-1:]] == [first]
    assert audit(table.engine).verdict == "sound"


def test_a_kept_roll_outlasts_two_corrections():
    table = play(f"{MISSPELT}undo\nthrow Admgo 3d6")
    for name in "Admaga", "Admago":
        amend(table.engine, "hero", f"join {name} side=party hp=9d6+50")
    assert audit(table.engine).verdict == "sound"


@pytest.mark.parametrize("line", ["Spie", 'Spy name="Grey Man"'])
def test_a_note_with_an_unseen_foes_old_name_stays_hidden(line):
    joins = 'join Spy name="Pale Man" side=foes hp=3 unseen label=spy'
    table = play(f'{MISSPELT}{joins}\nnote "Spy lurks"\nnote "The Pale Man lurks"')
    amend(table.engine, "spy", f"join {line} side=foes hp=3 unseen")
    assert "lurks" in str(table.log()) and "lurks" not in str(table.log("Admgo"))


def test_names_that_cannot_be_paired_are_not_guessed():
    result = amend(play(MISSPELT).engine, "thugs", "join Thug side=foes hp=60")
    assert not result.renamed and result.stopped.rules == ["core.unknown-name"]


def test_the_referees_narration_stays():
    table = play(f'{MISSPELT}hurt Admgo 1 label=fall\nnarrate fall "A stone turns underfoot."')
    assert not amend(table.engine, "hero", "join Admago side=party hp=9d6+50").unnarrated
    assert "A stone turns underfoot." in table.report()


def renamed_whole(table, who):
    engine = table.engine
    entry = engine.replay.history[engine.replay.fight.roster[who].entry]
    line = re.sub(rf"(?<=[ ,]){who}(?=[ ,])", "Zed", entry.line, count=1)
    result = amend(engine, str(entry.seq), line)
    assert (result.stopped, result.renamed) == (None, {who: "Zed"})
    assert all("secret pick" in each.text for each in result.dropped)  # One that is still sealed.
    assert not verify(engine.links).problems


@pytest.mark.parametrize("name", ["by-post", "sashira-and-teldra", "three-at-the-gate"])
def test_picks_posted_or_not_and_flurries_follow(name):
    table = play_fixture(name)
    verdict = audit(table.engine).verdict
    renamed_whole(table, next(iter(table.state()["combatants"])))
    assert audit(table.engine).verdict == verdict


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(times(3, 100)))
def test_a_random_fight_comes_out_the_same(game, seed):
    table = random_fight(game, random.Random(seed), 40, dice="engine")
    concerns = len(audit(table.engine).concerns)
    renamed_whole(table, next(iter(table.state()["combatants"])))
    found = audit(table.engine)
    assert found.verdict != "unsound" and len(found.concerns) <= concerns
