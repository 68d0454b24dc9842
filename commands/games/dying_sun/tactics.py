"""Choosing actions: how simulated combatants fight, and what a tap on a served page suggests."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from sandlog import kit
from sandlog.events.games.dying_sun import RetreatBegan
from sandlog.projections.games.dying_sun.settings import SIZES
from sandlog.projections.games.dying_sun.state import Fight, Fighter, State
from .attacks import Attack, Cast, Dodge, Shoot, has_an_attack_left, has_done_nothing
from .engagement import leave
from .movement import Draw, Flee, Move, Stand
from .phases import Next
from .positions import distance
from .specials import OTHER_ANSWERS, find_special, specials_in_play
from .turn import can_act, feet_left, full_move
from .weapons import BARE_HANDS, at_hand, best_first, blows, name_of, namesake, weapon_rank


class _Arms(NamedTuple):
    """What someone's weapons are good for."""

    blows: Sequence[str | None]
    bow: str | None
    keeps_away: bool
    """Whether they would sooner attack from a distance, even with a foe in reach."""
    holds_ground: bool
    """Whether their best attack from a distance is as good as any that they have."""
    better: str | None
    """A weapon that is worth drawing."""


def _play_phase(table: kit.Playout[State]) -> None:
    state = table.fight.game
    able = [who for who in table.order if can_act(state, who)]
    if state.phase == "movement":
        for who in able:
            _move(table, who)
        table.play(Next())
        return
    leaving = [who for who in able if _is_leaving(table, who)]
    fighting = [who for who in able if who not in leaving] if leaving else able
    if state.phase == "melee":
        # A dodge has to come before any roll against it. An NPC just turns and runs.
        for who in leaving:
            house = state.house_of(who)
            if house.half_moves_after_acting >= house.flee_cost and not state.fighters[who].is_npc:
                table.play(Dodge(who))
        for who in fighting:
            _strike(table, who)
    else:
        for who in fighting:
            _shoot_or_cast(table, who)
    table.play(Next(_next_phase(table, fighting)))


def _next_phase(table: kit.Playout[State], fighting: Sequence[str]) -> str:
    """Pass over a phase in which nobody would act."""
    state = table.fight.game
    idle = [who for who in fighting if not state.fighters[who].deeds.attacks]
    if state.phase == "melee" and any(_arms(table, state.fighters[who]).bow for who in idle):
        return "missile"
    if state.phase != "sorcery" and any(_casts(table, who) for who in idle):
        return "sorcery"
    return "movement"


def _strike(table: kit.Playout[State], who: str) -> None:
    state = table.fight.game
    arms, reach = _arms(table, state.opening[who]), state.house_of(who).reach
    if arms.keeps_away:
        return
    gaps = _gaps(table, who)
    for target in table.targets(who, gaps):
        in_reach = gaps[target] <= reach
        if not in_reach and table.play(Attack(who, target, arms.blows[0], charge=True)):
            return
        # Someone out of reach may be charging this way, and a blow may have been struck already.
        if in_reach or state.charges or table.fight.off or state.effect_table.gear:
            struck = [table.play(Attack(who, target, weapon)) for weapon in arms.blows]
            if in_reach or any(struck):
                return


def _shoot_or_cast(table: kit.Playout[State], who: str) -> None:
    state = table.fight.game
    if state.fighters[who].deeds.attacks:
        return
    casts, bow = _casts(table, who), _arms(table, state.opening[who]).bow
    for target in table.targets(who, _gaps(table, who))[:1] if casts or bow else ():
        if state.phase == "sorcery" and casts:
            table.play(Cast(who, target))
        elif state.phase == "missile" and not casts:
            table.play(Shoot(who, target, bow))


