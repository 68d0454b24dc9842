"""The clock (`next`), and announcing an intention (`intend`)."""

from collections.abc import Iterator
from typing import Annotated

from sandlog.events.games.dying_sun import ConditionEnded, Intended, PhaseBegan
from sandlog.kit import Action, Breach, CombatantAction, Event, Refusal, Remedy, Text, one_of
from sandlog.projections.games.dying_sun.state import PHASES, Fight, State
from . import rules
from .positions import shifts
from .specials import SPECIALS
from .turn import unable
from .wounds import bleed

_WHERE = one_of(*PHASES[1:], "round", aliases={"magic": "sorcery", "melee": "melee"})


class Next(Action[State], frozen=True, tag="next"):
    """Go one phase on, or forward to a phase of this round, or to the next round."""

    words = ("where",)
    labels = {"where": "Go to"}

    where: Annotated[str, _WHERE] | None = None

    def breaches(self, fight: Fight) -> Iterator[Breach]:
        phase = fight.game.phase
        if self.where in PHASES[: PHASES.index(phase) + 1]:
            yield rules.PHASE.broken(
                f"This is {phase.capitalize()}, so {self.where.capitalize()} is not ahead in this "
                "round.",
                Remedy("Start the next round first.", "next round"),
                firm=True,
            )

    def events(self, fight: Fight) -> Iterator[Event]:
        state = fight.game
        yield from shifts(state)
        ahead = [p for p in PHASES[PHASES.index(state.phase) + 1 :] if self.where in (None, p)]
        if ahead:
            yield PhaseBegan(state.round, ahead[0])
            return
        for who, fighter in state.fighters.items():
            if fighter.lost_rounds and max(fighter.lost_rounds) <= state.round:
                cause = SPECIALS["stun"].rule.cause(fighter.conditions["stunned"])
                yield ConditionEnded(who, "stunned", cause)
        yield from bleed(fight)
        yield PhaseBegan(state.round + 1, "melee")

    def caption(self, fight: Fight) -> str | None:
        phase = self.where or (*PHASES, "round")[PHASES.index(fight.game.phase) + 1]
        if phase == "round":
            return f"Round {fight.game.round + 1}"
        return f"On to {phase.capitalize()}"


class Intend(CombatantAction[State], frozen=True, tag="intend"):
    """Announce an intention. It binds nobody."""

    words = ("who", "text")
    interrupts = True

    text: Text

    def clarified(self, fight: Fight) -> "Intend":
        """The stunned may say what they will do once they can."""
        if not (fighter := fight.game.fighters[self.who]).active:
            raise Refusal([unable(fighter)])
        return self

    def events(self, fight: Fight) -> Iterator[Event]:
        yield Intended(self.who, self.text)


def later_phases(fight: Fight) -> Iterator[list[Next]]:
    return ([Next(phase)] for phase in PHASES[PHASES.index(fight.game.phase) + 1 :])
