"""When Sky and Sea Were Not Named: its state, and how its fights are shown."""

from functools import partial

from sandlog.events.games.sky_and_sea import EVENTS
from sandlog.kit import Model, Presenter
from . import text, views, visibility
from .fold import FOLD
from .state import State


def model(turns: views.Turns) -> Model[State]:
    return Model(
        name="sky-and-sea",
        title="When Sky and Sea Were Not Named",
        first_state=State(),
        fold=FOLD,
        events=EVENTS,
        presenter=Presenter(
            **text.WORDS.hooks(),
            purposes=text.PURPOSES,
            conceals=visibility.rolls_unseen,
            clock=views.clock,
            when=views.when,
            card=partial(views.card, turns),
            last=views.last,
            row=views.row,
            remarks=views.remarks,
            picture=views.picture,
            dependence=views.DEPENDENCE,
            introduce=views.introduce,
            fate=views.fate,
            summary=views.summary,
        ),
    )
