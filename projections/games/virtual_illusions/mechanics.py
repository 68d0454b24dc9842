"""Each event in a sentence, with its arithmetic."""

from collections.abc import Iterator

from sandlog.events.games import virtual_illusions as e
from sandlog.kit import (
    Joined,
    Moment,
    PickRevealed,
    Rolled,
    Tally,
    counted,
    listed,
    number,
    signed,
    spaced,
)
from . import summary
from .names import place, the
from .state import State
from .stats import EDGE_WORDS
from .visibility import sight_of

PURPOSES = {
    "attack-maneuver": "a maneuver to attack {about}",
    "defense-maneuver": "a maneuver to defend against {about}",
    "attack": "the attack on {about}",
    "block": "the block",
    "try": "the try",
    "opposition": "opposing {about}",
}

_BLOCK_ENDINGS: dict[e.BlockEnding, str] = {
    "acted": "ends with this new action",
    "expired": "runs out",
    "replaced": "is replaced",
    "moved": "ends with the move",
    "out": "ends",
    "lifted": "is lifted",
}
_ASPECT_ENDINGS: dict[e.AspectEnding, str] = {
    "tagged": "The aspect {aspect} on {bearer} is used up.",
    "shaken": "{bearer} shakes off the aspect {aspect}.",
    "parted": "The aspect {aspect} on {bearer} is lost, for {maker} is in another area.",
    "lifted": "The aspect {aspect} on {bearer} is lifted.",
}


def tell(moment: Moment[State]) -> str | None:
    return _tell_attack(moment) or _tell_effect(moment) or _tell_block(moment) or _tell_rest(moment)


def _tell_attack(moment: Moment[State]) -> str | None:
    name = moment.name
    match moment.event:
        case e.AttackDeclared() as attack:
            return _declaration(moment, attack)
        case e.ManeuversCompared(_, attacker, target, attacking, defending, winner):
            if winner is None:
                return f"Both reveal {attacking.title()}, a tie."
            first = f"{name(attacker)}'s {attacking.title()}"
            second = f"{name(target)}'s {defending.title()}"
            return f"{first} beats {second}." if winner == attacker else f"{second} beats {first}."
        case e.AttackResolved() as attack:
            return _resolution(moment, attack)
        case e.Damaged(who, taken) if moment.shows(who) and taken.base.amount:
            return f"{name(who)} has now taken {taken.total}."
        case e.Mended(who, taken) if moment.shows(who):
            return f"{name(who)}'s damage goes from {number(taken.base.amount)} to {taken.total}."
        case e.Damaged(who) if not moment.shows(who) and moment.entry.verb != "hurt":
            return f"{name(who)} is wounded."
        case e.StatusChanged(who, status):
            return f"{name(who)} is {'out' if status == 'out' else 'back in the fight'}."
        case e.AdvantageGained() as gained:
            return _gain(moment, gained)
        case e.AdvantageSpent(who, edge):
            return f"{name(who)}'s Advantage ({EDGE_WORDS[edge]}) is spent."
        case e.AdvantageLost(who):
            return f"{name(who)} loses all Advantage."
    return None


def _tell_effect(moment: Moment[State]) -> str | None:
    name = moment.name
    match moment.event:
        case e.ToolDenied(who, tool, actions):
            cost = (
                f", with {counted(actions.total, 'action')} to recover" if moment.shows(who) else ""
            )
            return f"{name(who)} is denied {the(tool)}{cost}."
        case e.RecoveryAdvanced(who, tool, actions):
            cost = f", with {counted(actions.total, 'action')} to go" if moment.shows(who) else ""
            return f"{name(who)} works to recover {the(tool)}{cost}."
        case e.ToolRecovered(who, tool):
            return f"{name(who)} recovers {the(tool)}."
        case e.AspectPlaced(bearer, aspect, maker):
            return f"{name(bearer)} bears “{spaced(aspect)}”, and {name(maker)} holds its tag."
        case e.TagGiven(who, to, bearer, aspect):
            return f"{name(who)} gives {name(to)} the tag of “{spaced(aspect)}” on {name(bearer)}."
        case e.AspectEnded(bearer, aspect, placed, ending):
            maker = moment.before.game.aspects[placed].maker
            return _ASPECT_ENDINGS[ending].format(
                aspect=f"“{spaced(aspect)}”", bearer=name(bearer), maker=name(maker)
            )
    return None


