"""What `odds` reads from an attack."""

from collections.abc import Sequence

from msgspec.structs import replace

from sandlog.events.games.dying_sun import AttackResolved
from sandlog.kit import Chances, Event, Fight, Outcome
from sandlog.projections.games.dying_sun.state import State


def _outcome(events: Sequence[Event], action: int, _: bool) -> Outcome | None:
    for event in events:
        if isinstance(event, AttackResolved) and event.action == action:
            return Outcome(event.result, event.damage.total if event.damage else 0)
    return None


def _without_engagements(fight: Fight[State]) -> Fight[State]:
    """They bear on no roll, and every future would go through them all."""
    return replace(fight, game=replace(fight.game, pairs={}))


CHANCES = Chances[State](
    # Choosing to take a parting shot declares an attack.
    verbs=("attack", "shoot", "cast", "choose"),
    results=("fumble", "miss", "hit", "automatic-hit", "critical"),
    outcome=_outcome,
    hasten=_without_engagements,
    plain=("none",),
)
