"""Virtual Illusions: its state, and how its fights are shown."""

from sandlog.events.games.virtual_illusions import EVENTS
from sandlog.kit import Model, Presenter
from . import beats, board, brief, cards, disclosures, mechanics, picture, summary
from .fold import FOLD
from .state import State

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
        brief=brief.brief,
        disclose=disclosures.disclose,
        introduce=summary.introduce,
        summary=summary.summary,
        beats=beats.beats,
        fate=summary.fate,
    ),
)
