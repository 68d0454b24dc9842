"""The forecast of a Special Maneuver, for whoever must choose one."""

from collections.abc import Sequence

from sandlog.events.games import dying_sun as e
from sandlog.kit import EffectGiven, number, spaced
from .state import Moment
from .stats import GEAR, feet

_FORETOLD_THROWS = {
    "special-wound": "a roll for a temporary wound",
    "stun": "an INT throw against being stunned",
    "morale": "a Morale throw against being routed",
}


def foretell(moments: Sequence[Moment]) -> str | None:
    hit = next((m.event for m in moments if isinstance(m.event, e.AttackResolved)), None)
    if not (hit and hit.damage):
        return None
    was, now = (fight.game.fighters[hit.target] for fight in (moments[0].before, moments[-1].after))
    blow, name = f"{hit.damage.total} damage", moments[0].name(hit.target)
    if now.status == "dead":
        end = f"but {name} is dead already" if was.status == "dead" else f"which kills {name}"
        return f"{blow}, {end}."
    fall = ", and down" if now.down else ""
    effects = "".join(f"; {effect}" for effect in filter(None, map(_foretold, moments)))
    return f"{blow}, leaving {name} on {number(now.sheet.hp)}{fall}{effects}."


def _foretold(moment: Moment) -> str | None:
    match moment.event:
        case e.ThrowCalled(throw=throw):
            return _FORETOLD_THROWS.get(throw)
        case EffectGiven(_, effect):
            return spaced(effect.name)
        case e.ConditionGained(_, condition) if condition != "bleeding":
            return spaced(condition)
        case e.GearBroken(_, gear):
            return f"the {GEAR[gear]} breaks"
        case e.WeaponLost(_, weapon):
            return f"the {spaced(weapon)} is dropped"
        case e.KnockedBack():
            return f"driven back {feet(moment.before.game.house.knock_back)}"
    return None
