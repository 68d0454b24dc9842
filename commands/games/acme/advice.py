"""Refusing a new line that would not do what the referee expects, and warning of a limit."""

from collections.abc import Iterator

from sandlog.kit import Breach, Command, Fight, House, Refusal, Set
from sandlog.projections.games.acme.settings import TRACK, LoneNumber
from sandlog.projections.games.acme.state import State, levels_of
from sandlog.projections.games.acme.words import levels, named
from . import rules
from .wounds import status_for


def clarify(fight: Fight[State], command: Command) -> Command:
    track = getattr(command, "values", {}).get("health")
    if isinstance(track, LoneNumber):
        # An exported script keeps such a line by a ruling, which is not offered to a referee.
        firm = isinstance(command, Set) or not command.ruling
        raise Refusal([_lone_number(track[0], firm=firm)])
    if track and isinstance(command, House):
        state = fight.game
        changed = (who for who in _misfits(state, track) if _fits_now(state, who))
        if breaches := [rules.TRACK.broken(*_misfit(state, who, track)) for who in changed]:
            raise Refusal(breaches)
    return command


def advise(fight: Fight[State], command: Command) -> Iterator[str]:
    state = fight.game
    if fight.head in state.house.source("health") and isinstance(command, House):
        for who in _misfits(state, state.house.health):
            yield " ".join(_misfit(state, who, state.house.health))
    if getattr(command, "rested", False) and (
        wounded := [who for who, each in state.fighters.items() if each.hurt]
    ):
        yield f"Rest heals no health levels here. {named(wounded)} will need: heal WHO N"


def _lone_number(number: int, *, firm: bool) -> Breach:
    return rules.TRACK.broken(
        f"health={number} would be a wound penalty of {number}, with only {levels(2)}.",
        "Give the penalty after each level but the last. For 7 levels: health=0,1,1,2,2,4\n"
        f"For just that one penalty, write its minus: health=-{number}\n"
        "The levels that someone has lost are their wounds=.",
        firm=firm,
    )


def _misfits(state: State, track: tuple[int, ...]) -> Iterator[str]:
    """Name those of the wounded who use the table's track, and whose status this one denies."""
    for who, fighter in state.fighters.items():
        fitting = status_for(fighter.wounds, levels_of(track)), "withdrawn"
        if fighter.hurt and fighter.sheet.health is None and fighter.status not in fitting:
            yield who


def _fits_now(state: State, who: str) -> bool:
    """Say whether someone's status comes of their wounds, and not of a ruling."""
    fighter = state.fighters[who]
    return fighter.status == status_for(fighter.wounds, state.health_levels(who))


def _misfit(state: State, who: str, track: tuple[int, ...]) -> tuple[str, str]:
    fighter, most = state.fighters[who], levels_of(track)
    change = f"health={TRACK.write(track)} wounds={min(fighter.wounds, most)}"
    return (
        f"{who} is {fighter.status} with {levels(fighter.wounds)} lost, and that track has {most}.",
        f'To fit {who} to it: set {who} {change} ruling="WHY"',
    )
