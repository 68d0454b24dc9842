"""Under the Dying Sun: its state, and how its fights are shown."""

from collections.abc import Callable
from functools import partial

from sandlog.events.games.dying_sun import EVENTS
from sandlog.projections.fighters import is_active
from sandlog.projections.games.dying_sun import cards, mechanics, narration, picture, summary
from sandlog.projections.games.dying_sun.fold import FOLD
from sandlog.projections.games.dying_sun.state import PHASES, State
from sandlog.projections.model import Model, Presenter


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
            explain=mechanics.explain,
            given_terms=frozenset({"dice", "mod", "charge"}),
            setup=frozenset({"equip", "scar", "add-special", "wound-row"}),
            introduced=frozenset({"equip", "scar"}),
            introduce=summary.introduce,
            sections=[phase.capitalize() for phase in PHASES],
            summary=summary.summary,
            narrate=narration.narrate,
            interludes=narration.INTERLUDES,
            standing=is_active,
            fate=summary.fate,
        ),
    )
