"""Fudge, kept and exploding dice, from the typing of them to the log's export."""

import re

import pytest

from sandlog import InputError
from sandlog.commands.assist.shorthand import bare_answer, expanded
from sandlog.commands.audit.audit import audit
from sandlog.commands.notation.lexer import text_of, tokens
from sandlog.commands.rules.typed_rolls import FACES
from sandlog.commands.seats.questions import answer_to
from support import play
from support.forgery import entries_of, rehashed

OPENING = "fight F rules=virtual-illusions check={} dice={} seed=s\njoin Ana side=a dodge=1\n"
TRY = "try Ana door difficulty=0"


def owing(dice):
    return play(OPENING.format(dice, "table") + TRY)


@pytest.mark.parametrize(
    ("dice", "typed", "faces", "total"),
    [
        ("4dF", "-1,0,1,1", (-1, 0, 1, 1), 1),
        ("4dF", "−4", (), -4),
        ("4dF", "0", (), 0),
        ("dF+2", "-1", (-1,), 1),
        ("3d6kh2", "2,6,3", (2, 6, 3), 9),
        ("2d20kl1", "17,4", (17, 4), 4),
        ("2d20kl1", "17", (), 17),
        ("d6!-d6!", "6,3,2", (6, 3, 2), 7),
        ("d6!-d6!", "-40", (), -40),
        ("d6!", "15", (6, 6, 3), 15),
        ("d6!+2", "9", (6, 3), 11),
        ("d6!+2", "5", (5,), 7),
    ],
)
def test_faces_or_a_sum_are_typed(dice, typed, faces, total):
    table = owing(dice).play(f"roll Ana {typed}\nexpect last.total={total}")
    assert table.events("rolled")[0].get("faces", ()) == faces


@pytest.mark.parametrize(
    ("dice", "typed"),
    [
        ("4dF", "5"),
        ("4dF", "2,0,0,0"),
        ("3d6kh2", "6,3"),
        ("3d6kh2", "13"),
        ("d6!-d6!", "6,3"),
        ("d6!", "6"),
        ("d6!", "12"),
        ("d6!", "-1"),
        ("d2!+2", "0"),
        ("d2!-d2!", "1"),
        ("2d6!", "1"),
    ],
)
def test_an_impossible_roll_is_refused_with_examples_that_would_do(dice, typed):
    refusal = owing(dice).refusal(f"roll Ana {typed}")
    examples = re.findall(r"(?:like|from|to) (-?\d+(?:,-?\d+)*)", refusal.hint)
    assert refusal.rules == ["core.impossible-roll"] and len(examples) > 1
    for example in examples:
        owing(dice).do(f"roll Ana {example}")


@pytest.mark.parametrize("typed", ["-1 0 1 1", "−1 0 1 1", "–1,0 +1 +1", "Ana -1 0 1 1"])
def test_signed_faces_are_typed_with_spaces_at_the_prompt_and_on_a_page(typed):
    faces = typed.removeprefix("Ana ")
    question, bare = bare_answer(owing("4dF").engine.current_state(), tokens(typed))
    assert answer_to(question, faces).dice == (-1, 0, 1, 1)
    for table, line in (
        (owing("4dF"), bare),
        (owing("4dF"), tokens(f"ro a {faces}")),
        (owing("4dF").play("undo"), tokens(f"{TRY} {faces}")),
    ):
        table.do(text_of(expanded(table.engine, line)))
        assert table.events("rolled")[0]["faces"] == (-1, 0, 1, 1)


def test_a_loose_bonus_on_an_actions_line_is_not_taken_for_dice():
    assert "roll=" not in text_of(expanded(owing("d6").engine, tokens("block Ana door +2")))


def test_luck_is_measured_against_the_exact_mean_of_an_exploding_die():
    (luck,) = audit(owing("d6!").play("roll Ana 6,5").engine).dice
    assert (luck.sum, luck.expected, luck.deviation) == (11, 4.2, round(6.8 / 10.64**0.5, 2))


def test_engine_rolls_are_verified_amended_and_exported(sandlog):
    def rolls(where):
        events = (event for line in where.json("log") for event in line["events"])
        return [event["faces"] for event in events if event["type"] == "core.rolled"]

    sandlog.script(OPENING.format("4dF-3d6kh2+d2!-2d3!", "engine") + f"{TRY}\nnext\n" * 6)
    first = rolls(sandlog)
    sandlog("amend", "2", "join Ana side=a dodge=2")
    assert rolls(sandlog) == first and sandlog.json("verify")["rolls-checked"] == 6
    other = sandlog.elsewhere()
    other("run", "-", stdin=sandlog("export", "--format", "fight"))
    assert rolls(other) == first


def test_a_typed_sum_that_the_dice_cannot_come_to_does_not_verify(sandlog):
    sandlog.script(OPENING.format("d2!-d2!", "table") + f"{TRY} roll=2")
    entries = entries_of(sandlog("export"))
    next(e for e in entries[2]["events"] if e["type"] == "core.rolled")["sum"] = 3
    assert "cannot come to" in sandlog.fails(1, "import", "-", stdin=rehashed(entries))


@pytest.mark.parametrize("typed", ["+", "+,+"])
def test_a_stray_sign_is_not_read_as_a_face(typed):
    with pytest.raises(InputError, match="is not a list of faces"):
        FACES.read(typed)
