import hmac
import subprocess
import sys
from collections import Counter
from itertools import product
from statistics import fmean, pvariance

import icepool
import pytest

from sandlog import InputError
from sandlog.events.dice import Dice, Die, _faces
from support import play
from support.duels import ENGINE_DUEL


@pytest.mark.parametrize(
    ("typed", "text", "lowest", "highest"),
    [
        ("2D6", "2d6", 2, 12),
        ("d6−d6", "1d6-1d6", -5, 5),
        ("1d6,d8", "1d6,1d8", 2, 14),
        ("d20+3", "1d20+3", 4, 23),
        ("+02d06-03", "02d06-03", -1, 9),
        ("4Df", "4dF", -4, 4),
        ("df−02dF", "1dF-2dF", -3, 3),
        ("3d6KH2", "3d6kh2", 2, 12),
        ("2d20kh-2d020kl01", "2d20kh1-2d20kl1", -19, 19),
        ("4dFkl2+1", "4dFkl2+1", -1, 3),
        ("d6!-D06!", "1d6!-1d6!", -(10**9), 10**9),
        ("3-2d4!", "3-2d4!", -(10**9), 1),
    ],
)
def test_dice_are_read(typed, text, lowest, highest):
    dice = Dice.parse(typed)
    assert (dice.text, dice.sums[0], dice.sums[-1]) == (text, lowest, highest)
    assert Dice.parse(text) == dice


def test_each_die_is_listed_with_its_sides_and_its_sign():
    dice = Dice.parse("2d6-dF+2d4kh1-d8!+3")
    assert dice.dice == (Die(6, 1), Die(6, 1), Die(3, -1), Die(4, 1), Die(4, 1), Die(8, -1))
    assert dice.sum([2, 5, -1, 1, 4, 8, 8, 2]) == 7 + 1 + 4 - 18 + 3


@pytest.mark.parametrize(
    "typed", ["", "d", "6", "2d", "0d6", "d0", "2d6+", "2d6x", "201d6", "d1001", "150d6+51d6"]
)
def test_bad_dice_are_refused(typed):
    with pytest.raises(InputError):
        Dice.parse(typed)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("d1!", "for ever"),
        ("3d6kh4", "no more than it rolls"),
        ("3d6kh0", "at least one"),
        (f"3d6kl{'9' * 5000}", "no more than it rolls"),
        ("dF!", "Fudge dice cannot explode"),
        ("3d6!kh2", "more than one of"),
        ("3d6kh2!", "more than one of"),
        ("3d6kh2kl1", "more than one of"),
        ("d6!!", "more than one of"),
        ("0dF", "nothing to roll"),
        ("3d6k2", "not a roll"),
        ("d6+2!", "not a roll"),
    ],
    ids=lambda text: text[:12],
)
def test_nonsense_is_refused_with_the_reason(typed, why):
    with pytest.raises(InputError, match=why):
        Dice.parse(typed)


@pytest.mark.parametrize("text", ["2d6-1", "4dF", "3d6kh2", "d4-3d4kl2", "3dFkh1-dF", "2d1kh1"])
def test_sums_mean_and_variance_are_those_of_all_the_throws(text):
    dice = Dice.parse(text)
    tried = product(range(-2, 8), repeat=len(dice.dice))
    sums = [dice.sum(faces) for faces in tried if dice.can_show(faces)]
    assert sorted(set(sums)) == list(dice.sums) == list(filter(dice.can_sum_to, range(-30, 30)))
    assert (dice.mean, dice.variance) == pytest.approx((fmean(sums), pvariance(sums)))


@pytest.mark.parametrize(
    ("text", "build"),
    [
        ("d6!", lambda d: d(6)),
        ("d2!+3", lambda d: d(2) + 3),
        ("3d2!", lambda d: 3 @ d(2)),
        ("d2!-d2!", lambda d: d(2) - d(2)),
        ("d6!-d6!", lambda d: d(6) - d(6)),
        ("d2!+d3!", lambda d: d(2) + d(3)),
        ("d2!-d4!", lambda d: d(2) - d(4)),
        ("d1-d5!", lambda d: 1 - d(5)),
        ("d2-d5!", lambda d: icepool.d(2) - d(5)),
    ],
)
def test_exploding_dice_agree_with_icepool_taken_very_deep(text, build):
    dice, theirs = Dice.parse(text), build(lambda sides: icepool.d(sides).explode(depth=60))
    assert (dice.mean, dice.variance) == pytest.approx((theirs.mean(), theirs.variance()))
    likely = [n for n in range(-20, 21) if theirs.probability(n) > 1e-17]
    assert list(filter(dice.can_sum_to, range(-20, 21))) == likely


@pytest.mark.parametrize(
    ("faces", "fits"),
    [((3, 2), True), ((6, 3, 2), True), ((3, 6, 6, 2), True)]
    + [(faces, False) for faces in ((), (6, 3), (3, 6), (3, 2, 1), (7, 2), (6, 0, 2))],
)
def test_a_top_face_is_followed_by_another_roll_of_that_die(faces, fits):
    assert Dice.parse("d6!-d6!").can_show(faces) == fits


@pytest.mark.process
def test_playing_with_dice_to_keep_does_not_load_icepool():
    code = (
        "import sys; from sandlog.kit import Dice; dice = Dice.parse('3d6kh2');"
        "assert dice.can_sum_to(dice.sum(dice.roll('s', 1))) and 'icepool' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_an_engine_roll_is_as_the_format_documents_it():
    stream = b"".join(hmac.digest(b"seed", b"7:%d" % block, "sha256") for block in (0, 1))
    words = [int.from_bytes(stream[at : at + 4], "big") for at in range(0, 40, 4)]
    assert Dice.parse("10d10").roll("seed", 7) == tuple(word % 10 + 1 for word in words)
    assert Dice.parse("10d10kl3").roll("seed", 7) == tuple(word % 10 + 1 for word in words)
    assert Dice.parse("10dF").roll("seed", 7) == tuple(word % 3 - 1 for word in words)


def test_an_exploding_die_takes_the_next_word_before_the_next_die_does():
    rolls = [Dice.parse("2d3!-d3").roll("seed", n) for n in range(30)]
    assert all(Dice.parse(f"{len(r)}d3").roll("seed", n) == r for n, r in enumerate(rolls))
    assert all(map(Dice.parse("2d3!-d3").can_show, rolls)) and max(map(len, rolls)) > 4


def test_words_that_would_bias_a_die_are_passed_over():
    (die,) = Dice.parse("d6").groups
    assert next(_faces(die, iter([2**32 - 1, 2**32 - 4, 2**32 - 5]))) == 6


def test_faces_come_up_evenly():
    faces = Counter(face for n in range(60) for face in Dice.parse("100d6").roll("even", n))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert sum((count - 1000) ** 2 / 1000 for count in faces.values()) < 20.5  # χ², p = 0.001


def test_a_public_seed_repeats_and_a_secret_one_does_not():
    def rolls(opening):
        table = play(opening + "throw Ana 40d6")
        return [
            e["faces"]
            for line in table.log(everything=True)
            for e in line["events"]
            if "faces" in e
        ]

    seeded = ENGINE_DUEL.replace("dice=engine", "seed=x")
    assert rolls(seeded) == rolls(seeded)
    assert rolls(ENGINE_DUEL) != rolls(ENGINE_DUEL)
