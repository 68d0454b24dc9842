"""What a `set` has changed, in words."""

from typing import Any

from sandlog.events.core import Adjusted
from sandlog.projections.fight import Fight
from sandlog.projections.model import Model
from sandlog.projections.text.english import listed, number, spaced


def decreed(model: Model[Any], before: Fight[Any], event: Adjusted) -> str:
    """Give a clause such as "Ila now has 2 hit points and attack +1, and is prone"."""
    change = model.presenter.change
    told = [
        change(before, key, value) or _plainly(key, value) for key, value in event.changes.items()
    ]
    had = [each.removeprefix("has ") for each in told if each.startswith("has ")]
    clauses = [each for each in told if not each.startswith("has ")]
    first, *others = [f"has {listed(had)}", *clauses] if had else clauses
    first = f"is now {first[3:]}" if first.startswith("is ") else f"now {first}"
    if others:
        others[-1] = f"and {others[-1]}"
    return f"{before.name(event.who)} {', '.join([first, *others])}"


def _plainly(key: str, value: Any) -> str:
    field = spaced(key.replace(".", " "))
    match key, value:
        case "name", _:
            return f"is called {value}"
        case "side", _:
            return f"is on the side {value}"
        case "status", _:
            return f"is {spaced(value)}"
        case _, bool():
            return f"is {field}" if value else f"is not {field}"
        case _, None | []:
            return f"has no {field}"
        case _, [*items]:
            return f"has {field} {', '.join(map(_in_words, items))}"
    return f"has {field} {_in_words(value)}"


def _in_words(value: object) -> str:
    return number(value) if isinstance(value, int | float) else spaced(str(value))
