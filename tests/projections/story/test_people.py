import re

import pytest

from sandlog.events.errors import InputError
from sandlog.projections.history.descriptions import descriptions
from support import play

DUEL = """fight "Duel" rules=dying-sun dice=table
join Ana side=a hp=40 name="Ana of the Reeds"
join Bo side=b hp=40
equip Ana spear size=medium
"""
BAND = """fight "Band" rules=dying-sun dice=table
join Ana side=a hp=40
join WM1..3 side=b npc hp=1 name="Wild Man"
"""


def pronouns_in(text):
    return set(re.findall(r"\b(he|him|his|she|her|they|their|it|its)\b", text.lower()))


def test_no_pronoun_is_guessed():
    assert not pronouns_in(play(f"{DUEL}hurt Ana 1\nheal Ana 1\nhurt Ana 2").narration())


@pytest.mark.parametrize(
    ("pronouns", "told"),
    [("she", "She is"), ("he/him", "He is"), ("they", "They are"), ("it", "It is")],
)
def test_a_pronoun_follows_the_name_and_its_verb_agrees(pronouns, told):
    table = play(f"{DUEL}describe Ana pronouns={pronouns}\nhurt Ana 1\nhurt Ana 1\nheal Ana 1")
    assert table.narration().endswith(f"{told} healed.")


def test_every_verb_of_a_singular_they_agrees():
    table = play(f"{DUEL}describe Ana pronouns=they\nhurt Ana 1\nheal Ana 1\nhurt Ana 50")
    assert re.search(
        r"They are (hurt|injured) again in a mishap and fall bleeding\.", table.narration()
    )


def test_two_who_share_a_pronoun_are_named():
    table = play(f"{DUEL}describe Ana,Bo pronouns=she\nattack Ana Bo roll=11\nheal Bo 1")
    assert table.narration().endswith("Bo is healed.")


def test_the_full_name_comes_first_and_an_epithet_is_introduced_before_it_stands_alone():
    table = play(f'{DUEL}describe Ana short=Ana epithet="archer"\n' + "hurt Ana 1\n" * 4)
    subjects = [re.split(" is | faces| stands", each.text)[0] for each in table.sentences()]
    assert subjects[:4] == ["Ana of the Reeds", "Ana the archer", "The archer", "Ana"]


def test_nameless_foes_are_counted():
    story = play(f"""{BAND}heal WM1 1
        heal WM2 1
        next movement
        flee WM1
        flee WM2
        intend WM3 "fight on"
    """).narration()
    assert "three Wild Men" in story and "The first Wild Man is" in story
    assert "he second Wild Man is" in story and "The last of them" in story


@pytest.mark.parametrize("names", ["R2,R3", "Unit731,Unit732"])
def test_a_name_with_a_number_in_it_need_not_be_one_of_a_kind(names):
    first = names.split(",")[0]
    assert f"{first} is " in play(f"{DUEL}join {names} side=b hp=9\nhurt {first} 1").narration()


def test_like_from_and_after_carry_a_description():
    first = play(f'{DUEL}describe Ana pronouns=she epithet="the archer"\njoin Twin like=Ana\nend')
    after = play('fight "Two" after=1 keep=a', first.as_other)
    copied = play('fight "Three" rules=dying-sun\njoin Ana from=1', first.as_other)
    for table, who in ((first, "Twin"), (after, "Ana"), (copied, "Ana")):
        described = descriptions(table.engine.replay)[who]
        assert (described.pronouns, described.epithets) == ("she", ("the archer",))


def test_it_works_on_an_ended_fight_costs_no_redo_and_can_be_retracted():
    table = play(f"{DUEL}hurt Ana 1\nheal Ana 1\nend\nundo\ndescribe Ana pronouns=she\nredo")
    assert table.state()["ended"] and "She is healed" in table.narration()
    assert "She" not in table.play("retract 9").narration()


def test_a_description_must_say_something_of_somebody():
    table = play(DUEL)
    with pytest.raises(InputError, match="needs pronouns"):
        table.do("describe Ana")
    with pytest.raises(InputError, match="100 characters"):
        table.do(f"describe Ana epithet={'x' * 101}")
    assert "Ana" in table.refusal("describe Anna pronouns=she").breaches[0].hint


def test_a_copy_does_not_take_its_models_short_name():
    story = play(f"""{DUEL}describe Ana short=Ana epithet=Red
        join Twin like=Ana name=Twin
        hurt Twin 1
        heal Twin 1
        hurt Ana 1""").narration()
    assert "Twin, called" not in story and re.search(
        r"Ana(, called Red,)? is (hurt|injured) in a mishap\.$", story
    )
