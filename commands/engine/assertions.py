"""`expect` and `reject`, which store nothing and make a script its own test."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from math import isclose
from typing import Any

from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.judge import clarified, judge
from sandlog.commands.engine.names import with_short_name
from sandlog.commands.engine.verbs.house import keys_of
from sandlog.commands.notation.lexer import Token
from sandlog.commands.rules.core_rules import CORE_RULES
from sandlog.commands.rules.rule import Refusal
from sandlog.commands.rules.value_types import plain_minus, read_number, spelled_out
from sandlog.events.errors import CheckFailed, InputError
from sandlog.projections.state.fight import Fight
from sandlog.projections.text.english import listed, shown
from sandlog.projections.text.spelling import folded, match_path, suggestion
from sandlog.projections.views.paths import combatant_in, look_up
from sandlog.projections.views.view import JsonObject


def expect(engine: Engine, tokens: Sequence[Token]) -> None:
    if not tokens or any(token.key is None for token in tokens):
        raise InputError("expect takes only PATH=VALUE.", "The line is like: expect ended=no")
    state, wrong, seen = engine.view().state(), {}, set()
    fight = engine.replay.fight
    for token in tokens:
        wanted, path = token.value, with_short_name(fight, token.key or "")
        if folded(path) in seen:
            raise InputError(f"{path} is given twice.", "Keep the one that you mean.")
        seen.add(folded(path))
        actual = look_up(state, path)
        if not (
            _holds(actual, wanted)
            or _holds(actual, _in_short_names(fight, token))
            or _is_the_setting(engine, state, path, wanted)
        ):
            wrong[path] = (spelled_out(shown(actual)), wanted)
    if wrong:
        faults = [f"{path} is {actual}, not {wanted}" for path, (actual, wanted) in wrong.items()]
        line = " ".join(f"{path}={actual}" for path, (actual, _) in wrong.items())
        raise CheckFailed(f"{'; '.join(faults)}.", f"What holds is: expect {line}")


def reject(engine: Engine, tokens: Sequence[Token]) -> None:
    if len(tokens) < 2 or tokens[0].key is not None:
        raise InputError("reject needs a rule and a command.", "The line is: reject RULE COMMAND…")
    game, typed = engine.game, tokens[0].value
    if not (found := game.rule_named(typed)):
        names = [each.id.removeprefix(f"{game.name}.") for each in (*game.rules, *CORE_RULES)]
        raise InputError(f"There is no rule {typed}.", suggestion(typed, names, "rules"))
    rule = found.id
    try:
        judge(draft := engine.draft(), clarified(draft, engine.read(tokens[1:])))
    except Refusal as refusal:
        if rule not in refusal.rules:
            raise CheckFailed(
                f"The command is refused under {listed(refusal.rules)}, but not under {rule}.",
                f"What holds is: reject {refusal.rules[0]} …",
            ) from None
    else:
        raise CheckFailed(
            f"The command is allowed, and so not refused under {rule}.",
            f"To play it, take `reject {typed}` off the line.",
        )


def _in_short_names(fight: Fight[Any], token: Token) -> str:
    matches = (fight.called(name) or [name] for name in token.items or [token.value])
    return ",".join(who for some in matches for who in some)


def _is_the_setting(engine: Engine, state: JsonObject, path: str, wanted: str) -> bool:
    """Compare a `house.KEY` path with a value in any spelling that `house` accepts."""
    top, _, key = path.partition(".")
    if folded(top) != "house" or combatant_in(state, path):
        return False
    types = keys_of(engine.game)
    try:
        meant = types[match_path(key, types) or key].read(wanted)
    except InputError:
        return False
    return _holds(look_up(state, path), shown(meant))


def _holds(actual: Any, wanted: str) -> bool:
    if actual is None or actual in ([], {}):
        return folded(wanted) == "none"
    if not isinstance(actual, list | dict):
        return _same(actual, wanted)
    items = [item.strip() for item in wanted.split(",")]
    if all(type(each) in (int, float) for each in actual):
        # Coordinates: in order, and 0 where one is left off.
        return len(items) <= len(actual) and all(
            _same(each, item or "0") for each, item in zip_longest(actual, items)
        )
    return Counter(folded(str(each)) for each in actual) == Counter(map(folded, items))


def _same(actual: Any, wanted: str) -> bool:
    if type(actual) not in (int, float):
        return folded(plain_minus(shown(actual))) == folded(plain_minus(wanted))
    if wanted == str(actual):  # A total may have grown past what can be typed as a number.
        return True
    try:
        return isclose(actual, read_number(wanted), abs_tol=1e-6)
    except InputError:
        return False