def _tell_block(moment: Moment[State]) -> str | None:
    name = moment.name
    match moment.event:
        case e.BlockDeclared(who, block, skill, resist, guard):
            resisted = f", resisted by {spaced(resist)}" if resist != skill else ""
            guarding = f", guarding {name(guard)}" if guard else ""
            if guard == who:
                guarding = ", in self-defense"
            return f"{name(who)} blocks {the(block)} ({spaced(skill)}{resisted}){guarding}."
        case e.BlockResolved() as resolved:
            return _block_result(moment, resolved)
        case e.BlockExtended(who, block, strength, last) if moment.shows(who):
            spent = -strength.under("virtual-illusions.extension").total
            return (
                f"{name(who)} spends {spent} to hold the block on {the(block)} until exchange "
                f"{last.total} ends, at strength {strength.total}."
            )
        case e.BlockExtended(who, block):
            return f"{name(who)} extends the block on {the(block)}."
        case e.BlockEnded(who, block, ending):
            which = "earlier block" if ending == "replaced" else "block"
            return f"{name(who)}'s {which} on {the(block)} {_BLOCK_ENDINGS[ending]}."
        case e.TryDeclared(who, deed, skill, _, against):
            using = f" ({spaced(skill)})" if skill else ""
            opposed = f", opposed by {name(against)}" if against else ""
            return f"{name(who)} tries {the(deed)}{using}{opposed}."
        case e.TryUnhindered():
            return "Nothing is in the way: a success, with no roll."
        case e.TryResolved() as tried:
            shown = sight_of(moment.after, moment.viewer, tried).outcome
            outcome = f", with outcome {number(tried.outcome.total)}" if shown else ""
            return f"{_contest(moment, tried.who, tried)}: a {tried.result}{outcome}."
    return None


def _tell_rest(moment: Moment[State]) -> str | None:
    name = moment.name
    match moment.event:
        case Joined() | PickRevealed():
            return ""
        case Rolled(slot) if not moment.shows(slot.who):
            return f"{name(slot.who)} rolls." if moment.after.questions else ""
        case e.CheckChosen(dice):
            return f"A check is the skill's AV plus {dice}."
        case e.Entered(who):
            fighter = moment.after.game.fighters[who]
            known = f", with {summary.stats(fighter)}" if moment.shows(who) else ""
            return f"{name(who)} joins the side {moment.after.roster[who].side}{known}."
        case e.Trained(who, skills) if moment.shows(who):
            return f"{name(who)} has {summary.skills(skills)}."
        case e.Equipped(who, tool):
            described = summary.equipment(tool) if moment.shows(who) else spaced(tool.name)
            return f"{name(who)} is equipped: {described}."
        case e.InitiativeSet(order):
            return f"The order of initiative is {', then '.join(map(name, order))}."
        case e.ExchangeBegan(exchange):
            return f"Exchange {exchange}."
        case e.Passed(who):
            return f"{name(who)} passes."
        case e.Moved(who, to):
            start = moment.before.game.fighters[who].area
            origin = "" if start == "here" else f"from {place(start)} "
            course = "stays put" if start == to else f"moves {origin}to {place(to)}"
            return f"{name(who)} {course}."
    return None


def _declaration(moment: Moment[State], attack: e.AttackDeclared) -> str:
    means = f"with {the(attack.tool)}" if attack.tool else f"({spaced(attack.skill)})"
    told = f"{moment.name(attack.attacker)} attacks {moment.name(attack.target)} {means}"
    return f"{', '.join([told, *particulars(attack)])}."


