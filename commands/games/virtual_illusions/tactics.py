"""Choosing actions: how simulated combatants fight, and what a tap on a served page suggests."""

from collections.abc import Iterator, Sequence
from math import sqrt

from msgspec import convert

from sandlog import kit
from sandlog.events.games.virtual_illusions import Maneuver
from sandlog.projections.games.virtual_illusions.state import Fight, State
from .areas import Move
from .attacks import Attack, Weapon, av_of, best_weapon
from .blocks import Block, Extend
from .effects import Give, Recover
from .resolution import BEATS, EARNS, MANEUVERS
from .turns import Next, Pass, may_act
from .value_types import CLOSE_COMBAT, vocabulary

_ASPECT, _BLOCK = "off-balance", "attacks"
_MOST_EXTENDED = 2


def _play_exchange(table: kit.Playout[State]) -> None:
    if not (waiting := list(_yet_to_act(table))):
        table.play(Next())
    for who in waiting:
        while table.fight.game.yet_to_act(who) and (apart := _apart(table, who)):
            defends = table.is_wary(who) and _block(table, who)
            if not (defends or _attack(table, who, apart) or table.play(Pass(who))):
                return


def _yet_to_act(table: kit.Playout[State]) -> Iterator[str]:
    state = table.fight.game
    return filter(state.yet_to_act, dict.fromkeys((*state.order, *table.order)))


def _apart(table: kit.Playout[State], who: str) -> dict[str, bool]:
    """Say of each active opponent whether they are in another area."""
    fighters = table.fight.game.fighters
    here = fighters[who].sheet.area
    return {
        foe: other.sheet.area != here
        for foe in table.foes(who)
        if (other := fighters[foe]).status == "active"
    }


def _attack(table: kit.Playout[State], who: str, apart: dict[str, bool]) -> bool:
    state = table.fight.game
    fighter, fighters = state.fighters[who], state.fighters
    if not (best := table.memo.get(who)):
        best = table.memo[who] = best_weapon(state, who, ignoring=())
    if best.tool in fighter.denied:
        at_hand = best_weapon(state, who, ignoring=fighter.denied)
        if best.tool and at_hand.rating < best.rating and table.play(Recover(who, best.tool)):
            return True
        best = at_hand
    target = table.targets(who, apart)[0]
    if best.skill == CLOSE_COMBAT and apart[target]:
        table.play(Move(who, fighters[target].area))
    if ally := _ally_to_set_up(table, who, target, best):
        acted = table.play(Attack(who, target, best.tool, aspect=_ASPECT))
        table.play(Give(who, _ASPECT, target, ally))
        return acted
    tags = tuple(each.name for each in table.fight.game.tags_on(target, who))
    return table.play(Attack(who, target, best.tool, tag=tags))


def _ally_to_set_up(table: kit.Playout[State], who: str, target: str, own: Weapon) -> str | None:
    """Under `focus`, find an ally who hits at least as hard, to get a tag on an unhurt foe."""
    fight, state = table.fight, table.fight.game
    if table.tactic(who) != "focus" or state.fighters[target].hurt or state.aspects_on(target):
        return None
    if isinstance(last := table.last(who), Attack) and last.aspect:
        return None
    for other in _yet_to_act(table):
        in_gang = other != who and table.tactic(other) == "focus" and not fight.opposed(who, other)
        if in_gang and best_weapon(state, other, state.fighters[other].denied).rating >= own.rating:
            return other
    return None


