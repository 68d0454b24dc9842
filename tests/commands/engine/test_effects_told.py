"""How effects and counters are told and shown."""

import pytest

from sandlog.commands.analysis.explain import explain
from sandlog.commands.assist.gestures import moves_of
from sandlog.projections.state.fight import REFEREE
from support import play
from support.effects import SUN, card


def test_why_names_each_term_and_cites_its_entry_and_a_foe_sees_only_names():
    table = play(f"""{SUN}
        effect Orm scales defense=+3 lasts=always
        effect Orm cover defense=+2 lasts=1
        effect Ila bless attack=+1
        attack Ila Orm roll=7
    """)

    def effect_terms(who):
        sums = (
            it for reason in explain(table.engine, "8", who).steps[0].reasons for it in reason.sums
        )
        return [
            (t.amount, t.what, t.entries)
            for it in sums
            for t in it.terms
            if t.rule == "core.effect"
        ]

    assert effect_terms(None) == [(1, "bless", (7,)), (-3, "scales", (5,)), (-2, "cover", (6,))]
    assert effect_terms("Ila") == [(1, "bless", (7,))]
    assert card(table, "Orm")["effect-terms"]["cover"] == "defense +2, for this round and 1 more"
    seen = card(table, "Orm", "Ila")
    assert (seen["effects"], seen["effect-terms"]) == (["cover"], {})
    assert "scales" not in str(table.log("Ila")) + table.report(who="Ila")


def test_a_fall_to_poison_is_not_told_as_bleeding():
    table = play(f"{SUN}effect Orm poison hurt=30\nnext round")
    assert "by the poison and" in table.narration() and "blood" not in table.narration()


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ('add-special sand-in-the-eyes "Grit, thrown"', "is suffering from the sand in the eyes"),
        ('add-special sand "Blinded by sand." attack=-2', "is blinded by sand"),
        ('add-special sand "−2 to hit for two rounds"', "is suffering from the sand"),
        ('add-special on-fire "Poisoned blade"', "is on fire"),
        ('add-special off-balance "A shove"', "is off balance"),
        ('add-special speed "A drug"', "is suffering from the speed"),
    ],
)
def test_the_story_fits_an_effects_name_or_text_into_its_sentence(line, told):
    table = play(f"{SUN}{line}\nattack Ila Orm roll=12\nchoose Ila {line.split()[1]}")
    assert told in table.narration()
    assert "is sand" not in table.report()


@pytest.mark.parametrize("name", ["held", "bound", "frozen", "shaken", "raging", "blind"])
def test_a_participle_is_told_as_a_state(name):
    assert (
        f"Ila is {name}."
        in play(f"{SUN}effect Ila {name} attack=-1\nattack Orm Ila roll=3").narration()
    )


@pytest.mark.parametrize("name", ["blessing", "lightning", "cut", "cold", "ground", "sting"])
def test_a_noun_is_not_told_as_a_state(name):
    story = play(f"{SUN}effect Ila {name} attack=-1\nattack Orm Ila roll=3").narration()
    assert f"Ila is suffering from the {name}." in story


def test_the_story_keeps_an_effects_start_and_end_in_order_among_blows_that_land_at_once():
    table = play(f"{SUN}define held attack=-1\nattack Ila Orm inflicts=held roll=11\nlift Orm held")
    story = table.narration()
    assert story.index("is held") < story.index("is no longer held")


def test_an_effect_that_ends_for_several_is_one_sentence():
    table = play(f"{SUN}effect Ila,Orm dazzled attack=-1 lasts=0\nnext round")
    assert "Each of Ila and Orm loses the effect “dazzled”." in table.report()


def test_someone_who_comes_unseen_is_said_to_be_so_and_enters_the_story_when_revealed():
    table = play(f"{SUN}attack Ila Orm roll=3\njoin Lurker side=foes npc hp=9 unseen")
    assert "Lurker is unseen." in table.report()
    assert "Lurker" not in table.narration()
    assert "Unseen at the start." in play(f"{SUN}join Lurker side=foes hp=9 unseen").report()


def test_badges_say_what_is_left_and_put_what_lasts_always_last():
    table = play(f"""{SUN}
        effect Ila tough defense=+1 lasts=always
        effect Ila cover defense=+2 lasts=2
        effect Ila luck attack=+1 uses=1 lasts=0
        track Ila arrows=3
    """)
    texts = [each.text for each in table.engine.view().picture().tokens[0].badges]
    assert texts == ["cover (2 more rounds)", "luck (1 use, this round)", "arrows 3", "tough"]


def test_taps_offer_the_namesake_that_would_strike_and_spending_last():
    table = play(f"{SUN}equip Ila dagger size=small\ntrack Ila luck=1\nattack Ila Orm roll=3")
    moves = moves_of(table.engine, "Ila", REFEREE)
    assert [each.line for each in moves.targets["Orm"].gestures] == [
        "attack Ila Orm with=second-dagger"
    ]
    assert moves.offers[-1].verb == "spend"


def test_counters_are_in_the_summary_and_not_in_the_story_or_a_foes_view():
    table = play(f"{SUN}track Ila motes=7/9\nattack Ila Orm cost=motes:2 roll=3\nnext round")
    assert "Counters of Ila: motes 5/9." in table.report()
    assert "motes" not in table.narration() + table.report(who="Orm") + str(table.log("Orm"))
    assert card(table, "Ila", "Orm")["counters"] == {}


def test_house_from_says_which_definitions_it_brings():
    first = play(f"{SUN}define poison hurt=1d4")
    later = play(f"{SUN}define poison hurt=9\nhouse from=1", first.as_other)
    assert "is defined: hurts 1d4" in " ".join(later.log()[-1]["text"])
