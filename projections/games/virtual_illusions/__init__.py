"""Virtual Illusions: its state, and how its fights are shown."""

from sandlog.events.games.virtual_illusions import EVENTS
from sandlog.kit import Model, Presenter, When
from . import story, text, views
from .fold import FOLD
from .state import State

MODEL = Model(
    name="virtual-illusions",
    title="Virtual Illusions",
    first_state=State(),
    fold=FOLD,
    events=EVENTS,
    presenter=Presenter(
        **text.WORDS.hooks(),
        purposes=text.PURPOSES,
        clock=lambda fight: views.Clock(fight.game.exchange),
        when=lambda fight: When(f"Exchange {fight.game.exchange}"),
        card=views.card,
        last=views.last,
        row=views.row,
        remarks=views.remarks,
        picture=views.picture,
        dependence=views.DEPENDENCE,
        introduce=views.introduce,
        summary=views.summary,
        fate=views.fate,
        vigour=story.vigour,
    ),
)
