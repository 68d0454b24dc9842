"""Each event's sentence, brief form, story beat and disclosure, but for those in `move_text`."""

from collections.abc import Iterator

from sandlog import kit
from sandlog.events.games import acme as e
from . import stats, story, visibility
from .fold import FOLD
from .state import Moment
from .stats import arithmetic, dice, levels, named, successes, titled

WORDS = kit.Words(FOLD)
WORDS.ignore(e.PenaltyEnded, e.AimEnded)
WORDS.ignore(kit.Joined, kit.Rolled)  # The events that follow these say the same, and more.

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


def purpose(moment: Moment, slot: kit.Slot) -> str:
    return PURPOSES[slot.purpose].format(about=slot.about and moment.name(slot.about))


def margin_clause(moment: Moment, margin: kit.Tally, *rivals: str) -> str:
    known = moment.shows(*rivals)
    return f", margin {kit.number(margin)} ({arithmetic(margin)})" if known else ""


# Combatants and their gear


@WORDS.on(e.Entered, beat=None)
def _entered(moment: Moment, event: e.Entered) -> str:
    who = event.who
    known = f", with {stats.describe_sheet(moment.after.game.fighters[who])}"
    known += f", and {levels(event.wounds)} lost" if event.wounds else ""
    side = moment.after.roster[who].side
    return f"{moment.name(who)} joins the side {side}{known if moment.shows(who) else ''}."


@WORDS.on(e.Equipped, beat=None)
def _equipped(moment: Moment, event: e.Equipped) -> str:
    weapon = stats.describe_weapon(event.weapon, moment.shows(event.who))
    return f"{moment.name(event.who)} has {weapon}."


@WORDS.on(e.Learned, beat=None)
def _learned(moment: Moment, event: e.Learned) -> str:
    return f"{moment.name(event.who)} knows {stats.describe_charm(event.charm, event.reach)}."


# Dice


@kit.Index
def _slots_rolled(entry: kit.Entry) -> Iterator[tuple[str, kit.Slot]]:
    return ((each.slot.who, each.slot) for each in entry.events if isinstance(each, kit.Rolled))


@WORDS.on(e.PoolGathered, brief="", beat=None, disclose=visibility.pool)
def _gathered(moment: Moment, event: e.PoolGathered) -> str:
    """A pool is told when it is asked for, or with its roll if one entry holds both."""
    slot = event.slot
    if not moment.shows(slot.who) or slot in _slots_rolled(moment.entry, slot.who):
        return ""
    return f"{moment.name(slot.who)} has {_pool(moment, slot, event.pool)}."


def _counted_briefly(moment: Moment, event: e.SuccessesCounted) -> str:
    if not moment.shows((slot := event.slot).who):
        return ""
    pool = moment.before.game.pool(slot)
    rolled = f"{_result(event)} on {kit.from_sum(dice(pool.size.total), pool.size, pool.entry)}"
    if lead := {"attack": ":", "damage": "; damage,"}.get(slot.purpose):
        return f"{lead} {rolled}."
    return f"{moment.name(slot.who)} rolls {rolled}."


@WORDS.on(e.SuccessesCounted, brief=_counted_briefly, beat=None, disclose=visibility.roll)
def _counted(moment: Moment, event: e.SuccessesCounted) -> str:
    slot, roller = event.slot, moment.name(event.slot.who)
    if not moment.shows(slot.who):
        return f"{roller} rolls for {purpose(moment, slot)}."
    faces = f" ({' '.join(map(str, event.faces))})" if event.faces else ""
    if (pool := moment.before.game.pool(slot)).entry == moment.entry.seq:
        return f"{roller} rolls {_pool(moment, slot, pool.size)}: {_result(event)}{faces}."
    return f"{roller} rolls {_result(event)}{faces}."


