"""Each event's sentence, brief form, story beat and disclosure."""

from collections.abc import Iterator

from sandlog import kit
from sandlog.events.games import virtual_illusions as e
from . import story, views, visibility
from .fold import FOLD
from .state import Check, Moment
from .stats import EDGE_WORDS, place, quoted, the
from .views import guarding
from .visibility import roller, visible

WORDS = kit.Words(FOLD)
WORDS.ignore(kit.Joined, kit.PickRevealed, e.ActionSpent)
WORDS.add(e.CheckChosen, "A check is the skill's AV plus {dice}.", beat=None)
WORDS.add(e.ExchangeBegan, "Exchange {exchange}.", beat=None)
WORDS.add(e.AdvantageLost, "{who} loses all Advantage.", beat=None)
WORDS.add(e.Passed, "{who} passes.", beat=story.passed)


# Setting up


@WORDS.on(e.Entered, beat=None)
def _entered(moment: Moment, event: e.Entered) -> str:
    who, fight = event.who, moment.after
    known = f", with {views.stats(fight.game.fighters[who])}" if moment.shows(who) else ""
    return f"{moment.name(who)} joins the side {fight.roster[who].side}{known}."


@WORDS.on(e.Trained, beat=None)
def _trained(moment: Moment, event: e.Trained) -> str:
    told = f"{moment.name(event.who)} has {views.skills(event.skills)}."
    return told if moment.shows(event.who) else ""


@WORDS.on(e.Equipped, beat=None)
def _equipped(moment: Moment, event: e.Equipped) -> str:
    tool = views.equipment(event.tool) if moment.shows(event.who) else kit.spaced(event.tool.name)
    return f"{moment.name(event.who)} is equipped: {tool}."


@WORDS.on(e.InitiativeSet, beat=None)
def _initiative_set(moment: Moment, event: e.InitiativeSet) -> str:
    return f"The order of initiative is {', then '.join(map(moment.name, event.order))}."


# Rolls


@WORDS.on(kit.Rolled, beat=None)
def _rolled(moment: Moment, event: kit.Rolled) -> str | None:
    if moment.shows(event.slot.who):
        return None
    return f"{moment.name(event.slot.who)} rolls." if moment.after.questions else ""


# Moves, and the referee's `set`


@WORDS.on(e.Moved, beat=story.moved)
def _moved(moment: Moment, event: e.Moved) -> str:
    start = moment.before.game.fighters[event.who].area
    origin = "" if start == "here" else f"from {place(start)} "
    course = "stays put" if start == event.to else f"moves {origin}to {place(event.to)}"
    return f"{moment.name(event.who)} {course}."


WORDS.add(kit.Adjusted, None, beat=story.adjusted)


# Damage


@WORDS.on(e.Damaged, beat=None, disclose=visibility.disclose_damaged)
def _damaged(moment: Moment, event: e.Damaged) -> str:
    name, taken = moment.name(event.who), event.damage_taken
    if moment.shows(event.who):
        return f"{name} has now taken {kit.number(taken)}." if taken.base.amount else ""
    return "" if taken.under(kit.HURT.id).terms else f"{name} is wounded."


@WORDS.on(e.Mended, beat=None, disclose=kit.to_own_side)
def _mended(moment: Moment, event: e.Mended) -> str:
    name, taken = moment.name(event.who), event.damage_taken
    told = f"{name}'s damage goes from {kit.number(taken.base)} to {kit.number(taken)}."
    return told if moment.shows(event.who) else ""


@WORDS.on(e.StatusChanged, beat=None)
def _status_changed(moment: Moment, event: e.StatusChanged) -> str:
    return f"{moment.name(event.who)} is {'out' if event.status == 'out' else 'back in the fight'}."


# Advantage


@WORDS.on(e.AdvantageGained, beat=None, disclose=kit.to_own_side)
def _advantage_gained(moment: Moment, event: e.AdvantageGained) -> str:
    who, gain, edge = event.who, event.advantage, EDGE_WORDS[event.edge]
    name = moment.name(who)
    if not moment.shows(who):
        return f"{name} gains {'' if gain.total else 'no '}Advantage ({edge})."
    capped = f", as the cap is {moment.before.game.house.advantage_cap}" if gain.modifiers else ""
    if not gain.total:
        return f"{name} gains no Advantage ({edge}){capped}."
    held = views.advantage(moment.after.game.fighters[who])
    stacked = f" (now {held})" if moment.before.game.fighters[who].advantage else ""
    return f"{name} gains Advantage: {kit.signed(gain)} {edge}{stacked}{capped}."