def _move(table: kit.Playout[State], who: str) -> None:
    if table.fight.game.fighters[who].prone:
        table.play(Stand(who))
    if not (gaps := _gaps(table, who)):
        return
    if _is_leaving(table, who):
        table.play(Flee(who))
        return
    arms = _arms(table, table.fight.game.fighters[who])
    if arms.better and table.play(Draw(who, arms.better)):
        arms = _arms(table, table.fight.game.fighters[who])
    state = table.fight.game
    if arms.holds_ground or min(gaps.values()) <= state.house_of(who).reach:
        return
    target = table.targets(who, gaps)[0]
    # From within a move, it does more harm to wait and charge.
    if gaps[target] > full_move(state, who).total and (feet := feet_left(state, who)):
        table.play(Move(who, toward=target, by=kit.tidy(feet)))


def _gaps(table: kit.Playout[State], who: str) -> dict[str, float]:
    """Give the feet to each active opponent. Anyone without a place is within reach."""
    state = table.fight.game
    fighters = state.fighters if state.phase == "movement" else state.opening
    here = fighters[who].sheet.at
    return {
        foe: distance(here, other.sheet.at) or 0
        for foe in table.foes(who)
        if (other := fighters[foe]).status == "active"
    }


def _is_leaving(table: kit.Playout[State], who: str) -> bool:
    state = table.fight.game
    wants_to = table.is_wary(who) or "routed" in state.acting(who).conditions
    return wants_to and not state.is_barred(who, "flee")


def _casts(table: kit.Playout[State], who: str) -> bool:
    return table.tactic(who) == "cast" and not table.fight.game.is_barred(who, "cast")


def _armed(state: State, fighter: Fighter) -> Fighter:
    """Leave out the weapons that someone is barred from using, or cannot pay for."""
    if not (state.effect_table.borne or state.effect_table.gear):
        return fighter
    usable = {
        name: held
        for name, held in fighter.weapons.items()
        if state.can_pay_for(fighter.who, name)
        and not state.is_barred(fighter.who, "shoot" if held.weapon.missile else "attack")
    }
    return fighter if usable == fighter.weapons else replace(fighter, weapons=usable)


def _arms(table: kit.Playout[State], fighter: Fighter) -> _Arms:
    key = fighter.who, *fighter.weapons.values()
    if key not in table.memo:
        table.memo[key] = _weigh_arms(table.fight.game, fighter, casts=_casts(table, fighter.who))
    arms: _Arms = table.memo[key]
    return arms


def _weigh_arms(state: State, whole: Fighter, *, casts: bool) -> _Arms:
    fighter, who = _armed(state, whole), whole.who
    ready, spare, hands = (
        fighter.ready(),
        fighter.drawable(),
        None if fighter is whole else BARE_HANDS,
    )
    best = max(ready, key=weapon_rank, default=None)
    farthest = max(ready, key=lambda it: (SIZES.index(it.size), it.missile), default=None)
    best_of_all = max((*ready, *spare), key=weapon_rank, default=None)
    punches = (hands,) * state.house_of(who).unarmed_attacks
    return _Arms(
        blows=blows(state, who, best_first(fighter, missile=False)) or punches,
        bow=next((bow.name for bow in best_first(fighter, missile=True)), None),
        keeps_away=casts or (best is not None and best.missile),
        holds_ground=casts or (farthest is not None and farthest.missile),
        better=name_of(best_of_all) if best_of_all in spare else None,
    )


def _choose(fight: Fight, choice: kit.Choice) -> str:
    if choice.slot.purpose == "special":
        house = fight.game.house_of(choice.slot.who)
        return "extra-damage" if house.extra_damage_steps else "knock-down"
    return "strike" if choice.slot.purpose == "parting-shot" else "none"


def _vitality(state: State, who: str) -> kit.Vitality:
    fighter = state.acting(who)
    floor = state.house_of(who).falls_at(npc=fighter.sheet.npc)
    return kit.Vitality(fighter.sheet.hp - floor, fighter.max_hp - floor)


