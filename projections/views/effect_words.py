"""Effects and counters in plain words. An opponent learns only the names of effects that end."""

from collections.abc import Iterator

from msgspec.structs import replace

from sandlog.events import effects as e
from sandlog.events.effects import Effect
from sandlog.projections.model.picture import Badge, MapToken
from sandlog.projections.model.presenter import Model
from sandlog.projections.state.effects import Borne, effects_of
from sandlog.projections.state.fight import REFEREE, Fight, Moment, Viewer
from sandlog.projections.text.english import counted, listed, shown, signed, spaced

_BRING = ("fight", "join")


def unit_of(model: Model, fight: Fight) -> str:
    """A game's round is the first field of its clock, whatever the game calls it."""
    return next(iter(model.presenter.clock(fight).__struct_fields__), "round")


def effects_seen(fight: Fight, who: str, viewer: Viewer, unit: str) -> dict[str, str]:
    """Give the effects that a viewer sees on someone, each with what they know of it."""
    table = effects_of(fight.game)
    if (borne := table.on(who)) and viewer.knows(fight, who):
        is_typed = viewer == REFEREE
        return {name: _what_is_left(it, table.clock, unit, is_typed) for name, it in borne.items()}
    return {name: "" for name, each in borne.items() if each.effect.lasts != "always"}


def counters_seen(fight: Fight, who: str, viewer: Viewer) -> list[str]:
    held = effects_of(fight.game).counters.get(who, {})
    counters = held.items() if held and viewer.knows(fight, who) else ()
    return [_count(name, each.left, each.most) for name, each in counters]


def with_details(effects: dict[str, str]) -> list[str]:
    return [spaced(name) + (f" ({told})" if told else "") for name, told in effects.items()]


def with_badges(token: MapToken, fight: Fight, viewer: Viewer, unit: str) -> MapToken:
    """Add someone's effects and counters to their token, with what lasts always last."""
    who, table, lasting = token.who, effects_of(fight.game), list[Badge]()
    effects, unseen = effects_seen(fight, who, viewer, unit), who in fight.unseen
    badges = [Badge("unseen", brief="unseen")] if unseen else []
    badges += (each for each in token.badges if each.text not in map(spaced, effects))
    for name, known in effects.items():
        borne, words = table.on(who)[name], spaced(name)
        kind = borne.effect.kind if known else "plain"
        if borne.effect.lasts == "always":
            lasting.append(Badge(words, kind, f"effect {name}"))
        else:
            left = known and _time_left(borne, table.clock, unit)
            text = f"{words} ({left})" if left else words
            brief = f"{words} ({_least_left(borne, table.clock)})" if left else words
            badges.append(Badge(text, kind, f"effect {name}", "" if token.out else brief))
    badges += (Badge(it, topic=it.rpartition(" ")[0]) for it in counters_seen(fight, who, viewer))
    return replace(token, badges=badges + lasting, hidden=token.hidden or unseen)


def _time_left(borne: Borne, now: int | None, unit: str) -> str:
    """Give it in as few words as fit on a badge, such as "2 more rounds"."""
    parts = [] if borne.uses_left is None else [counted(borne.uses_left, "use")]
    if borne.until is not None:
        more = _rounds_left(borne.until, now)
        parts.append(counted(more, f"more {unit}") if more else f"this {unit}")
    return ", ".join(parts)


def _least_left(borne: Borne, now: int | None) -> str:
    """Give it in the few letters that fit under a token."""
    if borne.uses_left is not None:
        return f"{borne.uses_left}×"
    return str(_rounds_left(borne.until or 0, now) or "last")


def tell_effect(moment: Moment, who: str, name: str, unit: str) -> str:
    """Tell of an effect that has just been put on someone."""
    if name not in (seen := effects_seen(moment.after, who, moment.viewer, unit)):
        return ""
    details = f": {seen[name]}" if seen[name] else ""
    return f"{moment.name(who)} gets the effect “{spaced(name)}”{details}."


