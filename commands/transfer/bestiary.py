"""Making a bestiary of a spreadsheet: a fight in which each row has joined, with its gear."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import PureWindowsPath
from typing import NamedTuple

from sandlog.commands.engine.draft import OtherFights
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.verbs.fight import Open
from sandlog.commands.notation.lexer import Token
from sandlog.commands.notation.source import SourceFile
from sandlog.commands.notation.syntax import Syntax
from sandlog.commands.rules.game import Game
from sandlog.commands.rules.newcomers import looks_like_a_range
from sandlog.events import limits
from sandlog.events.asks import Rolled
from sandlog.events.errors import InputError, SandlogError, located
from sandlog.projections.text.english import listed
from sandlog.projections.text.spelling import folded, nearest
from .columns import NAME, SHORT, Columns, gear_in, option_in

_SIDE = "foes"
_ROWS_ABOVE = 50
_BLANKS = ("", "-", "–", "—", "n/a")
_NO_NAMES = "Head one column Name, and others with the options of `join`, such as {}."


class Row(NamedTuple):
    number: int
    cells: list[str]


def bestiary(source: SourceFile, game: Game, others: OtherFights) -> tuple[Engine, list[str]]:
    """Give the fight, and warnings about what it leaves out."""
    with located(source.name):
        limits.SPREADSHEET.check(len(source.text))
        columns, title = Columns(game), PureWindowsPath(source.name).stem.strip("<>") or "Bestiary"
        header, *rows = _table(source, columns)
        limits.check_text(title)
        engine = Engine(game, others)
        engine.play(Open(title, game.name))
        sheet = _Sheet(source.name, engine, columns, header)
        sheet.check_owners(rows)
        for row in rows:
            sheet.add(row)
        if not engine.replay.fight.roster:
            raise InputError("There is no row below the header.", "Give each combatant a row.")
    return engine, [*filter(None, [source.warning]), *sheet.warnings(rows)]


def _rows(source: SourceFile, delimiter: str) -> Iterator[Row]:
    """Give the rows that hold anything, numbered as a spreadsheet numbers them."""
    text, number = unicodedata.normalize("NFC", source.text).replace("\ufeff", ""), 0
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    try:
        for number, cells in enumerate(reader, 1):
            cells = [" ".join(cell.split()).removeprefix("'") for cell in cells]
            if filled := sum(map(bool, cells)):
                limits.COLUMNS.check(filled)
                yield Row(number, cells)
    except csv.Error as error:
        with located(f"{source.name}, row {number + 1}"):
            hint = "Close any quote that is open, or save it from the spreadsheet again."
            raise InputError(f"The row cannot be read: {error}.", hint) from None


def _table(source: SourceFile, columns: Columns) -> list[Row]:
    """The header is the first row with the most of the game's columns, under any delimiter."""
    headers: list[tuple[int, int, str]] = []
    for delimiter in ",;\t|":
        with suppress(InputError):
            for at, row in enumerate(islice(_rows(source, delimiter), _ROWS_ABOVE)):
                found = columns.of(row.cells).values()
                if any(each.syntax is columns.join and each.key in (NAME, SHORT) for each in found):
                    headers.append((-len(found), at, delimiter))
    if not headers:
        next(_rows(source, ","), None)  # If that row cannot be read, say so.
        hint = _NO_NAMES.format(listed(islice(columns.join.pairs, 3)))
        raise InputError(
            f"None of the first {_ROWS_ABOVE} rows is a header with a name column.", hint
        )
    _, at, delimiter = min(headers)
    rows = list(islice(_rows(source, delimiter), at, at + limits.BESTIARY.most + 2))
    limits.BESTIARY.check(len(rows) - 1)
    return rows


