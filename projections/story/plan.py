"""A chapter's plan: which scenes it has, in what order, and what each sentence covers.

A scene holds the beats of combatants who act on one another. Scenes share nobody, so
telling one before another cannot put an effect before its cause. Similar beats share a sentence,
and a busy scene drops minor ones.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from sandlog.projections.model.beats import Blow, Deed, Wording
from .passages import Fall, Mishap, Passage, Quote

Run = list[Passage]
"""The passages that one sentence tells."""

_ROOM_FOR_MINOR_DEEDS = 4
_ROOM_FOR_MISSES = 6
_SIMPLE = re.compile(r"\{a (?!is)(?!.*(?:,|: | and )).*")


class Scene(NamedTuple):
    """A scene, condensed. It is `alongside` the one before if they happen at the same time."""

    runs: list[Run]
    simultaneous: bool
    alongside: bool


def plan(passages: Sequence[Passage], section_of: Callable[[Passage], str]) -> Iterator[Scene]:
    """`section_of` names a passage's section if all in it is simultaneous, and else gives ""."""
    for section, part in groupby(passages, section_of):
        for stage in _stages(list(part), bool(section)):
            scenes = _scenes(stage)
            if section:
                scenes = sorted(map(_in_telling_order, scenes), key=_weight)
            alongside = False
            for runs in condensed(scenes):
                yield Scene(runs, bool(section), alongside)
                alongside = bool(section) and any(isinstance(run[0].beat, Blow) for run in runs)


def _stages(passages: Sequence[Passage], simultaneous: bool) -> Iterator[list[Passage]]:
    """Split at turning points, so that reordering never heals someone before they are hit."""

    def stage_of(passage: Passage) -> object:
        beat, verb = passage.beat, passage.beat.moment.entry.verb
        if isinstance(beat, Deed) and (beat.turning or (simultaneous and verb == "hurt")):
            return passage
        return simultaneous and (
            passage if isinstance(beat, Mishap) else verb in ("effect", "lift")
        )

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


def _in_telling_order(scene: Sequence[Passage]) -> list[Passage]:
    """Order blows that land at once: the approach, the misses, the hits, and last the falls."""
    approach: list[Passage] = []
    blows: dict[int, list[Passage]] = {}
    for passage in scene:
        if passage.action in blows or not isinstance(passage.beat, Deed) or passage.changes:
            blows.setdefault(passage.action, []).append(passage)
        else:
            approach.append(passage)
    harmless = [each for each in blows.values() if not _fallen(each)]
    harmless.sort(key=lambda each: (not is_idle(each[0]), _lands(each[0])))
    felling = [each for each in blows.values() if _fallen(each)]
    told = [*approach, *(passage for each in harmless for passage in each), *_falls(felling)]
    for miss in filter(is_idle, list(told)):
        # A miss is best told with the hit that makes up for it.
        if hit := next((p for p in told if _lands(p) and repeats(miss.beat, p.beat)), None):
            told.remove(miss)
            told.insert(told.index(hit), miss)
    return told


def _falls(felling: list[list[Passage]]) -> Iterator[Passage]:
    """Nobody falls before striking. If they fell each other, all the blows come first."""
    while ready := next((each for each in felling if _may_fall(each, felling)), None):
        felling.remove(ready)
        yield from ready
    for first, *_ in felling:
        if isinstance(first.beat, Blow):
            yield replace(first, changes=[])
    for first, *_ in felling:
        if not isinstance(first.beat, Blow):
            yield first
        elif first.changes:
            yield replace(first, beat=Fall(first.beat.moment, first.beat))
    for _, *sequels in felling:
        yield from sequels


def _may_fall(action: list[Passage], waiting: Sequence[list[Passage]]) -> bool:
    fallen, place = _fallen(action), waiting.index(action)
    if any(fallen & _fallen(earlier) for earlier in waiting[:place]):
        return False
    others = (each[0].beat for each in waiting if each is not action)
    return not any(
        (isinstance(beat, Blow) and beat.attacker in fallen)
        or (isinstance(beat, Quote) and beat.cast & fallen)
        for beat in others
    )


def _fallen(action: Sequence[Passage]) -> set[str]:
    return {change.who for passage in action for change in passage.changes}


def _lands(passage: Passage) -> bool:
    return isinstance(passage.beat, Blow) and passage.beat.result == "hit"


def condensed(scenes: Sequence[Sequence[Passage]]) -> Iterator[list[Run]]:
    """Scenes with no blow in them are told as one, so that like deeds can share a sentence."""
    for eventful, some in groupby(scenes, lambda scene: any(map(_is_blow, scene))):
        group = list(some)
        for scene in group if eventful else [[passage for each in group for passage in each]]:
            yield _trimmed(scene)


