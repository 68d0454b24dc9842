"""Each event's sentence, brief form, story beat and disclosure.

The modules `text_attacks` and `text_maneuvers` add to this table.
"""

from collections.abc import Mapping, Sequence

from sandlog import kit
from sandlog.events.games import sky_and_sea as e
from .fold import FOLD
from .state import Moment
from .stats import band_name
from .views import features, place, stat_list
from .visibility import betrays_a_hider, may_tell_span, unseen

Moments = Sequence[Moment]
Disclosures = Mapping[str, kit.Disclosure]

WORDS = kit.Words(FOLD, unseen=betrays_a_hider)
WORDS.ignore(kit.Joined, e.TurnUsed, e.AmbushUsed, e.CounterOpened, e.CounterClosed)
WORDS.ignore(e.ObserverLost, e.SearchEnded)

PURPOSES = {
    "initiative": "initiative",
    "attack": "the attack on {about}",
    "free-attack": "the free attack on {about}",
    "evade": "evading {about}'s attack",
    "outflank": "outflanking {about}",
    "hide": "hiding",
    "struggle": "whether to spend {house.struggle_cost} Awareness to foil {about}",
}


# Rolls


def tell_roll(moment: Moment, who: str, total: kit.Tally) -> str:
    if not moment.shows(who):
        return f"{moment.name(who)} rolls"
    die, others = total.base, total.modifiers
    note = f" ({die.what})" if die.rule == "sky-and-sea.advantage" else ""
    rest = f"{''.join(map(_tell_term, others))} = {kit.number(total.total)}" if others else ""
    return f"{moment.name(who)} rolls {die.amount}{note}{rest}"


def _tell_term(term: kit.Term) -> str:
    return f" {'−' if term.amount < 0 else '+'} {abs(term.amount)} ({term.what})"


def tell_to_beat(moment: Moment, foe: str, stats: Mapping[str, kit.Tally]) -> str:
    numbers = f"'s {_stat_totals(stats)}" if moment.shows(foe) else ""
    return f"against {moment.name(foe)}{numbers}"


def brief_roll(
    moment: Moment, who: str, total: kit.Tally, foe: str, stats: Mapping[str, kit.Tally]
) -> str:
    parts = []
    if moment.shows(who):
        parts.append(kit.addition(total) if total.modifiers else kit.number(total.total))
    if moment.shows(foe):
        parts.append(f"against {_stat_totals(stats)}")
    return f"{' '.join(parts)}, " if parts else ""


def _stat_totals(stats: Mapping[str, kit.Tally]) -> str:
    return kit.listed(f"{stat} {kit.number(tally.total)}" for stat, tally in stats.items())


@WORDS.on(kit.Rolled, beat=None)
def _tell_dice(moment: Moment, rolled: kit.Rolled) -> str | None:
    """The core would tell an opponent what the roll is for."""
    if moment.shows(who := rolled.slot.who):
        return None
    return f"{moment.name(who)} rolls." if rolled.source == "typed" else ""


# Setting up, and `set`


@WORDS.on(e.Entered, beat=None)
def _tell_entered(moment: Moment, entered: e.Entered) -> str:
    who, fight = entered.who, moment.after
    hero = " as a hero" if entered.sheet.hero else ""
    where = f", {place(entered.sheet)}" if may_tell_span(moment, who) else ""
    known = f", with {stat_list(fight.game.fighters[who])}" if moment.shows(who) else ""
    return f"{moment.name(who)} joins the side {fight.roster[who].side}{hero}{where}{known}."


@WORDS.on(e.TerrainLaid, beat=None)
def _tell_terrain(_: Moment, ground: e.TerrainLaid) -> str:
    has = features(ground)
    return f"Span {kit.number(ground.span)} {f'has {has}' if has else 'is open ground'}."


def _restraint_beat(moment: Moment, event: kit.Adjusted, _: Moments) -> kit.Deed | None:
    who, was_held = event.who, moment.before.game.fighters[event.who].restrained
    if event.changes.get("restrained", was_held) == was_held or not moment.shows(who):
        return None
    if was_held:
        return kit.Deed.by(who, moment, ("{a breaks} free", "{a is} free to move again"))
    return kit.Deed.by(who, moment, ("{a is} held fast", "{a is} pinned in place"))


