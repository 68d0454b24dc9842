"""The sentence, brief form, beat and disclosure of each event of an attack, a try or a block."""

from collections.abc import Iterator

from sandlog import kit
from sandlog.events.games import virtual_illusions as e
from .names import as_blocked, as_tried, quoted, the
from .state import Check, Moment
from .story import blow, closeness, firmness, unsettled_blow
from .summary import guarding
from .text import WORDS
from .visibility import disclose_attack, disclose_try, roller, visible

PURPOSES = {
    "attack-maneuver": "a maneuver to attack {about}",
    "defense-maneuver": "a maneuver to defend against {about}",
    "attack": "the attack on {about}",
    "block": "the block",
    "try": "the try",
    "opposition": "opposing {about}",
}


# The arithmetic of a check


def _terms(tally: kit.Tally) -> str:
    modifiers = (f"{term.what} {kit.signed(term.amount)}" for term in tally.modifiers)
    return ", ".join([f"{tally.base.what} {kit.number(tally.base.amount)}", *modifiers])


def _with_terms(tally: kit.Tally) -> str:
    """Write a number with its terms, such as `12 (Dodge 10, maneuver +2)`."""
    if not tally.modifiers and tally.base.what == "check":
        return kit.number(tally.total)
    return f"{kit.number(tally.total)} ({_terms(tally) if tally.modifiers else tally.base.what})"


def _check(moment: Moment, check: Check) -> str:
    """Tell a check's total and difficulty, and the block or defense that did not count."""
    sees, name = visible(moment, check), moment.name(roller(check))
    total = f"totals {_with_terms(check.total)}" if sees.total else "rolls"
    if not sees.difficulty:
        return f"{name} {total}"
    own = check.defense if isinstance(check, e.AttackResolved) else check.own_difficulty
    against = _with_terms(own) if own else ""
    if isinstance(check, e.TryResolved) and check.against:
        against = f"{moment.name(check.against)}'s {against}"
    if check.block and check.blocker:
        block = f"{moment.name(check.blocker)}'s block of {check.block.total}"
        if check.counted != "block":
            against = f"{against}, which {block} does not raise"
        else:
            against = f"{block}, in place of {against}" if own else block
    return f"{name} {total} against {against}"


def _check_brief(moment: Moment, check: Check) -> str:
    sees, total, parts = visible(moment, check), check.total, []
    if sees.total:
        parts.append(kit.addition(total) if total.modifiers else kit.number(total.total))
    if sees.difficulty:
        blocker = check.blocker if check.counted == "block" else None
        block = f"{moment.name(blocker)}'s block of " if blocker else ""
        parts.append(f"against {block}{kit.number(check.difficulty.total)}")
    return f"{' '.join(parts)}, {check.result}" if parts else check.result


# Attacks


def _options(attack: e.AttackDeclared) -> Iterator[str]:
    if attack.resist:
        yield f"resisted by {kit.spaced(attack.resist)}"
    if attack.deny:
        yield f"to deny {the(attack.deny)}"
    if attack.aspect:
        yield f"to place {quoted(attack.aspect)}"
    if attack.tags:
        yield f"tagging {kit.listed(quoted(tag.aspect) for tag in attack.tags)}"


def _attack_declared_brief(moment: Moment, attack: e.AttackDeclared) -> str:
    notes = ", ".join([kit.spaced(attack.tool or attack.skill), *_options(attack)])
    return f"{moment.name(attack.attacker)} attacks {moment.name(attack.target)} ({notes})."


@WORDS.on(e.AttackDeclared, brief=_attack_declared_brief, beat=unsettled_blow)
def _attack_declared(moment: Moment, attack: e.AttackDeclared) -> str:
    means = f"with {the(attack.tool)}" if attack.tool else f"({kit.spaced(attack.skill)})"
    told = f"{moment.name(attack.attacker)} attacks {moment.name(attack.target)} {means}"
    return f"{', '.join([told, *_options(attack)])}."


def _maneuvers_brief(_: Moment, event: e.ManeuversCompared) -> str:
    verb = {event.target: "loses to", event.attacker: "beats", None: "ties with"}[event.winner]
    return f": {event.attack.title()} {verb} {event.defense.title()}."


