"""Each event's sentence, brief form, story beat and disclosure."""

from collections import defaultdict
from collections.abc import Mapping

from sandlog import kit
from sandlog.events.games import dying_sun as e
from . import story
from .fold import FOLD
from .state import Moment
from .stats import GEAR, fraction, hit_points, place
from .views import equipment, stats, wound

WORDS = kit.Words(FOLD)
WORDS.ignore(kit.Joined, e.ThrowCalled, e.ThrowCancelled, e.Engaged)

PURPOSES: dict[str, str | kit.Purpose] = {
    "attack": "the attack on {about}",
    "special": "a Special Maneuver against {about}",
    "artifact": kit.Purpose("what the fumble does to the artifact", for_referee=True),
    "parting-shot": kit.Purpose("whether to take a parting shot at {about}", starts_action=True),
    "stun": "the INT throw against being stunned",
    "morale": "the Morale throw",
    "special-wound": "a temporary wound",
    "wound": "the Wounds Table",
    "permanence": "the wound's permanence",
}

# Set-up


@WORDS.on(e.Entered, beat=None)
def _tell_entered(moment: Moment, event: e.Entered) -> str:
    who = event.who
    known = f", with {stats(moment.after.game.fighters[who])}" if moment.shows(who) else ""
    return f"{moment.name(who)} joins the side {moment.after.roster[who].side}{known}."


@WORDS.on(e.Equipped, beat=None)
def _tell_equipped(moment: Moment, event: e.Equipped) -> str:
    return f"{moment.name(event.who)} has {equipment(event.weapon, event.state)}."


@WORDS.on(e.Scarred, beat=None)
def _tell_scarred(moment: Moment, event: e.Scarred) -> str:
    who, age = event.who, "a fresh" if event.temporary else "an old"
    return f"{moment.name(who)} bears {age} wound: {wound(event.wound, moment.shows(who))}."


@WORDS.on(e.SpecialAdded, beat=None)
def _tell_special_added(_: Moment, event: e.SpecialAdded) -> str:
    return kit.full_stop(f"A further Special Maneuver, {kit.spaced(event.name)}: {event.text}")


@WORDS.on(e.WoundRowReplaced, beat=None)
def _tell_rows_replaced(moment: Moment, replaced: e.WoundRowReplaced) -> str:
    """All the rows that an entry gives the same wound are told with the first of them."""
    rows = [
        event.faces
        for event in moment.entry.events
        if isinstance(event, e.WoundRowReplaced) and event.wound == replaced.wound
    ]
    if replaced.faces != rows[0]:
        return ""
    runs: list[list[tuple[int, int]]] = []
    for first, second in rows:
        if runs and runs[-1][-1] == (first, second - 1):
            runs[-1][1:] = [(first, second)]
        else:
            runs.append([(first, second)])
    named = kit.listed(" to ".join(f"{first},{second}" for first, second in run) for run in runs)
    noun, verb = ("Row", "is") if len(rows) == 1 else ("Rows", "are")
    return f"{noun} {named} of the Wounds Table {verb} now {wound(replaced.wound)}."


# The clock, and intentions


def _explain_phase(moment: Moment, _: e.PhaseBegan) -> kit.Because | None:
    state = moment.before.game
    if moment.after.game.pairs or not state.pairs:
        return None
    cause = kit.Cause("dying-sun.engagement", ())
    return kit.Because(f"Every engagement of round {state.round} ends with it.", cause)


@WORDS.on(e.PhaseBegan, beat=None, explain=_explain_phase)
def _tell_phase(_: Moment, event: e.PhaseBegan) -> str:
    return f"Round {event.round}, {event.phase.capitalize()}."


@WORDS.on(e.Intended, beat=story.intended)
def _tell_intended(moment: Moment, event: e.Intended) -> str:
    return kit.full_stop(f"{moment.name(event.who)} announces an intention: {event.text}")


# Hit points


def _brief_damaged(moment: Moment, event: e.Damaged) -> str:
    who, falls = event.who, (each for each in moment.entry.events if isinstance(each, e.Fell))
    dies = any((fell.who, fell.status) == (who, "dead") for fell in falls)
    if dies or moment.before.game.fighters[who].status == "dead" or not moment.shows(who):
        return ""
    return f"{moment.name(who)} is on {hit_points(event.hp)}."


