"""Virtual Illusions: its state, and how its fights are shown."""

from sandlog.events.games.virtual_illusions import EVENTS
from sandlog.projections.fighters import is_active
from sandlog.projections.games.virtual_illusions import (
    board,
    cards,
    deeds,
    mechanics,
    narration,
    picture,
    summary,
)
from sandlog.projections.games.virtual_illusions.fold import FOLD
from sandlog.projections.games.virtual_illusions.state import State
from sandlog.projections.model import Model, Presenter

MODEL = Model(
    name="virtual-illusions",
    title="Virtual Illusions",
    first_state=State(),
    fold=FOLD,
    events=EVENTS,
    presenter=Presenter(
        clock=cards.clock,
        card=cards.card,
        last=cards.last,
        row=board.row,
        remarks=board.remarks,
        dependence=cards.DEPENDENCE,
        picture=picture.picture,
        when=cards.when,
        purposes=mechanics.PURPOSES,
        tell=mechanics.tell,
        given_terms=frozenset({"dice", "modifier"}),
        setup=frozenset({"skill", "equip", "initiative"}),
        introduced=frozenset({"skill", "equip"}),
        introduce=summary.introduce,
        summary=summary.summary,
        narrate=narration.narrate,
        interludes=deeds.INTERLUDES,
        standing=is_active,
        fate=summary.fate,
    ),
)
