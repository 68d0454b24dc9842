"""Under the Dying Sun: its state, and how its fights are shown."""

from collections.abc import Callable
from functools import partial

from sandlog.events.games.dying_sun import EVENTS
from sandlog.kit import Model, Presenter, When
from . import forecast, text, views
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
            **text.WORDS.hooks(),
            purposes=text.PURPOSES,
            foretell=forecast.foretell,
            clock=lambda fight: views.Clock(fight.game.round, fight.game.phase),
            when=lambda fight: When(f"Round {fight.game.round}", fight.game.phase.capitalize()),
            card=partial(views.card, half_moves),
            last=views.last,
            row=views.row,
            picture=views.picture,
            dependence=views.DEPENDENCE,
            introduce=views.introduce,
            fate=views.fate,
            summary=views.summary,
            simultaneous=frozenset({"Melee", "Missile", "Sorcery"}),
        ),
    )
