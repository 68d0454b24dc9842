"""Showing what the options of an open choice would do."""

from sandlog.cli.render.output import say
from sandlog.commands.assist.preview import consequences
from sandlog.commands.engine.engine import Engine
from sandlog.events.asks import Choice, Slot
from sandlog.projections.text.english import listed

_MOST_CHOICES = 3
_WIDEST_COLUMN = 16


class ChoiceGuide:
    """It repeats itself only when asked to, or when play has changed what an option would do."""

    def __init__(self) -> None:
        self._shown: dict[Slot, dict[str, list[str]]] = {}

    def show(self, engine: Engine, *, again: bool = False) -> None:
        asks = [each.ask for each in engine.replay.fight.questions if isinstance(each.ask, Choice)]
        earlier = {} if again else self._shown
        self._shown = {ask.slot: consequences(engine, ask) for ask in asks[:_MOST_CHOICES]}
        for slot, grouped in self._shown.items():
            if grouped and grouped != earlier.get(slot):
                _show(slot.who, grouped)


def _show(who: str, grouped: dict[str, list[str]]) -> None:
    say(f"If {who} chooses now:")
    rows = {listed(options, "or"): text for text, options in grouped.items()}
    if (column := max(map(len, rows))) > _WIDEST_COLUMN:
        for options, text in rows.items():
            say(f"{options}: {text}", "  ")
    else:
        for options, text in rows.items():
            say(text, f"  {options:<{column}}  ")
