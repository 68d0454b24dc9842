"""What a player's `why` shows of each tally. A term's owner is declared with its rule."""

from msgspec.structs import replace

from sandlog.events.games import acme as e
from sandlog.kit import Disclosure, Tally, Term
from .state import Moment

Shown = dict[str, Disclosure]

_JOIN_BATTLE_RULES = ("acme.battle-first", "acme.latecomer")


def pool(moment: Moment, event: e.PoolGathered) -> Shown:
    """A damage pool is the only one that holds numbers of the target's."""
    who, dice = event.slot.who, event.pool
    target = event.slot.purpose == "damage" and event.slot.about
    if moment.shows(who, target or who):
        return {"pool": Disclosure.whole(dice)}
    if target and moment.shows(who):
        rest, own = f"margin less {moment.name(target)}'s soak", moment.owned(dice, "actor")
        return {"pool": Disclosure.lumped(dice, rest, moment.entry.seq, own)}
    if target and moment.shows(target) and (soak := moment.owned(dice, "target")):
        return {"pool": Disclosure.in_part(soak, f"the force of {moment.name(who)}'s blow")}
    return {}


def roll(moment: Moment, event: e.SuccessesCounted) -> Shown:
    return {"successes": Disclosure.whole(event.successes)} if moment.shows(event.slot.who) else {}


def attack(moment: Moment, event: e.AttackRolled) -> Shown:
    attacker, target = event.attacker, event.target
    if not (moment.shows(attacker) or moment.shows(target)):
        return {}
    margin = Disclosure.by_owner(moment, event.margin, attacker, target, ("roll", "DV"))
    if not margin.complete:
        public = moment.owned(event.margin, "public")
        margin = margin._replace(terms=[_uncited(t) if t in public else t for t in margin.terms])
    dv = {"dv": Disclosure.whole(event.dv)} if moment.shows(target) else {}
    return {**dv, "margin": margin}


def hardness(moment: Moment, event: e.HardnessHeld) -> Shown:
    shown = {"hardness": Disclosure.whole(event.hardness)} if moment.shows(event.target) else {}
    if moment.shows(event.attacker, event.target):
        shown["raw"] = Disclosure.whole(event.raw)
    elif moment.shows(event.attacker):
        shown["raw"] = Disclosure.in_part(moment.owned(event.raw, "actor"), "the margin")
    return shown


def damage(moment: Moment, event: e.DamageDealt) -> Shown:
    rolled, wounds = {"damage": Disclosure.whole(event.damage)}, event.wounds
    if not moment.shows(event.target):
        return rolled if moment.shows(event.attacker) else {}
    if moment.shows(event.attacker):
        return {**rolled, "wounds": Disclosure.whole(wounds)}
    blow = f"damage from {moment.name(event.attacker)}'s blow"
    limit = wounds.without("acme.damage").modifiers
    return {"wounds": Disclosure.lumped(wounds, blow, moment.entry.seq, [wounds.base], limit)}


def first_tick(_: Moment, event: e.BattleJoined) -> Shown:
    return {"tick": Disclosure([_uncited(event.tick.base)])}


def clock(_: Moment, event: e.ClockMoved) -> Shown:
    return {"tick": Disclosure.whole(event.tick)}


def scheduled_tick(moment: Moment, event: e.Scheduled) -> Shown:
    """Every tick is public, but a first tick depends on the best roll, which may be a foe's."""
    who, tick, seq = event.who, event.next_tick, moment.entry.seq
    if moment.shows(*moment.after.roster) or not _is_from_join_battle(moment, event):
        return {"next_tick": Disclosure.whole(tick)}
    known = [term for term in tick.terms if term.rule not in _JOIN_BATTLE_RULES]
    if not moment.shows(who):
        return {"next_tick": Disclosure.lumped(tick, "wait from Join Battle", seq, known)}
    own = moment.owned(tick, "actor")
    if own and tick.terms == (*known, *own):  # A botch's wait depends on nobody else's roll.
        return {"next_tick": Disclosure([*known, *map(_uncited, own)])}
    return {"next_tick": Disclosure.lumped(tick, "mark set by the best roll", seq, known, own)}


def _is_from_join_battle(moment: Moment, event: e.Scheduled) -> bool:
    if event.next_tick.base.rule in _JOIN_BATTLE_RULES:
        return True
    state = moment.before.game
    return (not state.clock or state.house.latecomer == "rolled") and any(
        isinstance(each, e.SuccessesCounted)
        and (each.slot.who, each.slot.purpose) == (event.who, "join-battle")
        for each in moment.entry.events
    )


def after_action(moment: Moment, event: e.TurnTaken | e.MoveDeclared) -> Shown:
    """The tick on which an action ends is public, but not how its Speed was reckoned."""
    field = "next_tick" if isinstance(event, e.TurnTaken) else "landing_tick"
    tick, what = getattr(event, field), f"time for {moment.name(event.who)}'s action"
    if moment.shows(event.who):
        return {field: Disclosure.whole(tick)}
    return {field: Disclosure.lumped(tick, what, moment.entry.seq, [tick.base])}


def move(moment: Moment, event: e.MoveResolved) -> Shown:
    return _opposed(moment, event.margin, event.who, event.opposition) if event.margin else {}


def intercept(moment: Moment, event: e.InterceptRolled) -> Shown:
    return _opposed(moment, event.margin, event.who, (event.mover,))


def _opposed(moment: Moment, margin: Tally, who: str, opposition: tuple[str, ...]) -> Shown:
    """Hide which opponent rolled best, unless all of them are on the viewer's side."""
    if moment.shows(who, *opposition):
        return {"margin": Disclosure.whole(margin)}
    # The actor's term cites the house rule for ties only if there was a tie.
    acting = [_uncited(margin.base)] if moment.shows(who) else []
    opposing = margin.modifiers if moment.shows(*opposition) else ()
    if any(
        isinstance(event, e.Hindered)
        and (event.holder, event.opponents, event.penalty.total) == (who, opposition, margin.total)
        and knows_penalty(moment, event)
        for event in moment.entry.events
    ):
        rest, seq = "rest of the contest", moment.entry.seq
        return {"margin": Disclosure.lumped(margin, rest, seq, acting, opposing)}
    if acting or opposing:
        return {"margin": Disclosure.in_part([*acting, *opposing], "the other side's roll")}
    return {}


def hindrance(moment: Moment, event: e.Hindered) -> Shown:
    shown = {"actions": Disclosure.whole(event.actions)} if moment.shows(event.holder) else {}
    if moment.shows(event.holder, *event.opponents):
        shown["penalty"] = Disclosure.whole(event.penalty)
    elif knows_penalty(moment, event):
        what = "margin of the Reposition"
        shown["penalty"] = Disclosure.lumped(event.penalty, what, moment.entry.seq)
    return shown


def actions_left(moment: Moment, event: e.HindranceWorn) -> Shown:
    left = Disclosure([_uncited(event.actions_left.base), *event.actions_left.modifiers])
    return {"actions_left": left} if moment.shows(event.holder) else {}


def knows_penalty(moment: Moment, event: e.Hindered) -> bool:
    return any(map(moment.shows, (event.holder, *event.opponents)))


def _uncited(term: Term) -> Term:
    """Drop a term's entries, which could reveal whose roll was best, or that two rolls tied."""
    return replace(term, entries=())