@WORDS.on(e.AdvantageSpent, beat=None, brief="")
def _advantage_spent(moment: Moment, event: e.AdvantageSpent) -> str:
    return f"{moment.name(event.who)}'s Advantage ({EDGE_WORDS[event.edge]}) is spent."


# Denied tools


@WORDS.on(e.ToolDenied, beat=None, disclose=kit.to_own_side)
def _tool_denied(moment: Moment, event: e.ToolDenied) -> str:
    actions = kit.counted(event.actions_to_recover, "action")
    cost = f", with {actions} to recover" if moment.shows(event.who) else ""
    return f"{moment.name(event.who)} is denied {the(event.tool)}{cost}."


@WORDS.on(e.RecoveryAdvanced, beat=story.recovering, disclose=kit.to_own_side)
def _recovering(moment: Moment, event: e.RecoveryAdvanced) -> str:
    actions = kit.counted(event.actions_to_recover, "action")
    cost = f", with {actions} to go" if moment.shows(event.who) else ""
    return f"{moment.name(event.who)} works to recover {the(event.tool)}{cost}."


@WORDS.on(e.ToolRecovered, beat=story.recovered)
def _recovered(moment: Moment, event: e.ToolRecovered) -> str:
    return f"{moment.name(event.who)} recovers {the(event.tool)}."


# Aspects and tags


@WORDS.on(e.AspectPlaced, beat=None)
def _aspect_placed(moment: Moment, event: e.AspectPlaced) -> str:
    bearer, maker = moment.name(event.bearer), moment.name(event.maker)
    return f"{bearer} bears {quoted(event.aspect)}, and {maker} holds its tag."


@WORDS.on(e.TagGiven, beat=story.tag_given)
def _tag_given(moment: Moment, event: e.TagGiven) -> str:
    who, to, bearer = map(moment.name, (event.who, event.to, event.bearer))
    return f"{who} gives {to} the tag of {quoted(event.aspect)} on {bearer}."


@WORDS.on(
    e.AspectEnded,
    beat=story.aspect_ended,
    brief=lambda _, event: "" if event.ending == "tagged" else None,
)
def _aspect_ended(moment: Moment, event: e.AspectEnded) -> str:
    aspect, bearer = quoted(event.aspect), moment.name(event.bearer)
    maker = moment.name(moment.before.game.aspects[event.placed].maker)
    return {
        "tagged": f"The aspect {aspect} on {bearer} is used up.",
        "shaken": f"{bearer} shakes off the aspect {aspect}.",
        "parted": f"The aspect {aspect} on {bearer} is lost, for {maker} is in another area.",
        "lifted": f"The aspect {aspect} on {bearer} is lifted.",
    }[event.ending]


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
    modifiers = (f"{term.what} {kit.signed(term)}" for term in tally.modifiers)
    return ", ".join([f"{tally.base.what} {kit.number(tally.base)}", *modifiers])


def _with_terms(tally: kit.Tally) -> str:
    """Write a number with its terms, such as `12 (Dodge 10, maneuver +2)`."""
    if not tally.modifiers and tally.base.what == "check":
        return kit.number(tally)
    return f"{kit.number(tally)} ({_terms(tally) if tally.modifiers else tally.base.what})"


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
        block = f"{moment.name(check.blocker)}'s block of {kit.number(check.block)}"
        if check.counted != "block":
            against = f"{against}, which {block} does not raise"
        else:
            against = f"{block}, in place of {against}" if own else block
    return f"{name} {total} against {against}"


def _check_brief(moment: Moment, check: Check) -> str:
    sees, total, parts = visible(moment, check), check.total, []
    if sees.total:
        parts.append(kit.addition(total) if total.modifiers else kit.number(total))
    if sees.difficulty:
        blocker = check.blocker if check.counted == "block" else None
        block = f"{moment.name(blocker)}'s block of " if blocker else ""
        parts.append(f"against {block}{kit.number(check.difficulty)}")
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


