"""Virtual Illusions: its state, and how its fights are shown."""

from sandlog.events.games.virtual_illusions import EVENTS
from sandlog.kit import Model, Presenter
from . import beats, brief, mechanics, summary, views, visibility
from .fold import FOLD
from .state import State

MODEL = Model(
    name="virtual-illusions",
    title="Virtual Illusions",
    first_state=State(),
    fold=FOLD,
    events=EVENTS,
    presenter=Presenter(
        clock=views.clock,
        card=views.card,
        last=views.last,
        row=views.row,
        remarks=views.remarks,
        dependence=views.DEPENDENCE,
        picture=views.picture,
        when=views.when,
        purposes=mechanics.PURPOSES,
        tell=mechanics.tell,
        brief=brief.brief,
        disclose=visibility.disclose,
        introduce=summary.introduce,
        summary=summary.summary,
        beats=beats.beats,
        fate=summary.fate,
    ),
)
