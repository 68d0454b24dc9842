"""An action's beats, with each change in someone's footing tied to the beat that caused it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple, get_args

from sandlog.events.core import Adjusted, Healed, Hurt, Joined, Revealed, Ruled
from sandlog.events.effects import EffectEnded, EffectGiven
from sandlog.events.errors import GameError
from sandlog.projections.model.beats import Blow, Deed, People, Result, Wording
from sandlog.projections.model.presenter import Presenter
from sandlog.projections.state.effects import effects_of
from sandlog.projections.state.fight import Moment
from sandlog.projections.state.fighters import Footing
from sandlog.projections.text.english import listed
from sandlog.projections.views.effect_words import effects_seen
from . import effects, phrases
from .fitting import uncapitalised


class FootingChange(NamedTuple):
    """Someone's footing changes."""

    moment: Moment
    who: str
    was: Footing
    now: Footing


class Mishap(NamedTuple):
    """A `hurt`, a `heal` or a `set`."""

    moment: Moment
    who: str
    kind: Literal["hurt", "healed", "decreed"]
    reason: str | None = None
    others: tuple[str, ...] = ()
    """Those to whom the same line did the same."""


class Quote(NamedTuple):
    """The referee's own words for an action."""

    moment: Moment
    text: str
    cast: frozenset[str]


@dataclass(eq=False)
class Passage:
    beat: Deed | Blow | Mishap | Quote
    action: int
    entries: tuple[int, ...]
    changes: list[FootingChange] = field(default_factory=list)
    noted: bool = False
    """Whether a note follows it, and would make no sense without it."""

    @cached_property
    def cast(self) -> frozenset[str]:
        match beat := self.beat:
            case Deed():
                return frozenset(beat.wording.people())
            case Blow() as blow:
                wordings = filter(None, [blow.lead, blow.clause])
                others = (who for wording in wordings for who in wording.people())
                return frozenset((blow.attacker, blow.target, *others))
            case Mishap(_, who, others=others):
                return frozenset((who, *others))
        return beat.cast

    @property
    def outcome(self) -> object:
        """What happened, without how near a thing it was."""
        changes = [change[1:] for change in self.changes]
        match beat := self.beat:
            case Blow(_, attacker, target, result, arm, harm, place):
                landed = result if result in ("hit", "blocked", "fumble", "unsettled") else "miss"
                damage = harm.damage if harm else None
                return attacker, target, landed, arm.name, damage, place, beat.effects, changes
            case Deed(_, Wording(ways, fields)):
                plain = {k: v for k, v in fields.items() if not isinstance(v, Wording)}
                return ways, plain, changes
        return beat[1:], changes


def passages_of(presenter: Presenter, action: int, moments: Sequence[Moment]) -> list[Passage]:
    """Give them in the order in which they happened."""
    entries = tuple(dict.fromkeys(moment.entry.seq for moment in moments))
    order = {id(moment): index for index, moment in enumerate(moments)}
    beats = [*_shared_beats(presenter, moments), *presenter.beats(moments)]
    beats = _with_effects(presenter, moments, beats)
    for beat in beats:
        _check(beat)
    passages = [Passage(_with_its_ruling(beat), action, entries) for beat in beats]

    def when(passage: Passage) -> int:
        return order[id(passage.beat.moment)]

    for change in _footing_changes(presenter, moments):
        earlier = sorted((p for p in passages if when(p) <= order[id(change.moment)]), key=when)
        cause = next((p for p in reversed(earlier) if _causes(p, change)), None)
        if cause is None:
            moment, who = change[:2]
            decree = Mishap(moment, who, "decreed", _ruling(moment, who))
            passages.append(cause := Passage(decree, action, entries))
        cause.changes.append(change)
    return _with_groups_as_one(sorted(passages, key=when))


def _with_groups_as_one(passages: list[Passage]) -> list[Passage]:
    firsts: dict[object, Passage] = {}
    for each in passages:
        beat, key = each.beat, object()
        if isinstance(beat, Mishap):
            key = beat.kind, beat.reason, *(change.now for change in each.changes)
        first = firsts.setdefault(key, each)
        if first is not each and isinstance(beat, Mishap) and isinstance(first.beat, Mishap):
            first.beat = first.beat._replace(others=(*first.beat.others, beat.who))
            first.changes += each.changes
    return list(firsts.values())


def _with_effects(
    presenter: Presenter, moments: Sequence[Moment], beats: list[Deed | Blow | Mishap]
) -> list[Deed | Blow | Mishap]:
    """Tell an effect that a hit gives with that hit, and any other start or end by itself."""
    hits = {b.target: at for at, b in enumerate(beats) if isinstance(b, Blow) and b.result == "hit"}
    joining = {moment.event.who for moment in moments if isinstance(moment.event, Joined)}
    for moment in moments:
        if not isinstance(event := moment.event, EffectGiven | EffectEnded) or event.who in joining:
            continue
        who, known = event.who, moment.shows(event.who)
        if isinstance(event, EffectGiven):
            effect, starts = event.effect, True
        else:
            effect, starts = effects_of(moment.before.game).on(who)[event.name].effect, False
        if effect.lasts == "always" and not known:
            continue
        if starts and who in hits and isinstance(blow := beats[hits[who]], Blow):
            beats[hits[who]] = blow._replace(effects=[*blow.effects, effects.onset(effect)])
        elif presenter.is_active(moment.after, who):
            kind = effect.kind if known else "plain"
            words = effects.onset(effect, kind) if starts else effects.ending(effect, kind)
            beats.append(Deed(moment, said_of([who], words), minor=kind == "boon"))
    return beats