def _disclose_damaged(moment: Moment, event: e.Damaged) -> dict[str, kit.Disclosure]:
    last = moment.before.game.last
    if event.hp.under(kit.HURT.id).terms or not last or moment.shows(last.attacker):
        return kit.to_own_side(moment, event)
    if not moment.shows(event.who):
        return {}
    # The hit's own sums say whether its reckoning is hidden.
    what = f"damage from {moment.name(last.attacker)}'s blow"
    lumped = kit.Disclosure.lumped(event.hp, what, moment.entry.seq, [event.hp.base])
    return {"hp": kit.Disclosure(lumped.terms)}


@WORDS.on(e.Damaged, beat=None, brief=_brief_damaged, disclose=_disclose_damaged)
@WORDS.on(e.Mended, beat=None, disclose=kit.to_own_side)
def _tell_hp(moment: Moment, event: e.Damaged | e.Mended) -> str:
    if not moment.shows(event.who):
        return ""
    before, after = kit.number(event.hp.base), hit_points(event.hp)
    return f"{moment.name(event.who)} goes from {before} to {after}."


def _disclose_bled(moment: Moment, event: e.Bled) -> dict[str, kit.Disclosure]:
    return {"hp": kit.Disclosure.by_owner(moment, event.hp, event.who, None, ("hit points", ""))}


@WORDS.on(e.Bled, beat=None, disclose=_disclose_bled)
def _tell_bled(moment: Moment, event: e.Bled) -> str:
    name, hp = moment.name(event.who), event.hp
    if moment.shows(event.who):
        return f"{name} bleeds from {kit.number(hp.base)} to {hit_points(hp)}."
    lost = kit.Tally(hp.modifiers)
    return f"{name} loses {kit.from_sum(hit_points(-lost.total), lost)} by bleeding."


# Falling, and getting back up


def _brief_fell(moment: Moment, event: e.Fell) -> str | None:
    follows_damage = moment.shows(event.who) and not story.follows_bleeding(moment)
    return ", down and bleeding." if event.status == "down" and follows_damage else None


@WORDS.on(e.Fell, beat=story.fell, brief=_brief_fell)
@WORDS.on(e.Revived, beat=None)
def _tell_status(moment: Moment, event: e.Fell | e.Revived) -> str:
    down = "down and bleeding" if isinstance(event, e.Fell) else "alive, but down"
    now = {"active": "back up", "down": down, "dead": "dead"}[event.status]
    return f"{moment.name(event.who)} is {now}."


# Wounds


def _wound_rolled(moment: Moment, event: e.Wounded) -> str:
    lasting = ", for a time" if event.throw == "special-wound" and not event.wound.deadly else ""
    return wound(event.wound, moment.shows(event.who)) + lasting


def _brief_wounded(moment: Moment, event: e.Wounded) -> str:
    return f"Wound {event.faces[0]},{event.faces[1]}: {_wound_rolled(moment, event)}."


@WORDS.on(e.Wounded, beat=story.wounded, brief=_brief_wounded)
def _tell_wounded(moment: Moment, event: e.Wounded) -> str:
    name, (first, second) = moment.name(event.who), event.faces
    return f"{name} rolls {first},{second} on the Wounds Table: {_wound_rolled(moment, event)}."


def _brief_judged(_: Moment, event: e.WoundJudged) -> str:
    return f"; permanence {event.die}: {'permanent' if event.permanent else 'will heal'}."


@WORDS.on(e.WoundJudged, beat=story.judged, brief=_brief_judged)
def _tell_judged(moment: Moment, event: e.WoundJudged) -> str:
    verdict = "is permanent" if event.permanent else "will heal"
    return f"{moment.name(event.who)} rolls {event.die} for permanence: the wound {verdict}."


# Declaring an attack, or a dodge

_DECLARES = {
    "melee": "attacks",
    "charge": "charges",
    "shot": "shoots at",
    "spell": "casts a spell at",
    "parting-shot": "takes a parting shot at",
}


def _who_attacks_whom(moment: Moment, attack: e.AttackDeclared) -> str:
    return f"{moment.name(attack.attacker)} {_DECLARES[attack.kind]} {moment.name(attack.target)}"


def _brief_declared(moment: Moment, attack: e.AttackDeclared) -> str:
    means = kit.spaced(attack.weapon.name) if attack.weapon else "unarmed"
    told = _who_attacks_whom(moment, attack)
    return f"{told}." if attack.kind == "spell" or means == "weapon" else f"{told} ({means})."


@WORDS.on(e.AttackDeclared, beat=story.declared, brief=_brief_declared)
def _tell_declared(moment: Moment, attack: e.AttackDeclared) -> str:
    unarmed = "" if attack.kind == "spell" else " unarmed"
    means = f" with the {kit.spaced(attack.weapon.name)}" if attack.weapon else unarmed
    return f"{_who_attacks_whom(moment, attack)}{means}."


