"""An attack or a maneuver in prose: how near it came, or how hard it landed."""

from collections.abc import Sequence

from sandlog.events.games import sky_and_sea as e
from sandlog.kit import Moment, Narration, listed
from . import phrases
from .state import State

_CRUSHING = 4


def tell_clash(moments: Sequence[Moment[State]], story: Narration) -> None:
    """Tell an attack, or an outflank together with the free attack that came of it."""
    entries, name = [moment.entry.seq for moment in moments], moments[0].name
    outflank = next((m for m in moments if isinstance(m.event, e.ManeuverSettled)), None)
    blow = next((m for m in moments if isinstance(m.event, e.AttackResolved)), None)
    if blow is None:
        if outflank:
            templates, fields = _outflank(moments[0].before.game, outflank)
            story.say(templates, entries, **fields)
        return

    attack, resolved = blow.before.game.attack, blow.event
    assert attack and isinstance(resolved, e.AttackResolved)
    a, t = name(attack.attacker), name(attack.target)
    losses = {each.stat: each.left for each in blow.entry.events if isinstance(each, e.Lost)}
    life = losses.get("life")
    had, left = (int(life.base.amount), life.total) if life else (0, 0)
    blows = phrases.BLOWS[_hit(resolved, had, left) if life else _no_hit(attack, resolved)]
    it = story.phrase(phrases.SUDDEN if attack.advantage else phrases.ATTACKS[attack.kind], a=a)

    if outflank or attack.advantage:
        start = moments[0].before.game
        templates, fields = _outflank(start, outflank) if outflank else (phrases.SPRINGS, {"a": a})
        story.say(
            phrases.JOINS if resolved.result == "hit" else phrases.DESPITE,
            entries,
            first=story.phrase(templates, **fields),
            then=story.phrase(blows, it=it, t=t),
        )
    else:
        story.say(blows, entries, it=it, t=t)
    if 0 < left <= had - left and story.first_mention(("totters", attack.target)):
        story.say(phrases.TOTTERS, entries, t=t)


def tell_hide(moment: Moment[State], settled: e.ManeuverSettled, story: Narration) -> None:
    state = moment.before.game
    assert state.maneuver
    hide, name = state.maneuver.declared, moment.name
    templates, entries = _hide(state, hide, settled), (hide.action, moment.entry.seq)
    fields = {"a": name(hide.who), "t": name(hide.foe), "all": listed(map(name, hide.observers))}
    tried_before = not story.first_mention(("hide", hide.who, state.round))
    if tried_before and not state.fighters[hide.who].hidden_from:
        story.say(phrases.AGAIN, entries, then=story.phrase(templates, **fields))
    else:
        story.say(templates, entries, **fields)


def _hide(state: State, hide: e.ManeuverDeclared, settled: e.ManeuverSettled) -> Sequence[str]:
    if hide.kind == "hide-again":
        return phrases.SOUGHT[settled.foes_choice or settled.result]
    if state.hidden(hide.who, hide.foe):
        return phrases.STAYS_HIDDEN[settled.result]
    return phrases.HIDES[settled.foes_choice or settled.result]


def _outflank(start: State, moment: Moment[State]) -> tuple[Sequence[str], dict[str, str]]:
    maneuver, settled = moment.before.game.maneuver, moment.event
    assert maneuver and isinstance(settled, e.ManeuverSettled)
    who, foe = maneuver.declared.who, maneuver.declared.foe
    unseen = settled.result == "success" and start.hidden(who, foe)
    templates = phrases.OUTFLANKS["unseen" if unseen else settled.foes_choice or settled.result]
    return templates, {"a": moment.name(who), "t": moment.name(foe)}


def _hit(resolved: e.AttackResolved, had: int, left: int) -> str:
    margin = resolved.total.total - resolved.guard_to_beat.total
    if left == 0:
        return "felling"
    if left == had:
        return "harmless"
    if resolved.blocking:
        return "unshielded"
    return "crushing" if margin >= _CRUSHING else "solid" if margin > 1 else "grazing"


def _no_hit(attack: e.AttackDeclared, resolved: e.AttackResolved) -> str:
    total, guard = resolved.total.total, resolved.guard_to_beat.total
    agility = resolved.agility_to_beat.total
    unevaded = resolved.total.without(attack.evasion.rule).total if attack.evasion else total
    if resolved.blocking:
        return "shielded"
    if resolved.result == "blocked":
        return "blunted" if unevaded > guard else "barely-blocked" if total == guard else "blocked"
    if unevaded > min(guard, agility):
        return "evaded"
    return "near" if total == min(guard, agility) else "wide"