def _block(table: kit.Playout[State], who: str) -> bool:
    """Guard oneself, if a good roll would beat one's Dodge, but never twice running."""
    state = table.fight.game
    fighter, house, dice = state.fighters[who], state.house, kit.Dice.parse(state.house.check)
    good_roll = av_of(state, who, CLOSE_COMBAT) + dice.mean + sqrt(dice.variance)
    floor = max(fighter.sheet.dodge + 1, house.least_strength)
    if good_roll - house.block_difficulty < floor - 1 or state.blocks_of(who):
        return False
    if isinstance(table.last(who), Block | Extend):
        return False
    acted = table.play(Block(who, _BLOCK, guard=who))
    for block in table.fight.game.blocks_of(who):
        if (spare := (block.strength.total - floor) // house.extension_cost) > 0:
            table.play(Extend(who, min(spare, _MOST_EXTENDED)))
    return acted


def _advise(fight: Fight) -> Iterator[str]:
    """Warn of a better skill that goes unused, since only a tool marks a skill as an attack."""
    state = fight.game
    for who in state.active():
        best, skills = best_weapon(state, who, ()), state.fighters[who].skills
        better = [skill for skill, av in skills.items() if av.amount > best.rating]
        if better and not state.fighters[who].tools:
            yield (
                f"{who} has no tool, and so fights with {CLOSE_COMBAT}. "
                f"To attack with {better[0]}: equip {who} TOOL skill={better[0]}"
            )


def _vitality(state: State, who: str) -> kit.Vitality | None:
    fighter = state.fighters[who]
    health = fighter.sheet.health
    return None if health is None else kit.Vitality(health - fighter.damage, health)


TACTICS = kit.Tactics[State](
    play=_play_exchange,
    clock=lambda state: state.exchange,
    unit="exchange",
    names=("attack", "focus", "careful"),
    options=lambda _: MANEUVERS,
    vitality=_vitality,
    answers_at_once=True,
    advise=_advise,
)


def _against(fight: Fight, who: str, target: str) -> Iterator[kit.Action[State]]:
    state = fight.game
    fighter, there = state.fighters[who], state.fighters[target].area
    best = best_weapon(state, who, ignoring=fighter.denied).tool
    if tags := tuple(each.name for each in state.tags_on(target, who)):
        yield Attack(who, target, best, tag=tags)
    yield Attack(who, target, best)
    if there != fighter.area:
        yield Move(who, there)
    for name, held in fighter.tools.items():
        if name != best and not held.tool.denies:
            yield Attack(who, target, name)
        yield from (Attack(who, target, name, deny=tool) for tool in held.tool.denies)


def _places(
    fight: Fight, who: str, zones: Sequence[kit.Zone]
) -> Iterator[tuple[kit.Zone, kit.Action[State]]]:
    drawn = {zone.name.casefold(): zone for zone in zones}
    for area in dict.fromkeys(vocabulary(fight.game, "area")):
        zone = drawn.get(kit.spaced(area).casefold())
        if zone and who not in zone.members:
            yield zone, Move(who, area)


def _cautions(fight: Fight, who: str) -> dict[str, str]:
    held = (each.name for each in fight.game.blocks_of(who) if each.last_exchange is None)
    names = kit.listed(f"“{kit.spaced(name)}”" for name in held)
    spending = ("attack", "block", "try", "recover", "shake", "pass") if names else ()
    return dict.fromkeys(spending, f"Spending an action ends {who}'s block of {names}.")


def _meaning(fight: Fight, ask: kit.Choice | kit.Pick, option: str) -> str:
    house, maneuver = fight.game.house_of(ask.slot.who), convert(option, Maneuver)
    now = "this attack" if ask.slot.purpose == "attack-maneuver" else "this defense"
    return (
        f"Beats {BEATS[maneuver].capitalize()}. A win adds {house.win_bonus} to {now}, "
        f"and earns +{getattr(house, maneuver)} Advantage to {EARNS[maneuver]}."
    )


CONTROLS = kit.Controls[State](
    to_act=lambda fight: (who for who in fight.game.fighters if not any(may_act(fight, who))),
    against=_against,
    places=_places,
    cautions=_cautions,
    extras=("aspect",),
    anytime=("give", "move"),
    idle=Pass,
    clock=lambda _: [Next()],
    meaning=_meaning,
)
