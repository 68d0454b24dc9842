"""A round as a story, action by action."""

from collections.abc import Iterator, Sequence

from sandlog.events.games import sky_and_sea as e
from sandlog.kit import Adjusted, Healed, Hurt, Moment, Narration, listed
from . import phrases
from .clashes import tell_clash, tell_hide
from .state import State

_CLASHES = ("attack", "outflank", "counter")


def narrate(moments: Sequence[Moment[State]], story: Narration) -> None:
    for scene in _scenes(moments):
        verb = scene[0].entry.verb
        if verb != "counter":
            story.paragraph(after=3 if verb in ("next", "initiative") else 5)
        if verb in _CLASHES:
            tell_clash(scene, story)
        for moment in scene:
            if verb not in _CLASHES:
                _tell_deed(moment, story)
            _tell_fortune(moment, story)

    last = moments[-1].after
    if last.questions and (last.game.attack or last.game.maneuver):
        story.say(phrases.UNFINISHED, (), a=last.name(last.questions[0].ask.slot.who))


def _scenes(moments: Sequence[Moment[State]]) -> Iterator[list[Moment[State]]]:
    """Group each command with the entries that answer it."""
    scene = [moments[0]]
    for moment in moments[1:]:
        if moment.entry.seq != scene[-1].entry.seq and not moment.before.questions:
            yield scene
            scene = []
        scene.append(moment)
    yield scene


def _tell_deed(moment: Moment[State], story: Narration) -> None:
    seq, name = [moment.entry.seq], moment.name
    match moment.event:
        case e.ManeuverSettled() as settled:
            tell_hide(moment, settled, story)
        case e.Ran(who) as ran:
            exposed = moment.before.game.fighters[who].source("hidden_from") == moment.entry.seq
            templates = phrases.BREAKS_COVER if exposed else phrases.RUNS
            story.say(templates, seq, a=name(who), where=_course(moment, ran))
        case e.Fled(who):
            hidden = moment.before.game.fighters[who].hidden_from
            story.say(phrases.BOLTS if hidden else phrases.FLEES, seq, a=name(who))
        case e.SearchBegan(_, who, hiders):
            story.say(phrases.SEARCHES if hiders else phrases.FINDS_NOBODY, seq, a=name(who))
        case e.EvadeBegan(who):
            whole_turn = moment.before.game.house.actions == 1
            story.say(phrases.EVADES if whole_turn else phrases.WEAVES, seq, a=name(who))
        case e.Recovered(who, stat) if stat != "life":
            story.say(phrases.RECOVERS[stat], seq, a=name(who))
        case e.BandBegan() if not moment.before.game.in_combat:
            _tell_initiative(moment, story)


def _tell_fortune(moment: Moment[State], story: Narration) -> None:
    """Tell what the referee brings about."""
    seq, name, before = [moment.entry.seq], moment.name, moment.before.game
    match moment.event:
        case e.Entered(who):
            phrases.INTERLUDES.tell_arrival(story, moment.entry.seq, name(who))
        case Hurt(who) | Healed(who) as mishap:
            phrases.INTERLUDES.tell_mishap(story, moment.entry.seq, mishap, name(who))
        case e.WentOut(who) if moment.entry.verb in ("set", "hurt"):
            story.say(phrases.FALLS, seq, a=name(who))
        case e.Revived(who):
            story.say(phrases.RISES, seq, a=name(who))
        case e.Returned(who):
            story.say(phrases.RETURNS, seq, a=name(who))
        case Adjusted(who, {"restrained": held}) if held != before.fighters[who].restrained:
            story.say(phrases.HELD if held else phrases.FREED, seq, a=name(who))


def _tell_initiative(moment: Moment[State], story: Narration) -> None:
    state, seq = moment.after.game, [moment.entry.seq]
    quick, slow = (
        listed(moment.name(who) for who in state.active() if state.fighters[who].band == band)
        for band in ("first", "last")
    )
    story.say(phrases.OPENS, seq)
    if quick or slow:
        order = phrases.SPLIT if quick and slow else phrases.QUICK if quick else phrases.SLOW
        story.say(order, seq, a=quick, t=slow)


def _course(moment: Moment[State], ran: e.Ran) -> str:
    """Describe a run by what it makes for or, failing that, by whom it leaves."""
    fight, state = moment.before, moment.before.game
    start = state.sheet(ran.who).span

    def foes_in(span: int) -> str:
        return listed(
            moment.name(who)
            for who in state.active()
            if state.sheet(who).span == span
            and fight.opposed(ran.who, who)
            and not state.hidden(who, ran.who)
        )

    if ran.threshold:
        return "into the threshold"
    if ran.span == start:
        return "out of the threshold" if state.sheet(ran.who).threshold else "to a new spot"
    if ahead := foes_in(ran.span):
        return f"towards {ahead}"
    if behind := foes_in(start):
        return f"away from {behind}"
    return "to fresh cover" if state.ground(ran.span).cover else "across open ground"
