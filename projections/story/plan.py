"""A chapter's plan: which scenes it has, in what order, and what each clause covers.

A scene holds the beats of combatants who act on one another. Scenes share nobody, so
telling one before another cannot put an effect before its cause. Similar beats share a clause,
and a busy scene drops those that matter least.
"""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain, groupby
from operator import attrgetter
from typing import NamedTuple

from sandlog.projections.model.beats import Blow, Deed
from .passages import Mishap, Passage, Quote, fall_of

Run = list[Passage]
"""The passages that one clause tells."""

_ROOM_FOR_MINOR_DEEDS, _ROOM_FOR_MISSES = 4, 7
_stroke = attrgetter("attacker", "target", "arm")


class Scene(NamedTuple):
    """A scene, condensed. It is `alongside` the one before if they happen at the same time."""

    runs: list[Run]
    simultaneous: bool
    alongside: bool


def plan(
    passages: Sequence[Passage], section_of: Callable[[Passage], str], heroes: Container[str]
) -> Iterator[Scene]:
    """`section_of` names a passage's section if all in it is simultaneous, and else gives ""."""
    misses = [*filter(is_idle, passages)]
    if len(misses) > 1 and all(is_idle(each) or _is_minor(each) for each in passages):
        yield Scene([misses], simultaneous=False, alongside=False)
        return
    for section, part in groupby(passages, section_of):
        for stage in _stages(list(part), bool(section)):
            scenes = _scenes(stage)
            if section:
                scenes = sorted((_in_telling_order(each, heroes) for each in scenes), key=_weight)
            else:
                scenes.sort(key=lambda scene: _is_blow(scene[-1]) and bool(scene[-1].changes))
            alongside = False
            for runs in _condensed(scenes):
                yield Scene(runs, bool(section), alongside)
                alongside = bool(section) and any(_is_blow(run[0]) for run in runs)


def _stages(passages: Sequence[Passage], simultaneous: bool) -> Iterator[list[Passage]]:
    """Split at turning points, so that reordering heals nobody before a hit and moves no fall."""
    felling = (_is_blow(each) and bool(each.changes) for each in passages)
    falls = dict(zip(passages, accumulate(felling, initial=0), strict=False))

    def stage_of(passage: Passage) -> object:
        beat, verb = passage.beat, passage.beat.moment.entry.verb
        if isinstance(beat, Deed) and beat.turning:
            return passage
        if not simultaneous:
            return falls[passage]
        is_fixed = isinstance(beat, Mishap) and not (beat.kind == "hurt" and passage.changes)
        return passage if is_fixed else verb in ("effect", "lift")

    return (list(stage) for _, stage in groupby(passages, stage_of))


def _scenes(stage: Sequence[Passage]) -> list[list[Passage]]:
    leaders: dict[object, object] = {}

    def leader(member: object) -> object:
        while (above := leaders.setdefault(member, member)) != member:
            leaders[member] = leaders[above]
            member = above
        return member

    for passage in stage:
        for who in passage.cast:
            leaders[leader(who)] = leader(passage.action)
    scenes: dict[object, list[Passage]] = {}
    for passage in stage:
        scenes.setdefault(leader(passage.action), []).append(passage)
    return list(scenes.values())


def _weight(scene: Sequence[Passage]) -> tuple[int, int, bool]:
    """The scene with the most at stake comes last."""
    changes = sum(len(passage.changes) for passage in scene)
    return changes, sum(map(_lands, scene)), any(map(_is_blow, scene))


def _in_telling_order(scene: Sequence[Passage], heroes: Container[str]) -> list[Passage]:
    """Order blows that land at once: hero by hero, the approach, the misses and the hits.

    The falls come last. One attacker's blows stay together, in the order in which they were struck.
    """
    turns: dict[object, list[Passage]] = {}
    strikers: dict[int, object] = {}
    for passage in scene:
        beat, action = passage.beat, passage.action
        if action not in strikers and (not isinstance(beat, Deed) or passage.changes):
            strikers[action] = beat.attacker if isinstance(beat, Blow) else action
        turns.setdefault(strikers.get(action, passage), []).append(passage)
    threads: dict[str, list[list[Passage]]] = {}
    for turn in turns.values():
        hero = min(turn[0].cast, key=lambda who: (who not in heroes, who), default="")
        threads.setdefault(hero, []).append(turn)
    ordered = sorted(threads.values(), key=lambda thread: _weight([*chain(*thread)]))
    told = [turn for each in ordered for turn in sorted(each, key=_weight) if not _fallen(turn)]
    felling = [turn for turn in turns.values() if _fallen(turn)]
    return [*chain(*told), *_falls(felling)]


def _falls(felling: list[list[Passage]]) -> Iterator[Passage]:
    """Nobody falls before striking. If they fell each other, all the blows come first."""
    while ready := next((each for each in felling if _may_fall(each, felling)), None):
        felling.remove(ready)
        yield from ready
    blows = [each for each in chain(*felling) if _is_blow(each)]
    yield from (replace(each, changes=[]) for each in blows)
    tolls = (fall_of(each) for each in chain(*felling) if each.changes or not _is_blow(each))
    # Whoever was struck last is still the subject.
    yield from sorted(tolls, key=lambda each: each.cast.isdisjoint(_fallen(blows[-1:])))


