"""A chapter's plan: which scenes it has, in what order, and what each sentence covers.

A scene holds the beats of combatants who act on one another. Scenes share nobody, so
telling one before another cannot put an effect before its cause.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from sandlog.projections.model.beats import Blow, Deed
from sandlog.projections.story.condensing import Run, condensed, is_idle, repeats
from sandlog.projections.story.passages import Fall, Mishap, Passage, Quote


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

    def turns(passage: Passage) -> bool:
        beat = passage.beat
        if isinstance(beat, Deed):
            return beat.turning or (simultaneous and beat.moment.entry.verb == "hurt")
        return simultaneous and isinstance(beat, Mishap)

    for turning, group in groupby(passages, turns):
        stage = list(group)
        yield from ([each] for each in stage) if turning else [stage]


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
    blows = sum(isinstance(passage.beat, Blow) for passage in scene)
    return sum(len(passage.changes) for passage in scene), sum(map(_lands, scene)), bool(blows)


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
