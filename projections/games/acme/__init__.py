"""ACME: its state, and how its fights are shown."""

from sandlog.events.games.acme import EVENTS
from sandlog.kit import Model, Presenter
from . import move_text, picture, story, text, views
from .fold import FOLD
from .state import State

MODEL = Model(
    name="acme",
    title="ACME",
    first_state=State(),
    fold=FOLD,
    events=EVENTS,
    presenter=Presenter(
        **move_text.WORDS.hooks(),
        purposes=text.PURPOSES,
        clock=views.clock,
        when=views.when,
        chapter_length=views.TICKS_A_CHAPTER,
        card=views.card,
        last=views.last,
        row=views.row,
        remarks=views.remarks,
        picture=picture.picture,
        picture_card=views.picture_card,
        dependence=picture.DEPENDENCE,
        introduce=views.introduce,
        summary=views.summary,
        fate=views.fate,
        vigour=story.vigour,
    ),
)