def _pool(moment: Moment, slot: kit.Slot, pool: kit.Tally) -> str:
    # A damage pool's terms would give away the target's soak and, by the margin, DV.
    secret = slot.purpose == "damage" and slot.about and not moment.shows(slot.about)
    size = f"{dice(pool)} for {purpose(moment, slot)}"
    return size if secret else f"{size} ({arithmetic(pool)})"


def _result(event: e.SuccessesCounted) -> str:
    botched = event.botch and event.slot.purpose == "join-battle"
    return "a botch" if botched else successes(event.successes)


# The clock


WORDS.add(e.BattleCalled, "Battle is joined.", beat=None)


@WORDS.on(e.OpeningDropped, beat=None)
def _roll_dropped(moment: Moment, event: e.OpeningDropped) -> str:
    if not moment.before.game.pools[event.slot].counted:
        return ""
    return f"{moment.name(event.slot.who)}'s roll for Join Battle no longer counts."


@WORDS.on(e.BattleJoined, beat=story.opening, disclose=visibility.first_tick)
@WORDS.on(e.ClockMoved, beat=None, disclose=visibility.clock)
def _tick(moment: Moment, event: e.BattleJoined | e.ClockMoved) -> str:
    due = named(map(moment.name, moment.after.game.due()))
    aimers = named(map(moment.name, moment.after.game.early_aimers()))
    told = f"Tick {kit.number(event.tick)}" + (f": {due} to act." if due else ".")
    return f"{told} {aimers} may attack now, or aim on." if aimers else told


@WORDS.on(e.Scheduled, beat=None, disclose=visibility.scheduled_tick)
def _scheduled(moment: Moment, event: e.Scheduled) -> str:
    acts = "now acts" if moment.before.game.clock else "starts"
    return f"{moment.name(event.who)} {acts} on tick {kit.number(event.next_tick)}."


@WORDS.on(e.TurnTaken, brief="", beat=None, disclose=visibility.after_action)
def _turn_taken(moment: Moment, event: e.TurnTaken) -> str:
    tick, known = event.next_tick, moment.shows(event.who)
    speed = f" (Speed {kit.number(kit.Tally(tick.modifiers))})" if known else ""
    return f"Next action on tick {kit.number(tick)}{speed}."


# Actions that need no roll


@WORDS.on(e.Acted, beat=story.described_deed)
@WORDS.on(e.Roamed, beat=story.described_deed)
def _described(moment: Moment, event: e.Acted | e.Roamed) -> str:
    does = "moves freely"
    if isinstance(event, e.Acted):
        does = "acts reflexively" if event.reflexive else "acts"
    return kit.full_stop(f"{moment.name(event.who)} {does}: {event.text}")


WORDS.add(e.Guarded, "{who} guards.", beat=story.guarded)
WORDS.add(e.Aimed, "{who} aims at {target}.", beat=story.aimed)

# Attacks


def _means(attack: e.AttackDeclared | e.FlurryDeclared) -> str:
    means = f" with the {kit.spaced(attack.weapon.name)}" if attack.weapon else ", unarmed"
    return f"{means}, using {titled(attack.charm)}" if attack.charm else means


def _attack_briefly(moment: Moment, event: e.AttackDeclared) -> str:
    if event.action:
        return f"Attack {event.earlier + 1}, on {moment.name(event.target)}."
    means = kit.spaced(event.weapon.name) if event.weapon else "unarmed"
    means += f", {titled(event.charm)}" if event.charm else ""
    means += f", at {titled(event.band)}" if event.band != "melee" else ""
    return f"{moment.name(event.attacker)} attacks {moment.name(event.target)} ({means})."


@WORDS.on(e.AttackDeclared, brief=_attack_briefly, beat=story.blow)
def _attack(moment: Moment, event: e.AttackDeclared) -> str:
    where = "in Melee" if event.band == "melee" else f"at {titled(event.band)} range"
    if event.action:
        return f"Attack {event.earlier + 1} is on {moment.name(event.target)}, {where}."
    return (
        f"{moment.name(event.attacker)} attacks {moment.name(event.target)} {where}{_means(event)}."
    )


