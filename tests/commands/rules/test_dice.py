import hashlib
import hmac
from collections import Counter

import pytest

from sandlog import InputError
from sandlog.commands.rules.dice import Dice, _face
from support import play
from support.duels import DUEL, ENGINE_DUEL


@pytest.mark.parametrize(
    ("typed", "text", "lowest", "highest"),
    [
        ("2D6", "2d6", 2, 12),
        ("d6−d6", "1d6-1d6", -5, 5),
        ("1d6,d8", "1d6,1d8", 2, 14),
        ("d20+3", "1d20+3", 4, 23),
    ],
)
def test_dice_are_read(typed, text, lowest, highest):
    dice = Dice.parse(typed)
    assert (dice.text, dice.sums[0], dice.sums[-1]) == (text, lowest, highest)


@pytest.mark.parametrize(
    "typed", ["", "d", "6", "2d", "0d6", "d0", "2d6+", "2d6x", "201d6", "d1001", "150d6+51d6"]
)
def test_bad_dice_are_refused(typed):
    with pytest.raises(InputError):
        Dice.parse(typed)


def test_an_engine_roll_is_as_the_format_documents_it():
    stream = b"".join(hmac.digest(b"seed", b"7:%d" % block, "sha256") for block in (0, 1))
    words = [int.from_bytes(stream[at : at + 4], "big") for at in range(0, 40, 4)]
    assert Dice.parse("10d10").roll("seed", 7) == tuple(word % 10 + 1 for word in words)


def test_words_that_would_bias_a_die_are_passed_over():
    assert _face(6, iter([2**32 - 1, 2**32 - 4, 2**32 - 5])) == 6


def test_faces_come_up_evenly():
    faces = Counter(face for n in range(60) for face in Dice.parse("100d6").roll("even", n))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert sum((count - 1000) ** 2 / 1000 for count in faces.values()) < 20.5  # χ², p = 0.001


def test_a_public_seed_repeats_and_a_secret_one_does_not():
    def rolls(opening):
        table = play(opening + "attack Ana Bo\nundo\n" * 12)
        return [
            e["faces"]
            for line in table.log(everything=True)
            for e in line["events"]
            if "faces" in e
        ]

    seeded = ENGINE_DUEL.replace("dice=engine", "seed=x")
    assert rolls(seeded) == rolls(seeded)
    assert rolls(ENGINE_DUEL) != rolls(ENGINE_DUEL)


def test_the_end_reveals_the_seed_that_was_committed_and_that_rolled():
    table = play(f"{DUEL}attack Ana Bo\nroll Ana\nend")
    (committed,), (revealed,) = table.events("seed-committed"), table.events("seed-revealed")
    opened = bytes.fromhex(revealed["salt"]) + revealed["value"].encode()
    assert hashlib.sha256(opened).hexdigest() == committed["commitment"]
    assert table.events("rolled")[0]["faces"] == Dice.parse("2d6").roll(revealed["value"], 1)


def test_play_after_an_undone_end_commits_a_fresh_seed():
    table = play(f"{ENGINE_DUEL}attack Bo Ana mod=-20\nend\nundo\nattack Ana Bo mod=-20\nend")
    assert [(roll["seed"], roll["number"]) for roll in table.events("rolled")] == [(1, 1), (2, 1)]
    assert [event["seed"] for event in table.events("seed-revealed")] == [2]
