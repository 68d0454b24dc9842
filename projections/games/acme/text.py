"""Each event in a sentence, with its arithmetic for those who may see it."""

from sandlog.events.games import acme as e
from sandlog.kit import (
    Entry,
    Index,
    Joined,
    Moment,
    Rolled,
    Slot,
    Tally,
    counted,
    full_stop,
    listed,
    number,
    spaced,
)
from .state import BANDS, State
from .summary import charm, equipment, stats
from .terms import levels, named, successes, titled, working

PURPOSES = {
    "join-battle": "Join Battle",
    "attack": "the attack on {about}",
    "damage": "the damage to {about}",
    "close": "the Close on {about}",
    "withdraw": "the Withdraw from {about}",
    "reposition": "the Reposition",
    "resist": "resisting {about}",
    "intercept": "intercepting {about}",
    "evade": "getting past {about}",
}

RESULTS = {"success": "succeeds", "failure": "fails"}
_MOOT = {
    "acme.unable": "the mover is out of the fight",
    "acme.no-target": "its target has left the field",
    "acme.pinned": "the mover is held in Melee",
    "acme.range": "the range no longer allows it",
}


_ROLLED_BY = Index[Entry, Slot](
    lambda entry: ((each.slot.who, each.slot) for each in entry.events if isinstance(each, Rolled))
)


def tell(moment: Moment[State]) -> str | None:
    if isinstance(moment.event, Joined | Rolled):
        return ""  # The events that follow these say the same, and more.
    tellers = (_tell_dice, _tell_clock, _tell_action, _tell_move, _tell_position, _tell_sheet)
    return next(filter(None, (teller(moment) for teller in tellers)), None)


def _tell_dice(moment: Moment[State]) -> str | None:
    """A pool is told when it is asked for, or with its roll if one entry holds both."""
    name = moment.name
    match moment.event:
        case e.PoolGathered(slot, pool) if moment.shows(slot.who):
            if slot not in _ROLLED_BY(moment.entry, slot.who):
                return f"{name(slot.who)} has {_pool(moment, slot, pool)}."
        case e.SuccessesCounted(slot) if not moment.shows(slot.who):
            return f"{name(slot.who)} rolls for {_purpose(moment, slot)}."
        case e.SuccessesCounted(slot, count, faces, botch):
            gathered = moment.before.game.pool(slot)
            botched = botch and slot.purpose == "join-battle"
            result = "a botch" if botched else successes(count.total)
            result += f" ({' '.join(map(str, faces))})" if faces else ""
            if gathered.entry == moment.entry.seq:
                return f"{name(slot.who)} rolls {_pool(moment, slot, gathered.size)}: {result}."
            return f"{name(slot.who)} rolls {result}."
    return None


def _tell_clock(moment: Moment[State]) -> str | None:
    name = moment.name
    match moment.event:
        case e.BattleCalled():
            return "Battle is joined."
        case e.OpeningDropped(slot) if moment.before.game.pools[slot].counted:
            return f"{name(slot.who)}'s roll for Join Battle no longer counts."
        case e.BattleJoined(tick) | e.ClockMoved(tick):
            due = named(map(name, moment.after.game.due()))
            aimers = named(map(name, moment.after.game.early_aimers()))
            told = f"Tick {tick.total}: {due} to act." if due else f"Tick {tick.total}."
            return f"{told} {aimers} may attack now, or aim on." if aimers else told
        case e.Scheduled(who, tick) if moment.before.game.clock is None:
            return f"{name(who)} starts on tick {tick.total}."
        case e.Scheduled(who, tick):
            return f"{name(who)} now acts on tick {tick.total}."
        case e.TurnTaken(who, tick):
            speed = tick.total - tick.base.amount
            shown = f" (Speed {number(speed)})" if moment.shows(who) else ""
            return f"Next action on tick {tick.total}{shown}."
        case e.DvChanged(who, dv) if moment.shows(who):
            if dv.modifiers:
                return f"{name(who)}'s DV is {dv.total} ({working(dv)})."
            if moment.before.game.fighters[who].dv is not None:
                return f"{name(who)}'s DV is {dv.total}."
    return None


