"""Each event's sentence, beat and disclosure. `text_checks` adds attacks, tries and blocks."""

from sandlog import kit
from sandlog.events.games import virtual_illusions as e
from . import summary
from .fold import FOLD
from .names import as_condition, place, quoted, the
from .state import Moment
from .stats import EDGE_WORDS
from .visibility import disclose_damaged, disclose_mended

WORDS = kit.Words(FOLD)
WORDS.ignore(kit.Joined, kit.PickRevealed, e.ActionSpent)
WORDS.add(e.CheckChosen, "A check is the skill's AV plus {dice}.", beat=None)
WORDS.add(e.ExchangeBegan, "Exchange {exchange}.", beat=None)
WORDS.add(e.AdvantageLost, "{who} loses all Advantage.", beat=None)
WORDS.add(
    e.Passed,
    "{who} passes.",
    beat=kit.deed("{a waits}", "{a holds} back", "{a lets} the moment pass", minor=True),
)


# Setting up


@WORDS.on(e.Entered, beat=None)
def _entered(moment: Moment, event: e.Entered) -> str:
    who, fight = event.who, moment.after
    known = f", with {summary.stats(fight.game.fighters[who])}" if moment.shows(who) else ""
    return f"{moment.name(who)} joins the side {fight.roster[who].side}{known}."


@WORDS.on(e.Trained, beat=None)
def _trained(moment: Moment, event: e.Trained) -> str:
    told = f"{moment.name(event.who)} has {summary.skills(event.skills)}."
    return told if moment.shows(event.who) else ""


@WORDS.on(e.Equipped, beat=None)
def _equipped(moment: Moment, event: e.Equipped) -> str:
    tool = summary.equipment(event.tool) if moment.shows(event.who) else kit.spaced(event.tool.name)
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


def _moved_beat(moment: Moment, event: e.Moved | kit.Adjusted, _: object) -> kit.Deed | None:
    was, now = (fight.game.fighters[event.who] for fight in (moment.before, moment.after))
    if now.area == was.area:
        return None
    walked = now.active and moment.entry.verb != "set"
    walks = ("{a moves} to {x}", "{a crosses} to {x}", "{a makes} for {x}")
    ways = walks if walked else ("{a is} moved to {x}",)
    return kit.Deed.by(event.who, moment, ways, x=place(now.area))


@WORDS.on(e.Moved, beat=_moved_beat)
def _moved(moment: Moment, event: e.Moved) -> str:
    start = moment.before.game.fighters[event.who].area
    origin = "" if start == "here" else f"from {place(start)} "
    course = "stays put" if start == event.to else f"moves {origin}to {place(event.to)}"
    return f"{moment.name(event.who)} {course}."


def _adjusted_beat(moment: Moment, event: kit.Adjusted, action: object) -> kit.Deed | None:
    was, now = (fight.game.fighters[event.who] for fight in (moment.before, moment.after))
    if lost := [the(tool) for tool in now.denied if tool not in was.denied]:
        return kit.Deed.by(event.who, moment, ("{a loses} the use of {x}",), x=kit.listed(lost))
    return _moved_beat(moment, event, action)


WORDS.add(kit.Adjusted, None, beat=_adjusted_beat)


# Damage


@WORDS.on(e.Damaged, beat=None, disclose=disclose_damaged)
def _damaged(moment: Moment, event: e.Damaged) -> str:
    name, taken = moment.name(event.who), event.damage_taken
    if moment.shows(event.who):
        return f"{name} has now taken {taken.total}." if taken.base.amount else ""
    return "" if moment.entry.verb == "hurt" else f"{name} is wounded."


@WORDS.on(e.Mended, beat=None, disclose=disclose_mended)
def _mended(moment: Moment, event: e.Mended) -> str:
    name, taken = moment.name(event.who), event.damage_taken
    told = f"{name}'s damage goes from {kit.number(taken.base.amount)} to {taken.total}."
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
    held = summary.advantage(moment.after.game.fighters[who])
    stacked = f" (now {held})" if moment.before.game.fighters[who].advantage else ""
    return f"{name} gains Advantage: {kit.signed(gain.total)} {edge}{stacked}{capped}."