@WORDS.on(kit.Adjusted, beat=_restraint_beat)
def _tell_adjusted(moment: Moment, event: kit.Adjusted) -> str | None:
    """The core would tell an ally the new span."""
    if {"span", "threshold"} & event.changes.keys() and not may_tell_span(moment, event.who):
        return f"The referee changes something about {moment.name(event.who)}."
    return None


# Initiative and bands


def _disclose_initiative(moment: Moment, roll: e.InitiativeRolled) -> Disclosures:
    to_beat = kit.Disclosure.in_part((), "the foes' Awareness or the referee's target")
    shown = {"total": kit.Disclosure.whole(roll.total), "to_beat": to_beat}
    return shown if moment.shows(roll.who) else {}


@WORDS.on(e.InitiativeCalled, beat=None, disclose=None)
def _tell_call(moment: Moment, call: e.InitiativeCalled) -> str:
    against = f", against {kit.number(call.to_beat.total)} ({call.to_beat.base.what})"
    return f"Initiative is called{against if moment.viewer == kit.REFEREE else ''}."


@WORDS.on(e.InitiativeRolled, beat=None, disclose=_disclose_initiative)
def _tell_initiative(moment: Moment, roll: e.InitiativeRolled) -> str:
    order = "before" if roll.result == "success" else "after"
    return f"{tell_roll(moment, roll.who, roll.total)} for initiative, and acts {order} the foes."


def _first_band_beat(moment: Moment, *_: object) -> kit.Deed | None:
    if moment.before.game.in_combat:
        return None
    quick, slow = moment.after.game.members("first"), moment.after.game.members("last")
    if quick:
        ways = (
            "as battle is joined, {a is} first to move",
            "the fight begins with {a} a step ahead",
        )
    elif slow:
        ways = ("battle is joined before {a is} ready", "the fight begins with {a} a step behind")
    else:
        ways = ("then the fight is on in earnest", "all at once, battle is joined")
    fields = {"a": kit.People(*quick or slow)} if quick or slow else {}
    return kit.Deed(moment, kit.Wording(ways, fields), turning=True)


@WORDS.on(e.BandAssigned, beat=None)
def _tell_band_assigned(moment: Moment, event: e.BandAssigned) -> str:
    told = f"{moment.name(event.who)} acts in the {band_name(event.band)}."
    return told if moment.after.game.in_combat else ""


@WORDS.on(e.BandBegan, beat=_first_band_beat)
def _tell_band_began(moment: Moment, began: e.BandBegan) -> str:
    members = kit.listed(map(moment.name, moment.after.game.members(began.band)))
    return f"Round {began.round}, {band_name(began.band)}: {members or 'nobody'}."


# Life, Guard and Awareness


def _tell_change(level: kit.Tally) -> str:
    before, after = level.base.amount, level.total
    return f"stays at {after}" if before == after else f"goes from {before} to {after}"


def _brief_loss(moment: Moment, lost: e.Lost) -> str:
    if not moment.shows(lost.who):
        return ""
    maneuver = moment.before.game.maneuver
    if lost.stat == "awareness" and maneuver and not maneuver.rolled:
        return f", leaving Awareness {lost.left.total}."
    return f"{moment.name(lost.who)} is on {lost.stat.title()} {lost.left.total}."


def _disclose_loss(moment: Moment, lost: e.Lost) -> Disclosures:
    """Life stops at 0, so a foe's damage can be more than the Life lost, and is kept hidden."""
    state, left = moment.before.game, lost.left
    hit = state.last_attack if lost.stat == "life" and moment.entry.verb != "hurt" else None
    if not moment.shows(lost.who):
        return {}
    if not hit or (moment.shows(hit.attacker) and not unseen(state, lost.who, moment.viewer)):
        return {"left": kit.Disclosure.whole(left)}
    blow = f"loss to {moment.name(hit.attacker)}'s blow"
    return {"left": kit.Disclosure.lumped(left, blow, moment.entry.seq, [left.base])}


@WORDS.on(e.Lost, beat=None, brief=_brief_loss, disclose=_disclose_loss)
def _tell_loss(moment: Moment, lost: e.Lost) -> str:
    if not moment.shows(lost.who):
        return ""
    extra = lost.left.under("sky-and-sea.margin").total
    margin = f", with {-extra} more damage for the margin" if extra else ""
    return f"{moment.name(lost.who)}'s {lost.stat.title()} {_tell_change(lost.left)}{margin}."


