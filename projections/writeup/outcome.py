"""How a fight stands at the end of its write-up, and what the referee ruled on the way."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from sandlog.events.core import Adjusted, Ruled
from sandlog.projections.state.fight import REFEREE, Fight
from sandlog.projections.text.english import full_stop, listed
from sandlog.projections.views.core_events import decreed
from sandlog.projections.views.view import View
from sandlog.projections.writeup.mechanics import CitedLine, MechanicsWriter

_MOST_NAMED = 8

Sides = dict[str, dict[str, str]]
"""A line about each combatant, by side and then by combatant."""


def by_side(fight: Fight[Any], line: Callable[[str], str]) -> Sides:
    """Those with no line are left out, and so is a side with none."""
    sides: Sides = defaultdict(dict)
    for who, member in fight.roster.items():
        if told := line(who):
            sides[member.side][who] = told
    return dict(sides)


def fate(view: View, fight: Fight[Any], who: str) -> str:
    presenter = view.model.presenter
    if view.viewer.knows(fight, who):
        told = presenter.fate(fight, who)
    else:
        told = "" if presenter.is_active(fight, who) else "is out of the fight"
    return told and f"{fight.name(who)} " + told + "."


def summary(view: View, fight: Fight[Any]) -> list[str]:
    if own := view.model.presenter.summary:
        return list(own(fight, view.looking_back))
    return [told for who in fight.roster if (told := fate(view, fight, who))]


def verdict(view: View) -> str:
    fight, is_active = view.replay.fight, view.model.presenter.is_active
    holding = by_side(fight, lambda who: fight.name(who) if is_active(fight, who) else "")
    names = [listed(side.values(), most=_MOST_NAMED) for side in holding.values()]
    if not fight.ended:
        told = "The fight is still going on."
    elif not names:
        told = "The fight is over, and nobody holds the field."
    elif len(names) > 1:
        told = f"The fight is over, and undecided: {' against '.join(names)}."
    else:
        told = f"The fight is over, and the field is left to {names[0]}."
    return " ".join([told, *(f"It waits for {owed.text}." for owed in view.waiting())])


def rulings(view: View, writer: MechanicsWriter) -> Iterator[CitedLine]:
    """A player is not told of a change to a foe, nor the reason for a ruling on a foe's line."""
    replay = view.replay
    for entry in replay.history.live():
        if not any(isinstance(e, Ruled) for e in entry.events):
            continue
        events = [moment.event for moment in view.visibility.moments(entry)]
        for ruling in (event for event in events if isinstance(event, Ruled)):
            before = replay.at(entry.parent)
            changes = [event for event in entry.events if isinstance(event, Adjusted)]
            if changes and not view.viewer.knows(before, *(each.who for each in changes)):
                continue
            deed = "made a ruling"
            if view.viewer == REFEREE:
                deeds = (f"ruled that {decreed(view.model, before, each)}" for each in changes)
                deed = listed(deeds) or f"allowed “{replay.declaration(entry).without_ruling}”"
            waiver = f", waiving {listed(ruling.waived)}" if ruling.waived else ""
            when = view.model.presenter.when(before).brief
            told = f"{when}: the referee {deed}{waiver}."
            reason = f" {full_stop(ruling.reason)}" if ruling.reason else ""
            yield writer.told(told + reason, entry.seq)
