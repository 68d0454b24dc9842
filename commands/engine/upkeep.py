"""The steps that no game writes: effects that age or are used up, and the core's own rolls."""

from collections.abc import Iterable, Iterator, Sequence

from sandlog.commands.rules.core_rules import EFFECT, HEAL, HURT
from sandlog.commands.rules.game import Game, Step
from sandlog.events import core
from sandlog.events.asks import Ask, Roll, Slot
from sandlog.events.base import Event, Term, tally
from sandlog.events.dice import Dice
from sandlog.events.effects import EffectEnded, EffectsAged, EffectUsed
from sandlog.projections.history.actions import named_action
from sandlog.projections.state.effects import effects_of
from sandlog.projections.state.event_search import find_all
from sandlog.projections.state.fight import Fight
from .draft import Draft


def with_upkeep(draft: Draft, steps: Iterable[Step]) -> Iterator[Step]:
    """Put the shared steps around a game's."""
    game, fight = draft.game, draft.fight
    table = effects_of(fight.game)
    yield _uses(draft)
    if table.clock is not None and table.clock != fight.game.effect_clock:
        yield list(_aging(game, fight))
    being_hurt = set[str]()
    for called in fight.throws.values():
        if isinstance(called, core.AmountCalled):
            who, is_harm = called.slot.who, called.slot.purpose.startswith(core.HURT)
            if is_harm or not called.effect or who not in being_hurt:
                yield _amount(game, fight, called)
            being_hurt.update([who] if is_harm else ())
    asks: list[Ask] = []
    for step in steps:
        asks += [step] if isinstance(step, Ask) else []
        yield step
    for slot, throw in fight.throws.items():
        if isinstance(throw, core.ThrowDeclared):
            yield _throw(game, fight, slot, throw)
    yield list(_used_up(fight, asks)) if table.has_uses else []


def _uses(draft: Draft) -> list[Event]:
    """Find the effects with `uses` whose terms are in the events since the last step."""
    table, action, found = effects_of(draft.fight.game), draft.fight.head, list[Event]()
    events, draft.scanned = draft.events[draft.scanned :], len(draft.events)
    for event in events if table.has_uses else ():
        action = named_action(event) or action
        for _, term in () if getattr(event, "in_passing", False) else find_all(event, Term):
            it = table.on(term.who or "").get(term.what)
            if it and it.uses_left and it.entries == term.entries and action not in it.used:
                found.append(EffectUsed(it.who, term.what, action))
    return list(dict.fromkeys(found))


def _used_up(fight: Fight, asks: Sequence[Ask]) -> Iterator[Event]:
    """An effect outlasts the last action in which it counts, which may have more to roll."""
    open_actions = {ask.slot.action for ask in asks}
    for each in effects_of(fight.game).everyone():
        if each.uses_left == 0 and open_actions.isdisjoint(each.used):
            cause = EFFECT.cause(*each.entries, *each.used[-1:])
            yield EffectEnded(each.who, each.effect.name, "used", cause)


def _aging(game: Game, fight: Fight) -> Iterator[Event]:
    """Harm comes before healing, which can then mend it."""
    state, healing = fight.game, list[Event]()
    for each in effects_of(state).everyone():
        who, effect, entry = each.who, each.effect, each.entries[0]
        if each.until is not None and each.until < state.effect_clock:
            yield EffectEnded(who, effect.name, "expired", EFFECT.cause(*each.entries))
        elif (effect.hurt or effect.heal) and state.feels_effects(who):
            hurt, heal = (
                Slot(who, fight.head, f"{it}.{effect.name}") for it in (core.HURT, core.HEAL)
            )
            if effect.hurt and _can_be_felt(game, fight, hurt):
                yield core.AmountCalled(hurt, effect.hurt, effect=entry)
            if effect.heal:
                healing.append(core.AmountCalled(heal, effect.heal, effect=entry))
    yield from (*healing, EffectsAged())


def _can_be_felt(game: Game, fight: Fight, slot: Slot) -> bool:
    """An effect raises no dead, follows nobody off the field, and asks for no needless dice."""
    footing, heal = game.model.presenter.footing(fight, slot.who), game.sheets.heal
    if slot.purpose.startswith(core.HURT):
        return footing in ("active", "down")
    return footing not in ("dead", "fled") and bool(heal and list(heal(fight, slot.who, 1)))


def _amount(game: Game, fight: Fight, called: core.AmountCalled) -> Step:
    slot, amount, entries = called.slot, called.amount, ()
    is_borne = called.effect_name in effects_of(fight.game).on(slot.who)
    if called.effect and not (is_borne and _can_be_felt(game, fight, slot)):
        return [core.AmountSettled(slot)]
    if isinstance(amount, str):
        if not (thrown := fight.thrown(roll := Roll(slot, amount))):
            return roll
        amount, entries = thrown.sum, (thrown.entry,)  # type: ignore[assignment]
    if slot.purpose == core.HEALTH:
        rolled = core.HealthRolled(slot.who, game.rolled_health, max(1, amount))
        return [core.AmountSettled(slot), rolled]
    is_harm, name = slot.purpose.startswith(core.HURT), called.effect_name
    rule, hook = (HURT, game.sheets.hurt) if is_harm else (HEAL, game.sheets.heal)
    term = rule.term(amount, "dice", *entries)
    if called.effect:
        term = Term(amount, name, EFFECT.id, (called.effect,), slot.who)
    settled = core.AmountSettled(slot, rule.at_least(0, tally(term)))
    if amount <= 0 or not hook:
        return [settled]
    told = (core.Hurt if is_harm else core.Healed)(slot.who, amount, called.reason, name or None)
    return [settled, told, *hook(fight, slot.who, amount)]


def _throw(game: Game, fight: Fight, slot: Slot, throw: core.ThrowDeclared) -> Step:
    roll, counter = Roll(slot, throw.dice), game.pool if throw.pool else None
    if counter:
        best = counter.successes(fight.game, [die.sides for die in Dice.parse(roll.dice).dice])
        roll = Roll(slot, throw.dice, needs_faces=True, most_successes=best)
    if not (thrown := fight.thrown(roll)):
        return roll
    successes, botch = thrown.successes, False
    if counter and thrown.faces:
        successes = counter.successes(fight.game, thrown.faces)
        botch = counter.is_botch(fight.game, thrown.faces)
    return [core.ThrowSettled(slot.action, throw.who, thrown.sum, successes, botch)]
