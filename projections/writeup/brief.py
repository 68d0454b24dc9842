"""What counts as an action, and each one in a line, from the brief forms of its events."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from sandlog.events.asks import Dropped, PhraseGiven, Picked, Rolled
from sandlog.events.core import Ended, HealthRolled, SeedRevealed
from sandlog.events.effects import Counted
from sandlog.events.entry import Entry
from sandlog.projections.history.replay import Replay
from sandlog.projections.model.presenter import Model
from sandlog.projections.state.fight import Moment
from sandlog.projections.text.english import as_opening
from sandlog.projections.views.sentences import Linker, sentences, tell, unlinked

SETUP = ("fight", "join", "set")
# The mechanics show dice and picks in the sums that they make.
_BOOK_KEEPING = (Rolled, Picked, PhraseGiven, Dropped, SeedRevealed, Ended)


def in_brief(model: Model, moments: Sequence[Moment], link: Linker = unlinked) -> str:
    """Join an action's brief forms. One that starts with punctuation extends the last.

    What the action cost comes at the end, and not between its rolls.
    """
    pieces, costs = list[str](), list[str]()
    latest, kept = None, (m for m in moments if not isinstance(m.event, _BOOK_KEEPING))
    for _, group in groupby(kept, lambda moment: moment.entry.seq):
        entry = list(group)
        for moment, sentence in zip(entry, sentences(model, entry), strict=True):
            few = model.presenter.brief(moment)
            few = few and link(moment, few, partial(model.presenter.brief, moment))
            runs_on = few and few.startswith((",", ":", ";"))
            if few and runs_on and latest is not None:
                pieces[latest] = pieces[latest].removesuffix(".") + few
            elif few is None or runs_on:
                told = link(moment, sentence, partial(tell, model, moment))
                (costs if isinstance(moment.event, Counted) and pieces else pieces).append(told)
            elif few:
                latest = len(pieces)
                pieces.append(few)
    return " ".join(map(as_opening, filter(None, [*pieces, *costs])))


def is_setup(replay: Replay, entry: Entry) -> bool:
    prepares = entry.house_rule or entry.first(HealthRolled)
    return entry.verb in SETUP or bool(prepares) or replay.declaration(entry).setup
