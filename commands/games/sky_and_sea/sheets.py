"""Combatants: this game's part in `join` and `set`."""

from collections.abc import Iterator
from typing import Any, get_args

from msgspec.structs import replace

from sandlog import kit
from sandlog.events.games import sky_and_sea as e
from sandlog.projections.games.sky_and_sea.state import Fight, Fighter, State
from . import rules, stats, turn
from .initiative import unrolled_band
from .status import change_status


def _template(origin: kit.Origin[State]) -> e.Sheet:
    """Someone carried from another fight has full Life, Guard and Awareness, and no place."""
    fighter = origin.state.fighters[origin.who]
    first = fighter.first_sheet
    if not origin.carried:
        return first
    rested = replace(fighter.sheet, life=first.life, guard=first.guard, awareness=first.awareness)
    return replace(rested, span=0, threshold=False)


def _join(
    fight: Fight, who: str, sheet: e.Sheet, origin: kit.Origin[State] | None
) -> Iterator[kit.Event]:
    if origin and not origin.rested:
        fighter = origin.state.fighters[origin.who]
        refills = fight.game.house.refill == "always"
        levels = {pool: n for pool, n in _levels(fighter).items() if pool == "life" or not refills}
        yield e.Entered(who, sheet, "out" if fighter.down else "active", levels)
    else:
        yield e.Entered(who, sheet, _status_at(sheet.life))
    if fight.game.in_combat:
        yield unrolled_band(who, sheet, fight.head)


def _levels(fighter: Fighter) -> dict[e.Pool, int]:
    """Give those of Life, Guard and Awareness that are not at their starting values."""
    now = {pool: getattr(fighter.sheet, pool) for pool in get_args(e.Pool)}
    return {pool: n for pool, n in now.items() if n != getattr(fighter.first_sheet, pool)}


def _outfit(state: State, who: str) -> Iterator[kit.Command]:
    fighter = state.fighters[who]
    changes: dict[str, Any] = {str(pool): n for pool, n in _levels(fighter).items()}
    if fighter.status != _status_at(fighter.sheet.life):
        changes["status"] = fighter.status
    if changes:
        yield kit.Set(who, changes, ruling="Carried over like this")


def _status_at(life: int) -> e.Status:
    return "active" if life > 0 else "out"


def _check(fight: Fight, who: str, changes: kit.Changes) -> Iterator[kit.Breach]:
    if "band" in changes:
        yield from turn.combat_is_on(fight.game, "There are no bands before combat.", firm=True)
    for observer in changes.get("hidden-from", ()):
        yield from turn.is_another(fight.game, who, observer)
    fighter = fight.game.fighters[who]
    life = changes.get("life", fighter.sheet.life)
    most = changes.get("starting-life", fighter.first_sheet.life)
    checked = fight.game.house.extra_life == "refused" and {"life", "starting-life"} & {*changes}
    if checked and life > most:
        meant = life if "life" in changes else most
        line = f"set {who} life={meant} starting-life={meant}"
        hint = kit.Remedy.by_ruling("To change both", line)
        yield rules.MOST_LIFE.broken(f"{who} would have {life} Life, of only {most}.", hint)


def clarify(fight: Fight, command: kit.Command) -> kit.Command:
    """Refuse a `set` that has the inactive hide or evade, and end a threshold that it leaves."""
    if not isinstance(command, kit.Set):
        return command
    state, who, values = fight.game, command.who, command.values
    fighter, sheet = state.fighters[who], state.sheet(who)
    status = values.get("status", "auto")
    if status == "auto":
        by_life = {"life", "life+", "life-"} & {*values} and not fighter.withdrawn
        status = _status_at(command.number("life", sheet.life)) if by_life else fighter.status
    if status != "active" and any(map(values.get, ("evading", "hidden-from", "hidden-from+"))):
        message = f"{who} would be {status}, and so can neither evade nor hide."
        raise rules.UNABLE.refusal(message, turn.to_bring_back(state, who), firm=True)
    span = command.number("span", sheet.span)
    leaves = sheet.threshold and span != sheet.span and not state.ground(span).threshold
    if leaves and "threshold" not in values:
        return replace(command, values=values | {"threshold": False})
    return command


def _follow(fight: Fight, who: str, changes: kit.Changes) -> Iterator[kit.Event]:
    was, seq = fight.game.fighters[who], fight.head
    now = was.adjusted(kit.Adjusted(who, dict(changes)), seq)
    state = fight.game.put(now)
    by_life = "life" in changes and "status" not in changes and not was.withdrawn
    status = _status_at(now.sheet.life) if by_life else now.status
    if status != was.status:
        yield from change_status(state, was, status, seq)
    if state.in_combat and now.sheet.hero != was.sheet.hero and "band" not in changes:
        yield unrolled_band(who, now.sheet, seq)


def _advise(fight: Fight, who: str, changes: kit.Changes) -> Iterator[str]:
    fighter, sheet = fight.game.fighters[who], fight.game.sheet(who)
    if "status" in changes and fighter.active and sheet.life == 0:
        yield f"{who} is active on 0 Life. To change that too: heal {who} 1"
    if "life" in changes and "status" not in changes and fighter.withdrawn:
        hint = turn.to_bring_back(fight.game, who)
        yield f"{turn.tell_status(fight.game, who)}, and stays away. {hint}"
    if "life" in changes and sheet.life > (most := fighter.first_sheet.life):
        yield f"{who} has {sheet.life} Life, but healing and rest go only up to {most}."
    moved = "span" in changes or "threshold" in changes
    if moved and sheet.threshold and not fight.game.ground(sheet.span).threshold:
        yield (
            f"{who} occupies a threshold, but span {kit.number(sheet.span)} has none. "
            f'To leave it: set {who} threshold=no ruling="WHY"'
        )


SHEETS = kit.Sheets(
    sheet=e.Sheet,
    template=_template,
    join=_join,
    outfit=_outfit,
    check=_check,
    follow=_follow,
    advise=_advise,
    hurt=stats.hurt,
    heal=stats.heal,
)
