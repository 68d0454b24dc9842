"""Each event's sentence, brief form, story beat and disclosure.

In a story template, `{a}` acts, `{t}` is the target, and `{o}` opposes.
"""

from collections.abc import Iterator, Sequence

from sandlog import kit
from sandlog.events.games import acme as e
from . import stats, story, visibility
from .fold import FOLD
from .state import BANDS, Moment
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
    return f", margin {kit.number(margin.total)} ({arithmetic(margin)})" if known else ""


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
    rolled = f"{_result(event)} on {dice(moment.before.game.pool(slot).size.total)}"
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
    size = f"{dice(pool.total)} for {purpose(moment, slot)}"
    return size if secret else f"{size} ({arithmetic(pool)})"


def _result(event: e.SuccessesCounted) -> str:
    botched = event.botch and event.slot.purpose == "join-battle"
    return "a botch" if botched else successes(event.successes.total)


# The clock

_SLOW_START = 4

WORDS.add(e.BattleCalled, "Battle is joined.", beat=None)


@WORDS.on(e.OpeningDropped, beat=None)
def _roll_dropped(moment: Moment, event: e.OpeningDropped) -> str:
    if not moment.before.game.pools[event.slot].counted:
        return ""
    return f"{moment.name(event.slot.who)}'s roll for Join Battle no longer counts."


def _opening_beats(moment: Moment, event: e.BattleJoined, _: object) -> Iterator[kit.Deed]:
    ticks, first = moment.after.game.next_ticks(), moment.after.game.due()
    if first and len(ticks) > 1:
        ways = "{a is} quickest off the mark", "the first move falls to {a:him}"
        if len(first) == len(ticks):
            ways = "everyone moves at once", "nobody gets the jump on anybody"
        yield kit.Deed(moment, kit.Wording(ways, {"a": kit.People(*first)}), turning=True)
    if slow := [who for who, tick in ticks.items() if tick - event.tick.total >= _SLOW_START]:
        ways = "{a is} slow to see the danger", "surprise costs {a:him} a long moment"
        yield kit.Deed(moment, kit.Wording(ways, {"a": kit.People(*slow)}), turning=True)


@WORDS.on(e.BattleJoined, beat=_opening_beats, disclose=visibility.first_tick)
@WORDS.on(e.ClockMoved, beat=None, disclose=visibility.clock)
def _tick(moment: Moment, event: e.BattleJoined | e.ClockMoved) -> str:
    due = named(map(moment.name, moment.after.game.due()))
    aimers = named(map(moment.name, moment.after.game.early_aimers()))
    told = f"Tick {event.tick.total}: {due} to act." if due else f"Tick {event.tick.total}."
    return f"{told} {aimers} may attack now, or aim on." if aimers else told


@WORDS.on(e.Scheduled, beat=None, disclose=visibility.scheduled_tick)
def _scheduled(moment: Moment, event: e.Scheduled) -> str:
    acts = "now acts" if moment.before.game.clock else "starts"
    return f"{moment.name(event.who)} {acts} on tick {event.next_tick.total}."


@WORDS.on(e.TurnTaken, brief="", beat=None, disclose=visibility.after_action)
def _turn_taken(moment: Moment, event: e.TurnTaken) -> str:
    tick, known = event.next_tick, moment.shows(event.who)
    speed = f" (Speed {kit.number(tick.total - tick.base.amount)})" if known else ""
    return f"Next action on tick {tick.total}{speed}."


# Actions that need no roll


@WORDS.on(e.Acted, beat=story.described_deed)
@WORDS.on(e.Roamed, beat=story.described_deed)
def _described(moment: Moment, event: e.Acted | e.Roamed) -> str:
    does = "acts" if isinstance(event, e.Acted) else "moves freely"
    return kit.full_stop(f"{moment.name(event.who)} {does}: {event.text}")


_GUARDS = "{a waits} on guard", "{a stays} on the defensive", "{a gives} nothing away"
_AIMS = "{a takes} careful aim at {t:him}", "{a studies} {t:him} for an opening"

WORDS.add(e.Guarded, "{who} guards.", beat=kit.deed(*_GUARDS, minor=True))
WORDS.add(e.Aimed, "{who} aims at {target}.", beat=kit.deed(*_AIMS, minor=True))

# Attacks


def _attack_briefly(moment: Moment, event: e.AttackDeclared) -> str:
    means = kit.spaced(event.weapon.name) if event.weapon else "unarmed"
    means += f", {titled(event.charm)}" if event.charm else ""
    means += f", at {titled(event.band)}" if event.band != "melee" else ""
    return f"{moment.name(event.attacker)} attacks {moment.name(event.target)} ({means})."


