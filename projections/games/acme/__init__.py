"""ACME: its state, and how its fights are shown."""

from sandlog.events.games.acme import EVENTS
from sandlog.projections.games.acme import board, cards, mechanics, narration, picture, summary
from sandlog.projections.games.acme.fold import FOLD
from sandlog.projections.games.acme.state import State
from sandlog.projections.model import Model, Presenter

MODEL = Model(
    name="acme",
    title="ACME",
    first_state=State(),
    fold=FOLD,
    events=EVENTS,
    presenter=Presenter(
        clock=cards.clock,
        card=cards.card,
        last=cards.last,
        row=board.row,
        remarks=board.remarks,
        picture_card=cards.picture_card,
        dependence=cards.DEPENDENCE,
        picture=picture.picture,
        when=cards.when,
        purposes=mechanics.PURPOSES,
        tell=mechanics.tell,
        given_terms=frozenset({"modifier"}),
        setup=frozenset({"equip", "learn", "range"}),
        introduced=frozenset({"equip", "learn"}),
        introduce=summary.introduce,
        summary=summary.summary,
        narrate=narration.narrate,
        standing=summary.standing,
        fate=summary.fate,
    ),
)
