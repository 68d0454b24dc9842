"""Who is one of a kind, and which one."""

import re

import pytest

from support import play

OPENING = 'fight "Band" rules=dying-sun dice=table\njoin Ana side=a hp=40\n'


def story(lines):
    return play(OPENING + lines.replace("; ", "\n")).narration()


def called(joins, *some):
    """Give what each is called when healed, with someone else between them."""
    told = story("; ".join([joins, *(f"heal Ana 1; heal {who} 1" for who in some)]))
    healed = re.findall(r"(?:^|\. )(?:Then )?([^.]+) is healed", told)
    return [re.sub("^The ", "the ", each) for each in healed if each != "Ana"]


@pytest.fixture(autouse=True)
def nothing_is_printed(capfd):
    yield
    assert tuple(capfd.readouterr()) == ("", "")


def test_an_unnumbered_model_is_the_first_of_its_copies():
    told = story(
        "join Goblin side=b hp=9; join Goblin2..3 like=Goblin; "
        "attack Goblin Ana roll=5; attack Goblin3 Ana roll=5"
    )
    assert "three Goblins." in told and "he first and third Goblins " in told


@pytest.mark.parametrize(
    ("joins", "opponents"),
    [
        ("join Ooze1..3 side=b", "three Oozes"),
        ("join Goblin side=b; join Goblin2 like=Goblin", "two Goblins"),
        ("join goblin side=b; join Goblin2,GOblin3 like=goblin", "three goblins"),
        ('join G side=b name="the Ooze"; join G2..3 like=G', "three Oozes"),
        ("join Guard side=b; join Left,Right side=b name=Guard", "three Guards"),
        ("join Rat01,Rat02 side=b", "two Rats"),
        ("join Rat1..101 side=b", "one hundred and one Rats"),
        ("join Rat1,Rat3 side=b", "the Rats"),
        ("join Rat,Rat1,Rat2 side=b", "Rat, Rat1 and Rat2"),
        ("join Rat0..2 side=b", "Rat0, Rat1 and Rat2"),
        ("join Rat1,Rat01,Rat2 side=b", "Rat1, Rat01 and Rat2"),
        ("join Rat1,Rat2,Rat99999 side=b", "Rat1, Rat2 and Rat99999"),
        ("join Гоблин1..2 side=b", "Гоблин1 and Гоблин2"),
        ('join X,Y side=b name="?"', "? (X) and ? (Y)"),
        ("join Rat side=b name=Bob; join Rat1..2 side=b", "Bob and two Rats"),
    ],
)
def test_a_kind_is_counted_only_if_its_numbers_say_who_is_who(joins, opponents):
    told = story(joins.replace("side=b", "side=b hp=9") + "; heal Ana 1")
    assert re.match(rf"Ana (faces|stands against) {re.escape(opponents)}\. ", told), told


def test_namesakes_go_by_the_numbers_of_their_short_names():
    joins = "join G3,G2,G side=b hp=9 name=Guard"
    assert called(joins, "G", "G2", "G3") == [
        f"the {n} Guard" for n in ("first", "second", "third")
    ]


def test_a_latecomer_makes_a_kind_of_its_model():
    told = story("join Imp side=b hp=9; heal Imp 1; next round; join Imp2 like=Imp")
    assert ". Imp is healed" in told and re.search("The second Imp .* the first Imp", told)


def test_one_kind_on_two_sides_is_told_apart():
    told = story("join Guard side=a hp=9; join Guard2..3 like=Guard side=b; heal Ana 1")
    assert re.match(r"Ana and the first Guard \D+ the second and third Guards\.", told)


def test_a_new_name_moves_nobody_elses_number():
    joins = 'join X,Y,Z side=b hp=9 name=Guard; heal Ana 1; set X name=Bob ruling="So"'
    assert called(joins, "Y", "Z", "X") == ["the second Guard", "the third Guard", "Bob"]


def test_a_newcomer_does_not_take_the_number_of_one_who_was_renamed():
    joins = (
        'join Imp1..3 side=b hp=9; heal Ana 1; set Imp1 name=Bob ruling="So"; join Imp like=Imp2'
    )
    assert called(joins, "Imp", "Imp2") == ["Imp", "Imp2"]


def test_one_who_was_renamed_still_counts_among_those_who_remain():
    lines = "join Imp1..3 side=b hp=9 npc; heal Imp3 1; {}hurt Imp2 50; heal Ana 1; heal Imp3 1"
    assert "last Imp" in story(lines.format("hurt Imp1 50; "))
    assert "last" not in story(lines.format('set Imp1 name=Bob ruling="So"; '))


def test_a_new_name_is_given_in_full_and_not_used_before_it_is_given():
    told = story(
        'join Bo side=b hp=9 name="the Stranger"; describe Bo epithet=archer; heal Ana 1; '
        'heal Bo 1; heal Bo 1; set Bo name=Grik ruling="So"; heal Ana 1'
    )
    before, after = told.split("From now on, the Stranger goes by the name of ")
    assert "Grik" not in before and after.startswith("Grik")


def test_a_shared_epithet_is_not_the_unnumbered_ones_own():
    told = story(
        "join Imp side=b hp=9; describe Imp epithet=scout; join Imp2..3 like=Imp; "
        "heal Imp2 1; hurt Imp 1; heal Imp 1"
    )
    assert ", a scout," in told and "The scout" not in told.partition("first")[2]


def test_a_number_that_opens_a_sentence_has_its_capital():
    table = play("fight T rules=dying-sun\njoin thug1..3 side=a hp=9\njoin Ana side=b hp=9")
    assert table.play("heal Ana 1").narration().startswith("Three thugs ")
