"""Playing by tapping."""

from collections.abc import Iterator, Sequence

from sandlog.kit import Action, Controls, Fight, Zone
from sandlog.projections.games.acme.state import State
from .actions import Aim, Guard
from .attacks import Attack
from .blows import best_attack
from .clock import Battle, Next
from .intercepts import Intercept
from .moves import Close, Withdraw


def _against(fight: Fight[State], who: str, target: str) -> Iterator[Action[State]]:
    # Weighed against the foe's own DV and soak, the choice of weapon would hint at them.
    blow = best_attack(fight, who, target, fight.game.band(who, target), like=who)
    yield blow.attack if blow else Attack(who, target)
    yield Close(who, target)
    yield Intercept(who, (target,))
    yield Aim(who, target)
    yield Withdraw(who, target)


def _places(
    fight: Fight[State], who: str, zones: Sequence[Zone]
) -> Iterator[tuple[Zone, Action[State]]]:
    """There is no ground here but other people, so a move is towards one of them, or away."""
    for zone in zones:
        others = [each for each in zone.members if each != who and fight.game.fighters[each].active]
        if other := max(others, key=lambda each: fight.opposed(who, each), default=None):
            yield zone, Close(who, other)
            yield zone, Withdraw(who, other)


CONTROLS = Controls[State](
    to_act=lambda fight: [*fight.game.due(), *fight.game.early_aimers()],
    against=_against,
    places=_places,
    idle=Guard,
    clock=lambda fight: [Next() if fight.game.battle else Battle()],
)
