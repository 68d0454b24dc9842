"""What `odds` reads from an attack or a maneuver."""

from collections.abc import Sequence

from sandlog.events.games import sky_and_sea as e
from sandlog.kit import Chances, Event, Outcome
from sandlog.projections.games.sky_and_sea.state import State


def _outcome(events: Sequence[Event], _action: int, over: bool) -> Outcome | None:
    """A maneuver's result is its tier as rolled. What it leads to depends on the foe's choice."""
    rolled = next((each for each in events if isinstance(each, e.ManeuverRolled)), None)
    settled = next((each for each in events if isinstance(each, e.ManeuverSettled)), None)
    attack = next((each for each in events if isinstance(each, e.AttackResolved)), None)
    if rolled is None:
        return Outcome(attack.result, _life_lost(events, attack.target)) if attack else None
    if attack:
        then = f"{attack.attacker}'s free attack: {attack.result}"
        return Outcome(rolled.result, _life_lost(events, rolled.foe), then)
    if settled and over:
        return Outcome(rolled.result, then="hidden" if settled.result == "success" else "seen")
    return None


def _life_lost(events: Sequence[Event], who: str) -> int:
    losses = (
        each.left
        for each in events
        if isinstance(each, e.Lost) and (each.who, each.stat) == (who, "life")
    )
    return sum(int(left.base.amount) - left.total for left in losses)


CHANCES = Chances[State](
    results=("hit", "blocked", "miss", "success", "struggle", "failure"),
    outcome=_outcome,
    plain=("decline",),
)
