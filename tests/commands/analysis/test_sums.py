"""The odds of Fudge, kept and exploding dice, against brute force and against icepool."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import icepool
import pytest

from sandlog import InputError
from sandlog.commands.analysis import enumeration
from sandlog.commands.analysis.enumeration import Enumeration, chances_of_sums, depth_of
from sandlog.commands.analysis.odds import odds
from sandlog.commands.rules.game import Chances
from sandlog.events.asks import Roll, Slot
from sandlog.events.dice import Dice
from support import play

FUDGE = icepool.Die([-1, 0, 1])
CHANCES = Chances(results=(), outcome=lambda *_: None, worth_in=lambda _, face, __: face > 0)


def exploding(sides, depth):
    return icepool.d(sides).explode(depth=depth)


def asks(dice, **ways):
    return [Roll(Slot("A", 1, "check"), dice, **ways)]


def rolls(dice, **ways):
    answers = Enumeration(CHANCES, None).answers(asks(dice, **ways), {})
    return [(rolled, chance) for (rolled,), chance in answers]


def fight(check):
    return play(f"fight F rules=virtual-illusions check={check}\njoin A,B side=a dodge=1").engine


@pytest.mark.parametrize(
    ("text", "depth"),
    [("2d6", 0), ("d6!", 5), ("d6!-d6!", 5), ("d10!", 3), ("d10!-d10!", 4), ("d2!+d1000!", 13)],
)
def test_the_depth_is_the_least_that_leaves_1_in_10000(text, depth):
    assert depth_of(Dice.parse(text)) == depth


@pytest.mark.parametrize(
    ("text", "build"),
    [
        ("4dF+1", lambda: 4 @ FUDGE + 1),
        ("d8-4d6kh3", lambda: icepool.d8 - icepool.d6.highest(4, 3)),
        ("2d20kl-3dFkh2", lambda: icepool.d20.lowest(2, 1) - FUDGE.highest(3, 2)),
        ("d6!-d6!", lambda: exploding(6, 5) - exploding(6, 5)),
        ("2-3d2!", lambda: 2 - 3 @ exploding(2, 14)),
        ("d1000!", lambda: exploding(1000, 1)),
        (
            "d4!-d10!+2d6kh1-dF",
            lambda: exploding(4, 6) - exploding(10, 6) + icepool.d6.highest(2, 1) - FUDGE,
        ),
    ],
)
def test_the_chance_of_each_sum_is_icepools(text, build):
    theirs, ours = build(), rolls(text)
    assert [(roll.sum, chance) for roll, chance in ours] == [
        (total, theirs.probability(total)) for total in theirs
    ]
    assert (
        len(ours)
        <= Enumeration(CHANCES, None).cost(asks(text))
        == theirs.max_outcome() - min(theirs) + 1
    )


@pytest.mark.parametrize("text", ["3dF-d4", "d3-3d4kh2", "3d4kl2+2dFkh1"])
def test_each_throw_is_given_if_faces_are_needed_and_they_add_up_to_the_sums(text):
    dice, found = Dice.parse(text), Counter()
    throws = list(filter(dice.can_show, product(range(-1, 5), repeat=len(dice.dice))))
    assert [roll.faces for roll, _ in rolls(text, needs_faces=True)] == throws
    for roll, chance in rolls(text, needs_faces=True):
        found[roll.sum] += chance
    assert found == dict(chances_of_sums(dice))


def test_explosions_are_as_likely_as_their_faces():
    dice, found = Dice.parse("d6!-d4!"), Counter()
    most = depth_of(dice) + 1

    def runs(sides):
        ended = [(sides,) * tops + (last,) for tops in range(most) for last in range(1, sides)]
        return [(sum(run), Fraction(1, sides ** len(run))) for run in (*ended, (sides,) * most)]

    for (plus, minus), chances in (zip(*pair, strict=True) for pair in product(runs(6), runs(4))):
        found[plus - minus] += prod(chances)
    assert found == dict(chances_of_sums(dice)) and found.total() == 1


def test_successes_are_counted_on_the_faces_of_fudge_dice():
    found = {roll.successes: chance for roll, chance in rolls("2dF", most_successes=2)}
    assert found == {0: Fraction(4, 9), 1: Fraction(4, 9), 2: Fraction(1, 9)}


@pytest.mark.parametrize(
    ("text", "ways"),
    [
        ("2d6!", {"needs_faces": True}),
        ("2d6!", {"most_successes": 9}),
        ("3d6kh2", {"most_successes": 2}),
    ],
)
def test_what_cannot_be_counted_is_refused(text, ways):
    with pytest.raises(InputError, match="no odds"):
        Enumeration(CHANCES, None).cost(asks(text, **ways))


def test_the_least_depth_so_far_is_kept():
    source, depths = Enumeration(CHANCES, None), []
    for text in ("2d6", "d6!", "d10!", "d4!", "4dF"):
        list(source.answers(asks(text), {}))
        depths.append(source.depth)
    assert depths == [None, 5, 3, 3, 3]


def test_an_attack_and_an_opposed_try_have_odds_with_exploding_dice():
    check = exploding(6, 5) - exploding(6, 5)
    tried = odds(fight("d6!-d6!"), "try A door against=B")
    assert tried.results["success"] == (check >= check).probability(True)
    check = exploding(10, 4) - exploding(10, 4)
    hits = sum(check.probability(">=", needed) for needed in (-1, 1, 3)) / 3
    assert odds(fight("d10!-d10!"), "attack A B").results["hit"] == hits


def test_too_many_explosions_are_refused_before_any_is_worked_out(monkeypatch):
    monkeypatch.setattr(enumeration, "chances_of_sums", lambda _: pytest.fail("it was worked out"))
    with pytest.raises(InputError, match="too many futures"):
        odds(fight("200d1000!"), "try A door difficulty=1")
