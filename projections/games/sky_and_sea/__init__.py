"""When Sky and Sea Were Not Named: its state, and how its fights are shown."""

from functools import partial

from sandlog.events.games.sky_and_sea import EVENTS
from sandlog.kit import Model, Presenter
from . import beats, brief, cards, disclosures, mechanics, picture, sight, summary
from .fold import FOLD
from .state import State


def model(turns: cards.Turns) -> Model[State]:
    return Model(
        name="sky-and-sea",
        title="When Sky and Sea Were Not Named",
        first_state=State(),
        fold=FOLD,
        events=EVENTS,
        presenter=Presenter(
            clock=cards.clock,
            card=partial(cards.card, turns),
            last=cards.last,
            row=cards.row,
            remarks=cards.remarks,
            dependence=cards.DEPENDENCE,
            picture=picture.picture,
            when=cards.when,
            purposes=mechanics.PURPOSES,
            conceals=sight.rolls_unseen,
            tell=mechanics.tell,
            brief=brief.brief,
            explain=mechanics.explain,
            disclose=disclosures.disclose,
            introduce=summary.introduce,
            summary=summary.summary,
            beats=beats.beats,
            fate=summary.fate,
        ),
    )
