"""Unique names for pending questions, so that a late answer cannot go to a later question."""

from collections.abc import Container, Iterator
from typing import Any

from sandlog.commands.engine.verbs.answers import ChooseOption, OpenPick, PickOption, RollDice
from sandlog.commands.rules.command import Command
from sandlog.commands.rules.core_rules import NOT_ASKED
from sandlog.commands.rules.pasted_rolls import pasted_in
from sandlog.commands.rules.typed_rolls import ROLL, faces_in
from sandlog.commands.rules.value_types import INTEGER, TEXT
from sandlog.events import limits
from sandlog.events.asks import Choice, Phrase, Pick
from sandlog.projections.state.fight import Fight, Question


def name_of(question: Question) -> str:
    slot = question.ask.slot
    parts = question.entry, slot.action, slot.who, slot.purpose, slot.about
    return ".".join(str(part) for part in parts if part is not None)


def answerable(fight: Fight, revealed: Container[str] = ()) -> Iterator[Question]:
    """Yield each combatant's oldest question of each kind, which is the one that an answer goes to.

    A pick whose commitment is among the `revealed` may be made again, so it counts too.
    """
    met = set()
    for question in fight.answerable(revealed):
        if (key := (question.ask.slot.who, question.ask.verb)) not in met:
            met.add(key)
            yield question


def named(fight: Fight, name: str, revealed: Container[str] = ()) -> Question:
    for question in answerable(fight, revealed):
        if name_of(question) == name:
            return question
    message = "That question has been answered already, or taken back. Nothing was stored."
    raise NOT_ASKED.refusal(message, "Look at what is owed now.")


def answer_to(question: Question, text: str) -> Command:
    """Read an option, or a roll: `4,5`, `9`, `total=11`, or nothing, for the engine to roll.

    Faces or a bot's line count as such even in the box that a page offers for one number.
    """
    limits.LINE.check(len(text))
    limits.check_text(text)
    who, text, asker = question.ask.slot.who, text.strip(), str(question.entry)
    if isinstance(question.ask, Pick):
        return PickOption(who, text, asker)
    if isinstance(question.ask, Phrase):
        return OpenPick(who, TEXT.read(text), asker)
    if isinstance(question.ask, Choice):
        return ChooseOption(who, text, asker)
    key, _, value = text.partition("=")
    if key in ("total", "successes") and (pasted_in(value) or (faces_in(value) or ())[1:]):
        text = value
    elif key in ("total", "successes"):
        shorthand: dict[str, Any] = {key: INTEGER.read(value)}
        return RollDice(who, for_=asker, **shorthand)
    return RollDice(who, ROLL.read(text.strip(", ")) if text else None, asker)