@WORDS.on(e.AttackDeclared, brief=_attack_briefly, beat=story.blow)
def _attack(moment: Moment, event: e.AttackDeclared) -> str:
    where = "in Melee" if event.band == "melee" else f"at {titled(event.band)} range"
    means = f" with the {kit.spaced(event.weapon.name)}" if event.weapon else ", unarmed"
    means += f", using {titled(event.charm)}" if event.charm else ""
    return f"{moment.name(event.attacker)} attacks {moment.name(event.target)} {where}{means}."


def _hit_briefly(moment: Moment, event: e.AttackRolled) -> str:
    known = moment.shows(event.attacker, event.target)
    against = f"against DV {kit.number(event.dv.total)}, " if known else ""
    sums = f" ({arithmetic(event.margin)})" if known and len(event.margin.terms) > 2 else ""
    return f"{',' if moment.shows(event.attacker) else ':'} {against}{event.result}{sums}."


@WORDS.on(e.AttackRolled, brief=_hit_briefly, beat=None, disclose=visibility.attack)
def _hit(moment: Moment, event: e.AttackRolled) -> str:
    margin = margin_clause(moment, event.margin, event.attacker, event.target)
    return f"It is a {event.result}{margin}."


def _damage_briefly(moment: Moment, event: e.DamageDealt) -> str | None:
    target, damage, wounds = moment.name(event.target), event.damage.total, event.wounds.total
    in_all = f", {wounds} in all" if wounds != damage else ""
    known = damage and moment.shows(event.target)
    return f"{target} loses {levels(damage)}{in_all}." if known else None


@WORDS.on(e.DamageDealt, brief=_damage_briefly, beat=None, disclose=visibility.damage)
def _damage(moment: Moment, event: e.DamageDealt) -> str:
    target, damage, wounds = moment.name(event.target), event.damage.total, event.wounds.total
    if not damage:
        return f"{target} takes no damage."
    if not moment.shows(event.target):
        return f"{target} is wounded."
    in_all = f", and has lost {wounds} in all" if wounds != damage else ""
    return f"{target} takes {levels(damage)} of damage{in_all}."


# DV and health


@WORDS.on(e.DvChanged, brief="", beat=None, disclose=kit.to_own_side)
def _dv(moment: Moment, event: e.DvChanged) -> str:
    who, dv = event.who, event.dv
    is_first_plain_dv = moment.before.game.fighters[who].dv is None and not dv.modifiers
    if is_first_plain_dv or not moment.shows(who):
        return ""
    sums = f" ({arithmetic(dv)})" if dv.modifiers else ""
    return f"{moment.name(who)}'s DV is {dv.total}{sums}."


@WORDS.on(e.WoundsChanged, beat=None, disclose=kit.to_own_side)
def _wounds(moment: Moment, event: e.WoundsChanged) -> str:
    told = f"{moment.name(event.who)} has now lost {levels(event.wounds.total)}."
    return told if moment.shows(event.who) else ""


WORDS.add(e.PenaltyTaken, "", beat=None, disclose=kit.to_own_side)
WORDS.add(e.PenaltyTimed, "", beat=None, disclose=kit.to_own_side)
WORDS.add(e.Revived, "{who} is back in the fight.", beat=None)
WORDS.add(e.Incapacitated, "{who} is incapacitated.", beat=None)


Moments = Sequence[Moment]

_RESULTS = {"success": "succeeds", "failure": "fails"}
_ATTEMPTS = {
    "close": ("{a tries} to close with {t:him}", "{a tries} to reach {t:him}"),
    "withdraw": ("{a tries} to get away from {t:him}", "{a tries} to shake {t:him} off"),
    "reposition": ("{a tries} for a better position", "{a hunts} for a better angle"),
}


def _wording(
    ways: Sequence[str], move: e.MoveDeclared, **fields: kit.People | kit.Wording
) -> kit.Wording:
    target = kit.People(move.target) if move.target else kit.People()
    return kit.Wording(ways, {"a": kit.People(move.who), "t": target, **fields})


def _stopped(ways: Sequence[str], move: e.MoveDeclared, rivals: Sequence[str]) -> kit.Wording:
    return _wording(ways, move, o=kit.People(*rivals), tries=kit.Wording(_ATTEMPTS[move.kind]))


# Declaring a move

_STARTS = {
    "close": ("{a makes} for {t:him}", "{a advances} on {t:him}", "{a starts} towards {t:him}"),
    "withdraw": ("{a starts} to back away from {t:him}", "{a begins} to edge away from {t:him}"),
    "reposition": ("{a starts} circling for position", "{a begins} working round to the flank"),
}