def _may_fall(turn: list[Passage], waiting: Sequence[list[Passage]]) -> bool:
    fallen, place = _fallen(turn), waiting.index(turn)
    if any(fallen & _fallen(earlier) for earlier in waiting[:place]):
        return False
    others = (each[0].beat for each in waiting if each is not turn)
    return not any(
        (isinstance(beat, Blow) and beat.attacker in fallen)
        or (isinstance(beat, Quote) and beat.cast & fallen)
        for beat in others
    )


def _fallen(turn: Sequence[Passage]) -> set[str]:
    return {change.who for passage in turn for change in passage.changes}


def _condensed(scenes: Sequence[Sequence[Passage]]) -> Iterator[list[Run]]:
    """Scenes with no blow that tells are told as one, so that like beats can share a clause."""

    def kind(scene: Sequence[Passage]) -> object:
        return all(map(is_idle, scene)) or (any(map(_is_blow, scene)) and id(scene))

    return (_trimmed([*chain(*some)]) for _, some in groupby(scenes, kind))


def _trimmed(scene: Sequence[Passage]) -> list[Run]:
    """Beside a hit, a miss is told only between two who do more than miss each other."""
    hits = {(passage.action, passage.cast) for passage in scene if _lands(passage)}
    telling = [passage for passage in scene if not (is_idle(passage) or _is_minor(passage))]
    pairs, begun = {each.cast for each in telling}, {each.action for each in telling}
    misses = [*filter(is_idle, scene)] if hits else []
    stray = {m for m in misses if m.cast not in pairs and not getattr(m.beat, "sequel", None)}
    spare_misses = {each for each in misses if each.action not in begun}
    left_out = stray & spare_misses | {each for each in misses if (each.action, each.cast) in hits}
    runs = _runs([passage for passage in scene if passage not in left_out], bool(hits))
    minor = {*filter(_is_minor, scene)}
    for room, spare in ((_ROOM_FOR_MINOR_DEEDS, minor), (_ROOM_FOR_MISSES, spare_misses)):
        spared = [run for run in runs if spare.issuperset(run)]
        left_out |= {*chain(*spared[: max(len(runs) - room, 0)])}
        runs = _runs([passage for passage in scene if passage not in left_out], bool(hits))
    return runs


def _runs(scene: Sequence[Passage], has_hits: bool) -> list[Run]:
    runs: list[Run] = []
    for passage in scene:
        if runs and not runs[-1][-1].noted and _continues(runs[-1], passage, has_hits):
            runs[-1].append(passage)
        else:
            runs.append([passage])
    return runs


def _continues(run: Run, passage: Passage, has_hits: bool) -> bool:
    match run[0].beat, run[-1].beat, passage.beat:
        case _, Blow() as last, Blow() as blow:
            repeats = _stroke(last) == _stroke(blow)
            if is_idle(passage) or is_idle(run[-1]):
                return is_idle(passage) and is_idle(run[-1]) and (repeats or not has_hits)
            told_apart = last.place or last.clause or last.sequel or blow.place or blow.clause
            return repeats and _lands(passage) and _is_plain(run[-1]) and not told_apart
        case Deed() as first, Deed() as last, Deed() as deed:
            alike = _alike(first, deed) and _alike(last, deed)
            return alike or (len(run) == 1 and is_mutual(first, deed))
    return False


def is_mutual(first: Deed, second: Deed) -> bool:
    one, other = first.wording.fields, second.wording.fields
    if not first.mutual or first.mutual != second.mutual:
        return False
    return (one["a"], one["t"]) == (other["t"], other["a"])


def _alike(first: Deed, second: Deed) -> bool:
    """Deeds are alike if they differ only in who does them, and each template has a plural."""
    one, other = first.wording, second.wording
    if one.ways != other.ways or not all("{a " in way or "{a:hi" in way for way in one.ways):
        return False
    return {**one.fields, "a": ""} == {**other.fields, "a": ""}


def is_idle(passage: Passage) -> bool:
    return _is_plain(passage) and not _lands(passage)


def _is_plain(passage: Passage) -> bool:
    """Say whether a blow does no more than hit or miss, between two people."""
    beat = passage.beat
    if not isinstance(beat, Blow) or passage.changes or passage.noted:
        return False
    return not beat.effects and beat.result != "unsettled" and len(passage.cast) == 2


def _lands(passage: Passage) -> bool:
    return isinstance(passage.beat, Blow) and passage.beat.result == "hit"


def _is_blow(passage: Passage) -> bool:
    return isinstance(passage.beat, Blow)


def _is_minor(passage: Passage) -> bool:
    beat = passage.beat
    return isinstance(beat, Deed) and beat.minor and not (passage.noted or passage.changes)
