"""How simulated combatants fight. Everyone chooses by what they saw as the phase began."""

from collections.abc import Iterator, Sequence

from sandlog.events.games.dying_sun import AttackResolved, Weapon
from sandlog.kit import Choice, Damage, Event, Playout, Tactics, Vitality, tidy
from sandlog.projections.games.dying_sun.settings import SIZES
from sandlog.projections.games.dying_sun.state import Fight, Fighter, State
from .attacks import Attack, Cast, Dodge, Shoot
from .movement import Draw, Flee, Move, Stand
from .phases import Next
from .positions import distance
from .specials import OTHER_ANSWERS, specials_in_play
from .turn import can_act, feet_left, full_move
from .weapons import best_first, weapon_rank


def _play_phase(table: Playout[State]) -> None:
    state = table.fight.game
    able = [who for who in state.fighters if can_act(state, who)]
    if state.phase == "movement":
        for who in able:
            _move(table, who)
        table.play(Next())
        return
    leaving = [who for who in able if _is_leaving(table, who)]
    fighting = [who for who in able if who not in leaving] if leaving else able
    if state.phase == "melee":
        # A dodge has to come before any roll against it. An NPC just turns and runs.
        can_still_flee = state.house.half_moves_after_acting >= state.house.flee_cost
        for who in leaving:
            if can_still_flee and not state.fighters[who].sheet.npc:
                table.play(Dodge(who))
        for who in fighting:
            _strike(table, who)
    else:
        for who in fighting:
            _shoot_or_cast(table, who)
    table.play(Next(_next_phase(table, fighting)))


def _next_phase(table: Playout[State], fighting: Sequence[str]) -> str:
    """Pass over a phase in which nobody would act."""
    state = table.fight.game
    idle = [who for who in fighting if not state.fighters[who].deeds.attacks]
    bows = (best_first(state.fighters[who], missile=True) for who in idle)
    if state.phase == "melee" and any(bows):
        return "missile"
    if state.phase != "sorcery" and any(table.tactic(who) == "cast" for who in idle):
        return "sorcery"
    return "movement"


def _strike(table: Playout[State], who: str) -> None:
    state = table.fight.game
    fighter, house = state.opening[who], state.house
    if _keeps_away(table, fighter):
        return
    weapons = [weapon.name for weapon in best_first(fighter, missile=False)]
    blows = [name for name in weapons for _ in range(house.weapon_attacks)][: house.most_attacks]
    first, *others = blows or (None,) * house.unarmed_attacks
    gaps = _gaps(table, who)
    for target in table.targets(who, gaps):
        in_reach = gaps[target] <= house.reach
        if not in_reach and table.play(Attack(who, target, first, charge=True)):
            return
        # Someone out of reach may be charging this way, and a blow may have been struck already.
        struck = [table.play(Attack(who, target, weapon)) for weapon in (first, *others)]
        if in_reach or any(struck):
            return


def _shoot_or_cast(table: Playout[State], who: str) -> None:
    state = table.fight.game
    if state.fighters[who].deeds.attacks:
        return
    casts, bows = table.tactic(who) == "cast", best_first(state.opening[who], missile=True)
    for target in table.targets(who, _gaps(table, who))[:1]:
        if state.phase == "sorcery" and casts:
            table.play(Cast(who, target))
        elif state.phase == "missile" and bows and not casts:
            table.play(Shoot(who, target, bows[0].name))


def _move(table: Playout[State], who: str) -> None:
    if table.fight.game.fighters[who].prone:
        table.play(Stand(who))
    if not (gaps := _gaps(table, who)):
        return
    if _is_leaving(table, who):
        table.play(Flee(who))
        return
    if better := _better_weapon(table.fight.game.fighters[who]):
        table.play(Draw(who, better.name))
    state = table.fight.game
    if min(gaps.values()) <= state.house.reach or _holds_ground(table, state.fighters[who]):
        return
    target = table.targets(who, gaps)[0]
    # From within a move, it does more harm to wait and charge.
    if gaps[target] > full_move(state, who).total and (feet := feet_left(state, who)):
        table.play(Move(who, toward=target, by=tidy(feet)))


def _gaps(table: Playout[State], who: str) -> dict[str, float]:
    """Give the feet to each active opponent. Anyone without a place is within reach."""
    state = table.fight.game
    fighters = state.fighters if state.phase == "movement" else state.opening
    here = fighters[who].sheet.at
    return {
        foe: distance(here, other.sheet.at) or 0
        for foe in table.foes(who)
        if (other := fighters[foe]).status == "active"
    }


def _is_leaving(table: Playout[State], who: str) -> bool:
    return table.is_wary(who) or "routed" in table.fight.game.acting(who).conditions


def _keeps_away(table: Playout[State], fighter: Fighter) -> bool:
    """Say whether someone would sooner attack from a distance, even with a foe in reach."""
    if table.tactic(fighter.who) == "cast":
        return True
    best = max(fighter.ready(), key=weapon_rank, default=None)
    return best is not None and best.missile


def _holds_ground(table: Playout[State], fighter: Fighter) -> bool:
    """Say whether someone's best attack from a distance is as good as any that they have."""
    best = max(fighter.ready(), key=lambda it: (SIZES.index(it.size), it.missile), default=None)
    return table.tactic(fighter.who) == "cast" or (best is not None and best.missile)


def _better_weapon(fighter: Fighter) -> Weapon | None:
    spare = fighter.drawable()
    best = max((*fighter.ready(), *spare), key=weapon_rank) if spare else None
    return best if best in spare else None


def _choose(fight: Fight, choice: Choice) -> str:
    if choice.slot.purpose == "special":
        return "extra-damage" if fight.game.house.extra_damage_steps else "knock-down"
    return "strike" if choice.slot.purpose == "parting-shot" else "none"


def _vitality(state: State, who: str) -> Vitality:
    fighter = state.acting(who)
    floor = state.house.falls_at(npc=fighter.sheet.npc)
    return Vitality(fighter.sheet.hp - floor, fighter.max_hp - floor)


def _damage(events: Sequence[Event]) -> Iterator[Damage]:
    for event in events:
        if type(event) is AttackResolved and event.damage:
            yield Damage(event.attacker, event.target, event.damage.total)


TACTICS = Tactics[State](
    play=_play_phase,
    names=("attack", "focus", "careful", "cast"),
    choose=_choose,
    options=lambda state: (*specials_in_play(state), "none", *OTHER_ANSWERS),
    vitality=_vitality,
    damage=_damage,
)
