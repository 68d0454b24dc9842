"""ACME: its state, and how its fights are shown."""

from functools import partial

from sandlog.events.games.acme import EVENTS
from sandlog.kit import Model, Presenter, Tokens
from . import beats, board, brief, cards, disclosures, mechanics, picture, summary
from .fold import FOLD
from .state import State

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
        picture=partial(picture.picture, Tokens(picture.token_fields)),
        when=cards.when,
        purposes=mechanics.PURPOSES,
        tell=mechanics.tell,
        brief=brief.brief,
        disclose=disclosures.disclose,
        introduce=summary.introduce,
        summary=summary.summary,
        chapter_length=cards.TICKS_A_CHAPTER,
        beats=beats.beats,
        fate=summary.fate,
    ),
)