WORDS.add(e.Dodged, "{who} dodges.", beat=story.dodged)

# The Combat Roll

_RESULTS = {"critical": "critical hit", "automatic-hit": "automatic hit"}


def _roll(total: kit.Tally, shown: bool) -> str:
    return kit.addition(total) + kit.modifiers(total) if shown else kit.number(total.base)


def _brief_rolled(moment: Moment, event: e.AttackRolled) -> str:
    attack = moment.before.game.attacks[event.action].declared
    known, total = moment.shows(attack.attacker, attack.target), event.total
    roll = kit.addition(total) if known else f"{kit.number(total.base)} on the dice"
    return f": {roll}, {_RESULTS.get(event.result, event.result)}."


def _disclose_rolled(moment: Moment, event: e.AttackRolled) -> dict[str, kit.Disclosure]:
    attack, what = moment.before.game.attacks[event.action].declared, ("bonuses", "defences")
    attacker, target = attack.attacker, attack.target
    if attacker == target and not moment.shows(target):
        attacker = ""  # A foe who is both, by a ruling, is named once.
    return {"total": kit.Disclosure.by_owner(moment, event.total, attacker, target, what)}


def _explain_rolled(moment: Moment, event: e.AttackRolled) -> kit.Because | None:
    """Cite the `house` entry that kept a hit from being critical, since no term or cause does."""
    state = moment.before.game
    who = state.attacks[event.action].declared.attacker
    house = state.house_of(who) if moment.shows(who) else state.house
    if event.result == "hit" and (entries := house.source("critical")):
        return kit.Because("It is not critical.", kit.Cause("dying-sun.critical", entries))
    return None


@WORDS.on(
    e.AttackRolled,
    beat=None,
    brief=_brief_rolled,
    disclose=_disclose_rolled,
    explain=_explain_rolled,
)
def _tell_rolled(moment: Moment, event: e.AttackRolled) -> str:
    """The natural roll is named where that decided the result."""
    state, dice = moment.before.game, event.total.base
    attack = state.attacks[event.action].declared
    roll = _roll(event.total, moment.shows(attack.attacker, attack.target))
    verdict = kit.article(_RESULTS.get(event.result, event.result))
    natural_critical = event.result == "critical" and state.house.triggers.by_dice(int(dice.amount))
    if natural_critical or event.result in ("fumble", "automatic-hit"):
        verdict = f"a natural {kit.number(dice)} and {verdict}"
    if event.action == moment.entry.seq:
        return f"The roll is {roll}, {verdict}."
    attacker, target = moment.name(attack.attacker), moment.name(attack.target)
    return f"{attacker} rolls {roll} against {target}, {verdict}."


# Damage


def _special(hit: e.AttackResolved) -> str:
    if hit.special is None:
        return "no Special Maneuver"
    return hit.special if hit.special.startswith("knock-") else kit.spaced(hit.special)


def _fraction(part: kit.Tally | kit.Term) -> str:
    return kit.from_sum(fraction(part.amount), part)


def _damage(moment: Moment, hit: e.AttackResolved) -> tuple[str, str]:
    """Give the damage as the viewer may see it, and its total if that was rounded up from there."""
    assert hit.degree and hit.damage
    if not moment.shows(hit.attacker, hit.target):
        return kit.number(hit.damage), ""
    product = f"{kit.number(hit.degree)}×{_fraction(hit.multiplier)}"
    if effects := hit.damage.under("core.effect").terms:
        named = (f"{kit.signed(term)} {term.what}" for term in effects)
        return f"{kit.number(hit.damage)} ({product}, {', '.join(named)})", ""
    if hit.damage.modifiers and hit.damage.total:
        return f"{product}={_fraction(hit.damage.base)}", kit.number(hit.damage)
    return f"{product}={_fraction(hit.damage.base if hit.damage.modifiers else hit.damage)}", ""


def _brief_resolved(moment: Moment, hit: e.AttackResolved) -> str | None:
    if not hit.damage:
        return None
    chosen = f", choosing {_special(hit)}" if hit.result == "critical" else ""
    damage, rounded = _damage(moment, hit)
    return f"{chosen}, {damage}{f', so {rounded}' if rounded else ''} damage."