_RECOVERS = {
    "guard": ("{a settles} back into a fighting stance", "{a finds} firmer footing"),
    "awareness": ("{a takes} a breath and {a:looks} around", "{a pauses} to watch and listen"),
}


def _recovery_beat(moment: Moment, event: e.Recovered, _: Moments) -> kit.Deed | None:
    ways = _RECOVERS.get(event.stat)
    return kit.Deed.by(event.who, moment, ways, minor=True) if ways else None


@WORDS.on(e.Recovered, beat=_recovery_beat, disclose=kit.to_own_side)
def _tell_recovery(moment: Moment, event: e.Recovered) -> str:
    name, stat, change = moment.name(event.who), event.stat.title(), _tell_change(event.level)
    known = moment.shows(event.who)
    if event.stat == "life":
        return f"{name}'s Life {change}." if known else ""
    return f"{name} recovers: {stat} {change}." if known else f"{name} recovers {stat}."


# Leaving the fight, and coming back


def _flight_beat(moment: Moment, fled: e.Fled, _: Moments) -> kit.Deed | None:
    fighter = moment.before.game.fighters[fled.who]
    if not fighter.on_field:  # A `set` gave the status, and the narrator tells of that.
        return None
    openly = ("{a turns} and {a:flees}", "{a breaks} off and {a:flees}", "{a flees} the field")
    hidden = ("{a bolts} from hiding and {a:flees}", "{a gives} up hiding and {a:flees}")
    return kit.Deed.by(fled.who, moment, hidden if fighter.hidden_from else openly)


WORDS.add(e.Fled, "{who} flees the field.", beat=_flight_beat)
WORDS.add(e.Abandoned, "{who}'s attempt comes to nothing.", beat=None)
WORDS.add(e.WentOut, "{who} is out.", beat=None)
WORDS.add(e.Revived, "{who} is back in the fight.", beat=None)
WORDS.add(e.Returned, "{who} is back in the fight.", beat=None)


# Running


def _run_beat(moment: Moment, ran: e.Ran, _: Moments) -> kit.Deed:
    exposed = moment.before.game.fighters[ran.who].source("hidden_from") == moment.entry.seq
    openly = ("{a runs} {where}", "{a dashes} {where}", "{a hurries} {where}")
    hidden = ("{a comes} out of hiding and {a:runs} {where}", "{a sprints} out of hiding, {where}")
    ways = hidden if exposed else openly
    return kit.Deed.by(ran.who, moment, ways, minor=not exposed, where=_course(moment, ran))


def _course(moment: Moment, ran: e.Ran) -> kit.Wording:
    """Describe a run by what it makes for or, failing that, by whom it leaves."""
    fight, state = moment.before, moment.before.game
    start = state.sheet(ran.who).span

    def foes_in(span: int) -> kit.People:
        foes = (who for who in state.active() if fight.opposed(ran.who, who))
        there = (who for who in foes if state.sheet(who).span == span)
        return kit.People(*(who for who in there if not state.hidden(who, ran.who)))

    if moment.viewer != kit.REFEREE:  # Any course may give away someone who hides later.
        return kit.Wording(["to a new spot"])
    if ran.threshold:
        return kit.Wording(["to hold the threshold"])
    if ran.span == start:
        held = state.sheet(ran.who).threshold
        return kit.Wording(["clear of the threshold" if held else "to a new spot"])
    if ahead := foes_in(ran.span):
        return kit.Wording(["towards {t:him}"], {"t": ahead})
    if behind := foes_in(start):
        return kit.Wording(["to get some distance from {t:him}"], {"t": behind})
    return kit.Wording(["to fresh cover" if state.ground(ran.span).cover else "across open ground"])


@WORDS.on(e.Ran, beat=_run_beat)
def _tell_run(moment: Moment, ran: e.Ran) -> str:
    if not may_tell_span(moment, ran.who):
        return f"{moment.name(ran.who)} runs."
    start = moment.before.game.sheet(ran.who).span
    course = "within" if start == ran.span else f"from span {kit.number(start)} to"
    held = ", and occupies its threshold" if ran.threshold else ""
    return f"{moment.name(ran.who)} runs {course} span {kit.number(ran.span)}{held}."