class _Sheet:
    def __init__(self, name: str, engine: Engine, columns: Columns, header: Row) -> None:
        self._name, self._engine, self._join, self._header = name, engine, columns.join, header
        self._columns = columns.of(header.cells)
        self._warnings: list[str] = []
        self._rolled: list[str] = []
        self._rows_by_name: dict[str, int] = {}
        self._places: dict[tuple[str, str, int | None], int] = {}
        for at, (syntax, key, owner, _) in self._columns.items():
            if key and (first := self._places.setdefault((syntax.verb, key, owner), at)) != at:
                with self._cell(header, at):
                    message = f"Column {_letters(first)} gives {key} already."
                    raise InputError(message, "Delete or rename one of the two.")

    def check_owners(self, rows: Sequence[Row]) -> None:
        """A `Size` before the weapon could be the monster's, unless an unarmed one lacks it."""
        for at, (_, key, owner, _) in self._columns.items():
            is_bare = owner and at < owner and len(self._header.cells[at]) == len(key)
            if owner and is_bare and all("".join(row.cells[owner : owner + 1]) for row in rows):
                with self._cell(self._header, at):
                    gear = self._header.cells[owner]
                    message = f"It comes before {gear}, so it could be the combatant's own {key}."
                    raise InputError(message, f'Head it "{gear} {key}", or else "Own {key}".')

    def add(self, row: Row) -> None:
        width = len(self._header.cells)
        cells = {at: cell for at, cell in enumerate(row.cells) if cell.lower() not in _BLANKS}
        if row.cells == self._header.cells or not cells or row.cells[0].startswith("# "):
            return
        for at in cells.keys() & self._columns.keys():
            with self._cell(row, at):
                limits.LINE.check(len(cells[at]))
                limits.check_text(cells[at])
        if max(cells) >= width:
            with self._cell(row, max(cells)):
                hint = "If a cell holds the character that parts the cells, put it in quotes."
                raise InputError("The row has more cells than the header.", hint)
        who = self._add_combatant(row, cells)
        for at, column in self._columns.items():
            if who and at in cells and column.syntax is not self._join:
                with self._cell(row, at):
                    self._add_gear(row, cells, at, who)

    def _add_gear(self, row: Row, cells: dict[int, str], at: int, who: str) -> None:
        syntax, key, owner, _ = column = self._columns[at]
        if owner is None:
            for words in [[option_in(cells[at], column)]] if key else gear_in(cells[at], syntax):
                self._play(row, cells, at, syntax, [Token(who), *words])
        elif owner not in cells:
            message = f"This is for the gear of column {_letters(owner)}, and that is empty."
            raise InputError(message, "Name the gear, or give this column another name.")

    def _add_combatant(self, row: Row, cells: dict[int, str]) -> str | None:
        verb, places = self._join.verb, self._places
        name_at, short_at = (places.get((verb, key, None), -1) for key in (NAME, SHORT))
        at = short_at if short_at in cells or name_at < 0 else name_at
        name = cells.pop(name_at, None) or cells.get(short_at, "")
        who = cells.pop(short_at, None) or _short_name(name)
        if folded(name).rstrip("s:") == "total":
            self._warnings.append(f"{self._name}: row {row.number}, {name}, is left out.")
            return None
        with self._cell(row, at):
            if not who:
                raise InputError("The row has no name.", "Give it one, or delete the row.")
            if (first := self._rows_by_name.setdefault(folded(name), row.number)) != row.number:
                raise InputError(f"Row {first} is called {name} too.", "Rename one of them.")
        words = [Token(who)]
        if name != who or looks_like_a_range(who):
            words.append(Token(name, NAME))
        if all(places.get((verb, key, None)) not in cells for key in ("side", "like", "from")):
            words.append(Token(_SIDE, "side"))
        self._play(row, cells, at, self._join, words)
        if not cells and len(self._columns) > 1:
            with self._cell(row, at):
                hint = "If it is a heading or a note, delete it. Otherwise, fill in another cell."
                raise InputError("The row has nothing but a name.", hint)
        return who

    def _play(
        self, row: Row, cells: dict[int, str], at: int, syntax: Syntax, words: list[Token]
    ) -> None:
        """Play the line that a cell begins, with the options that other cells give it."""
        owner = None if syntax is self._join else at
        own = {p: c for p, c in self._columns.items() if (c.syntax, c.owner) == (syntax, owner)}
        for place in filter(cells.__contains__, own):
            with self._cell(row, place):
                words.append(option_in(cells[place], own[place]))
        try:
            played = self._engine.play(syntax.parse(words))
        except SandlogError as error:
            named = (p for p, c in own.items() if re.search(rf"(?<![\w-]){c.key}=", error.message))
            with self._cell(row, next(named, -1 if "needs" in error.message and not owner else at)):
                error.hint = re.sub(r"(?m)^(The l\w+ is:|To allow it).*\n?", "", error.hint).strip()
                error.hint = error.hint or "Fill in its cell, or add such a column."
                raise
        self._warnings += (f"{self._name}, row {row.number}: {each}" for each in played.warnings)
        self._rolled += (roll.slot.who for roll in played.entry.every(Rolled))

    def warnings(self, rows: Sequence[Row]) -> Iterator[str]:
        filled = {at for row in rows for at, cell in enumerate(row.cells) if cell}
        lacking = [
            self._with_guess(text) or f"column {_letters(at)}"
            for at, text in enumerate(self._header.cells)
            if at not in self._columns and (text or at in filled)
        ]
        if lacking:
            game = self._engine.game.model.title
            yield f"Left out, as {game} has no such column: {listed(lacking, most=40)}."
        if self._rolled:
            health, rolled = self._engine.game.rolled_health, listed(self._rolled, most=5)
            yield (
                f"The dice for {health} were rolled once, for {rolled}. "
                f"For copies to roll their own, give {health}=DICE when they join."
            )
        yield from self._warnings

    def _with_guess(self, heading: str) -> str:
        meant = heading and nearest(heading.replace(" ", "-"), self._join.pairs)
        return f"{heading} (is it {meant}?)" if meant else heading

    @contextmanager
    def _cell(self, row: Row, at: int) -> Iterator[None]:
        heading = "".join(f" ({text[:40]})" for text in self._header.cells[at : at + 1] if text)
        column = f", column {_letters(at)}{heading}" if at >= 0 else ""
        with located(f"{self._name}, row {row.number}{column}"):
            yield


def _letters(at: int) -> str:
    return (_letters(at // 26 - 1) if at >= 26 else "") + chr(ord("A") + at % 26)


def _short_name(name: str) -> str:
    """Turn "Wild Man" into WildMan."""
    words = re.split(r'[\s.,;:=#"“”„()\[\]/]+', name)
    return "".join(word[:1].upper() + word[1:] for word in words) if words[1:] else name