@WORDS.on(e.AdvantageSpent, beat=None, brief="")
def _advantage_spent(moment: Moment, event: e.AdvantageSpent) -> str:
    return f"{moment.name(event.who)}'s Advantage ({EDGE_WORDS[event.edge]}) is spent."


# Denied tools


@WORDS.on(e.ToolDenied, beat=None, disclose=kit.to_own_side)
def _tool_denied(moment: Moment, event: e.ToolDenied) -> str:
    actions = kit.counted(event.actions_to_recover.total, "action")
    cost = f", with {actions} to recover" if moment.shows(event.who) else ""
    return f"{moment.name(event.who)} is denied {the(event.tool)}{cost}."


def _recovering_beat(moment: Moment, event: e.RecoveryAdvanced, _: object) -> kit.Deed:
    ways = ("{a struggles} to get {x} back, so far in vain", "{a is} still working to recover {x}")
    return kit.Deed.by(event.who, moment, ways, x=the(event.tool), minor=True)


@WORDS.on(e.RecoveryAdvanced, beat=_recovering_beat, disclose=kit.to_own_side)
def _recovering(moment: Moment, event: e.RecoveryAdvanced) -> str:
    actions = kit.counted(event.actions_to_recover.total, "action")
    cost = f", with {actions} to go" if moment.shows(event.who) else ""
    return f"{moment.name(event.who)} works to recover {the(event.tool)}{cost}."


def _recovered_beat(moment: Moment, event: e.ToolRecovered, _: object) -> kit.Deed:
    ways = ("{a gets} {x} back", "{a has} the use of {x} again")
    return kit.Deed.by(event.who, moment, ways, x=the(event.tool))


@WORDS.on(e.ToolRecovered, beat=_recovered_beat)
def _recovered(moment: Moment, event: e.ToolRecovered) -> str:
    return f"{moment.name(event.who)} recovers {the(event.tool)}."


# Aspects and tags


@WORDS.on(e.AspectPlaced, beat=None)
def _aspect_placed(moment: Moment, event: e.AspectPlaced) -> str:
    bearer, maker = moment.name(event.bearer), moment.name(event.maker)
    return f"{bearer} bears {quoted(event.aspect)}, and {maker} holds its tag."


def _tag_given_beat(moment: Moment, event: e.TagGiven, _: object) -> kit.Deed | None:
    if event.who == event.to:
        return None
    ways = ("{a leaves} the opening to {t:him}", "{a signals} to {t:him} to take the chance")
    return kit.Deed.by(event.who, moment, ways, t=kit.People(event.to), minor=True)


@WORDS.on(e.TagGiven, beat=_tag_given_beat)
def _tag_given(moment: Moment, event: e.TagGiven) -> str:
    who, to, bearer = map(moment.name, (event.who, event.to, event.bearer))
    return f"{who} gives {to} the tag of {quoted(event.aspect)} on {bearer}."


_FREED: dict[tuple[e.AspectEnding, bool], tuple[str, ...]] = {
    ("shaken", True): ("{a works} partly free but {a:is} still {x}",),
    ("shaken", False): (
        "{a breaks} free and {a:is} no longer {x}",
        "{a recovers}, and {a:is} no longer {x}",
    ),
    ("parted", False): ("{a is} no longer {x}",),
    ("lifted", False): ("{a is} no longer {x}",),
}
"""By how an aspect ended, and whether its bearer has another of the same name."""


def _aspect_ended_beat(moment: Moment, event: e.AspectEnded, _: object) -> kit.Deed | None:
    remains = any(each.name == event.aspect for each in moment.after.game.aspects_on(event.bearer))
    if not (ways := _FREED.get((event.ending, remains))):
        return None
    return kit.Deed.by(event.bearer, moment, ways, x=as_condition(event.aspect))


@WORDS.on(
    e.AspectEnded,
    beat=_aspect_ended_beat,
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