def _disclose_resolved(moment: Moment, hit: e.AttackResolved) -> dict[str, kit.Disclosure]:
    degree, damage, seq = hit.degree, hit.damage, moment.entry.seq
    if not (degree and damage):
        return {}
    whole = kit.Disclosure.whole
    shown = {"multiplier": whole(hit.multiplier)}
    if moment.shows(hit.attacker, hit.target):
        return shown | {"degree": whole(degree), "damage": whole(damage)}
    # A weapon's size is told to all, and a spell's is not.
    spell = moment.before.game.attacks[hit.action].declared.kind == "spell"
    if spell and not moment.shows(hit.attacker):
        shown = {}
    elif hit.multiplier.amount >= 1 and not damage.under("core.effect").terms:
        # Then no two degrees round to the same damage.
        how = "as the damage and multiplier show"
        term = kit.Term(degree.amount, how, degree.base.rule, (seq,))
        return shown | {"degree": kit.Disclosure([term]), "damage": whole(damage)}
    what = f"damage from {moment.name(hit.attacker)}'s blow"
    return shown | {"damage": kit.Disclosure.lumped(damage, what, seq, (), moment.owned(damage))}


@WORDS.on(e.AttackResolved, beat=story.blow, brief=_brief_resolved, disclose=_disclose_resolved)
def _tell_resolved(moment: Moment, hit: e.AttackResolved) -> str:
    if not hit.damage:
        return ""
    chosen, it = "", "it"
    if hit.result == "critical":
        chosen, it = f"{moment.name(hit.attacker)} chooses {_special(hit)}. ", "the hit"
    charged = hit.multiplier.under("dying-sun.charge").terms
    known = moment.shows(hit.attacker, hit.target)
    lead = f"With the charge, {it}" if charged and known else it.capitalize()
    damage, rounded = _damage(moment, hit)
    return f"{chosen}{lead} does {damage} damage{f', rounded up to {rounded}' if rounded else ''}."


# A blow's other effects. The story tells them as part of the blow, so they have no beats.

WORDS.add(e.GearBroken, lambda m, ev: f"{m.name(ev.who)}'s {GEAR[ev.gear]} breaks.", beat=None)


@WORDS.on(e.ConditionGained, beat=None)
def _tell_condition(moment: Moment, event: e.ConditionGained) -> str:
    fighter = moment.before.game.fighters[event.who]
    told_with_fall = event.condition == "bleeding" and fighter.source("status") == moment.entry.seq
    if told_with_fall or fighter.status == "dead":
        return ""
    if event.condition in moment.before.game.specials:
        return kit.tell_effect(moment, event.who, event.condition, "round")
    return f"{moment.name(event.who)} is {kit.spaced(event.condition)}."


@WORDS.on(e.Stunned, beat=None)
def _tell_stunned(moment: Moment, event: e.Stunned) -> str:
    first, last = event.loses_round, event.loses_round + event.rounds - 1
    lost = f"round {first}" if first == last else f"rounds {first} to {last}"
    return f"{moment.name(event.who)} is stunned, and loses {lost}."


@WORDS.on(e.WeaponLost, beat=None)
def _tell_weapon_lost(moment: Moment, event: e.WeaponLost) -> str:
    verb = {"dropped": "loses", "broken": "breaks", "drained": "drains"}[event.state]
    return f"{moment.name(event.who)} {verb} the {kit.spaced(event.weapon)}."


@WORDS.on(e.KnockedBack, beat=None)
def _tell_knocked_back(moment: Moment, event: e.KnockedBack) -> str:
    state = moment.before.game
    result = "knocked back" if state.house.knock_back else "rocked, but gives no ground"
    dead = state.fighters[event.who].status == "dead"
    return "" if dead else f"{moment.name(event.who)} is {result}."


# INT and Morale throws


def _disclose_throw(moment: Moment, event: e.ThrowMade) -> dict[str, kit.Disclosure]:
    return {"total": kit.Disclosure.by_owner(moment, event.total, event.who, None, ("bonus", ""))}


def _explain_throw(moment: Moment, event: e.ThrowMade) -> kit.Because | None:
    state = moment.before.game
    house = state.house_of(event.who) if moment.shows(event.who) else state.house
    if entries := house.source("throw"):
        cause = kit.Cause("dying-sun.throw", entries)
        return kit.Because(f"It takes {house.throw} to pass.", cause)
    return None


@WORDS.on(e.ThrowMade, beat=story.throw, disclose=_disclose_throw, explain=_explain_throw)
def _tell_throw(moment: Moment, event: e.ThrowMade) -> str:
    roll = _roll(event.total, moment.shows(event.who))
    stat = "INT" if event.throw == "stun" else "Morale"
    result = "passes" if event.passed else "fails"
    return f"{moment.name(event.who)} throws {roll} for {stat}, and {result}."


