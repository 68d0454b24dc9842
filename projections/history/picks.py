"""Finding the secret picks that count on the live line, and their options once revealed."""

from typing import Any

from sandlog.events.asks import Picked, PickLost, PickRestored, PickWithdrawn, Slot
from sandlog.projections.history.replay import Replay
from sandlog.projections.history.tree import History


def live_picks(history: History) -> dict[Slot, str]:
    """Give the commitment that answers each pick, revealed or not. It reads every live entry."""
    live: dict[Slot, str] = {}
    for entry in history.live():
        for event in entry.events:
            if isinstance(event, Picked | PickRestored):
                live[event.slot] = event.commitment
            elif isinstance(event, PickLost | PickWithdrawn):
                live.pop(event.slot, None)
    return live


def spelled_line(replay: Replay[Any], seq: int) -> str:
    """Give an entry's line with the option that a `pick` leaves off, once that is revealed."""
    entry = replay.history[seq]
    picks = (event for event in entry.events if isinstance(event, Picked))
    secrets = (replay.ledger.revealed.get(pick.commitment) for pick in picks)
    return " ".join([entry.line, *(secret.value for secret in secrets if secret)])