@WORDS.on(e.ManeuversCompared, brief=_maneuvers_brief, beat=None)
def _maneuvers(moment: Moment, event: e.ManeuversCompared) -> str:
    if event.winner is None:
        return f"Both reveal {event.attack.title()}, a tie."
    first = f"{moment.name(event.attacker)}'s {event.attack.title()}"
    second = f"{moment.name(event.target)}'s {event.defense.title()}"
    winner, loser = (first, second) if event.winner == event.attacker else (second, first)
    return f"{winner} beats {loser}."


def _attack_brief(moment: Moment, attack: e.AttackResolved) -> str:
    damage = attack.damage if moment.shows(attack.target) else None
    harm = f", {damage.total} damage" if damage else ""
    return f"; {_check_brief(moment, attack)}{harm}."


@WORDS.on(e.AttackResolved, brief=_attack_brief, beat=blow, disclose=disclose_attack)
def _attack(moment: Moment, attack: e.AttackResolved) -> str:
    told, known = f"{_check(moment, attack)}: a {attack.result}", visible(moment, attack).outcome
    if attack.damage and moment.shows(attack.target):
        terms = f" ({_terms(attack.damage)})" if known and attack.damage.modifiers else ""
        return f"{told}, for {attack.damage.total} damage{terms}."
    if not known:
        return f"{told}."
    bonuses = attack.outcome.under("virtual-illusions.advantage").terms
    margin = attack.total.total - attack.difficulty.total
    worked = "".join(
        f" (margin {margin}, {each.what} {kit.signed(each.amount)})" for each in bonuses
    )
    return f"{told}, with outcome {kit.number(attack.outcome.total)}{worked}."


# Tries

_VERDICTS = {
    ("success", "narrow"): "only just {a:succeeds}",
    ("success", "plain"): "{a:succeeds}",
    ("success", "wide"): "{a:succeeds} with ease",
    ("failure", "narrow"): "only just {a:fails}",
    ("failure", "plain"): "{a:fails}",
    ("failure", "wide"): "never {a:comes} close",
}


def _try_declared(moment: Moment, tried: e.TryDeclared) -> str:
    using = f" ({kit.spaced(tried.skill)})" if tried.skill else ""
    opposed = f", opposed by {moment.name(tried.against)}" if tried.against else ""
    return f"{moment.name(tried.who)} tries {the(tried.name)}{using}{opposed}."


def _unhindered_beat(moment: Moment, tried: e.TryUnhindered, _: object) -> kit.Deed:
    ways = (
        "{a tries} {x} and {a:meets} no resistance",
        "unopposed, {a tries} {x} and {a:succeeds}",
    )
    return kit.Deed.by(tried.who, moment, ways, x=as_tried(tried.name))


# The sentence is also the brief form, so that the result can run on from it.
WORDS.add(e.TryDeclared, _try_declared, brief=_try_declared, beat=None)
WORDS.add(e.TryUnhindered, "Nothing is in the way: a success, with no roll.", beat=_unhindered_beat)


def _try_brief(moment: Moment, tried: e.TryResolved) -> str:
    return f": {_check_brief(moment, tried)}."


def _try_beat(moment: Moment, tried: e.TryResolved, _: object) -> kit.Deed:
    foes = kit.People(*filter(None, (tried.against, tried.blocker)))
    way = ("opposed by {t}, " if foes else "") + "{a tries} {x} and {verdict}"
    what, result = as_tried(tried.name), tried.result
    verdict = kit.Wording([_VERDICTS[result, closeness(moment, tried)]])
    return kit.Deed.by(tried.who, moment, (way,), t=foes, x=what, result=result, verdict=verdict)


@WORDS.on(e.TryResolved, brief=_try_brief, beat=_try_beat, disclose=disclose_try)
def _try(moment: Moment, tried: e.TryResolved) -> str:
    known = visible(moment, tried).outcome
    outcome = f", with outcome {kit.number(tried.outcome.total)}" if known else ""
    return f"{_check(moment, tried)}: a {tried.result}{outcome}."


# Blocks

_FIRMLY = {
    "weak": (", though none too firmly", ", leaving gaps"),
    "fair": ("",),
    "strong": (", firmly planted", ", leaving no gap at all"),
}
_BLOCK_ENDINGS: dict[e.BlockEnding, str] = {
    "acted": "ends with this new action",
    "expired": "runs out",
    "replaced": "is replaced",
    "moved": "ends with the move",
    "out": "ends",
    "lifted": "is lifted",
}


