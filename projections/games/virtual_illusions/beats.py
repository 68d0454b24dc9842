"""What each action comes to, for the story."""

from collections.abc import Iterator, Sequence

from sandlog.events.games import virtual_illusions as e
from sandlog.kit import (
    Adjusted,
    Beat,
    Blow,
    Deed,
    Moment,
    People,
    Wording,
    infinitive,
    listed,
    spaced,
)
from . import phrases
from .bands import closeness, firmness
from .blows import arm, blow
from .names import place, plight, the
from .state import State
from .visibility import sight_of


def beats(action: Sequence[Moment[State]]) -> Iterator[Beat]:
    compared = next((m.event for m in action if isinstance(m.event, e.ManeuversCompared)), None)
    for moment in action:
        match moment.event:
            case e.AttackDeclared(attacker, target) as attack if not compared:
                yield Blow(moment, attacker, target, "unsettled", arm(attack))
            case e.AttackResolved() as resolved if compared:
                yield blow(moment, resolved, compared)
            case _:
                yield from filter(None, [_block(moment) or _attempt(moment) or _other(moment)])


def _block(moment: Moment[State]) -> Deed | None:
    state = moment.before.game
    match moment.event:
        case e.BlockRaised(who, block, _, _, guard, strength):
            ways = phrases.BRACES if guard == who else phrases.GUARDS if guard else phrases.BLOCKS
            firm = firmness(state.house, strength.total) if moment.shows(who) else "fair"
            firmly = Wording(phrases.FIRMLY[firm])
            raised = Deed.by(
                who, moment, ways, t=People(guard or who), x=_barred(block), firmly=firmly
            )
            return raised._replace(turning=not guard)
        case e.BlockResolved(_, who, block, _, "failure"):
            declared = state.underway.declared if state.underway else None
            guarding = isinstance(declared, e.BlockDeclared) and declared.guard
            ways = phrases.NO_GUARD if guarding else phrases.NO_BLOCK
            return Deed.by(who, moment, ways, x=_barred(block), minor=True)
        case e.BlockExtended(who):
            return Deed.by(who, moment, phrases.EXTENDS, minor=True)
        case e.BlockEnded(who, block, "lifted"):
            guard = state.blocks[who, block].guard
            if guard != who:
                ways = phrases.UNGUARDS if guard else phrases.UNBLOCKS
                return Deed.by(
                    who, moment, ways, t=People(guard or who), x=_barred(block), minor=True
                )
    return None


def _attempt(moment: Moment[State]) -> Deed | None:
    match moment.event:
        case e.TryUnhindered(_, who, name):
            return Deed.by(who, moment, phrases.UNHINDERED, x=_attempted(name))
        case e.TryResolved(who=who, name=name, result=result) as tried:
            margin = "plain"
            if sight_of(moment.after, moment.viewer, tried).outcome:
                margin = closeness(moment.before.game.house, tried.outcome.total)
            foes = People(*filter(None, (tried.against, tried.blocker)))
            verdict = Wording([phrases.VERDICTS[result][margin]])
            fields: dict[str, str | Wording] = {
                "x": _attempted(name),
                "result": result,
                "verdict": verdict,
            }
            ways = phrases.TRIES_DESPITE if foes else phrases.TRIES
            return Deed(moment, Wording(ways, {"a": People(who), "t": foes, **fields}))
    return None


def _other(moment: Moment[State]) -> Deed | None:
    before, after = moment.before.game, moment.after.game
    ways: Sequence[str]
    match moment.event:
        case e.RecoveryAdvanced(who, tool):
            return Deed.by(who, moment, phrases.RECOVERING, x=the(tool), minor=True)
        case e.ToolRecovered(who, tool):
            return Deed.by(who, moment, phrases.RECOVERS, x=the(tool))
        case Adjusted(who) if lost := _newly_denied(moment, who):
            return Deed.by(who, moment, phrases.LOSES, x=listed(map(the, lost)))
        case e.TagGiven(who, to) if who != to:
            return Deed.by(who, moment, phrases.GIVES, t=People(to), minor=True)
        case e.AspectEnded(who, aspect, _, ending) if ending != "tagged":
            if not any(each.name == aspect for each in after.aspects_on(who)):
                ways = phrases.SHAKES if ending == "shaken" else phrases.FREED
                return Deed.by(who, moment, ways, x=plight(aspect))
            if ending == "shaken":
                return Deed.by(who, moment, phrases.LOOSENS, x=plight(aspect))
        case e.Passed(who):
            return Deed.by(who, moment, phrases.PASSES, minor=True)
        case e.Moved(who) | Adjusted(who) if after.fighters[who].area != before.fighters[who].area:
            now = after.fighters[who]
            ways = phrases.MOVES if now.active and moment.entry.verb != "set" else phrases.ENDS_UP
            return Deed.by(who, moment, ways, x=place(now.area))
    return None


def _newly_denied(moment: Moment[State], who: str) -> list[str]:
    before, after = (fight.game.fighters[who].denied for fight in (moment.before, moment.after))
    return [tool for tool in after if tool not in before]


def _attempted(name: str) -> str:
    """Fit a name after "tries": "the door", or "to climb the wall"."""
    deed = infinitive(spaced(name)) if " " in spaced(name) else None
    return f"to {deed}" if deed and the(name).startswith("“") else the(name)


def _barred(name: str) -> str:
    attempt = _attempted(name)
    return (
        f"those who would {attempt.removeprefix('to ')}" if attempt.startswith("to ") else attempt
    )
