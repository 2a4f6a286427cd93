"""A deck as a spreadsheet: CSV, with a row for each kind of card."""

import contextlib
import csv
import io
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from simcore.inputs.errors import InputError, folded, near_miss, shown, unknown, whole_number
from simcore.inputs.files import PathLike, read_text

NOTES = "notes"
"""A column for the designer's own use."""
_NUMBER = re.compile(r"\+?[0-9]{1,9}(\.[0-9]{1,2})?(e\+?0?[0-9])?")  # 1.000 may be a thousand
_FORMULA = re.compile(r"'*[=+\-@]")  # a spreadsheet would run a cell that begins so


class Row(NamedTuple):
    number: int
    """As a spreadsheet counts them."""
    cells: dict[str, str]
    """By column, without the empty ones."""

    @contextlib.contextmanager
    def reading(self, column: str) -> Iterator[str]:
        """The cell's text. An error while it is read names the cell."""
        try:
            yield self.cells.get(column, "")
        except InputError as error:
            raise InputError(f"row {self.number}, column {column}: {error}") from None

    def whole(self, column: str, most: int) -> int:
        with self.reading(column) as text:
            typed = folded(text).replace(",", ".")
            is_whole = _NUMBER.fullmatch(typed) and float(typed).is_integer()
            return whole_number("the value", int(float(typed)) if is_whole else text, 0, most)


class Sheet(NamedTuple):
    """How one game's deck is written and read. It is `SHEET` in the game's module `sheet`."""

    columns: Sequence[str]
    required: Sequence[str]
    options: Sequence[str]
    """Those that a sheet settles."""
    rows_of: Callable[[Any], Iterable[Mapping[str, object]]]
    """(options): the deck in force."""
    options_of: Callable[[Sequence[Row], Mapping[str, Any]], dict[str, Any]]
    """(rows, the other options as they were given): the options that make this deck."""

    def text(self, options: Any) -> str:
        text = io.StringIO()
        writer = csv.DictWriter(text, self.columns, lineterminator="\n")
        writer.writeheader()
        for row in self.rows_of(options):
            cells = {column: str(cell) for column, cell in row.items()}
            writer.writerow({k: "'" * bool(_FORMULA.match(v)) + v for k, v in cells.items()})
        return text.getvalue()

    def applied(self, path: PathLike, others: Mapping[str, Any]) -> dict[str, Any]:
        """The options `others`, with this deck. Their own entries go before the sheet's."""
        if str(path).lower().endswith((".xlsx", ".xls", ".ods", ".numbers")):
            raise InputError(f"the deck {path} is a workbook; save its sheet as CSV")
        text = read_text(path, "the deck", max_megabytes=1)
        try:
            from_sheet = self.options_of(self._rows(text), others)
        except (InputError, csv.Error) as error:
            raise InputError(f"the deck {path}: {error}") from None
        return dict(others) | {
            name: _overlaid(table, others[name]) if isinstance(others.get(name), Mapping) else table
            for name, table in from_sheet.items()
        }

    def _rows(self, text: str) -> list[Row]:
        """The header is the first row that names two columns, so it also shows the separator."""
        for separator in ",;\t":
            lines = enumerate(csv.reader(io.StringIO(text), delimiter=separator), start=1)
            for number, line in lines:
                if len({*map(_column, line)} & {*self.columns}) >= 2:
                    header = self._header(number, line)
                    rows = (_row(number, header, line) for number, line in lines)
                    return [row for row in rows if row.cells]
        raise InputError(
            f"no row names the columns {', '.join(self.required)}; "
            "`tablesim deck GAME` prints a sheet to start from, which is saved as CSV"
        )

    def _header(self, number: int, line: Sequence[str]) -> list[str]:
        header = list(map(_column, line))
        try:
            for column in filter(None, header):
                if column in self.columns and header.count(column) > 1:
                    raise InputError(f"the column {column} is given twice")
                if column not in self.columns and near_miss(column, {*self.columns} - {*header}):
                    raise unknown("column", column, self.columns)
            for column in self.required:
                if column not in header:
                    raise InputError(f"the column {column} is missing")
        except InputError as error:
            raise InputError(f"row {number}: {error}") from None
        others = [column for column in header if column not in (*self.columns, NOTES, "")]
        for column in others:
            warnings.warn(f"the deck's column {shown(column)} is not read", stacklevel=1)
        return [NOTES if column in others else column for column in header]


def _column(heading: str) -> str:
    return re.sub(r"[\s-]+", "_", folded(heading))


def _row(number: int, header: Sequence[str], line: Sequence[str]) -> Row:
    cells = {}
    for place, cell in enumerate(map(str.strip, line)):
        column = header[place] if place < len(header) else ""
        if cell and not column:
            raise InputError(f"row {number}, column {place + 1}: {shown(cell)} has no heading")
        if cell and column != NOTES:
            cells[column] = cell.removeprefix("'") if _FORMULA.match(cell) else cell
    return Row(number, cells)


def _overlaid(table: Any, given: Any) -> Any:
    if not (isinstance(table, Mapping) and isinstance(given, Mapping)):
        return given
    entries = dict(table)
    for key, value in given.items():
        id = folded(str(key)) if folded(str(key)) in table else key
        entries[id] = _overlaid(entries.get(id), value)
    return entries


def check_whole(copies: Mapping[str, int], usual: Mapping[str, int]) -> None:
    """A card without a row is left out. Refuse a sheet that reads like a list of changes."""
    missing = [id for id in usual if usual[id] and id not in copies]
    if missing and 2 * sum(copies.values()) < sum(usual.values()):
        raise InputError(
            f"a sheet is the whole deck, and this one has {sum(copies.values())} cards in place of "
            f"{sum(usual.values())}. If that is meant, give the others, such as {missing[0]}, "
            "rows with 0 copies"
        )
