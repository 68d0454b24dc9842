"""The odds of an action, as bar charts and tables."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import groupby
from typing import Any

from sandlog.commands.analysis.odds import Odds, Spread
from sandlog.projections.text.english import listed, number, percent
from .output import bar_of, say, write

_BAR = 30
_MOST_ROWS = 14


def show_odds(found: Odds) -> None:
    say(f"{found.line}, with every pick equally likely" if found.picks else found.line)
    if found.house:
        say(f"Supposing the house rules {found.house}")
    _chart(found.results)
    if found.explosion_depth is not None:
        depth = found.explosion_depth
        say(f"Explosions are cut off at depth {depth}: no die is rolled again more often.", "  ")
    elif not all(map(is_short, found.results.values())):
        for result, chance in found.results.items():
            say(f"{result} is exactly {chance}", "  ")
    if found.then:
        say("Then:")
        _chart(found.then)
    if any(found.damage):
        say(f"Damage, {_mean(found)} on average:")
        _chart(_banded(found.damage))
    if found.down is not None:
        exact = f" ({found.down})" if 0 < found.down < 1 and is_short(found.down) else ""
        say(f"Chance that {found.target} goes down: {percent(found.down)}{exact}")
    for (who, choice), options in groupby(found.options, lambda each: (each.who, each.choice)):
        say(f"If {who} gets to choose {choice}:")
        alike: dict[tuple[str, ...], list[str]] = {}
        for option in options:
            alike.setdefault(_summary(option, found), []).append(option.option)
        for summary, names in alike.items():
            say(f"{listed(names, 'or')}:", "  ")
            for part in summary:
                say(part, "    ")
    if found.picks:
        _show_pick_matrix(found)


def is_short(chance: Fraction) -> bool:
    """Say whether a fraction is short enough to print. A large pool's has dozens of digits."""
    return chance.denominator < 10**5


def _chart(chances: Mapping[Any, Fraction]) -> None:
    short = all(map(is_short, chances.values()))
    keys, fractions = (max(len(str(each)) for each in some) for some in (chances, chances.values()))
    for key, chance in chances.items():
        figures = (
            f"{chance!s:>{fractions}} {percent(chance):>7}" if short else f"{percent(chance, 4):>9}"
        )
        say(bar_of(float(chance) * _BAR), f"  {key!s:<{keys}}  {figures}  ")


def _banded(damage: Mapping[int, Fraction]) -> dict[str, Fraction]:
    """Limit a damage distribution to a few rows, by merging its tail into the last."""
    rows = [(str(amount), chance) for amount, chance in damage.items()]
    if len(rows) > _MOST_ROWS:
        tail = rows[_MOST_ROWS - 1 :]
        merged = sum((chance for _, chance in tail), Fraction())
        rows[_MOST_ROWS - 1 :] = [(f"{tail[0][0]}+", merged)]
    return dict(rows)


def _mean(spread: Spread) -> str:
    return number(float(sum(amount * chance for amount, chance in spread.damage.items())))


def _summary(spread: Spread, plain: Spread) -> tuple[str, ...]:
    results = spread.results if spread.results != plain.results else {}
    parts = [f"{percent(chance):>6}  {what}" for what, chance in (results | spread.then).items()]
    if any(spread.damage):
        parts.append(f"{_mean(spread)} damage on average, and {max(spread.damage)} at most")
    if spread.down and spread.down != plain.down:
        parts.append(f"{percent(spread.down)} that the target goes down")
    return tuple(parts) or ("no difference to the odds",)


def _show_pick_matrix(found: Odds) -> None:
    """Print a matrix with the first picker's options as rows, and the others' as columns."""
    result, (first, *others) = next(iter(found.results)), found.picks[0].picks
    harmful = any(found.damage)
    across = f", {listed(others)} across" if others else ""
    shown = f"{result}, and average damage" if harmful else result
    say(f"Chance of {shown}; {first} down{across}:")
    rows = [list(row) for _, row in groupby(found.picks, lambda pair: pair.picks[first])]
    heads = ("/".join(list(pair.picks.values())[1:]) for pair in rows[0])
    side = max(len(row[0].picks[first]) for row in rows)
    if others:
        write(f"  {'':{side}}{''.join(f'{head:>15}' for head in heads)}\n")
    for row in rows:
        cells = [
            percent(pair.results.get(result, Fraction())) + (f"{_mean(pair):>6}" if harmful else "")
            for pair in row
        ]
        write(f"  {row[0].picks[first]:<{side}}{''.join(f'{cell:>15}' for cell in cells)}\n")
