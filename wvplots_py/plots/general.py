"""What the plots that judge no classifier share: their layers of data, and their rows in words."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from wvplots_py.arrays import Array
from wvplots_py.canvas.canvas import Canvas
from wvplots_py.canvas.facts import ASIDE, Fact
from wvplots_py.canvas.plot import Plot
from wvplots_py.inputs.table import Table
from wvplots_py.plots.presenter import captions


def finish(
    canvas: Canvas,
    table: Table,
    title: str | None,
    usual_title: str,
    data: pd.DataFrame,
    stats: dict[str, Any] | None = None,
    *,
    subtitle: Iterable[Fact | str] = (),
    **legend: Any,
) -> Plot:
    """`Canvas.finish`, with the number of the table's rows and of those that are left out."""
    rows = captions.plural(table.n, "row")
    notes = [captions.left_out(table.n_missing), infinite_rows(table.n_infinite)]
    return canvas.finish(
        title,
        usual_title,
        [*subtitle, Fact(rows, priority=ASIDE)],
        data,
        table.stats | (stats or {}),
        notes=notes,
        methods=[f"The plot is of {rows}.", *(f"{note}." for note in notes if note)],
        **legend,
    )


def xy_table(x: Array, y: Array, **more: Array) -> pd.DataFrame:
    """One layer of `Plot.data`."""
    return pd.DataFrame({"x": x, "y": y, **more}, copy=False)


def infinite_rows(count: int) -> str:
    """The small print about rows that no axis can hold, if there are any."""
    return f"{captions.plural(count, 'row')} with infinite values not shown" if count else ""
