"""Typing effects: errors, warnings, short forms and completion."""

import pytest

from sandlog import InputError, Refusal
from sandlog.commands.analysis.simulation.simulator import Simulator
from sandlog.commands.assist.completion import suggestions
from sandlog.commands.assist.shorthand import expanded, verbs_for
from sandlog.commands.notation.lexer import text_of, tokens
from support import play
from support.effects import ILLUSIONS, SEA, SUN, TICKS


@pytest.mark.parametrize(
    ("opening", "line", "message", "hint"),
    [
        (SUN, "define x atack=1", "takes no atack=", "The terms are attack, defense, damage"),
        (SUN, "define x engagement=none", "of the whole table", "weapon-attacks"),
        (SUN, "define x bars=fly", "not one of all, attack", ""),
        (SUN, "define x lasts=ever", "not a number", "always"),
        (SUN, "define x stand-cost=9", "Nobody could pay", "Lower it"),
        (SUN, "define prone attack=-1", "a condition already", "another name"),
        (SUN, "effect Ila foes", "a side already", "another name"),
        (SUN, "equip Ila sting size=tiny inflicts=venom", "not defined", "define venom"),
        (SUN, "attack Ila Orm mod=rage", "not defined", "define rage"),
        (SUN, "attack Ila Orm mod=a:1,A:2", "given twice", "name of its own"),
        (
            f"{SUN}define wall defense=+2\n",
            "attack Ila Orm mod=wall",
            "only to defense",
            "defense=wall",
        ),
        (SUN, "lift Ila cover", "has no effect cover", "no effects"),
        (SUN, "track Ila motes=5/3", "more than the maximum", "5/5"),
        (TICKS, "define x bars=guard", "not one of all", ""),
        (SEA, "effect Ila restrained", "a condition already", "another name"),
        (ILLUSIONS, "define x stelth=+1", "no term", "stealth"),
        (ILLUSIONS, "lift Ila door", "needs a reason", "ruling="),
    ],
)
def test_bad_input_is_refused_with_what_is_allowed(opening, line, message, hint):
    table = play(opening)
    before = table.engine.fingerprint
    with pytest.raises((InputError, Refusal)) as caught:
        table.do(line)
    assert message in caught.value.message and hint in caught.value.hint
    assert table.engine.fingerprint == before


@pytest.mark.parametrize(
    ("opening", "short", "whole"),
    [
        (SUN, "t Ila 1d6", "throw Ila 1d6"),
        (SUN, "de Ila s=x", "describe Ila short=x"),
        (SUN, "ef Ila x att=1", "effect Ila x attack=1"),
        (SUN, 'add-special x "y" l=z', 'add-special x "y" label=z'),
        (TICKS, "at Ila Orm c=x", "attack Ila Orm charm=x"),
        (ILLUSIONS, "at Ila Orm d=x", "attack Ila Orm deny=x"),
        (ILLUSIONS, "at Ila Orm def=1", "attack Ila Orm defense=1"),
        (f"{SUN}join Foesby side=x hp=1\n", "hurt foes 1", "hurt Foesby 1"),
        (f"{SUN}join Rat1..2 side=rat hp=1\n", "hurt rat 1", "hurt rat 1"),
    ],
)
def test_short_forms_keep_their_meaning(opening, short, whole):
    assert text_of(expanded(play(opening).engine, tokens(short))) == whole


def test_the_new_verbs_yield_a_prefix_to_the_prompts_own_commands():
    grammar = play(SUN).engine.grammar
    assert verbs_for(tokens("l"), grammar, last=["log"]) == ["log"]
    assert verbs_for(tokens("lift"), grammar, last=["lifted"]) == ["lift"]


def test_completion_offers_effects_counters_and_sides():
    engine = play(f"{SUN}define poison\neffect Orm cover\ntrack Ila arrows=2").engine

    def offered(typed):
        return [each.text for each in suggestions(engine, typed)]

    assert offered("lift Orm ") == ["cover"] and offered("spend Ila ") == ["arrows"]
    assert offered("attack Ila Orm inflicts=") == ["poison"]
    assert offered("effect ") == ["Ila", "Orm", "party", "foes"]
    assert {"lasts=", "weapon-attacks="} <= {*offered("effect Ila poison ")}


def test_simulate_refuses_a_maneuver_with_no_terms():
    table = play(f'{SUN}add-special sand "Grit"')
    for options in ({"always": ["party=sand"]}, {"variants": ['add-special mud "Mud"']}):
        with pytest.raises(InputError, match="has no terms") as caught:
            Simulator(table.engine, **options)
        assert "define" in caught.value.hint
    assert Simulator(table.engine).script(1)
    assert Simulator(
        table.engine, always=["party=sand"], variants=["define sand attack=-2"]
    ).script(1)


def test_a_new_threshold_warns_of_nobody_whose_effect_sets_their_own():
    hurt = f"{SUN}effect Ila tough down-at=0\nhurt Ila 20\nroll Ila 1,1\nroll Ila 3\n"
    assert play(f"{hurt}house down-at=-2").warnings == []
    assert "is still down" in play(f"{hurt}lift Ila tough\nhouse down-at=-2").warnings[-1]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("effect Ila cover +2", "stands where the effect's text belongs"),
        ("define hex attack-2", "stands where the effect's text belongs"),
        ("add-special mud 1d4", "stands where the effect's text belongs"),
        ("define haste weapon-attacks=+1", "does not add to it"),
        ("track Ila luck=+1", "does not add to it"),
        ("effect Ila charmed bars=attack against=Orm", "limits only an effect's numbers"),
        ("equip Ila dart size=tiny grants=poison", "no number or setting"),
        ("attack Ila Orm mod=poison", "no number or setting"),
        ("equip Ila buckler size=tiny grants=parrying", "adds only to defense"),
    ],
)
def test_a_slip_that_would_do_nothing_or_the_opposite_is_refused(line, message):
    with pytest.raises((InputError, Refusal), match=message):
        play(f"{SUN}define poison hurt=1\ndefine parrying defense=+2\n{line}")


def test_a_misspelt_name_and_a_number_of_nothing_are_warned_of():
    assert (
        "Did you mean poison?" in play(f"{SUN}define poison hurt=1\neffect Orm posion").warnings[0]
    )
    assert "move=0 adds nothing" in play(f"{SUN}effect Orm rooted move=0").warnings[0]
    assert play(f"{SUN}define slow move=-5\neffect Orm slow move=0").warnings == []
