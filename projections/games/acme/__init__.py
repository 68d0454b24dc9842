"""ACME: its state, and how its fights are shown."""

from functools import partial

from sandlog.events.games.acme import EVENTS
from sandlog.kit import Model, Presenter, Tokens
from . import beats, brief, picture, summary, text, views, visibility
from .fold import FOLD
from .state import State

MODEL = Model(
    name="acme",
    title="ACME",
    first_state=State(),
    fold=FOLD,
    events=EVENTS,
    presenter=Presenter(
        clock=views.clock,
        card=views.card,
        last=views.last,
        row=views.row,
        remarks=views.remarks,
        picture_card=views.picture_card,
        dependence=views.DEPENDENCE,
        picture=partial(picture.picture, Tokens(picture.token_fields)),
        when=views.when,
        purposes=text.PURPOSES,
        tell=text.tell,
        brief=brief.brief,
        disclose=visibility.disclose,
        introduce=summary.introduce,
        summary=summary.summary,
        chapter_length=views.TICKS_A_CHAPTER,
        beats=beats.beats,
        fate=summary.fate,
    ),
)
