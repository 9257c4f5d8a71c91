"""Bind a table's cells by the names on its headings and labels, never by where they stand."""

import re
from collections.abc import Callable

from convnet_guide.source.blocks import Block, Line, cells_of
from convnet_guide.source.results import Entry
from convnet_guide.verify.binding.edits import Edit, Unbindable
from convnet_guide.verify.binding.state import BindingState

NAME = re.compile(r"<!-- ?@([\w.-]+) ?-->")
Row = dict[str, str | None]


def bind_table(state: BindingState, table: Block, bind_words: Callable[[int, int], None]) -> None:
    marker = " ".join(table.keys)
    values = state.look_up(table.keys) if table.keys else []
    if not all("table" in value for value in values):
        raise Unbindable(f"'{marker}' is not a table")
    for line in table.lines[:2] if values else table.lines:
        state.line = line.number
        for cell in cells_of(line):
            bind_words(*cell)
    if not values:
        return
    state.line = table.lines[0].number
    columns = columns_of(state.text, table, values)
    if any(len(cells_of(line)) != len(columns) for line in table.lines):
        raise Unbindable("every row of this table needs as many cells as its heading")
    if "rows" in values[0]:
        rows = labelled_rows(table, values)
    elif not (rows := rows_in_order(state, table, values, columns)):
        return
    earlier = state.earlier(table.keys)
    labels = [name for value in earlier for name in value.get("rows", [])]
    before = dict(zip(labels, rows_of(earlier), strict=False))
    for line, row in zip(table.lines[2:], rows, strict=True):
        state.line = line.number
        for (start, end), column in zip(cells_of(line), columns, strict=True):
            if (right := row.get(column)) is None:
                bind_words(start, end)
                continue
            label = NAME.search(state.text, start, end)
            end = label.start() if label else end
            state.count(state.numerals_in(start, end, "prose"), values[0])
            if old := before.get(label_of(line)):
                state.shown.append((state.text[start:end], right, old.get(column) or ""))
            state.expect(marker, state.text[start:end], right, Edit(start, end, right))


def label_of(row: Line) -> str:
    return "".join(NAME.findall(row.body))


def rows_of(values: list[Entry]) -> list[Row]:
    tables = ((value.get("columns", []), value.get("table", [])) for value in values)
    return [dict(zip(columns, row, strict=False)) for columns, rows in tables for row in rows]


def columns_of(text: str, table: Block, values: list[Entry]) -> list[str]:
    """Each heading's name, which is empty over a column of words."""
    marker, recorded = " ".join(table.keys), values[0].get("columns")
    if not recorded:
        raise Unbindable(
            f"name the columns of '{marker}': record Table(rows, columns=(\"size\", …)), and "
            "end the heading of each with its name, as in | Size<!--@size--> |"
        )
    found = (NAME.search(text, *cell) for cell in cells_of(table.lines[0]))
    columns = [name[1] if name else "" for name in found]
    if sorted(filter(None, columns)) != sorted(recorded):
        names = ", ".join(f"<!--@{name}-->" for name in recorded)
        raise Unbindable(f"each of {names} must end one heading of '{marker}'")
    return columns


def labelled_rows(table: Block, values: list[Entry]) -> list[Row]:
    names = [name for value in values for name in value.get("rows", [])]
    labels = [label_of(line) for line in table.lines[2:]]
    if sorted(labels) != sorted(names):
        listed = ", ".join(f"<!--@{name}-->" for name in names)
        raise Unbindable(f"each of {listed} must end the label of one row of '{table.keys[0]}'")
    rows = dict(zip(names, rows_of(values), strict=True))
    return [rows[label] for label in labels]


def rows_in_order(
    state: BindingState, table: Block, values: list[Entry], columns: list[str]
) -> list[Row]:
    """For a table whose every cell is computed. It gives no rows where it has reported instead."""
    marker, rows = " ".join(table.keys), rows_of(values)
    if any(row.get(column) is None for row in rows for column in columns):
        raise Unbindable(
            f"'{marker}' has cells of words, so name its rows: record Table({{\"small\": […], …}}, "
            "columns), and end each row's label with its name, as in | Small<!--@small--> |"
        )
    now, before = (
        [[row.get(column) or "" for column in columns] for row in each]
        for each in (rows, rows_of(state.earlier(table.keys)))
    )
    printed = [[state.text[slice(*cell)] for cell in cells_of(line)] for line in table.lines[2:]]
    said = f"the rows of '{marker}' are in another order than its script's. Change it there"
    if state.refuse_reordered(printed, [now, before], said):
        return []
    if len(printed) != len(now):
        said = f"'{marker}' has {len(now)} rows, but the table has {len(printed)}. Run `make sync`"
        state.report(said, *refill(table.lines, now))
        return []
    return rows


def refill(lines: list[Line], rows: list[list[str]]) -> list[Edit]:
    head = lines[0]
    body = "".join(f"{head.ending}{head.prefix}| {' | '.join(row)} |" for row in rows)
    return [Edit(rule.body_end, lines[-1].body_end, body) for rule in lines[1:2]]