def particulars(attack: e.AttackDeclared) -> Iterator[str]:
    if attack.resist:
        yield f"resisted by {spaced(attack.resist)}"
    if attack.deny:
        yield f"to deny {the(attack.deny)}"
    if attack.aspect:
        yield f"to place “{spaced(attack.aspect)}”"
    if attack.tags:
        yield f"tagging {listed(f'“{spaced(tag.aspect)}”' for tag in attack.tags)}"


def _resolution(moment: Moment[State], attack: e.AttackResolved) -> str:
    sight = sight_of(moment.after, moment.viewer, attack)
    told = f"{_contest(moment, attack.attacker, attack)}: a {attack.result}"
    if attack.damage and moment.shows(attack.target):
        terms = f" ({_terms(attack.damage)})" if sight.outcome and attack.damage.modifiers else ""
        return f"{told}, for {attack.damage.total} damage{terms}."
    if not sight.outcome:
        return f"{told}."
    bonuses = attack.outcome.under("virtual-illusions.advantage").terms
    margin = attack.total.total - attack.difficulty.total
    worked = "".join(f" (margin {margin}, {each.what} {signed(each.amount)})" for each in bonuses)
    return f"{told}, with outcome {number(attack.outcome.total)}{worked}."


def _gain(moment: Moment[State], event: e.AdvantageGained) -> str:
    who, gain, edge = event.who, event.advantage, EDGE_WORDS[event.edge]
    name = moment.name(who)
    if not moment.shows(who):
        return f"{name} gains {'' if gain.total else 'no '}Advantage ({edge})."
    capped = f", as the cap is {moment.before.game.house.advantage_cap}" if gain.modifiers else ""
    if not gain.total:
        return f"{name} gains no Advantage ({edge}){capped}."
    held = summary.advantage(moment.after.game.fighters[who])
    stacked = f" (now {held})" if moment.before.game.fighters[who].advantage else ""
    return f"{name} gains Advantage: {signed(gain.total)} {edge}{stacked}{capped}."


def _block_result(moment: Moment[State], block: e.BlockResolved) -> str:
    name, made = moment.name(block.who), block.result == "success"
    if not moment.shows(block.who):
        return f"{name}'s block stands." if made else f"{name} makes no block."
    if made and not block.difficulty:
        return f"{name}'s block has strength {_worked(block.total)}."
    against = f" against {number(block.difficulty.total)}" if block.difficulty else ""
    result = f"a block of strength {block.outcome}" if made else "no block"
    return f"{name} totals {_worked(block.total)}{against}, and makes {result}."


def _contest(moment: Moment[State], who: str, check: e.AttackResolved | e.TryResolved) -> str:
    """Set a total against its difficulty, and against the one that did not count."""
    sight = sight_of(moment.after, moment.viewer, check)
    total = f"totals {_worked(check.total)}" if sight.total else "rolls"
    if not sight.difficulty:
        return f"{moment.name(who)} {total}"
    own = check.defense if isinstance(check, e.AttackResolved) else check.own_difficulty
    against = _worked(own) if own else ""
    if isinstance(check, e.TryResolved) and check.against:
        against = f"{moment.name(check.against)}'s {against}"
    if check.block and check.blocker:
        block = f"{moment.name(check.blocker)}'s block of {check.block.total}"
        if check.counted != "block":
            against = f"{against}, which {block} does not raise"
        else:
            against = f"{block}, in place of {against}" if own else block
    return f"{moment.name(who)} {total} against {against}"


def _worked(tally: Tally) -> str:
    """Write a number with its terms, such as `12 (Dodge 10, maneuver +2)`."""
    first, rest = tally.base, tally.modifiers
    if not rest and first.what == "check":
        return number(tally.total)
    return f"{number(tally.total)} ({_terms(tally) if rest else first.what})"


def _terms(tally: Tally) -> str:
    first, rest = tally.base, tally.modifiers
    others = (f"{term.what} {signed(term.amount)}" for term in rest)
    return ", ".join([f"{first.what} {number(first.amount)}", *others])