def _start_beat(moment: Moment, move: e.MoveDeclared, action: Moments) -> kit.Deed | None:
    """A move that lands in the same chapter is told only by its result."""
    landed = any(isinstance(each.event, e.MoveResolved) for each in action)
    return None if landed else kit.Deed(moment, _wording(_STARTS[move.kind], move), minor=True)


@WORDS.on(e.MoveDeclared, beat=_start_beat, disclose=visibility.after_action)
def _declared(moment: Moment, move: e.MoveDeclared) -> str:
    slot = kit.Slot(move.who, moment.entry.seq, move.kind, move.target)
    what, using = purpose(moment, slot).removeprefix("the "), " + ".join(map(titled, move.traits))
    lands = move.landing_tick.total
    return f"{moment.name(move.who)} starts a {what} with {using}, to land on tick {lands}."


# A move's result

_WHY_MOOT = {
    "acme.unable": "the mover is out of the fight",
    "acme.no-target": "its target has left the field",
    "acme.pinned": "the mover is held in Melee",
    "acme.range": "the range no longer allows it",
}
_FAILS = {
    "close": ("{t keeps} out of {a:his} reach", "{a gains} no ground on {t:him}"),
    "withdraw": ("{a fails} to shake {t:him} off", "{t matches} {a:his} retreat step for step"),
    "reposition": (
        "{o turns} to match {a:his} circling",
        "{a circles} but {a:gains} no edge over {o:him}",
    ),
}
_STOPPED_BY_ANOTHER = "{tries}, but {o gets} in the way", "{tries}, but {o prevents} that"
_ARRIVES = {
    "melee": ("{a closes} toe to toe with {t:him}", "{a comes} within arm's reach of {t:him}"),
    "close": ("{a closes} to a few paces from {t:him}", "{a gets} within a few strides of {t:him}"),
    "moderate": ("{a closes} to a stone's throw from {t:him}", "{a comes} within hail of {t:him}"),
    "distant": ("{a closes} to a long bowshot from {t:him}",),
}
_DEPARTS = {
    "close": ("{a breaks} a few paces clear of {t:him}", "{a backs} out of {t:his} reach"),
    "moderate": ("{a retreats} to a stone's throw from {t:him}",),
    "distant": ("{a retreats} to a long bowshot from {t:him}",),
    "horizon": ("{a leaves} {t:him} far behind, at the edge of sight",),
}
_ESCAPES = "{a outruns} {t:him} and {a:flees} the field", "{a flees} from {t:him} for good"
_OUTFLANKS = (
    "{a works} round to {o:his} blind side",
    "{a outflanks} {o:him}",
    "{a wins} the better ground from {o:him}",
)


def _result_briefly(moment: Moment, event: e.MoveResolved) -> str | None:
    rolled = event.margin and event.result in _RESULTS
    return f"{_move_name(moment, event)} {_RESULTS[event.result]}." if rolled else None


def _move_name(moment: Moment, event: e.MoveResolved) -> str:
    kind = moment.before.game.moves[event.action].declared.kind
    return f"{moment.name(event.who)}'s {titled(kind)}"


def _result_beat(moment: Moment, event: e.MoveResolved, action: Moments) -> kit.Deed | None:
    move = moment.before.game.moves[event.action].declared
    if event.result == "failure":
        rivals = _strongest(moment, event.opposition)
        ways = _FAILS[move.kind] if move.target in (None, *rivals) else _STOPPED_BY_ANOTHER
        return kit.Deed(moment, _stopped(ways, move, rivals), minor=True)
    return _success_beat(moment, move, action) if event.result == "success" else None


@WORDS.on(e.MoveResolved, brief=_result_briefly, beat=_result_beat, disclose=visibility.move)
def _move_result(moment: Moment, event: e.MoveResolved) -> str:
    move, margin = _move_name(moment, event), event.margin
    if event.result == "moot":
        return f"{move} is moot: {_WHY_MOOT.get(event.cause.rule, event.cause.rule)}."
    if event.result == "intercepted":
        return f"{move} is stopped."
    shown = margin_clause(moment, margin, event.who, *event.opposition) if margin else " unopposed"
    return f"{move} {_RESULTS[event.result]}{shown}."


def _success_beat(moment: Moment, move: e.MoveDeclared, action: Moments) -> kit.Deed:
    for each in action:
        match each.event:
            case e.Withdrew():
                return kit.Deed(each, _wording(_ESCAPES, move))
            case e.Placed(band=band):
                ways = (_ARRIVES if move.kind == "close" else _DEPARTS)[band]
                in_or_out_of_melee = band == ("melee" if move.kind == "close" else "close")
                return kit.Deed(moment, _wording(ways, move), minor=not in_or_out_of_melee)
            case e.Hindered(_, opponents):
                return kit.Deed(moment, _wording(_OUTFLANKS, move, o=kit.People(*opponents)))
    ways = "{a circles} to no advantage", "{a shifts} ground"
    return kit.Deed.by(move.who, moment, ways, minor=True)


