"""Under the Dying Sun: its state, and how its fights are shown."""

from collections.abc import Callable
from functools import partial

from sandlog.events.games.dying_sun import EVENTS
from sandlog.kit import Model, Presenter
from . import (
    cards,
    changes,
    disclosures,
    foretelling,
    mechanics,
    narration,
    picture,
    reasons,
    summary,
)
from .fold import FOLD
from .state import PHASES, State


def model(half_moves: Callable[[State, str], int]) -> Model[State]:
    """A card shows the half-moves that are left, which only the rules can count."""
    return Model(
        name="dying-sun",
        title="Under the Dying Sun",
        first_state=State(),
        fold=FOLD,
        events=EVENTS,
        presenter=Presenter(
            clock=cards.clock,
            card=partial(cards.card, half_moves),
            last=cards.last,
            row=cards.row,
            dependence=cards.DEPENDENCE,
            picture=picture.picture,
            when=cards.when,
            purposes=mechanics.PURPOSES,
            tell=mechanics.tell,
            change=changes.change,
            foretell=foretelling.foretell,
            explain=reasons.explain,
            disclose=disclosures.disclose,
            setup=frozenset({"equip", "scar", "place", "add-special", "wound-row"}),
            introduced=frozenset({"equip", "scar", "place"}),
            introduce=summary.introduce,
            sections=[phase.capitalize() for phase in PHASES],
            summary=summary.summary,
            narrate=narration.narrate,
            interludes=narration.INTERLUDES,
            fate=summary.fate,
        ),
    )
