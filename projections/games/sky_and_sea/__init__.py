"""When Sky and Sea Were Not Named: its state, and how its fights are shown."""

from functools import partial

from sandlog.events.games.sky_and_sea import EVENTS
from sandlog.kit import Model, Presenter
from . import beats, brief, disclosures, text, views, visibility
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
            clock=views.clock,
            card=partial(views.card, turns),
            last=views.last,
            row=views.row,
            remarks=views.remarks,
            dependence=views.DEPENDENCE,
            picture=views.picture,
            when=views.when,
            purposes=text.PURPOSES,
            conceals=visibility.rolls_unseen,
            tell=text.tell,
            brief=brief.brief,
            explain=text.explain,
            disclose=disclosures.disclose,
            introduce=views.introduce,
            summary=views.summary,
            beats=beats.beats,
            fate=views.fate,
        ),
    )