def _strongest(moment: Moment, opposition: Sequence[str]) -> Sequence[str]:
    """Name the one opponent whose roll stopped the move, if the viewer may compare their rolls."""
    if not moment.shows(*opposition):
        return opposition
    rolled = {count.slot.who: count.successes.total for count in moment.before.game.counts()}
    return [max(opposition, key=lambda who: rolled.get(who, 0))]


WORDS.add(e.Withdrew, "{who} leaves the field.", beat=None)

# Intercepts

_SLIPS_PAST = "{a fails} to head {t:him} off", "{t slips} past {a:his} attempt to bar the way"
_INTERCEPTED = "{tries}, but {o bars} the way", "{tries}, but {o cuts} across the path"
_INTERCEPTED_BY_TARGET = {
    "close": ("{t cuts} {a:his} advance short",),
    "withdraw": ("{t cuts} off {a:his} retreat",),
}


@WORDS.on(e.InterceptDeclared, beat=None)
def _intercept_declared(moment: Moment, event: e.InterceptDeclared) -> str:
    name, timing = moment.name, ", out of turn" if event.off_tick else ""
    return f"{name(event.who)} moves to intercept {kit.listed(map(name, event.moves))}{timing}."


def _intercept_briefly(moment: Moment, event: e.InterceptRolled) -> str:
    return f"{moment.name(event.who)}'s Intercept {_RESULTS[event.result]}."


def _intercept_beat(moment: Moment, event: e.InterceptRolled, _: Moments) -> kit.Deed:
    if event.result == "failure":
        return kit.Deed.by(event.who, moment, _SLIPS_PAST, minor=True, t=kit.People(event.mover))
    move = moment.before.game.moves[event.move].declared
    ways = _INTERCEPTED_BY_TARGET[move.kind] if move.target == event.who else _INTERCEPTED
    return kit.Deed(moment, _stopped(ways, move, [event.who]))


@WORDS.on(
    e.InterceptRolled, brief=_intercept_briefly, beat=_intercept_beat, disclose=visibility.intercept
)
def _intercept(moment: Moment, event: e.InterceptRolled) -> str:
    margin = margin_clause(moment, event.margin, event.who, event.mover)
    return f"{moment.name(event.who)}'s Intercept {_RESULTS[event.result]}{margin}."


WORDS.add(e.InterceptLapsed, "{who}'s Intercept of {mover} lapses.", beat=None)

# Ranges and hindrances

_WHERE = {
    "melee": "toe to toe with",
    "close": "a few paces from",
    "moderate": "a stone's throw from",
    "distant": "a long bowshot from",
    "horizon": "almost out of sight of",
}


def _placed_beat(moment: Moment, event: e.Placed, _: Moments) -> kit.Deed | None:
    """A placement that comes of a move is told with that move."""
    if moment.entry.verb != "range":
        return None
    ways = ("a turn of events leaves {a} {where} {t}",)
    return kit.Deed.by(event.who, moment, ways, t=kit.People(event.other), where=_WHERE[event.band])


@WORDS.on(e.Placed, beat=_placed_beat)
def _placed(moment: Moment, event: e.Placed) -> str:
    groups = {event.band: [event.other]}
    for band in BANDS:
        others = (each for each in event.changes.get(band, ()) if each != event.other)
        groups.setdefault(band, []).extend(others)
    ranges = (
        f"{'in Melee with' if band == 'melee' else f'at {titled(band)} from'} "
        f"{named(map(moment.name, group))}"
        for band, group in groups.items()
        if group
    )
    return f"{moment.name(event.who)} is {'; '.join(ranges)}."


@WORDS.on(e.Hindered, beat=None, disclose=visibility.hindrance)
def _hindered(moment: Moment, event: e.Hindered) -> str:
    holder, opponents = moment.name(event.holder), named(map(moment.name, event.opponents))
    known = visibility.knows_penalty(moment, event)
    cost = f"lose {successes(event.penalty.total)}" if known else "are hindered"
    if moment.shows(event.holder):
        cost += f", for {kit.counted(event.actions.total, 'action')}"
    return f"Attacks on {holder} by {opponents} {cost}."


WORDS.add(e.HindranceWorn, "", beat=None, disclose=visibility.actions_left)
WORDS.add(e.HindranceEnded, "{holder}'s Reposition hinders {who} no longer.", beat=None)