def _check(beat: Deed | Blow | Mishap) -> None:
    """A result that the narrator does not know would be told as a miss."""
    if isinstance(beat, Blow) and beat.result not in get_args(Result):
        results = listed(get_args(Result), "or")
        raise GameError(f'A Blow cannot have the result "{beat.result}".', f"Use {results}.")
    if isinstance(beat, Deed) and (isinstance(beat.wording.ways, str) or not beat.wording.ways):
        raise GameError("A Deed needs a tuple of templates.", 'Write one as ("{a runs}",).')


def _footing_changes(presenter: Presenter, moments: Sequence[Moment]) -> Iterator[FootingChange]:
    joining = {moment.event.who for moment in moments if isinstance(moment.event, Joined)}
    for moment in moments:
        named = (getattr(moment.event, field, None) for field in ("who", "target"))
        for who in dict.fromkeys(each for each in named if isinstance(each, str)):
            if who not in moment.before.roster or who in joining:
                continue
            was, now = (presenter.footing(fight, who) for fight in (moment.before, moment.after))
            if was != now:
                yield FootingChange(moment, who, was, now)


def _causes(passage: Passage, change: FootingChange) -> bool:
    match passage.beat:
        case Deed(moment):
            return moment is change.moment and not isinstance(moment.event, Adjusted)
        case Blow(moment, _, who, "hit") | Mishap(moment, who):
            return who == change.who and moment.entry is change.moment.entry
    return False


def _with_its_ruling(beat: Deed | Blow | Mishap) -> Deed | Blow | Mishap:
    """Add a `set`'s reason to its deed, or the sentence before would seem to be the cause."""
    if not (isinstance(beat, Deed) and beat.doers and beat.moment.entry.verb == "set"):
        return beat
    if not (reason := _ruling(beat.moment, beat.doers[0])):
        return beat
    ways, fields, _ = beat.wording
    why = {"why": as_aside(reason, beat.moment)}
    return beat._replace(wording=Wording([way + " ({why})" for way in ways], {**fields, **why}))


def said_of(some: Iterable[str], wording: Wording) -> Wording:
    """Make a clause of what a blow might do to its target."""
    ways = tuple(way.replace("{t:", "{a ", 1) for way in wording.ways)
    return Wording(ways, {**wording.fields, "a": People(*some)}, "")


def fall_of(passage: Passage) -> Passage:
    """Give a blow's fall as a deed of the victim's, to be told apart from the blow."""
    if not isinstance(blow := passage.beat, Blow):
        return passage
    falls = Wording(phrases.FALLS[passage.changes[-1].now])
    return replace(passage, beat=Deed(blow.moment, said_of([blow.target], falls)))


def as_aside(reason: str, moment: Moment) -> str:
    names = (member.name for member in moment.after.roster.values())
    return uncapitalised(reason.strip().removesuffix("."), names)


def _ruling(moment: Moment, who: str) -> str | None:
    ruling = moment.entry.first(Ruled)
    return ruling.reason if ruling and moment.shows(who) else None


def _shared_beats(presenter: Presenter, moments: Sequence[Moment]) -> Iterator[Deed | Mishap]:
    joining = (moment.event.who for moment in moments if isinstance(moment.event, Joined))
    if newcomers := [who for who in joining if who not in moments[-1].after.unseen]:
        yield _taking_a_side(presenter, moments[-1], newcomers, phrases.JOINS)
    for moment in moments:
        match moment.event:
            case Hurt(who, _, reason, name) | Healed(who, _, reason, name):
                reason = reason if moment.shows(who) else None
                if name and name in effects_seen(moment.before, who, moment.viewer, ""):
                    reason = effects.as_cause(name)
                yield Mishap(
                    moment, who, "hurt" if type(moment.event) is Hurt else "healed", reason
                )
            case Revealed(who):
                first = next(each for each in moments if each.entry.seq == moment.entry.seq)
                yield Deed.by(who, first, phrases.APPEARS)._replace(turning=True)
            case Adjusted(who):
                yield from _changes_of_role(presenter, moment, who)


def _changes_of_role(presenter: Presenter, moment: Moment, who: str) -> Iterator[Deed]:
    was, now = moment.before.roster[who], moment.after.roster[who]
    if was.name != now.name:
        names = {"old": moment.before.name(who), "new": moment.name(who)}
        # A scene that ran across it would give the new name before the reader has heard it.
        yield Deed(moment, Wording(phrases.RENAMED, {"a": People(who), **names}), turning=True)
    if was.side != now.side:
        yield _taking_a_side(presenter, moment, [who], phrases.TURNS)


def _taking_a_side(
    presenter: Presenter, moment: Moment, some: Sequence[str], ways: phrases.Ways
) -> Deed:
    """Name an ally, so that a reader knows whose side someone is on."""
    fight, doers = moment.after, People(*some)
    for who in fight.roster:
        if who not in some and not fight.opposed(who, some[0]) and presenter.is_active(fight, who):
            return Deed(moment, Wording(ways["ally"], {"a": doers, "ally": People(who)}))
    return Deed(moment, Wording(ways["alone"], {"a": doers}))
