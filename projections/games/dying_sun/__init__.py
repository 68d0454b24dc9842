"""Under the Dying Sun: its state, and how its fights are shown."""

from collections.abc import Callable
from functools import partial

from sandlog.events.games.dying_sun import EVENTS
from sandlog.kit import Model, Presenter
from . import beats, brief, disclosures, reasons, story, summary, text, views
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
            clock=views.clock,
            card=partial(views.card, half_moves),
            last=views.last,
            row=views.row,
            dependence=views.DEPENDENCE,
            picture=views.picture,
            when=views.when,
            purposes=text.PURPOSES,
            tell=text.tell,
            brief=brief.brief,
            foretell=story.foretell,
            explain=reasons.explain,
            disclose=disclosures.disclose,
            introduce=summary.introduce,
            summary=summary.summary,
            beats=beats.beats,
            simultaneous=frozenset({"Melee", "Missile", "Sorcery"}),
            fate=summary.fate,
        ),
    )
