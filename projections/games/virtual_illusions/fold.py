"""How each event changes the state."""

from msgspec.structs import replace

from sandlog.events.games import virtual_illusions as e
from sandlog.kit import Adjusted, Cited, Fold, without
from .state import Aspect, Block, Declared, Fighter, Held, Resolved, State, Underway
from .stats import EDGES

FOLD = Fold[State]()
FOLD.ignore(e.Passed, e.ManeuversCompared)

FOLD.add(e.InitiativeSet, lambda s, ev, _: replace(s, order=ev.order))
FOLD.add(e.Moved, lambda s, ev, seq: s.revise(ev.who, seq, area=ev.to))
FOLD.add(e.StatusChanged, lambda s, ev, seq: s.revise(ev.who, seq, status=ev.status))
FOLD.add(e.AdvantageLost, lambda s, ev, _: s.change(ev.who, advantage={}))
FOLD.add(e.ExchangeBegan, lambda s, ev, _: replace(s, exchange=ev.exchange, acted={}, fresh=None))
FOLD.add(e.AspectEnded, lambda s, ev, _: replace(s, aspects=without(s.aspects, ev.placed)))


@FOLD.on(e.CheckChosen)
def _check_chosen(state: State, event: e.CheckChosen, seq: int) -> State:
    """Every fight opens with this event. It sets a house rule only if it names other dice."""
    if event.dice == state.house.check:
        return state
    return replace(state, house=state.house.revised({"check": event.dice}, seq))


@FOLD.on(e.Entered)
def _entered(state: State, event: e.Entered, seq: int) -> State:
    fighter = Fighter(event.who, event.sheet, event.sheet, event.status, seq, damage=event.damage)
    return state.put(fighter)


@FOLD.on(e.Trained)
def _trained(state: State, event: e.Trained, seq: int) -> State:
    new = {skill: Cited(av, (seq,)) for skill, av in event.skills.items()}
    return state.change(event.who, skills=state.fighters[event.who].skills | new)


@FOLD.on(e.Equipped)
def _equipped(state: State, event: e.Equipped, seq: int) -> State:
    new = {event.tool.name: Held(event.tool, seq)}
    return state.change(event.who, tools=state.fighters[event.who].tools | new)


@FOLD.on(Adjusted)
def _adjusted(state: State, event: Adjusted, seq: int) -> State:
    fighter, changes = state.fighters[event.who], event.changes
    given = {
        edge: Cited(changes[path], (seq,))
        for edge in EDGES
        if (path := f"advantage.{edge}") in changes
    }
    advantage = {edge: bonus for edge, bonus in (fighter.advantage | given).items() if bonus.amount}
    denied = {
        tool: fighter.denied.get(tool, Cited(1, (seq,)))
        for tool in changes.get("denied", fighter.denied)
    }
    return state.put(fighter.adjusted(event, seq, advantage=advantage, denied=denied))


@FOLD.on(e.ActionSpent)
def _action_spent(state: State, event: e.ActionSpent, seq: int) -> State:
    entries = (*state.acted.get(event.who, ()), seq)
    return replace(state, acted={**state.acted, event.who: entries}, fresh=None)


@FOLD.on(e.AttackDeclared, e.BlockDeclared, e.TryDeclared)
def _declared(state: State, event: Declared, seq: int) -> State:
    return replace(state, underway=Underway(seq, event))


@FOLD.on(e.AttackResolved, e.BlockResolved, e.TryResolved, e.TryUnhindered)
def _resolved(state: State, event: Resolved, _: int) -> State:
    return replace(state, underway=None, last=event)


@FOLD.on(e.Damaged, e.Mended)
def _damage_changed(state: State, event: e.Damaged | e.Mended, seq: int) -> State:
    return state.revise(event.who, seq, damage=event.damage_taken.total)


@FOLD.on(e.AdvantageGained)
def _advantage_gained(state: State, event: e.AdvantageGained, seq: int) -> State:
    if not event.advantage.total:
        return state
    held = state.fighters[event.who].advantage
    old = held.get(event.edge, Cited())
    bonus = Cited(old.amount + event.advantage.total, (*old.entries, seq))
    return state.change(event.who, advantage={**held, event.edge: bonus})


@FOLD.on(e.AdvantageSpent)
def _advantage_spent(state: State, event: e.AdvantageSpent, _: int) -> State:
    held = state.fighters[event.who].advantage
    return state.change(event.who, advantage=without(held, event.edge))


@FOLD.on(e.ToolDenied, e.RecoveryAdvanced)
def _tool_denied(state: State, event: e.ToolDenied | e.RecoveryAdvanced, seq: int) -> State:
    new = {event.tool: Cited(event.actions_to_recover.total, (seq,))}
    return state.change(event.who, denied=state.fighters[event.who].denied | new)


@FOLD.on(e.ToolRecovered)
def _tool_recovered(state: State, event: e.ToolRecovered, _: int) -> State:
    return state.change(event.who, denied=without(state.fighters[event.who].denied, event.tool))


@FOLD.on(e.AspectPlaced)
def _aspect_placed(state: State, event: e.AspectPlaced, seq: int) -> State:
    aspect = Aspect(event.aspect, event.bearer, event.maker, event.skill, event.maker, seq)
    return replace(state, aspects={**state.aspects, seq: aspect})


@FOLD.on(e.TagGiven)
def _tag_given(state: State, event: e.TagGiven, seq: int) -> State:
    aspect = state.aspects[event.placed]
    aspect = replace(aspect, holder=event.to, given=(*aspect.given, seq))
    return replace(state, aspects={**state.aspects, event.placed: aspect})


@FOLD.on(e.BlockRaised)
def _block_raised(state: State, event: e.BlockRaised, seq: int) -> State:
    key = event.who, event.name
    block = Block(*key, event.skill, event.resist, event.guard, event.strength, (seq,))
    return replace(state, blocks={**state.blocks, key: block}, fresh=key)


@FOLD.on(e.BlockExtended)
def _block_extended(state: State, event: e.BlockExtended, seq: int) -> State:
    key = event.who, event.name
    entries, last = (*state.blocks[key].entries, seq), event.last_exchange.total
    block = replace(state.blocks[key], strength=event.strength, last_exchange=last, entries=entries)
    return replace(state, blocks={**state.blocks, key: block}, fresh=None)


@FOLD.on(e.BlockEnded)
def _block_ended(state: State, event: e.BlockEnded, _: int) -> State:
    key = event.who, event.name
    fresh = None if state.fresh == key else state.fresh
    return replace(state, blocks=without(state.blocks, key), fresh=fresh)
