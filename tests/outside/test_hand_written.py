"""A game may do without the kit's base classes and tables, and give each hook itself."""

import pytest

from sandlog import InputError, kit
from sandlog.commands.engine.engine import Engine
from support import Table


class Sheet(kit.Data, frozen=True):
    hp: int


class Arrived(kit.Event, frozen=True, tag="plain.arrived"):
    who: kit.Name
    sheet: Sheet


class Struck(kit.Event, frozen=True, tag="plain.struck"):
    who: kit.Name
    target: kit.Name


class State(kit.Data, frozen=True):
    sheets: dict[str, Sheet] = {}


class Strike(kit.Action[State], frozen=True, tag="strike"):
    """Put someone out."""

    words = ("who", "target")

    who: kit.Who
    target: kit.Who

    def events(self, fight):
        return [Struck(self.who, self.target)]


def beats(action):
    blows = (m for m in action if isinstance(m.event, Struck))
    return [kit.Blow(m, m.event.who, m.event.target, "hit") for m in blows]


@pytest.fixture
def table():
    fold = kit.Fold[State]()
    fold.add(Arrived, lambda state, event, _: State(state.sheets | {event.who: event.sheet}))
    fold.add(Struck, lambda state, event, _: State(state.sheets | {event.target: Sheet(0)}))
    presenter = kit.Presenter(
        tell=lambda moment: "A blow." if isinstance(moment.event, Struck) else None,
        beats=beats,
        card=lambda fight, who, _: fight.game.sheets[who],
        introduce=lambda *_: "a fighter.",
        fate=lambda *_: "",
        footing=lambda fight, who: "active" if fight.game.sheets[who].hp else "dead",
    )
    game = kit.Game(
        model=kit.Model(
            name="plain", title="Plain", first_state=State(), fold=fold, presenter=presenter
        ),
        credit="Made up.",
        rules=kit.Rulebook("plain"),
        commands=(Strike,),
        sheets=kit.Sheets(
            sheet=Sheet,
            template=lambda origin: origin.state.sheets[origin.who],
            join=lambda _, who, sheet, __: [Arrived(who, sheet)],
        ),
        steps=lambda _: (),
    )
    table = Table(Engine(game))
    for line in ('fight "Plain" rules=plain', "join Ana side=a hp=1", "join Bo side=b hp=1"):
        table.do(line)
    return table


def test_the_story_tells_the_fall_of_an_events_target(table):
    table.do("strike Ana Bo")
    assert any(word in table.narration() for word in ("dead", "dies", "kill", "slain"))


def test_a_set_that_its_fold_would_ignore_is_refused(table):
    with pytest.raises(InputError, match="would change nothing"):
        table.do('set Ana hp=3 ruling="More"')
    assert "is now called Ann" in table.do('set Ana name="Ann" ruling="A slip"')


def test_its_blows_are_counted_without_odds_or_tactics(table):
    table.do("strike Ana Bo")
    assert ["1", "0", "0", "1", "1", "Ana"] in map(str.split, table.report().splitlines())
