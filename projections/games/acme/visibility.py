"""What a player's `why` shows of each sum."""

from msgspec.structs import replace

from sandlog.events.games import acme as e
from sandlog.kit import Disclosure, Moment, Slot, Tally, Term
from .state import State

_BY_JOIN_BATTLE = ("acme.battle-first", "acme.latecomer")


def disclose(moment: Moment[State]) -> dict[str, Disclosure]:
    return _of_dice(moment) or _of_clock(moment) or _of_defense(moment) or _of_moves(moment)


def _of_dice(moment: Moment[State]) -> dict[str, Disclosure]:
    match moment.event:
        case e.PoolGathered(Slot(who, _, "damage", str(target)), pool):
            return _damage_pool(moment, who, target, pool)
        case e.PoolGathered(slot, pool) if moment.shows(slot.who):
            return {"pool": Disclosure.whole(pool)}
        case e.SuccessesCounted(slot, successes) if moment.shows(slot.who):
            return {"successes": Disclosure.whole(successes)}
        case e.AttackRolled() as attack:
            return _attack(moment, attack)
        case e.DamageDealt() as dealt:
            return _harm(moment, dealt)
        case e.WoundsChanged(who, wounds) if moment.shows(who):
            return {"wounds": Disclosure.whole(wounds)}
    return {}


def _of_clock(moment: Moment[State]) -> dict[str, Disclosure]:
    match moment.event:
        case e.BattleJoined(tick):
            return {"tick": Disclosure([_uncited(tick.base)])}
        case e.ClockMoved(tick):
            return {"tick": Disclosure.whole(tick)}
        case e.Scheduled(who, tick):
            return {"next_tick": _scheduled(moment, who, tick)}
        case e.TurnTaken(who, tick):
            return {"next_tick": _after_action(moment, who, tick)}
        case e.MoveDeclared(who, landing_tick=tick):
            return {"landing_tick": _after_action(moment, who, tick)}
    return {}


def _of_defense(moment: Moment[State]) -> dict[str, Disclosure]:
    match moment.event:
        case e.PenaltyTaken(who, _, penalty) if moment.shows(who):
            return {"dv_penalty": Disclosure.whole(penalty)}
        case e.PenaltyTimed(who, _, tick) if moment.shows(who):
            return {"until_tick": Disclosure.whole(tick)}
        case e.DvChanged(who, dv) if moment.shows(who):
            return {"dv": Disclosure.whole(dv)}
    return {}


def _of_moves(moment: Moment[State]) -> dict[str, Disclosure]:
    match moment.event:
        case e.InterceptRolled(_, who, mover, _, margin):
            return _opposed(moment, margin, who, (mover,))
        case e.MoveResolved(_, who, _, _, opposition, Tally() as margin):
            return _opposed(moment, margin, who, opposition)
        case e.Hindered(holder, opponents, penalty, actions) if _is_told(moment, moment.event):
            shown = Disclosure.lumped(penalty, "margin of the Reposition", moment.entry.seq)
            if moment.shows(holder, *opponents):
                shown = Disclosure.whole(penalty)
            if moment.shows(holder):
                return {"penalty": shown, "actions": Disclosure.whole(actions)}
            return {"penalty": shown}
        case e.HindranceWorn(_, holder, left) if moment.shows(holder):
            return {"actions_left": Disclosure([_uncited(left.base), *left.modifiers])}
    return {}


def _damage_pool(
    moment: Moment[State], who: str, target: str, pool: Tally
) -> dict[str, Disclosure]:
    if moment.shows(who, target):
        return {"pool": Disclosure.whole(pool)}
    if moment.shows(who):
        own = [term for term in pool.terms if term.what in ("Strength", "weapon")]
        rest = f"margin less {moment.name(target)}'s soak"
        return {"pool": Disclosure.lumped(pool, rest, moment.entry.seq, own)}
    if moment.shows(target) and (soak := [term for term in pool.terms if term.what == "soak"]):
        return {"pool": Disclosure.in_part(soak, f"the force of {moment.name(who)}'s blow")}
    return {}


