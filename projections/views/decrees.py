"""What a `set` has changed, and what a `throw` came to, in words."""

from typing import Any

import msgspec

from sandlog.events.core import Adjusted, ThrowSettled
from sandlog.projections.model.presenter import Model
from sandlog.projections.state.fight import Fight
from sandlog.projections.state.moment import REFEREE
from sandlog.projections.text.english import listed, number, spaced


def decreed(model: Model[Any], before: Fight[Any], event: Adjusted) -> str:
    """Give a clause such as "Ila now has attack +1, is prone, and is no longer bleeding"."""

    def tell(key: str, value: Any) -> str:
        return model.presenter.change(before, key, value) or _plainly(key, value)

    told, endings = [], []
    for key, value in event.changes.items():
        was = on_card(model, before, event.who, key) if isinstance(value, list | tuple) else None
        was = was if isinstance(was, list) else []
        if ended := [each for each in was if isinstance(each, str) and each not in value]:
            verb, _, rest = tell(key, ended).partition(" ")
            endings.append(f"is no longer {rest}" if verb == "is" else f"no longer {verb} {rest}")
        if not ended or any(each not in was for each in value):
            told.append(tell(key, value))
    had = [each.removeprefix("has ") for each in told if each.startswith("has ")]
    clauses = [each for each in told if not each.startswith("has ")]
    first, *others = [*([f"has {listed(had)}"] if had else []), *clauses, *endings]
    if told:
        first = f"is now {first[3:]}" if first.startswith("is ") else f"now {first}"
    if others:
        others[-1] = f"and {others[-1]}"
    return f"{before.name(event.who)} {', '.join([first, *others])}"


def on_card(model: Model[Any], fight: Fight[Any], who: str, key: str) -> Any:
    """Give what the referee's card shows for a key of `set`, or None."""
    value = msgspec.to_builtins(model.presenter.card(fight, who, REFEREE))
    for part in key.split("."):
        value = value.get(part) if isinstance(value, dict) else None
    return value


def throw_result(event: ThrowSettled) -> str:
    if event.successes is None:
        return number(event.sum)
    successes = f"{event.successes} success{'' if event.successes == 1 else 'es'}"
    return f"{successes}, and is a botch" if event.botch else successes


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