@WORDS.on(e.BlockDeclared, beat=None)
def _block_declared(moment: Moment, block: e.BlockDeclared) -> str:
    resisted = f", resisted by {kit.spaced(block.resist)}" if block.resist != block.skill else ""
    name, guard = moment.name(block.who), guarding(moment.after, block.who, block.guard)
    return f"{name} blocks {the(block.name)} ({kit.spaced(block.skill)}{resisted}){guard}."


def _failed_beat(moment: Moment, block: e.BlockResolved, _: object) -> kit.Deed | None:
    if block.result == "success":
        return None
    underway = moment.before.game.underway
    if underway and isinstance(underway.declared, e.BlockDeclared) and underway.declared.guard:
        ways = ("{a fails} to mount a guard", "{a tries} in vain to set a guard")
    else:
        ways = ("{a fails} to block {x}", "{a tries} in vain to bar {x}")
    return kit.Deed.by(block.who, moment, ways, x=as_blocked(block.name), minor=True)


@WORDS.on(e.BlockResolved, beat=_failed_beat, disclose=kit.to_own_side)
def _block(moment: Moment, block: e.BlockResolved) -> str:
    name, made = moment.name(block.who), block.result == "success"
    if not moment.shows(block.who):
        return f"{name}'s block stands." if made else f"{name} makes no block."
    if made and not block.difficulty:
        return f"{name}'s block has strength {_with_terms(block.total)}."
    against = f" against {kit.number(block.difficulty.total)}" if block.difficulty else ""
    result = f"a block of strength {block.outcome}" if made else "no block"
    return f"{name} totals {_with_terms(block.total)}{against}, and makes {result}."


def _raised_beat(moment: Moment, block: e.BlockRaised, _: object) -> kit.Deed:
    who, guard = block.who, block.guard
    if guard == who:
        ways = ("{a goes} on the defensive{firmly}", "{a braces} for trouble{firmly}")
    elif guard:
        ways = ("{a steps} in to shield {t:him}{firmly}", "{a stands} guard over {t:him}{firmly}")
    else:
        ways = ("{a bars} {x}{firmly}", "{a blocks} {x}{firmly}")
    firm = firmness(moment.before.game.house, block.strength.total) if moment.shows(who) else "fair"
    guarded, firmly = kit.People(guard or who), kit.Wording(_FIRMLY[firm])
    raised = kit.Deed.by(who, moment, ways, t=guarded, x=as_blocked(block.name), firmly=firmly)
    return raised._replace(turning=not guard)


WORDS.add(e.BlockRaised, "", beat=_raised_beat, disclose=kit.to_own_side)


@WORDS.on(
    e.BlockExtended,
    beat=kit.deed("{a settles} in for a long stand", "{a digs} in to hold for a while", minor=True),
    disclose=kit.to_own_side,
)
def _block_extended(moment: Moment, block: e.BlockExtended) -> str:
    name = moment.name(block.who)
    if not moment.shows(block.who):
        return f"{name} extends the block on {the(block.name)}."
    spent = -block.strength.under("virtual-illusions.extension").total
    return (
        f"{name} spends {spent} to hold the block on {the(block.name)} until exchange "
        f"{block.last_exchange.total} ends, at strength {block.strength.total}."
    )


def _lifted_beat(moment: Moment, block: e.BlockEnded, _: object) -> kit.Deed | None:
    if block.ending != "lifted":
        return None
    who, guard = block.who, moment.before.game.blocks[block.who, block.name].guard
    if guard == who:
        return None
    if guard:
        ways = ("{a stops} shielding {t:him}", "{a leaves} {t:him} unguarded")
    else:
        ways = ("{a stops} blocking {x}", "{a gives} up barring {x}")
    guarded = kit.People(guard or who)
    return kit.Deed.by(who, moment, ways, t=guarded, x=as_blocked(block.name), minor=True)


@WORDS.on(e.BlockEnded, beat=_lifted_beat)
def _block_ended(moment: Moment, block: e.BlockEnded) -> str:
    name, which = moment.name(block.who), "earlier block" if block.ending == "replaced" else "block"
    return f"{name}'s {which} on {the(block.name)} {_BLOCK_ENDINGS[block.ending]}."