@WORDS.on(e.FlurryDeclared, beat=story.flurry)
def _flurry(moment: Moment, event: e.FlurryDeclared) -> str:
    attacks = f"a flurry of {len(event.targets)} attacks"
    return f"{moment.name(event.attacker)} makes {attacks}{_means(event)}."


WORDS.add(e.AttackDropped, "A further attack on {target} is dropped.", beat=None)


@WORDS.on(e.HardnessHeld, beat=None, disclose=visibility.hardness)
def _held(moment: Moment, event: e.HardnessHeld) -> str:
    hardness = f"{moment.name(event.target)}'s Hardness"
    if not moment.shows(event.attacker, event.target):
        return f"{hardness} stops it."
    raw = f"{kit.number(event.raw)} ({arithmetic(event.raw)})"
    return f"{hardness} of {kit.number(event.hardness)} stops a raw damage of {raw}."


def _onslaught(event: e.AttackRolled) -> str:
    worn = event.dv.under("acme.onslaught")
    return f" after {kit.unsigned(worn)} off for onslaught" if worn.total else ""


def _hit_briefly(moment: Moment, event: e.AttackRolled) -> str:
    known = moment.shows(event.attacker, event.target)
    against = f"against DV {kit.number(event.dv)}{_onslaught(event)}, " if known else ""
    sums = f" ({arithmetic(event.margin)})" if known and len(event.margin.terms) > 2 else ""
    return f"{',' if moment.shows(event.attacker) else ':'} {against}{event.result}{sums}."


@WORDS.on(e.AttackRolled, brief=_hit_briefly, beat=None, disclose=visibility.attack)
def _hit(moment: Moment, event: e.AttackRolled) -> str:
    margin = margin_clause(moment, event.margin, event.attacker, event.target)
    return f"It is a {event.result}{margin}{margin and _onslaught(event)}."


def _damage_briefly(moment: Moment, event: e.DamageDealt) -> str | None:
    target, damage, wounds = moment.name(event.target), event.damage, event.wounds
    in_all = f", {kit.number(wounds)} in all" if wounds.total != damage.total else ""
    known = damage.total and moment.shows(event.target)
    return f"{target} loses {levels(damage)}{in_all}." if known else None


@WORDS.on(e.DamageDealt, brief=_damage_briefly, beat=None, disclose=visibility.damage)
def _damage(moment: Moment, event: e.DamageDealt) -> str:
    target, damage, wounds = moment.name(event.target), event.damage, event.wounds
    if not damage.total:
        return f"{target} takes no damage."
    if not moment.shows(event.target):
        return f"{target} is wounded."
    in_all = f", and has lost {kit.number(wounds)} in all" if wounds.total != damage.total else ""
    return f"{target} takes {levels(damage)} of damage{in_all}."


# DV and health


@WORDS.on(e.DvChanged, brief="", beat=None, disclose=kit.to_own_side)
def _dv(moment: Moment, event: e.DvChanged) -> str:
    who, dv = event.who, event.dv
    is_first_plain_dv = moment.before.game.fighters[who].dv is None and not dv.modifiers
    if is_first_plain_dv or not moment.shows(who):
        return ""
    sums = f" ({arithmetic(dv)})" if dv.modifiers else ""
    return f"{moment.name(who)}'s DV is {kit.number(dv)}{sums}."


@WORDS.on(e.WoundsChanged, beat=None, disclose=kit.to_own_side)
def _wounds(moment: Moment, event: e.WoundsChanged) -> str:
    told = f"{moment.name(event.who)} has now lost {levels(event.wounds)}."
    return told if moment.shows(event.who) else ""


WORDS.add(e.PenaltyTaken, "", beat=None, disclose=kit.to_own_side)
WORDS.add(e.PenaltyTimed, "", beat=None, disclose=kit.to_own_side)
WORDS.add(e.Revived, "{who} is back in the fight.", beat=None)
WORDS.add(e.Incapacitated, "{who} is incapacitated.", beat=None)
