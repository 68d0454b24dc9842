"""`report`, shaped for a forum."""

import random
import re

import pytest

from sandlog import Logbook
from support import FIXTURES, play, players

OUR_TAGS = r"\[/?(b|u|i|list|\*)\]"


@pytest.fixture
def blood(sandlog):
    sandlog("import", FIXTURES / "blood-on-the-sand.jsonl")
    return sandlog


def test_a_round_is_posted_with_one_command_and_no_foes_numbers(blood):
    post = blood("report", "--format", "bbcode", "--round", 1, "--as", "Admago")
    assert "[b]Round 1[/b]" in post and "Round 2" not in post and "combatants" not in post
    assert "[*]Admago charges Wild Man 4 (sword): 9 on the dice, hit, 3 damage. (#21)" in post
    assert "Keendo is on 1 of 4" in post and "Wild Man 4 is wounded." in post
    assert not re.search(r"Wild Man \d is on|\d\+\d", post)
    book = Logbook(blood.db)
    assert book.report("bbcode", round=1, viewer="Admago") == post


def test_only_gives_one_part(blood):
    mechanics, narration = (blood("report", "--only", part) for part in ("mechanics", "narration"))
    assert "9+2=11" in mechanics and "pit-fighter" not in mechanics
    assert "pit-fighter" in narration and "=11" not in narration and "hit point" not in narration


def test_an_attack_is_one_item_and_the_idle_have_none(blood):
    report = blood("report", "--only", "mechanics", "--format", "markdown")
    assert "12+5=17, critical hit, choosing extra damage, 7×2=14 damage. Wild Man 3 is" in report
    assert "dead. (#44, #45)\n" in report and not re.search("Missile|Sorcery|unhurt", report)


def test_what_cannot_be_given_is_refused_with_a_hint(blood):
    assert "Give 1 to 2." in blood.fails(2, "report", "--round", 3)
    assert "Admago" in blood.fails(1, "report", "--as", "Admgo")
    assert "takes no --round" in blood.fails(2, "report", "--format", "html", "--round", 1)
    assert "foe's numbers" in blood.fails(2, "report", "-o", "a.html", "--as", "Deal", "--chances")


def test_a_series_begins_with_the_first_fight(blood):
    blood("do", 'fight "The dunes" after=1 keep=party')
    blood("do", "hurt Admago 1")
    blood("do", "heal Admago 1")
    series = blood("report", "--series", "--only", "narration")
    assert series.index("Blood on the Sand") < series.index("Round 2") < series.index("The dunes")
    assert series.endswith("He is healed.\n")
    assert "own rounds" in blood.fails(2, "report", "--series", "--round", 1)


def test_in_acme_a_round_is_the_run_of_ticks_that_holds_it():
    report = play((FIXTURES / "rose-star-and-horse.fight").read_text()).report(round_=13)
    assert "Ticks 10–19" in report and "Ticks 0–9" not in report


def test_users_text_stays_text_in_bbcode():
    text = "[url=http://x.test]x[/url] [/list] @all www.x.test"
    table = play(f"""fight "{text}" rules=dying-sun dice=table
        join Ana side=a hp=5 name="{text}"
        describe Ana epithet="{text}"
        hurt Ana 1 "{text}"
        note "{text}"
        hurt Ana 1 label=ow
        narrate ow "{text}"
    """)
    post = re.sub(OUR_TAGS, "", table.report("bbcode"))
    assert not re.search(r"\[[^\u200b]|@\w|://|www\.", post)
    assert post.replace("\u200b", "").count(text) > 5


@pytest.mark.parametrize("game", players.GAMES)
@pytest.mark.parametrize("seed", range(4))
def test_a_players_write_up_holds_no_number_that_the_player_is_not_shown(game, seed):
    """Each number in an item must be in what `log --as` tells of the same entries."""
    table = players.random_fight(game, random.Random(seed), steps=80, dice="engine")
    who = next(iter(table.state()["combatants"]))
    shown = {line["seq"]: " ".join([line["line"], *line["text"]]) for line in table.log(who)}
    items = re.findall(r"(?m)^  - (.*) \((#[#\d, ]+)\)$", table.report(who=who).split("Outcome")[0])
    for text, cited in items:
        known = " ".join(shown[int(seq)] for seq in re.findall(r"\d+", cited))
        bare = re.sub(r"(?<=\d)[+−]\d+=", " ", text)
        assert set(re.findall(r"\d+", bare)) <= set(re.findall(r"\d+", known)), (text, known)
    assert len(items) > 10