def _tell_action(moment: Moment[State]) -> str | None:
    name = moment.name
    match moment.event:
        case e.Guarded(who):
            return f"{name(who)} guards."
        case e.Aimed(who, target):
            return f"{name(who)} aims at {name(target)}."
        case e.Acted(who, text):
            return full_stop(f"{name(who)} acts: {text}")
        case e.Roamed(who, text):
            return full_stop(f"{name(who)} moves freely: {text}")
        case e.AttackDeclared(attacker, target, band, weapon, used):
            where = "in Melee" if band == "melee" else f"at {titled(band)} range"
            means = f" with the {spaced(weapon.name)}" if weapon else ", unarmed"
            means += f", using {titled(used)}" if used else ""
            return f"{name(attacker)} attacks {name(target)} {where}{means}."
        case e.AttackRolled(_, attacker, target, _, margin, result):
            return f"It is a {result}{_margin(moment, margin, attacker, target)}."
        case e.DamageDealt(_, _, target, damage) if not damage.total:
            return f"{name(target)} takes no damage."
        case e.DamageDealt(_, _, target, damage, wounds) if moment.shows(target):
            in_all = f", and has lost {wounds.total} in all" if wounds.total != damage.total else ""
            return f"{name(target)} takes {levels(damage.total)} of damage{in_all}."
        case e.DamageDealt(_, _, target):
            return f"{name(target)} is wounded."
        case e.WoundsChanged(who, wounds) if moment.shows(who):
            return f"{name(who)} has now lost {levels(wounds.total)}."
        case e.Revived(who):
            return f"{name(who)} is back in the fight."
        case e.Incapacitated(who):
            return f"{name(who)} is incapacitated."
    return None


def _tell_move(moment: Moment[State]) -> str | None:
    name = moment.name
    match moment.event:
        case e.MoveDeclared(who, kind, target, traits, lands):
            what = _purpose(moment, Slot(who, moment.entry.seq, kind, target)).removeprefix("the ")
            using = " + ".join(map(titled, traits))
            return f"{name(who)} starts a {what} with {using}, to land on tick {lands.total}."
        case e.InterceptDeclared(who, moves, off_tick):
            timing = ", out of turn" if off_tick else ""
            return f"{name(who)} moves to intercept {listed(map(name, moves))}{timing}."
        case e.InterceptRolled(_, who, mover, _, margin, result):
            shown = _margin(moment, margin, who, mover)
            return f"{name(who)}'s Intercept {RESULTS[result]}{shown}."
        case e.InterceptLapsed(_, who, mover):
            return f"{name(who)}'s Intercept of {name(mover)} lapses."
        case e.MoveResolved(action, who, result, cause, opposition, margin):
            move = f"{name(who)}'s {titled(moment.before.game.moves[action].declared.kind)}"
            if result == "moot":
                return f"{move} is moot: {_MOOT.get(cause.rule, cause.rule)}."
            if result == "intercepted":
                return f"{move} is stopped."
            shown = _margin(moment, margin, who, *opposition) if margin else " unopposed"
            return f"{move} {RESULTS[result]}{shown}."
    return None


def _tell_position(moment: Moment[State]) -> str | None:
    name = moment.name
    match moment.event:
        case e.Placed(who, other, band, changes):
            groups = {band: [other]}
            for at in BANDS:
                groups.setdefault(at, []).extend(o for o in changes.get(at, ()) if o != other)
            ranges = (
                f"{'in Melee with' if at == 'melee' else f'at {titled(at)} from'} "
                f"{named(map(name, group))}"
                for at, group in groups.items()
                if group
            )
            return f"{name(who)} is {'; '.join(ranges)}."
        case e.Withdrew(who):
            return f"{name(who)} leaves the field."
        case e.Hindered(holder, opponents, penalty, actions):
            seen = any(map(moment.shows, (holder, *opponents)))
            cost = f"lose {successes(penalty.total)}" if seen else "are hindered"
            lasting = f", for {counted(actions.total, 'action')}" if moment.shows(holder) else ""
            return f"Attacks on {name(holder)} by {named(map(name, opponents))} {cost}{lasting}."
        case e.HindranceEnded(who, holder):
            return f"{name(holder)}'s Reposition hinders {name(who)} no longer."
    return None


def _tell_sheet(moment: Moment[State]) -> str | None:
    name = moment.name
    match moment.event:
        case e.Entered(who, wounds=wounds):
            known = f", with {stats(moment.after.game.fighters[who])}"
            known += f", and {levels(wounds)} lost" if wounds else ""
            side = moment.after.roster[who].side
            return f"{name(who)} joins the side {side}{known if moment.shows(who) else ''}."
        case e.Equipped(who, weapon):
            return f"{name(who)} has {equipment(weapon, moment.shows(who))}."
        case e.Learned(who, learned, reach):
            return f"{name(who)} knows {charm(learned, reach)}."
    return None


def _purpose(moment: Moment[State], slot: Slot) -> str:
    return PURPOSES[slot.purpose].format(about=slot.about and moment.name(slot.about))


def _pool(moment: Moment[State], slot: Slot, pool: Tally) -> str:
    # A damage pool's terms would give away the target's soak and, by the margin, DV.
    secret = slot.purpose == "damage" and slot.about and not moment.shows(slot.about)
    dice = f"{counted(pool.total, 'die', 'dice')} for {_purpose(moment, slot)}"
    return dice if secret else f"{dice} ({working(pool)})"


def _margin(moment: Moment[State], margin: Tally, *rivals: str) -> str:
    return f", margin {number(margin.total)} ({working(margin)})" if moment.shows(*rivals) else ""