def _attack(moment: Moment[State], attack: e.AttackRolled) -> dict[str, Disclosure]:
    margin, dv = attack.margin, Disclosure.whole(attack.dv)
    hindrance = [_uncited(term) for term in margin.under("acme.reposition").terms]
    if moment.shows(attack.attacker, attack.target):
        return {"dv": dv, "margin": Disclosure.whole(margin)}
    if moment.shows(attack.attacker):
        own = [*margin.under("acme.attack").terms, *hindrance]
        return {"margin": Disclosure.in_part(own, f"{moment.name(attack.target)}'s DV")}
    if moment.shows(attack.target):
        own, rest = [*hindrance, *margin.under("acme.dv").terms], moment.name(attack.attacker)
        return {"dv": dv, "margin": Disclosure.in_part(own, f"{rest}'s roll")}
    return {}


def _harm(moment: Moment[State], dealt: e.DamageDealt) -> dict[str, Disclosure]:
    damage, wounds, seq = dealt.damage, dealt.wounds, moment.entry.seq
    if moment.shows(dealt.attacker, dealt.target):
        return {"damage": Disclosure.whole(damage), "wounds": Disclosure.whole(wounds)}
    if moment.shows(dealt.attacker):
        return {"damage": Disclosure.whole(damage)}
    if moment.shows(dealt.target):
        blow = f"damage from {moment.name(dealt.attacker)}'s blow"
        limit = wounds.without("acme.damage").modifiers
        return {"wounds": Disclosure.lumped(wounds, blow, seq, [wounds.base], limit)}
    return {}


def _scheduled(moment: Moment[State], who: str, tick: Tally) -> Disclosure:
    """Every tick is public, but a first one comes of the best roll, which may be anyone's."""
    rolled = [term for term in tick.terms if term.rule in _BY_JOIN_BATTLE]
    fixed = moment.before.game.clock and moment.before.game.house.latecomer != "rolled"
    if moment.shows(*moment.after.roster) or (
        tick.base.rule not in _BY_JOIN_BATTLE and (fixed or not _has_rolled(moment, who))
    ):
        return Disclosure.whole(tick)
    known = [term for term in tick.terms if term not in rolled]
    if moment.shows(who):
        if botch := [_uncited(term) for term in rolled if term.what == "for a botch"]:
            return Disclosure([*known, *botch])
        own = [term for term in rolled if term.what == f"for {who}"]
        return Disclosure.lumped(tick, "mark set by the best roll", moment.entry.seq, known, own)
    return Disclosure.lumped(tick, "wait from Join Battle", moment.entry.seq, known)


def _has_rolled(moment: Moment[State], who: str) -> bool:
    return any(
        isinstance(event, e.SuccessesCounted)
        and (event.slot.who, event.slot.purpose) == (who, "join-battle")
        for event in moment.entry.events
    )


def _after_action(moment: Moment[State], who: str, tick: Tally) -> Disclosure:
    if moment.shows(who):
        return Disclosure.whole(tick)
    what = f"time for {moment.name(who)}'s action"
    return Disclosure.lumped(tick, what, moment.entry.seq, [tick.base])


def _opposed(
    moment: Moment[State], margin: Tally, who: str, opposition: tuple[str, ...]
) -> dict[str, Disclosure]:
    """Of several who oppose, which one rolled best is hidden unless all are the viewer's."""
    if moment.shows(who, *opposition):
        return {"margin": Disclosure.whole(margin)}
    # The actor's term cites the house rule for ties only if there was one.
    acting = [_uncited(margin.base)] if moment.shows(who) else []
    opposing = margin.modifiers if moment.shows(*opposition) else ()
    if any(
        isinstance(event, e.Hindered)
        and (event.holder, event.penalty.total) == (who, margin.total)
        and event.opponents == opposition
        and _is_told(moment, event)
        for event in moment.entry.events
    ):
        rest, seq = "rest of the contest", moment.entry.seq
        return {"margin": Disclosure.lumped(margin, rest, seq, acting, opposing)}
    if acting or opposing:
        return {"margin": Disclosure.in_part([*acting, *opposing], "the other side's roll")}
    return {}


def _is_told(moment: Moment[State], hindered: e.Hindered) -> bool:
    return any(map(moment.shows, (hindered.holder, *hindered.opponents)))


def _uncited(term: Term) -> Term:
    """The entries behind a known amount may yet say whose roll was best, or that two tied."""
    return replace(term, entries=())