TACTICS = kit.Tactics[State](
    play=_play_phase,
    names=("attack", "focus", "careful", "cast"),
    choose=_choose,
    options=lambda state: (*specials_in_play(state), "none", *OTHER_ANSWERS),
    vitality=_vitality,
    answers_at_once=True,
    labels=lambda state: state.specials.keys() - state.effect_table.defined.keys(),
)


def _to_act(fight: Fight) -> Iterator[str]:
    state = fight.game
    return (who for who in state.fighters if can_act(state, who) and _has_more_to_do(fight, who))


def _has_more_to_do(fight: Fight, who: str) -> bool:
    state = fight.game
    if state.phase == "movement":
        spare = (Draw(who, each.name) for each in state.fighters[who].drawable())
        ways = (Move(who), Stand(who), *spare)
        return any(all(it.is_excused(fight) for it in way.breaches(fight)) for way in ways)
    if state.phase == "melee":
        return has_an_attack_left(state, who)
    has_means = state.phase == "sorcery" or bool(at_hand(state, who, missile=True))
    return has_means and has_done_nothing(state, who)


def _against(fight: Fight, who: str, target: str) -> Iterator[kit.Action[State]]:
    state = fight.game
    blades, bows = (
        [each for each in held if namesake(state, who, each.name) == each.name]
        for held in (best_first(state.acting(who), missile=kind) for kind in (False, True))
    )
    if state.phase == "movement":
        yield Move(who, to=target)
        if left := kit.tidy(feet_left(state, who)):
            gap = distance(state.place(who), state.place(target)) or 0
            if gap - state.house_of(who).reach > left:
                yield Move(who, toward=target, by=left)
            yield Move(who, away=target, by=left)
    elif state.phase == "sorcery":
        yield Cast(who, target)
    elif state.phase == "missile":
        yield from [Shoot(who, target, bow.name) for bow in bows] or [Shoot(who, target)]
    elif bows and not blades:
        # An archer who taps a distant foe means to shoot, and not to charge bare-handed.
        yield Shoot(who, target, bows[0].name)
        yield Attack(who, target)
    else:
        for weapon in [blade.name for blade in blades] or (None,):
            yield Attack(who, target, weapon)
            yield Attack(who, target, weapon, charge=True)


def _stride(fight: Fight, who: str) -> kit.Stride:
    state, name = fight.game, kit.WHO.write(who)
    if start := state.place(who):
        return kit.Stride(f"move {name} to=", "ft", start, kit.tidy(feet_left(state, who)))
    return kit.Stride(f"place {name} at=", "ft")


def _cautions(fight: Fight, who: str) -> dict[str, str]:
    state = fight.game
    if state.phase != "movement" or not isinstance(leave(state, who, None), RetreatBegan):
        return {}
    foes = kit.listed(state.engaged_with(who))
    return dict.fromkeys(
        ("move", "flee"), f"This is a Full Retreat: {foes} may take a parting shot."
    )


def _clock(fight: Fight) -> Iterator[Next]:
    yield Next()
    if fight.game.phase in ("melee", "missile"):
        yield Next("movement")
    if fight.game.phase != "movement":
        yield Next("round")


def _meaning(fight: Fight, ask: kit.Choice | kit.Pick, option: str) -> str:
    state, foe = fight.game, ask.slot.about
    if ask.slot.purpose == "parting-shot":
        return f"A free attack on {foe}." if option == "strike" else f"Let {foe} go."
    if ask.slot.purpose == "artifact":
        fates = {"break": "broken", "drain": "drained of its power", "none": "unharmed"}
        return f"The artifact is {fates[option]}."
    if option == "none":
        return "The damage, and nothing more."
    return find_special(state, option).meaning(state.house_of(ask.slot.who), foe or "")


CONTROLS = kit.Controls[State](
    to_act=_to_act,
    against=_against,
    stride=_stride,
    cautions=_cautions,
    anytime=("intend",),
    clock=_clock,
    meaning=_meaning,
)
