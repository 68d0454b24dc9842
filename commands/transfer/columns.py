"""What the columns of a bestiary stand for, and its cells as the words of a line."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from sandlog.commands.engine.verbs import grammar_of
from sandlog.commands.engine.verbs.roster import Join
from sandlog.commands.notation.lexer import Token, tokens
from sandlog.commands.notation.syntax import COMMON, Syntax
from sandlog.commands.rules.game import Game
from sandlog.commands.rules.value_types import FLAG, INTEGER
from sandlog.events import limits
from sandlog.events.errors import InputError
from sandlog.projections.text.spelling import folded, match
from sandlog.projections.text.value_type import COMBATANT, ValueType

NAME, SHORT = "name", "short"

_NAMES = dict.fromkeys(("full-name", "names", "monster", "creature", "combatant"), NAME)
_SHORT_NAMES = dict.fromkeys((SHORT, "short-name", "who"), SHORT)
_FLAGS = {
    **dict.fromkeys(("y", "x", "true", "1", "✓", "✔"), "yes"),
    **dict.fromkeys(("n", "false", "0"), "no"),
}
_UNIT = re.compile(r"(?:[(\[]|, in )([^\W\d]+)")
_DIGITS = re.compile("[0-9]+")
_PAIR = re.compile(r"\s*([^\W\d][^=:,;]*?)\s*[=: ]\s*([-+−–]?[0-9][0-9/]*)\s*(?:[,; ]|$)")


class Column(NamedTuple):
    """A column holds the option `key` of a line or, with no key, the gear that the line gives.

    The options of some gear have the `owner` column that names it. A `unit` from the header goes
    after each number, so that `Damage (B)` is bashing, and a unit that the game lacks is refused.
    """

    syntax: Syntax
    key: str = ""
    owner: int | None = None
    unit: str = ""


def _plain(header: str) -> str:
    """Turn `Max HP:`, `Move (ft)` and `Weapon 2` into `max-hp`, `move` and `weapon`."""
    words = re.findall(r"[^\W\d_]+", re.sub(r"\(.*\)|\[.*\]|, in .*", "", folded(header[:100])))
    return "-".join(words)


def _options(syntax: Syntax) -> dict[str, ValueType]:
    return {key: kind for key, kind in syntax.value_types().items() if key not in COMMON}


class Columns:
    def __init__(self, game: Game) -> None:
        grammar = grammar_of(game)
        self.join = grammar.syntax(Join)
        labels = {_plain(stat.label): stat.key for stat in game.stats if stat.label}
        keys = {key: key for key in _options(self.join)}
        starts = Counter(key[:3] for key in keys)
        self._keys = {key[:3]: key for key in keys if starts[key[:3]] == 1} | _NAMES | _SHORT_NAMES
        self._keys |= {label: key for label, key in labels.items() if key in keys} | keys
        self._gear: dict[str, Syntax] = {}
        self._options = {syntax: _options(syntax) for syntax in grammar}
        for syntax in grammar:
            if syntax.command.introduced and syntax.command.words[:1] == ("who",):
                nouns = [field.key for field in syntax.words[1:2]] or map(folded, syntax.pairs)
                others = ("gear", "weapon") if syntax.verb == "equip" else ()
                for noun in (*nouns, syntax.verb, *others):
                    self._gear |= {noun: syntax, f"{noun}s": syntax}

    def of(self, header: Sequence[str]) -> dict[int, Column]:
        """Give the columns that the game has, by their places.

        An option of gear goes with the gear of its own number, or else with the last before it.
        A `Size` before all gear is the monster's own, if the gear has another.
        """
        keys, found = (
            {at: _plain(text) for at, text in enumerate(header) if text},
            dict[int, Column](),
        )
        named = ((at, self._gear.get(key.removesuffix("-name"))) for at, key in keys.items())
        gear = {at: syntax for at, syntax in named if syntax}
        owners = [at for at, syntax in gear.items() if not syntax.pairs][: limits.GEAR.most]
        last = {key.rpartition("-")[2]: at for at, key in keys.items()}
        for at, key in keys.items():
            noun, _, rest = key.partition("-")
            of = self._gear.get(noun) if rest else None
            own, number = rest if of else key, _DIGITS.findall(header[at])
            fitting = [
                each
                for each in owners
                if of in (None, gear[each]) and own in self._options[gear[each]]
            ]
            if key in self._keys:
                found[at] = Column(self.join, self._keys[key])
            elif fitting and (of or fitting[0] < at or not (at in gear or last.get(own, at) > at)):
                numbered = (
                    each for each in fitting if _DIGITS.findall(header[each]) == number > []
                )
                nearest = max((each for each in fitting if each < at), default=fitting[0])
                found[at] = Column(gear[owner := next(numbered, nearest)], own, owner)
            elif at in gear:
                found[at] = Column(gear[at])
            elif of and of.pairs:
                found[at] = Column(of, rest)
        for at, column in found.items():
            if unit := _UNIT.search(header[at][:100]):
                found[at] = column._replace(unit=unit[1].replace("feet", "ft"))
        return found


def option_in(cell: str, column: Column) -> Token:
    """Undo what a spreadsheet, or whoever fills one in, does to a value."""
    kind = column.syntax.value_types().get(column.key, INTEGER)
    if kind is FLAG:
        cell = _FLAGS.get(cell.lower(), cell)
    elif kind.choices or kind.kind not in (None, COMBATANT):
        cell = re.sub(r"(?<!,) ", "-", cell)
    elif kind.shape.partition("|")[0] == INTEGER.shape:
        if re.fullmatch(r"[-+]?[1-9][0-9]{0,2}[.,]000", cell):
            message = f"{cell} could be {cell[:-4]} or {cell[:-4]}000."
            raise InputError(message, "Format the column with no separator and no decimals.")
        cell = re.sub(r"^([-+]?[0-9]+),0+$", r"\1", re.sub(r" ?([-+]) ?| (?=[a-z]+$)", r"\1", cell))
        cell += column.unit if cell[-1:].isdigit() else ""
    return Token(cell, column.key)


def gear_in(cell: str, syntax: Syntax) -> Iterator[list[Token]]:
    """Read `spear (medium, wood); bow size=small missile`, or pairs like `Stealth 5, Lore 2`."""
    if syntax.pairs:
        if _PAIR.sub("", cell):
            raise InputError(f'"{cell}" is not names with numbers.', "Write it like: one 3, two 5")
        yield [Token(number, _word(name)) for name, number in _PAIR.findall(cell)]
        return
    options = _options(syntax)
    for item in filter(str.strip, re.split(";" if "=" in cell else r"[;,](?![^(]*\))", cell)):
        start, _, marks = item.partition("(")
        words = tokens(start)
        name = [each.value for each in takewhile(lambda each: not each.key, words)]
        while name[1:] and options.get(name[-1].lower()) is FLAG:
            name.pop()
        rest = *words[len(name) :], *tokens(re.sub(r"\)|,(?=[^\W\d]+[,)]| )", " ", marks))
        yield [Token(_word(" ".join(name))), *(_keyed(each, options) for each in rest)]


def _keyed(token: Token, options: Mapping[str, ValueType]) -> Token:
    """A bare word such as `wood` goes to the first option that has it as a choice."""
    keys = (key for key, kind in options.items() if match(token.value, kind.choices))
    return token._replace(key=token.key or next(keys, None))


def _word(name: str) -> str:
    return "-".join(name.lower().split())
