"""Our own parsers, fed by Hypothesis. `guided.py` feeds the same targets by coverage."""

import json
from collections import Counter

import pytest
from faults import targets
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from sandlog.commands.rules.value_types import quoted
from support.counts import SEED, times
from support.forgery import rehashed

AWKWARD = [
    *"\"“”„'\\=,#.-−+ \t\u00a0\u0338\u0301\u2028\u202e\ufeff\0İßǅ²٣",
    *("none", "yes", "0", "-0", "1.5", "100000", "-100000", "1e9", "9" * 5000, "2d6", "d1000"),
]
scraps = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=3), max_size=3).map("".join)
places = st.deferred(lambda: st.integers(0, len(targets.played_lines()) - 1))


def fuzz(target, inputs, quick, soak):
    outcomes = Counter()

    @seed(SEED)
    @settings(max_examples=times(quick, soak))
    @given(inputs)
    def run(arguments):
        outcomes["accepted" if target(*arguments) else "refused"] += 1

    run()
    assert outcomes["accepted"] and outcomes["refused"], "the inputs are all of one kind"
    print(f"{outcomes.total()} inputs: {dict(outcomes)}")


@st.composite
def spliced(draw, text, patches):
    for _ in range(draw(st.integers(0, 2))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(patches) + text[at + draw(st.integers(0, 4)) :]
    return text


@st.composite
def mistyped_lines(draw):
    place = draw(places)
    return place, draw(spliced(targets.played_lines()[place][2], scraps))


@st.composite
def declared_lines(draw):
    """Any verb, with any of its options, and values that mostly have the right form."""
    place = draw(places)
    fight = targets.played_lines()[place][0]
    syntax = draw(st.sampled_from(list(fight.grammar)))

    def value(form):
        fitting = [each for each in usual(fight, form) if reads(form, each)]
        if fitting and draw(st.integers(0, 5)):
            return quoted(draw(st.sampled_from(fitting)))
        return quoted(draw(scraps))

    forms = syntax.value_types()
    keys = [key for key, field in syntax.options.items() if field.required]
    keys += draw(st.lists(st.sampled_from(sorted(set(forms) - set(keys))), max_size=3, unique=True))
    words = [value(field.type) for field in syntax.words]
    return place, " ".join([syntax.verb, *words, *(f"{k}={value(forms[k])}" for k in keys)])


def usual(fight, form):
    numbers = ["1", "0", "-3", "2,5", "0.5", "100000", "-100000", "d8", "dexterity+melee", "none"]
    return form.choices or [*fight.replay.fight.roster, *numbers, "yes", "no"]


def reads(form, text):
    with targets.refusing_properly():
        form.read(text)
        return True
    return False


def nodes(value):
    """Yield each container in some JSON, with each of its keys."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from nodes(value[key])


@st.composite
def forged_exports(draw):
    entries = [json.loads(each.body) for each in draw(st.sampled_from(targets.short_exports()))]
    holder, key = draw(st.sampled_from(list(nodes(entries))))
    others = [h[k] for h, k in nodes(entries) if type(h[k]) is type(holder[key])]
    odd = st.sampled_from([None, True, -1, 0, 10**30, 1e308, "", [], {}])
    holder[key] = json.loads(json.dumps(draw(st.sampled_from(others) | odd | scraps)))
    return (targets.chained(json.dumps(entry).encode() for entry in entries),)


@st.composite
def spoiled_exports(draw):
    sound = targets.chained(each.body for each in draw(st.sampled_from(targets.short_exports())))
    return (draw(spliced(sound, st.binary(max_size=4) | scraps.map(str.encode))),)


@pytest.mark.parametrize("lines", [mistyped_lines, declared_lines])
def test_a_line_is_refused_or_prints_and_parses_to_the_same_command(lines):
    fuzz(targets.notation, lines(), 150, 20_000)


@pytest.mark.parametrize(
    ("line", "accepted"),
    [('pick A "two words"', True), ('pick A "#"', True), ('join A side="\u0338x"', False)],
)
def test_lines_that_are_hard_to_print(line, accepted):
    assert targets.notation(1, line) == accepted


def test_dice_are_refused_or_print_and_parse_to_the_same_dice():
    sound = st.from_regex(r"[0-9]{0,3}[dD][0-9]{1,4}([-+,−][0-9]{0,2}d?[0-9]){0,3}", fullmatch=True)
    fuzz(targets.dice, st.tuples(sound.flatmap(lambda text: spliced(text, scraps))), 150, 20_000)


@pytest.mark.parametrize(("seq", "line"), [(1, "next"), (2, ""), (2, "fight again")])
def test_a_forged_line_that_cannot_stand_in_its_place_is_refused(seq, line):
    entries = [json.loads(each.body) for each in targets.short_exports()[0]]
    assert targets.export(rehashed(entries).encode())
    entries[seq - 1]["line"] = line
    assert not targets.export(rehashed(entries).encode())


@pytest.mark.parametrize("exports", [spoiled_exports, forged_exports])
def test_an_export_is_refused_or_gives_a_fight_whose_log_can_be_shown(exports):
    fuzz(targets.export, exports(), 80, 10_000)
