"""What `odds` reads from an attack."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from sandlog.events.games.dying_sun import AttackResolved, Wounded
from sandlog.kit import Chances, Event, Fight, Outcome, Roll
from sandlog.projections.games.dying_sun.state import State
from .wounds_table import TABLE


def _outcome(events: Sequence[Event], action: int, _: bool) -> Outcome | None:
    for event in events:
        if isinstance(event, AttackResolved) and event.action == action:
            wounds = (e.wound for e in events if isinstance(e, Wounded) and e.action == action)
            then = "a wound that kills" if any(wound.deadly for wound in wounds) else ""
            return Outcome(event.result, event.damage.total if event.damage else 0, then)
    return None


def _aftermath(state: State, roll: Roll) -> dict[tuple[int, ...], Fraction]:
    """Of a wound, it matters only whether it kills."""
    deadly = [faces for faces, row in state.wound_rows.items() if row.wound.deadly]
    if not deadly or roll.slot.purpose not in ("wound", "special-wound"):
        return {}
    others = [faces for faces in TABLE if faces not in deadly]
    return {rows[0]: Fraction(len(rows), len(TABLE)) for rows in (deadly, others) if rows}


def _without_engagements(fight: Fight[State]) -> Fight[State]:
    """They bear on no roll, and every future would go through them all."""
    return replace(fight, game=replace(fight.game, pairs={}))


CHANCES = Chances[State](
    results=("fumble", "miss", "hit", "automatic-hit", "critical"),
    outcome=_outcome,
    hasten=_without_engagements,
    aftermath=_aftermath,
    plain=("none",),
)
