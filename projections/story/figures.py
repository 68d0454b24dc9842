"""Counting each combatant's attacks, falls and damage along the live line of one fight."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from sandlog.events.base import Event
from sandlog.projections.history.actions import by_action
from sandlog.projections.model.beats import Blow
from sandlog.projections.state.fight import Moment
from sandlog.projections.views.visibility import Visibility
from .passages import Mishap, passages_of

DamageReader = Callable[[Sequence[Event]], Iterable[tuple[str, str, int]]]
"""Gives who dealt damage to whom, and how much."""
Counts = Counter[str]
"""Attacks, hits, felled, dealt and taken, and the game's result words, each after `RESULT`."""

RESULT = "result "


def figures_of(seen: Visibility, damage: DamageReader) -> dict[str, Counts]:
    """Count the story's blows. Damage is theirs too, where the game's events give none."""
    found, presenter = defaultdict[str, Counts](Counter), seen.replay.model.presenter
    for moments in _chapters(seen):
        harms = []
        for action, own in by_action(moments).items():
            last_hit_by = {}
            for passage in passages_of(presenter, action, own):
                if isinstance(beat := passage.beat, Blow) and beat.result != "unsettled":
                    word = getattr(beat.moment.event, "result", None)
                    result = RESULT + (word if isinstance(word, str) else beat.result)
                    found[beat.attacker].update(["attacks", result])
                    if beat.result == "hit":
                        found[beat.attacker]["hits"] += 1
                        last_hit_by[beat.target] = beat.attacker
                    harms += [(beat.attacker, beat.target, beat.harm.damage)] if beat.harm else []
                # A fall may wait for a later roll of the same attack, and be a passage by itself.
                if not (isinstance(beat, Mishap) and beat.kind == "hurt"):
                    for _, who, was, now in passage.changes:
                        if was == "active" and now != "fled" and who in last_hit_by:
                            found[last_hit_by[who]]["felled"] += 1
        for by, to, amount in list(damage([moment.event for moment in moments])) or harms:
            found[by]["dealt"] += amount
            found[to]["taken"] += amount
    return found


def _chapters(seen: Visibility) -> Iterator[list[Moment]]:
    """Hold only one chapter's states at a time, but never part an action from its answers."""
    when, part = seen.replay.model.presenter.when, list[Moment]()
    for entry in seen.replay.history.live():
        part += seen.moments(entry)
        is_settled = part and not part[-1].after.questions
        if is_settled and when(part[-1].after).chapter != when(part[0].before).chapter:
            yield part
            part = []
    yield part
