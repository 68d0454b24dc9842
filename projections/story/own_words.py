"""The referee's own narration, and whether each piece still tells what happened."""

from itertools import chain, takewhile
from typing import NamedTuple

from sandlog.events.core import Narrated
from sandlog.projections.history.actions import by_action
from sandlog.projections.history.renames import renames, with_names
from sandlog.projections.history.replay import Replay
from .passages import passages_of


class OwnWords(NamedTuple):
    """The text of a `narrate`. It is `outdated` if an amendment changed its action's result."""

    seq: int
    on: int
    action: int
    text: str
    outdated: bool


def own_words(replay: Replay) -> list[OwnWords]:
    """Give every `narrate` on the live line that is not retracted, oldest first.

    An amendment copies them all, so the words come back if a later one restores the outcome.
    """
    history, found = replay.history, []
    for anchor, asides in history.notes().items():
        for aside in asides if history.is_live(anchor) else ():
            if now := aside.first(Narrated):
                then = history[history.first_played(aside.seq)].first(Narrated) or now
                outdated = then != now and _differs(replay, then, now)
                found.append(OwnWords(aside.seq, now.on, now.action, now.text, outdated))
    return sorted(found, key=lambda words: history.first_played(words.seq))


def words_in_force(replay: Replay) -> dict[int, OwnWords]:
    """Give the latest for each action that still comes out as it did."""
    return {words.action: words for words in own_words(replay) if not words.outdated}


def _differs(replay: Replay, then: Narrated, now: Narrated) -> bool:
    if (old := _outcome(replay, then)) == (new := _outcome(replay, now)):
        return False
    joins = ({m.entry for m in replay.at(each.action).roster.values()} for each in (then, now))
    return bool(with_names(old, renames(replay.history, *joins)) != new)


def _outcome(replay: Replay, words: Narrated) -> list[object]:
    """A game's beats leave out the arithmetic, so a miss by a different total is still a miss."""
    history, presenter = replay.history, replay.model.presenter
    path = [*takewhile(lambda seq: seq >= words.action, history.ancestry(history.node(words.on)))]
    moments = chain.from_iterable(replay.moments(history[seq]) for seq in reversed(path))
    if not (own := by_action(moments).get(words.action)):
        return []
    return [passage.outcome for passage in passages_of(presenter, words.action, own)]
