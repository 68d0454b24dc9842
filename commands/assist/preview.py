"""Dry runs: trying a line on a draft that rolls no dice and is thrown away."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from sandlog.commands.engine.draft import Draft
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.judge import clarified, judge
from sandlog.commands.engine.resolve import resolve
from sandlog.commands.engine.sources import AnswerSource
from sandlog.commands.rules.command import Action, Command
from sandlog.events.asks import Choice, Chosen
from sandlog.events.errors import SandlogError
from sandlog.projections.state.fight import REFEREE, Viewer
from sandlog.projections.views.sentences import sentences


class ClockAdvance(NamedTuple):
    """Lines that move the clock on, and the time that they lead to."""

    commands: Sequence[Command]
    when: str


def option_outcomes(engine: Engine, choice: Choice) -> dict[str, list[str]]:
    """Map each outcome, as text, to the options of a choice that would have it now."""
    grouped: dict[str, list[str]] = {}
    for option in choice.options:
        # It is given no secrets, so an option that would reveal a pick is refused, and left out.
        with suppress(SandlogError):
            grouped.setdefault(_outcome(engine, Chosen(choice.slot, option)), []).append(option)
    return grouped


def try_out(engine: Engine, command: Command, viewer: Viewer = REFEREE) -> None:
    """Raise the refusal that playing a command would raise, if any."""
    draft = engine.draft(AnswerSource(engine.secrets))
    judge(draft, clarified(draft, command, viewer))


def after(draft: Draft, command: Command) -> Draft:
    """Play a command, and give a draft for the entry that would follow it."""
    judge(draft, command)
    fight = replace(draft.fight, head=draft.seq + 1)
    return Draft(draft.game, draft.replay, fight, draft.source, draft.others)


def clock_advance_for(engine: Engine, command: Command) -> ClockAdvance | None:
    """Find the first later part of this round in which a refused action would be allowed."""
    if not isinstance(command, Action):
        return None
    for steps in engine.game.later(engine.replay.fight):
        with suppress(SandlogError):
            draft = engine.draft(AnswerSource(engine.secrets))
            for step in steps:
                draft = after(draft, step)
            when = engine.game.model.presenter.when(draft.fight).brief
            judge(draft, clarified(draft, command))
            return ClockAdvance(steps, when)
    return None


def _outcome(engine: Engine, chosen: Chosen) -> str:
    draft, model = engine.draft(AnswerSource()), engine.game.model
    before = draft.fight
    draft.emit(chosen)
    resolve(draft)
    entry = draft.entry(f"{Choice.verb} {chosen.slot.who} {chosen.option}")
    moments = list(engine.replay.moments(entry, before=before))
    return model.presenter.foretell(moments) or " ".join(filter(None, sentences(model, moments)))
