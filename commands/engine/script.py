"""Running a script or a line, with `expect` and `reject`, which make a script its own test."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from math import isclose
from typing import Any, NamedTuple

from sandlog.commands.engine.verbs.house import keys_of
from sandlog.commands.notation.grammar import ASSERTIONS, game_of, verb_of
from sandlog.commands.notation.lexer import Token, tokens
from sandlog.commands.notation.source import SourceFile
from sandlog.commands.rules.core_rules import CORE_RULES
from sandlog.commands.rules.game import find_game
from sandlog.commands.rules.rule import Refusal
from sandlog.commands.rules.value_types import plain_minus, read_number, spelled_out
from sandlog.events import limits
from sandlog.events.errors import CheckFailed, InputError, located, option
from sandlog.projections.state.fight import Fight
from sandlog.projections.text.english import listed, shown
from sandlog.projections.text.spelling import folded, match_path, suggestion
from sandlog.projections.views.paths import combatant_in, look_up
from sandlog.projections.views.view import JsonObject
from .draft import OtherFights
from .engine import Engine, Played, no_other_fights
from .judge import clarified, judge
from .names import with_short_name
from .progress import tracked

_COMMAND = re.compile(rf"[ \t]*(?!{'|'.join(ASSERTIONS)})[a-z]", re.IGNORECASE | re.ASCII)


class ScriptRun(NamedTuple):
    engine: Engine
    entries: int
    assertions: int
    warnings: list[str]


def run_line(engine: Engine, line: Sequence[Token]) -> Played | None:
    """Play a command and give its entry, or check an assertion."""
    if (verb := verb_of(line)) in ASSERTIONS:
        engine.check_comment(line)
        assertion = _expect if verb == "expect" else _reject
        assertion(engine, line[1:])
        return None
    return engine.play(engine.read(line))


def run_script(
    source: SourceFile, engine: Engine | None = None, others: OtherFights = no_other_fights
) -> ScriptRun:
    """Run a script as a new fight or, given an engine, as the rest of that one."""
    check_size(source, len(engine.links) if engine else 0)
    entries, assertions, warnings = 0, 0, [source.warning] if source.warning else []
    for place, text in tracked(source.lines(), "Playing"):
        with located(place):
            if not (line := tokens(text)):
                continue
            if engine is None and verb_of(line) != "fight":
                raise _no_opening("The script does not start with a `fight` line.")
            if engine is None:
                line = with_inheritance(line, others)
                engine = Engine(game_of(line), others)
            if played := run_line(engine, line):
                entries += 1
                warnings.extend(f"{place}: {warning}" for warning in played.warnings)
            else:
                assertions += 1
    if engine is None:
        with located(source.name):
            raise _no_opening("The script is empty.")
    return ScriptRun(engine, entries, assertions, warnings)


def check_size(source: SourceFile, entries: int = 0) -> None:
    """Refuse a script that is plainly past a limit, before any time is spent on playing it."""
    for place, text in source.lines():
        entries += bool(_COMMAND.match(text))
        if len(text) > limits.LINE.most or entries > limits.ENTRIES.most:
            with located(place):
                limits.LINE.check(len(text))
                limits.ENTRIES.check(entries)


def _no_opening(message: str) -> InputError:
    return InputError(
        message,
        'Start it with: fight "TITLE" rules=GAME\n'
        f"Or, to go on with the current fight, add {option('append')}.",
    )


def options_in(line: Sequence[Token]) -> dict[str, str]:
    return {folded(token.key): token.value for token in line if token.key}


def with_defaults(line: Sequence[Token], defaults: Mapping[str, str]) -> list[Token]:
    given = options_in(line)
    return [*line, *(Token(value, key) for key, value in defaults.items() if key not in given)]


def with_inheritance(line: Sequence[Token], others: OtherFights) -> list[Token]:
    """Add the options that `after=` implies: the game, the kind of dice, and the game's own."""
    if (after := options_in(line).get("after")) is None:
        return list(line)
    earlier = others(after)
    state, game = earlier.state, find_game(earlier.state.rules)
    house, opened_with = state.settings, options_in(tokens(earlier.opening))
    inherited = {"rules": state.rules, "dice": state.dice}
    for key, value_type in game.settings.items():
        if key in house.changed():
            inherited[key] = value_type.write(house.changed()[key])
        elif key in opened_with and key not in house.by_key():
            inherited[key] = opened_with[key]
    return with_defaults(line, inherited)


def _expect(engine: Engine, words: Sequence[Token]) -> None:
    if not words or any(token.key is None for token in words):
        raise InputError("expect takes only PATH=VALUE.", "The line is like: expect ended=no")
    state, wrong, seen = engine.view().state(), {}, set()
    fight = engine.replay.fight
    for token in words:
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


def _reject(engine: Engine, words: Sequence[Token]) -> None:
    if len(words) < 2 or words[0].key is not None:
        raise InputError("reject needs a rule and a command.", "The line is: reject RULE COMMAND…")
    game, typed = engine.game, words[0].value
    if not (found := game.rule_named(typed)):
        names = [each.id.removeprefix(f"{game.name}.") for each in (*game.rules, *CORE_RULES)]
        raise InputError(f"There is no rule {typed}.", suggestion(typed, names, "rules"))
    rule = found.id
    try:
        judge(draft := engine.draft(), clarified(draft, engine.read(words[1:])))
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


def _in_short_names(fight: Fight, token: Token) -> str:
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
