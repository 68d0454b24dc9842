"""What each action comes to, for the story."""

from collections.abc import Iterator, Sequence

from sandlog.events.games import sky_and_sea as e
from sandlog.kit import REFEREE, Adjusted, Beat, Blow, Deed, Moment, People, Wording
from . import phrases
from .state import State
from .text_attacks import arm, blow
from .visibility import rolls_unseen


def beats(action: Sequence[Moment[State]]) -> Iterator[Beat]:
    kinds = {type(moment.event) for moment in action}
    for moment in action:
        match moment.event:
            case e.AttackDeclared(_, attacker, target) as attack:
                if not kinds & {e.AttackResolved, e.Abandoned}:
                    yield Blow(moment, attacker, target, "unsettled", arm(attack))
            case e.AttackResolved() as resolved:
                yield blow(moment, resolved, action)
            case e.ManeuverSettled() as settled if e.AttackDeclared not in kinds:
                yield from _maneuver(moment, settled)
            case e.BandBegan() if not moment.before.game.in_combat:
                yield _opening(moment)
            case _:
                yield from filter(None, [_other(moment)])


def _maneuver(moment: Moment[State], settled: e.ManeuverSettled) -> Iterator[Deed]:
    state, made = moment.before.game, settled.result == "success"
    assert state.maneuver
    tried = state.maneuver.declared
    was_hidden, foes = state.hidden(tried.who, tried.foe), [tried.foe]
    if tried.kind == "outflank":
        ways: Sequence[str] = phrases.FLANKED if made else phrases.CUT_OFF
    elif was_hidden:
        ways = phrases.STAYS_HIDDEN if made else phrases.FOUND
    else:
        ways, foes = (phrases.HIDES, [*tried.observers]) if made else (phrases.SPOTTED, foes)
    if not (made and rolls_unseen(moment.before, tried.who, moment.viewer)):
        wording = Wording(ways, {"a": People(tried.who), "t": People(*foes)})
        yield Deed(moment, wording, minor=made == was_hidden or tried.kind == "outflank")


def _opening(moment: Moment[State]) -> Deed:
    state = moment.after.game
    quick, slow = (
        [who for who in state.active() if state.fighters[who].band == band]
        for band in ("first", "last")
    )
    ways = phrases.QUICK if quick else phrases.SLOW if slow else phrases.OPENS
    fields = {"a": People(*quick or slow)} if quick or slow else {}
    return Deed(moment, Wording(ways, fields), turning=True)


def _other(moment: Moment[State]) -> Deed | None:
    fighters = moment.before.game.fighters
    match moment.event:
        case e.Ran(who) as ran:
            exposed = fighters[who].source("hidden_from") == moment.entry.seq
            ways = phrases.BREAKS_COVER if exposed else phrases.RUNS
            return Deed.by(who, moment, ways, minor=not exposed, where=_course(moment, ran))
        case e.Fled(who) if not fighters[who].fled:
            return Deed.by(
                who, moment, phrases.BOLTS if fighters[who].hidden_from else phrases.FLEES
            )
        case e.SearchBegan(_, who, hiders):
            in_vain = not hiders and moment.viewer == REFEREE
            minor = in_vain or moment.viewer != REFEREE
            return Deed.by(
                who, moment, phrases.FINDS_NOBODY if in_vain else phrases.SEARCHES, minor=minor
            )
        case e.EvadeBegan(who):
            return Deed.by(who, moment, phrases.EVADES, minor=True)
        case e.Recovered(who, stat) if stat != "life":
            return Deed.by(who, moment, phrases.RECOVERS[stat], minor=True)
        case Adjusted(who, {"restrained": held}) if held != fighters[who].restrained:
            return (
                Deed.by(who, moment, phrases.HELD if held else phrases.FREED)
                if moment.shows(who)
                else None
            )
    return None


def _course(moment: Moment[State], ran: e.Ran) -> Wording:
    """Describe a run by what it makes for or, failing that, by whom it leaves."""
    fight, state = moment.before, moment.before.game
    start = state.sheet(ran.who).span

    def foes_in(span: int) -> People:
        foes = (who for who in state.active() if fight.opposed(ran.who, who))
        there = (who for who in foes if state.sheet(who).span == span)
        return People(*(who for who in there if not state.hidden(who, ran.who)))

    if moment.viewer != REFEREE:  # Any course may give away someone who hides later.
        return Wording(["to a new spot"])
    if ran.threshold:
        return Wording(["to hold the threshold"])
    if ran.span == start:
        held = state.sheet(ran.who).threshold
        return Wording(["clear of the threshold" if held else "to a new spot"])
    if ahead := foes_in(ran.span):
        return Wording(["towards {t:him}"], {"t": ahead})
    if behind := foes_in(start):
        return Wording(["to get some distance from {t:him}"], {"t": behind})
    return Wording(["to fresh cover" if state.ground(ran.span).cover else "across open ground"])
