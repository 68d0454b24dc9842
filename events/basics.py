"""The events of the kit's health, turns and rounds, for a game that takes those from the kit."""

from typing import Any

from .base import Event, Name, Tally


class Entered(Event, frozen=True, tag="kit.entered"):
    who: Name
    sheet: dict[str, Any]
    status: str
    health: int
    """What is left of the health on the sheet, which an earlier fight may have lowered."""


class HealthChanged(Event, frozen=True, tag="kit.health-changed"):
    who: Name
    health: Tally
    status: str
    by: Name | None = None


class TurnTaken(Event, frozen=True, tag="kit.turn-taken"):
    who: Name
    passed: bool = False


class RoundBegan(Event, frozen=True, tag="kit.round-began"):
    round: int
