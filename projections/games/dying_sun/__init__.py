"""Under the Dying Sun: its state, and how its fights are shown."""

from collections.abc import Callable
from functools import partial

from sandlog.events.games.dying_sun import EVENTS
from sandlog.kit import Model, Presenter
from . import beats, brief, cards, disclosures, foretelling, mechanics, picture, reasons, summary
from .fold import FOLD
from .state import State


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
            brief=brief.brief,
            foretell=foretelling.foretell,
            explain=reasons.explain,
            disclose=disclosures.disclose,
            introduce=summary.introduce,
            summary=summary.summary,
            beats=beats.beats,
            simultaneous=frozenset({"Melee", "Missile", "Sorcery"}),
            fate=summary.fate,
        ),
    )