def is_plain(passage: Passage) -> bool:
    """Say whether a blow does no more than hit or miss."""
    beat = passage.beat
    if not isinstance(beat, Blow) or passage.changes or passage.noted:
        return False
    return not beat.effects and beat.result != "unsettled" and beat.attacker != beat.target


def is_idle(passage: Passage) -> bool:
    return is_plain(passage) and not _lands(passage)


def answers(first: Blow, second: Blow) -> bool:
    return (first.attacker, first.target) == (second.target, second.attacker)


def _trimmed(scene: Sequence[Passage]) -> list[Run]:
    shown = {deed for deed, after in pairwise(scene) if _is_shown_by(deed, after)}
    runs = _runs([passage for passage in scene if passage not in shown])
    for room, spare in ((_ROOM_FOR_MINOR_DEEDS, _is_minor), (_ROOM_FOR_MISSES, is_idle)):
        spared = [run for run in runs if all(map(spare, run))]
        # The last of the misses stays, to show that blows were struck.
        dropped = spared[: -1 if spare is is_idle else None][: max(len(runs) - room, 0)]
        left_out = {passage for run in dropped for passage in run}
        runs = _runs([passage for run in runs for passage in run if passage not in left_out])
    return runs


def _runs(scene: Sequence[Passage]) -> list[Run]:
    runs: list[Run] = []
    for passage in scene:
        if runs and not runs[-1][-1].noted and _continues(runs[-1], passage):
            runs[-1].append(passage)
        else:
            runs.append([passage])
    return runs


def _continues(run: Run, passage: Passage) -> bool:
    match run[0].beat, run[-1].beat, passage.beat:
        case Blow() as first, Blow() as last, Blow() as blow:
            if is_idle(passage) and all(map(is_idle, run)):
                return True
            if not is_plain(run[-1]) or blow.result == "unsettled":
                return False
            if all(repeats(each.beat, blow) for each in run):
                return blow.result == "hit" and not last.place
            return len(run) == 1 and answers(first, blow)
        case Fall(_, first), _, Fall(_, blow):
            return len(run) == 1 and answers(first, blow)
        case Deed() as first, Deed() as last, Deed() as deed:
            if len(run) == 1 and (is_mutual(first, deed) or _goes_on(first, deed)):
                return True
            return alike(first, deed) and alike(last, deed)
        case Blow() as blow, _, Deed() as deed:
            same_action = len(run) == 1 and run[0].action == passage.action
            return same_action and is_idle(run[0]) and deed.doers == (blow.target,)
    return False


def is_mutual(first: Deed, second: Deed) -> bool:
    one, other = first.wording.fields, second.wording.fields
    if not first.mutual or first.mutual != second.mutual:
        return False
    return (one["a"], one["t"]) == (other["t"], other["a"])


def _goes_on(first: Deed, second: Deed) -> bool:
    """Say whether someone does one simple thing and then another."""
    simple = all(_SIMPLE.fullmatch(way) for deed in (first, second) for way in deed.wording.ways)
    simple &= not any(isinstance(field, Wording) for field in first.wording.fields.values())
    return simple and first.doers == second.doers and first.wording.ways != second.wording.ways


def alike(first: Deed, second: Deed) -> bool:
    """Deeds are alike if they differ only in who does them, and each template has a plural."""
    one, other = first.wording, second.wording
    if one.ways != other.ways or not all("{a " in way or "{a:him}" in way for way in one.ways):
        return False
    return {**one.fields, "a": ""} == {**other.fields, "a": ""}


def repeats(earlier: object, blow: object) -> bool:
    if not (isinstance(earlier, Blow) and isinstance(blow, Blow)):
        return False
    return (earlier.attacker, earlier.target) == (blow.attacker, blow.target)


def _is_shown_by(passage: Passage, after: Passage) -> bool:
    """Someone who is seen to dodge a blow need not be said to be dodging."""
    deed, blow = passage.beat, after.beat
    if not (isinstance(deed, Deed) and isinstance(blow, Blow) and _is_minor(passage)):
        return False
    return blow.result == "dodged" and deed.doers == (blow.target,)


def _is_blow(passage: Passage) -> bool:
    return isinstance(passage.beat, Blow)


def _is_minor(passage: Passage) -> bool:
    beat = passage.beat
    return isinstance(beat, Deed) and beat.minor and not (passage.noted or passage.changes)