# Places


def _whereabouts(moment: Moment, places: Mapping[str, e.Point]) -> str:
    groups = defaultdict(list)
    for who, at in places.items():
        groups[at].append(moment.name(who))
    return "; ".join(
        f"{kit.listed(names)} {'is' if len(names) == 1 else 'are'} at {place(at)}"
        for at, names in sorted(groups.items())
    )


WORDS.add(e.Placed, lambda m, ev: f"{_whereabouts(m, dict.fromkeys(ev.names, ev.at))}.", beat=None)
WORDS.add(e.Shifted, lambda m, ev: f"After the {ev.by}s, {_whereabouts(m, ev.places)}.", beat=None)

# Engagement and the Full Retreat


def _explain_disengaged(moment: Moment, event: e.Disengaged) -> kit.Because:
    """The log leaves this out, since it follows from the fall or the dodge."""
    fighters = (moment.before.game.fighters[who] for who in event.pair)
    reasons = [
        f"{moment.name(each.who)} is {each.status if each.down else 'dodging'}"
        for each in fighters
        if each.down or each.deeds.dodge
    ]
    pair = kit.listed(map(moment.name, event.pair))
    return kit.Because(f"{pair} are no longer engaged: {kit.listed(reasons)}.")


WORDS.add(e.Disengaged, "", beat=None, explain=_explain_disengaged)


@WORDS.on(e.RetreatBegan, beat=story.retreat)
def _tell_retreat(moment: Moment, event: e.RetreatBegan) -> str:
    foes = kit.listed(map(moment.name, event.opponents))
    offer = f", which offers {foes} a parting shot" if foes else ""
    return f"{moment.name(event.who)} turns to run in Full Retreat{offer}."


def _shot_declined(moment: Moment) -> str:
    """The core omits a choice that other sentences follow, so those must mention a `pass`."""
    for event in moment.entry.events:
        match event:
            case kit.Chosen(kit.Slot(who, _, "parting-shot"), "pass"):
                return f"{moment.name(who)} takes no parting shot. "
    return ""


@WORDS.on(kit.Chosen, beat=None)
def _tell_chosen(moment: Moment, event: kit.Chosen) -> str | None:
    """Tell a choice to do nothing: to spare a fumbled artifact, or to let a runner go."""
    slot, attacks = event.slot, moment.before.game.attacks
    spared = slot.purpose == "artifact" and event.option == "none"
    if spared and (weapon := attacks[slot.action].declared.weapon):
        return f"The referee spares {moment.name(slot.who)}'s {kit.spaced(weapon.name)}."
    return _shot_declined(moment).strip() or None


@WORDS.on(e.RetreatStopped, beat=story.stopped)
def _tell_stopped(moment: Moment, event: e.RetreatStopped) -> str:
    return f"{_shot_declined(moment)}{moment.name(event.who)} does not get away."


# Moving and fleeing

WORDS.add(e.HalfMovesSpent, "", beat=None, disclose=kit.to_own_side)


def _explain_leaving(moment: Moment, event: e.Moved | e.Fled) -> kit.Because | None:
    state = moment.before.game
    if state.house.engagement == "none" and state.engaged_with(event.who):
        cause = kit.Cause("dying-sun.full-retreat", state.house.source("engagement"))
        return kit.Because("That draws no parting shot.", cause)
    return None


@WORDS.on(e.Fled, beat=story.fled, explain=_explain_leaving)
def _tell_fled(moment: Moment, event: e.Fled) -> str:
    return f"{_shot_declined(moment)}{moment.name(event.who)} flees the field."


@WORDS.on(e.Moved, beat=story.moved, explain=_explain_leaving)
def _tell_moved(moment: Moment, event: e.Moved) -> str:
    start = moment.before.game.place(event.who)
    origin = f"from {place(start)} " if start else ""
    return f"{_shot_declined(moment)}{moment.name(event.who)} moves {origin}to {place(event.to)}."


# Standing up, and drawing a weapon


@WORDS.on(e.ConditionEnded, beat=story.stood)
def _tell_condition_ended(moment: Moment, event: e.ConditionEnded) -> str:
    if event.condition == "prone":
        return f"{moment.name(event.who)} stands up."
    return f"{moment.name(event.who)} is no longer {kit.spaced(event.condition)}."


WORDS.add(kit.Adjusted, None, beat=story.adjusted)


@WORDS.on(e.Drew, beat=story.drew)
def _tell_drew(moment: Moment, event: e.Drew) -> str:
    return f"{moment.name(event.who)} readies the {kit.spaced(event.weapon)}."