def definitions(model: Model, fight: Fight) -> dict[str, str]:
    defined, unit = effects_of(fight.game).defined, unit_of(model, fight)
    return {name: _definition(effect, unit) for name, (effect, _) in defined.items()}


def _definition(effect: Effect, unit: str) -> str:
    terms = [*_terms(effect), *_spans(effect.lasts, effect.uses, unit, "its first")]
    return ", ".join(terms) or "no terms"


def gear_in_words(gear: e.Fitted) -> str:
    parts = {
        "grants": [spaced(name) for name in gear.grants],
        "inflicts": [spaced(name) for name in gear.inflicts],
        "costs": [f"{amount} from {spaced(name)}" for name, amount in gear.cost],
    }
    return listed(f"{verb} {listed(some)}" for verb, some in parts.items() if some)


def sentence_of(model: Model, moment: Moment) -> str:
    name, event, unit = moment.name, moment.event, unit_of(model, moment.after)
    match event:
        case e.Defined(effect) if moment.viewer == REFEREE and moment.entry.verb not in _BRING:
            return f"The effect “{spaced(effect.name)}” is defined: {_definition(effect, unit)}."
        case e.EffectGiven(who, effect):
            return tell_effect(moment, who, effect.name, unit)
        case e.EffectEnded(who) if event.name in effects_seen(
            moment.before, who, moment.viewer, unit
        ):
            return f"{name(who)} loses the effect “{spaced(event.name)}”."
        case e.Fitted(who, weapon) if moment.shows(who):
            return f"The {spaced(weapon)} {gear_in_words(event)}."
        case e.Counted(who, change=None) if moment.shows(who):
            own = [it for it in moment.entry.every(e.Counted) if it.who == who]
            counts = listed(_count(it.name, it.left, it.most) for it in own)
            return f"{name(who)} has {counts}." if event == own[0] else ""
        case e.Counted(who, counter, left, _, int(change)) if moment.shows(who):
            deed, now = ("spends {} from", "leaving") if change < 0 else ("adds {} to", "making")
            return f"{name(who)} {deed.format(abs(change))} {spaced(counter)}, {now} {left}."
    return ""


def _count(name: str, left: int, most: int | None) -> str:
    return f"{spaced(name)} {left}" + (f"/{most}" if most else "")


def _what_is_left(borne: Borne, now: int | None, unit: str, is_typed: bool) -> str:
    lasts = borne.effect.lasts if borne.until is None else _rounds_left(borne.until, now)
    return ", ".join(
        [*_terms(borne.effect, is_typed), *_spans(lasts, borne.uses_left, unit, "this")]
    )


def _rounds_left(until: int, now: int | None) -> int:
    return max(0, until - max(now or 0, 0))


def _terms(effect: Effect, is_typed: bool = False) -> Iterator[str]:
    """With `is_typed`, settings are given as the referee would type them."""
    if numbers := listed(f"{spaced(key)} {signed(n)}" for key, n in effect.numbers.items()):
        yield numbers + (f" against {spaced(effect.against)}" if effect.against else "")
    for key, value in effect.settings.items():
        yield f"{key}={shown(value)}" if is_typed else f"{spaced(key)} set to {shown(value)}"
    if effect.bars:
        yield f"bars {'every action' if 'all' in effect.bars else listed(effect.bars)}"
    for deed, amount in (("hurts", effect.hurt), ("heals", effect.heal)):
        if amount:
            yield f"{deed} {amount} each turn"


def _spans(lasts: int | str | None, uses: int | None, unit: str, which: str) -> Iterator[str]:
    if lasts == "always":
        yield "always"
    elif lasts is not None:
        yield f"for {which} {unit}" + (f" and {lasts} more" if lasts else "")
    if uses is not None:
        yield f"{counted(uses, 'use')} left" if which == "this" else counted(uses, "use")
