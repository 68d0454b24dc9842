"""How simulated combatants fight."""

from collections.abc import Iterator, Sequence
from math import sqrt

from sandlog.events.games.virtual_illusions import AttackResolved
from sandlog.kit import Damage, Dice, Event, Playout, Tactics, Vitality
from sandlog.projections.games.virtual_illusions.state import Fight, State
from .areas import Move
from .attacks import Attack, Weapon, av_of, best_weapon
from .blocks import Block, Extend
from .effects import Give, Recover
from .resolution import MANEUVERS
from .turns import Next, Pass
from .value_types import CLOSE_COMBAT

_ASPECT, _BLOCK = "off-balance", "attacks"
_MOST_EXTENDED = 2


def _play_turn(table: Playout[State]) -> None:
    state = table.fight.game
    if not (who := next(_yet_to_act(state), None)):
        table.play(Next())
    elif not ((table.is_wary(who) and _block(table, who)) or _attack(table, who)):
        table.play(Pass(who))


def _yet_to_act(state: State) -> Iterator[str]:
    return filter(state.yet_to_act, (*state.order, *state.fighters))


def _attack(table: Playout[State], who: str) -> bool:
    state = table.fight.game
    fighter, fighters = state.fighters[who], state.fighters
    best = best_weapon(state, who, ignoring=())
    if best.tool in fighter.denied:
        at_hand = best_weapon(state, who, ignoring=fighter.denied)
        if best.tool and at_hand.rating < best.rating:
            return table.play(Recover(who, best.tool))
        best = at_hand
    apart = {f: fighters[f].area != fighter.area for f in table.foes(who) if fighters[f].active}
    target = table.targets(who, apart)[0]
    if best.skill == CLOSE_COMBAT and apart[target]:
        table.play(Move(who, fighters[target].area))
    if ally := _ally_to_set_up(table, who, target, best):
        acted = table.play(Attack(who, target, best.tool, aspect=_ASPECT))
        table.play(Give(who, _ASPECT, target, ally))
        return acted
    tags = tuple(each.name for each in table.fight.game.tags_on(target, who))
    return table.play(Attack(who, target, best.tool, tag=tags))


def _ally_to_set_up(table: Playout[State], who: str, target: str, own: Weapon) -> str | None:
    """Under `focus`, find an ally who hits at least as hard, to get a tag on an unhurt foe."""
    fight, state = table.fight, table.fight.game
    if table.tactic(who) != "focus" or state.fighters[target].hurt or state.aspects_on(target):
        return None
    if isinstance(last := table.last(who), Attack) and last.aspect:
        return None
    for other in _yet_to_act(state):
        in_gang = other != who and table.tactic(other) == "focus" and not fight.opposed(who, other)
        if in_gang and best_weapon(state, other, state.fighters[other].denied).rating >= own.rating:
            return other
    return None


def _block(table: Playout[State], who: str) -> bool:
    """Guard oneself, if a good roll would beat one's Dodge, but never twice running."""
    state = table.fight.game
    fighter, house, dice = state.fighters[who], state.house, Dice.parse(state.house.check)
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


def _vitality(state: State, who: str) -> Vitality | None:
    fighter = state.fighters[who]
    health = fighter.sheet.health
    return None if health is None else Vitality(health - fighter.damage, health)


def _damage(events: Sequence[Event]) -> Iterator[Damage]:
    for event in events:
        if type(event) is AttackResolved and event.damage:
            yield Damage(event.attacker, event.target, event.damage.total)


TACTICS = Tactics[State](
    play=_play_turn,
    clock=lambda state: state.exchange,
    unit="exchange",
    names=("attack", "focus", "careful"),
    options=lambda _: MANEUVERS,
    vitality=_vitality,
    damage=_damage,
    advise=_advise,
)
