"""Health levels: losing and healing them, and the checks on a `set` or a new health track."""

from collections.abc import Iterator

from sandlog import kit
from sandlog.events.games.acme import DamageDealt, Incapacitated, Revived, Status, WoundsChanged
from sandlog.projections.games.acme.notation import TRACK, LoneNumber, levels_of
from sandlog.projections.games.acme.state import Fight, PendingAttack, State
from sandlog.projections.games.acme.stats import levels, named
from . import rules


def wound_penalty(state: State, who: str) -> kit.Term:
    fighter, track = state.fighters[who], state.track(who)
    # Only the referee keeps someone on their feet past the end of the track.
    penalty = track[min(fighter.wounds, len(track)) - 1] if fighter.wounds else 0
    cited = _track_source(state, who)
    return rules.WOUNDS.term(-penalty, "for wounds", *fighter.wounded_in, *cited)


def status_for(wounds: int, health_levels: int) -> Status:
    return "incapacitated" if wounds >= health_levels else "active"


def wound(state: State, attack: PendingAttack, rolled: kit.Tally) -> Iterator[kit.Event]:
    attacker, who = attack.declared.attacker, attack.declared.target
    entries = (attack.action, *rolled.entries)
    damage = rules.DAMAGE.term(rolled.total, "damage", *entries)
    wounds = _wounds_after(state, who, damage)
    yield DamageDealt(attack.action, attacker, who, kit.tally(damage), wounds)
    if rolled.total:
        yield from _fall(state, who, wounds, *entries)


def hurt(fight: Fight, who: str, amount: int) -> Iterator[kit.Event]:
    wounds = _wounds_after(fight.game, who, kit.HURT.term(amount, "harm", fight.head))
    yield WoundsChanged(who, wounds)
    yield from _fall(fight.game, who, wounds, fight.head)


def heal(fight: Fight, who: str, amount: int) -> Iterator[kit.Event]:
    state, fighter, seq = fight.game, fight.game.fighters[who], fight.head
    healing = kit.HEAL.term(-amount, "healing", seq)
    wounds = kit.HEAL.at_least(0, kit.tally(_lost(state, who), healing))
    if fighter.hurt:
        yield WoundsChanged(who, wounds)
    if fighter.down and wounds.total < state.health_levels(who):
        yield Revived(who, kit.HEAL.cause(seq))


def _lost(state: State, who: str) -> kit.Term:
    fighter = state.fighters[who]
    return rules.WOUNDS.term(fighter.wounds, "lost before", *fighter.wounded_in)


def _wounds_after(state: State, who: str, damage: kit.Term) -> kit.Tally:
    # A house rule can shorten a track to less than has been lost, and a hit heals nothing.
    most = max(state.health_levels(who), state.fighters[who].wounds)
    wounds = kit.tally(_lost(state, who), damage)
    return rules.WOUNDS.at_most(most, wounds, "", *_track_source(state, who))


def _fall(state: State, who: str, wounds: kit.Tally, *entries: int) -> Iterator[kit.Event]:
    fighter = state.fighters[who]
    if fighter.active and wounds.total >= state.health_levels(who):
        cited = (*fighter.wounded_in, *entries, *_track_source(state, who))
        yield Incapacitated(who, rules.WOUNDS.cause(*cited))


def _track_source(state: State, who: str) -> tuple[int, ...]:
    fighter = state.fighters[who]
    return (fighter.source("health"),) if fighter.sheet.health else state.house.source("health")


def check_set(fight: Fight, who: str, changes: kit.Changes) -> Iterator[kit.Breach]:
    wounds, most = _after_set(fight.game, who, changes)
    if wounds > most and ("wounds" in changes or "health" in changes):
        message = f"{who} would have lost {levels(wounds)}, of only {most}."
        yield rules.WOUNDS.broken(message, f"Give wounds= from 0 to {most}.")


