"""What `odds` reads from an attack, a block or a try."""

from collections.abc import Sequence

from sandlog.events.games import virtual_illusions as e
from sandlog.kit import Chances, Event, Outcome
from sandlog.projections.games.virtual_illusions.state import State


def _outcome(events: Sequence[Event], _action: int, _over: bool) -> Outcome | None:
    for event in events:
        match event:
            case e.AttackResolved(result=result, damage=damage):
                return Outcome(result, damage.total if damage else 0)
            case e.BlockResolved(result=verdict) | e.TryResolved(result=verdict):
                return Outcome(verdict)
            case e.TryUnhindered():
                return Outcome("success")
    return None


CHANCES = Chances[State](
    results=("hit", "miss", "success", "failure"),
    outcome=_outcome,
)