@WORDS.on(e.AttackDeclared, brief=_attack_declared_brief, beat=story.unsettled_blow)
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
    harm = f", {kit.number(damage)} damage" if damage else ""
    return f"; {_check_brief(moment, attack)}{harm}."


@WORDS.on(
    e.AttackResolved, brief=_attack_brief, beat=story.blow, disclose=visibility.disclose_attack
)
def _attack(moment: Moment, attack: e.AttackResolved) -> str:
    told, known = f"{_check(moment, attack)}: a {attack.result}", visible(moment, attack).outcome
    if attack.damage and moment.shows(attack.target):
        terms = f" ({_terms(attack.damage)})" if known and attack.damage.modifiers else ""
        return f"{told}, for {kit.number(attack.damage)} damage{terms}."
    if not known:
        return f"{told}."
    bonuses = attack.outcome.under("virtual-illusions.advantage").terms
    margin = kit.number(attack.outcome.without("virtual-illusions.advantage"))
    worked = "".join(f" (margin {margin}, {each.what} {kit.signed(each)})" for each in bonuses)
    return f"{told}, with outcome {kit.number(attack.outcome)}{worked}."


# Tries


def _try_declared(moment: Moment, tried: e.TryDeclared) -> str:
    using = f" ({kit.spaced(tried.skill)})" if tried.skill else ""
    opposed = f", opposed by {moment.name(tried.against)}" if tried.against else ""
    return f"{moment.name(tried.who)} tries {the(tried.name)}{using}{opposed}."


# The sentence is also the brief form, so that the result can run on from it.
WORDS.add(e.TryDeclared, _try_declared, brief=_try_declared, beat=None)
WORDS.add(e.TryUnhindered, "Nothing is in the way: a success, with no roll.", beat=story.unhindered)


def _try_brief(moment: Moment, tried: e.TryResolved) -> str:
    return f": {_check_brief(moment, tried)}."


@WORDS.on(e.TryResolved, brief=_try_brief, beat=story.tried, disclose=visibility.disclose_try)
def _try(moment: Moment, tried: e.TryResolved) -> str:
    known = visible(moment, tried).outcome
    outcome = f", with outcome {kit.number(tried.outcome)}" if known else ""
    return f"{_check(moment, tried)}: a {tried.result}{outcome}."


# Blocks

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


@WORDS.on(e.BlockResolved, beat=story.block_failed, disclose=kit.to_own_side)
def _block(moment: Moment, block: e.BlockResolved) -> str:
    name, made = moment.name(block.who), block.result == "success"
    if not moment.shows(block.who):
        return f"{name}'s block stands." if made else f"{name} makes no block."
    if made and not block.difficulty:
        return f"{name}'s block has strength {_with_terms(block.total)}."
    against = f" against {kit.number(block.difficulty)}" if block.difficulty else ""
    result = f"a block of strength {block.outcome}" if made else "no block"
    return f"{name} totals {_with_terms(block.total)}{against}, and makes {result}."


WORDS.add(e.BlockRaised, "", beat=story.block_raised, disclose=kit.to_own_side)


@WORDS.on(e.BlockExtended, beat=story.block_extended, disclose=kit.to_own_side)
def _block_extended(moment: Moment, block: e.BlockExtended) -> str:
    name = moment.name(block.who)
    if not moment.shows(block.who):
        return f"{name} extends the block on {the(block.name)}."
    spent = kit.unsigned(block.strength.under("virtual-illusions.extension"))
    return (
        f"{name} spends {spent} to hold the block on {the(block.name)} until exchange "
        f"{kit.number(block.last_exchange)} ends, at strength {kit.number(block.strength)}."
    )


@WORDS.on(e.BlockEnded, beat=story.block_lifted)
def _block_ended(moment: Moment, block: e.BlockEnded) -> str:
    name, which = moment.name(block.who), "earlier block" if block.ending == "replaced" else "block"
    return f"{name}'s {which} on {the(block.name)} {_BLOCK_ENDINGS[block.ending]}."