def status_after_set(fight: Fight, who: str, changes: kit.Changes) -> Status | None:
    """A new track does not revive someone who is down for another reason than their wounds."""
    state, fighter = fight.game, fight.game.fighters[who]
    fitting = status_for(*_after_set(state, who, changes))
    if "wounds" in changes or fitting != status_for(fighter.wounds, state.health_levels(who)):
        return "withdrawn" if fighter.status == "withdrawn" else fitting
    return None


def _after_set(state: State, who: str, changes: kit.Changes) -> tuple[int, int]:
    """Give the levels that someone would have lost, and how many they would have in all."""
    fighter = state.fighters[who]
    track = changes.get("health", fighter.sheet.health) or state.house.health
    return changes.get("wounds", fighter.wounds), levels_of(track)


def clarify(fight: Fight, command: kit.Command) -> kit.Command:
    track = getattr(command, "values", {}).get("health")
    if isinstance(track, LoneNumber):
        # An exported script keeps such a line by a ruling, which is not offered to a referee.
        firm = isinstance(command, kit.Set) or not command.ruling
        raise kit.Refusal([_lone_number(track[0], firm=firm)])
    if track and isinstance(command, kit.House):
        state = fight.game
        changed = (who for who in _misfits(state, track) if _fits_now(state, who))
        if breaches := [rules.TRACK.broken(*_misfit(state, who, track)) for who in changed]:
            raise kit.Refusal(breaches)
    return command


def advise(fight: Fight, command: kit.Command) -> Iterator[str]:
    state = fight.game
    if fight.head in state.house.source("health") and isinstance(command, kit.House):
        for who in _misfits(state, state.house.health):
            yield " ".join(map(str, _misfit(state, who, state.house.health)))
    if isinstance(command, kit.GiveEffect):
        yield from _too_late(fight, command)
    if getattr(command, "rested", False) and (
        wounded := [who for who, each in state.fighters.items() if each.hurt]
    ):
        yield f"Rest heals no health levels here. {named(wounded)} will need: heal WHO N"


def _too_late(fight: Fight, given: kit.GiveEffect) -> Iterator[str]:
    pools = fight.game.pools
    borne = fight.game.effect_table.on(given.who).get(given.name)
    for slot in pools:
        keys = {slot.purpose} if slot.who == given.who else set()
        keys |= (
            {"soak", "hardness"} if (slot.purpose, slot.about) == ("damage", given.who) else set()
        )
        if borne and keys & borne.effect.numbers.keys():
            yield (
                f"The dice that are owed for the {slot.purpose} were counted before this effect. "
                f"For it to count, undo this, and: amend {pools[slot].entry} LINE --insert"
            )


def _lone_number(number: int, *, firm: bool) -> kit.Breach:
    return rules.TRACK.broken(
        f"health={number} would be a wound penalty of {number}, with only {levels(2)}.",
        "Give the penalty after each level but the last. For 7 levels: health=0,1,1,2,2,4\n"
        f"For just that one penalty, write its minus: health=-{number}\n"
        "The levels that someone has lost are their wounds=.",
        firm=firm,
    )


def _misfits(state: State, track: tuple[int, ...]) -> Iterator[str]:
    """Name the wounded who use the table's track, and whose status would not fit this one."""
    for who, fighter in state.fighters.items():
        fitting = status_for(fighter.wounds, levels_of(track)), "withdrawn"
        if fighter.hurt and fighter.sheet.health is None and fighter.status not in fitting:
            yield who


def _fits_now(state: State, who: str) -> bool:
    """Say whether someone's status follows from their wounds, and not from a ruling."""
    fighter = state.fighters[who]
    return fighter.status == status_for(fighter.wounds, state.health_levels(who))


def _misfit(state: State, who: str, track: tuple[int, ...]) -> tuple[str, kit.Remedy]:
    fighter, most = state.fighters[who], levels_of(track)
    change = f"health={TRACK.write(track)} wounds={min(fighter.wounds, most)}"
    return (
        f"{who} is {fighter.status} with {levels(fighter.wounds)} lost, and that track has {most}.",
        kit.Remedy.by_ruling(f"To fit {who} to it", f"set {who} {change}"),
    )
