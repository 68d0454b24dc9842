import re
from collections import Counter

import pytest
from games.dying_sun.arena import DUEL

from sandlog.commands.notation.source import read_source
from sandlog.commands.transfer.importing import load
from sandlog.projections.story.fitting import cause, infinitive, predicate
from sandlog.projections.story.lexicon import is_plural, plural
from support import FIXTURES, Table, play

NAMES = r"Admago|Dea-laidir( of the Pit)?|Aban Dar|Keendo|Wild M[ae]n"


def test_no_run_of_four_words_comes_more_than_twice_in_the_demo():
    table = Table(load(read_source(str(FIXTURES / "blood-on-the-sand.jsonl"))).engine)
    words = re.findall(r"[\w'-]+", re.sub(NAMES, "NAME", table.narration()).lower())
    runs = Counter(zip(words, words[1:], words[2:], words[3:], strict=False))
    assert len(words) > 250 and max(runs.values()) <= 2
    assert not table.events("narrated")


@pytest.mark.parametrize(
    ("text", "after_to", "after_a_name"),
    [
        ("binds Aban Dar's wound", "bind Aban Dar's wound", "binds Aban Dar's wound"),
        ("Kick the door in.", "kick the door in", "kicks the door in"),
        ("tries the lock, then runs", "try the lock, then run", "tries the lock, then runs"),
        (
            "slip past and grab the idol",
            "slip past and grab the idol",
            "slips past and grabs the idol",
        ),
        ("I'll hold the door", None, None),
        ("hold my ground", None, None),
        ("Rose goes left", None, None),
        ("Rain of Arrows", None, None),
        ("the long way round", None, None),
    ],
)
def test_a_users_words_are_fitted_or_left_to_be_quoted(text, after_to, after_a_name):
    assert (infinitive(text), predicate(text)) == (after_to, after_a_name)


@pytest.mark.parametrize(
    ("reason", "told"),
    [
        ("falling rocks", "by falling rocks"),
        ("trap", "by a trap"),
        ("poison", "by poison"),
        ("the fire", "by the fire"),
        ("in the crush", "in the crush"),
        ("the roof falls", None),
        ("fell off the wall", None),
    ],
)
def test_a_reason_is_given_as_a_cause_only_if_it_is_a_thing(reason, told):
    assert cause(reason) == told


def test_nouns_have_their_number():
    assert [plural(each) for each in ("Wild Man", "Wolf", "Orc")] == ["Wild Men", "Wolves", "Orcs"]
    assert all(map(is_plural, ("jaws", "teeth", "twin knives")))
    assert not any(map(is_plural, ("cutlass", "cestus", "staff of flames")))


@pytest.mark.parametrize("roll", [2, 5, 10, 11])
def test_jaws_are_plural_and_are_not_held(roll):
    table = play(f"""{DUEL}join Lurker side=x hp=9 name="the Lurker"
        equip Lurker jaws size=large material=natural
        attack Lurker Hero roll={roll}""")
    assert not re.search(r"jaws \w+s\b(?<!miss)(?<!pass)|a jaws|hands|\. the", table.report())


def test_a_death_is_told_with_its_blow_and_nothing_befalls_the_dead():
    table = play(f"""{DUEL}join Cur like=Hero
        attack Hero Brute mod=+50 roll=12
        choose Hero knock-down
        attack Cur Brute roll=11
        attack Brute Hero roll=5""")
    assert re.search(
        r"Hero.* Brute, who [^.]*(dead|dies|killed)[^.]*\. [^.]*field[^.]*\.$", table.narration()
    )
    assert "prone" not in table.report() and "flat" not in table.narration()


def test_an_effect_is_told_with_the_blow_that_had_it():
    table = play(f"""{DUEL}attack Hero Brute roll=12
        choose Hero stun
        attack Brute Hero roll=2
        roll Brute 2""")
    (told,) = (each.text for each in table.sentences() if "stunned" in each.text)
    assert "sword" in told and told.endswith("Brute, who is left stunned.")


def test_the_weakest_hit_is_not_told_as_a_mighty_one():
    story = play(
        f'{DUEL}set Brute hp=3 max-hp=3 ruling="So"\nattack Hero Brute roll=11'
    ).narration()
    assert "sword" in story and not re.search("deep|shearing|full force|terrible", story)


def test_a_note_after_the_clock_moves_opens_the_new_round():
    table = play(f'{DUEL}attack Hero Brute roll=5\nnext round\nnote "Dusk falls"')
    assert "Dusk" not in table.report(round_=1) and "Dusk falls." in table.report(round_=2)
    table.do("attack Hero Brute roll=5")
    assert "\n\nDusk falls. " in table.report(round_=2, only="narration")


def test_a_chapter_does_not_change_as_play_goes_on():
    table = play(f"{DUEL}attack Hero Brute roll=11\nnext round")
    before = table.report(round_=1, only="narration")
    table.play("attack Hero Brute mod=+50 roll=11\nend")
    assert table.report(round_=1, only="narration") == before


def test_someone_down_without_a_wound_is_not_said_to_bleed():
    table = play(f'{DUEL}next round\nset Hero status=down ruling="Asleep"\nend')
    assert "Hero goes down (asleep)." in table.narration() and "bleed" not in table.narration()


def test_what_the_referee_sets_is_told_with_its_reason():
    table = play(f'{DUEL}next round\nset Hero conditions=prone ruling="The ice gives way"')
    assert table.narration().endswith("Hero ends up flat on the ground (the ice gives way).")
