"""Finding the rows of a grid that name its columns, and reading names and units from them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import pandas as pd

from mixlab.concrete.roles import USUAL_AGES
from mixlab.concrete.units import DURATIONS, SIZES, known_unit
from mixlab.reading.grids import Cell, Grid
from mixlab.reading.names import MAX_NAME, match_columns, unit_after
from mixlab.reading.values import Written, is_number, is_text, label, read_cell

HEADER_WITHIN = 50
MOST_ROWS_UNDER = 2


@dataclass(frozen=True)
class Header:
    """The names ("" for none), units and groups by column, and the rows that give them."""

    names: pd.Series
    units: dict[int, str]
    groups: dict[int, str]
    name_rows: list[int]
    unit_rows: list[int]


def find_header(grids: Iterable[Grid], wanted: Sequence[str]) -> tuple[Grid | None, int]:
    """The first row, from 1, with the most wanted names, and among those with the most text."""
    best: tuple[Grid | None, int] = (None, 0)
    best_score = (0, 0)
    for grid in grids:
        for number, row in enumerate(grid.rows[:HEADER_WITHIN], 1):
            names = [label(cell)[:MAX_NAME] for cell in row]
            score = (len(match_columns(wanted, set(names))), sum(map(is_text, row)))
            if score > best_score:
                best, best_score = (grid, number), score
        if best_score[0] == len(set(wanted)) and best_score[1] > 1:
            break
    return best


def read_header(cells: pd.DataFrame, row: int) -> Header:
    """The header around a row: it may have groups above it, and parts or units under it."""
    rows = _header_rows(cells, row)
    names, name_rows = cells.loc[rows[0]], rows[:1]
    units: dict[int, str] = {}
    group_of: dict[int, str] = {}
    for number, line in cells.loc[rows[1:]].iterrows():
        line = line[(line.map(is_text) | line.map(is_number)) & (line != names)]
        grouped = _grouped(line, names)
        if grouped or number == row:
            parts = line[[at in grouped or not _is_unit(cell) for at, cell in line.items()]]
            groups = names.map(label).replace("", None).ffill().fillna("")
            group_of |= {at: groups[at] for at in parts.index if groups[at]}
            names, line = _with_parts(names, parts, groups), line.drop(parts.index)
            name_rows.append(number)
        units |= _units(line, names)
    unit_rows = [number for number in rows if number not in name_rows]
    return Header(names, units, group_of, name_rows, unit_rows)


def _header_rows(cells: pd.DataFrame, row: int) -> list[int]:
    has_groups = row - 1 in cells.index and _heads(cells.loc[row - 1], cells.loc[row])
    rows = [row - 1, row] if has_groups else [row]
    for number, line in cells.loc[row + 1 :].head(MOST_ROWS_UNDER).iterrows():
        has_units = _has_no_number(line) and any(map(_is_unit, line))
        if not has_units and not _are_tiers(line, cells.loc[rows[-1]]):
            break
        rows.append(number)
    return rows


def _heads(above: pd.Series, header: pd.Series) -> bool:
    """Whether the line above the header names groups of its columns. A title is a single cell."""
    names_groups = above.map(is_text).sum() > 1 and _has_no_number(above)
    return _are_tiers(above, header) or (names_groups and _are_tiers(header, above))


def _grouped(line: pd.Series, names: pd.Series) -> list[int]:
    """A group's name stands over its first column, and blanks over the rest."""
    rest = [place for place in line.index if not label(names[place])]
    return [*rest, *(place - 1 for place in rest)]


def _are_tiers(line: pd.Series, header: pd.Series) -> bool:
    """Whether a line of words names a column that the header does not, or shares a merged cell."""
    if _are_ages_of_a_group(line, header):
        return True
    texts = line.map(_is_heading)
    completes = (header.map(label) == "") | (header == line)
    is_other = texts.sum() > 1 and not line.equals(header)
    return bool(is_other and _has_no_number(line) and (texts & completes).any())


def _are_ages_of_a_group(line: pd.Series, header: pd.Series) -> bool:
    """Whether a line's only numbers are usual ages, under a name that spans several of them."""
    numbers = line[line.map(is_number)]
    spanned = _grouped(numbers, header)
    is_age = [read_cell(cell) in USUAL_AGES and at in spanned for at, cell in numbers.items()]
    return len(numbers) > 1 and all(is_age)


def _with_parts(names: pd.Series, parts: pd.Series, groups: pd.Series) -> pd.Series:
    """A part goes by its own name, unless that is a unit or another group has it too."""
    names = parts.combine_first(names)
    repeated = names.duplicated(keep=False)
    for place, part in parts.map(label).items():
        # A letter, such as `C` or `h`, is a symbol here.
        is_size = getattr(read_cell(part), "unit", None) in SIZES
        if repeated[place] or is_size or (_is_unit(part) and not re.fullmatch("[A-Za-z]", part)):
            names[place] = f"{groups[place]} {part}"
    return names


def _units(line: pd.Series, names: pd.Series) -> dict[int, str]:
    bare = {place: label(cell).strip("()[] ") for place, cell in line.items()}
    units = {at: unit_after(label(names[at]), text) or text for at, text in bare.items()}
    return {place: unit for place, unit in units.items() if is_text(unit)}


def _is_unit(cell: Cell) -> bool:
    return is_text(cell) and bool(known_unit(label(cell)) or label(cell)[0] in "([")


def _is_heading(cell: Cell) -> bool:
    """Text, an age such as `28 d`, or a size such as `20 mm`."""
    read = read_cell(cell)
    return is_text(cell) or (isinstance(read, Written) and read.unit in (*DURATIONS, *SIZES))


def _has_no_number(line: pd.Series) -> bool:
    return not any(is_number(cell) and not _is_heading(cell) for cell in line)
