"""A scatter plot coloured by group, with each group's density along each edge."""

from collections.abc import Hashable
from itertools import pairwise
from typing import Any, Unpack

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array
from wvplots_py.canvas import theme
from wvplots_py.canvas.artists import points
from wvplots_py.canvas.canvas import Canvas
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Palette
from wvplots_py.counts.sorting import tally_groups
from wvplots_py.counts.tally import tally_of
from wvplots_py.inputs import options
from wvplots_py.inputs.labels import MAX_GROUPS, Labels
from wvplots_py.inputs.options import Bounds
from wvplots_py.inputs.table import Table, read_table
from wvplots_py.parameters import Column, FigureOptions
from wvplots_py.plots.general import finish, xy_table
from wvplots_py.plots.presenter.tables import stacked
from wvplots_py.plots.relationships.marginals import Marginal, joint_canvas
from wvplots_py.public import public

_POINTS_PER_MM = 72 / 25.4
#: The dot shows only in the legend, where one key stands for a group's points and its curves.
_GROUP_LINE: dict[str, Any] = {"linewidth": 1.4, "marker": "o", "markersize": 5, "markevery": []}
#: Cuts that agree to this many digits differ only by rounding error.
_MOST_DIGITS = 15


@public
def ScatterHistC(
    frame: Any = None,
    xvar: Column = None,
    yvar: Column = None,
    cvar: Column = None,
    title: str | None = None,
    *,
    annot_size: float = 3,
    palette: Palette = "Dark2",
    adjust_x: float = 1,
    adjust_y: float = 1,
    bounds: Bounds = "auto",
    **shared: Unpack[FigureOptions],
) -> Plot:
    """A scatter plot coloured by category, with each category's density along each edge.

    Parameters
    ----------
    cvar
        The column of categories: its name, or its values as an array or Series.

    Returns
    -------
    Plot
        ``stats`` has ``n``, ``n_missing`` and ``counts``, the size of each group. ``data`` has
        ``layer`` (``"points"``, ``"x density"`` or ``"y density"``), ``x``, ``y`` and ``group``.
        In a density, ``x`` is the variable's value and ``y`` its density.

    Examples
    --------
    >>> flowers = {"length": [1.4, 4.7, 6.0], "width": [0.2, 1.4, 2.5], "kind": ["a", "b", "b"]}
    >>> ScatterHistC(flowers, "length", "width", "kind").stats["counts"]
    {'a': 1, 'b': 2}
    """
    table = read_table(frame, [xvar, yvar], [cvar])
    canvas, marginals = joint_canvas(table, (xvar, yvar), (adjust_x, adjust_y), bounds, shared)
    return _draw(canvas, marginals, table, table.labels[0], title, palette, annot_size)


@public
def ScatterHistN(
    frame: Any = None,
    xvar: Column = None,
    yvar: Column = None,
    zvar: Column = None,
    title: str | None = None,
    *,
    annot_size: float = 3,
    palette: Palette = "RdYlBu",
    nclus: int = 3,
    adjust_x: float = 1,
    adjust_y: float = 1,
    bounds: Bounds = "auto",
    **shared: Unpack[FigureOptions],
) -> Plot:
    """A scatter plot coloured by ranges of a third number, with their densities along each edge.

    Parameters
    ----------
    zvar
        The numeric column to cut into ranges: its name, or its values as an array or Series.
    nclus
        The number of ranges, which are cut at quantiles. Ties can leave fewer.

    Returns
    -------
    Plot
        ``stats`` has ``n``, ``n_missing``, the ranges' ends ``cuts`` and their sizes ``counts``.
        ``data`` has ``layer`` (``"points"``, ``"x density"`` or ``"y density"``), ``x``, ``y`` and
        ``group``. In a density, ``x`` is the variable's value and ``y`` its density.

    Examples
    --------
    >>> flats = {"area": [30, 50, 70, 90], "rent": [500, 750, 800, 1100], "km": [1, 2, 4, 9]}
    >>> ScatterHistN(flats, "area", "rent", "km", nclus=2).stats["counts"]
    {'[1, 3]': 2, '(3, 9]': 2}
    """
    nclus = options.whole("nclus", nclus, 2, MAX_GROUPS)
    table = read_table(frame, [xvar, yvar, zvar])
    z = table.numbers[2]
    cuts = _quantile_cuts(zvar, z, nclus)
    tops = cuts[1:-1] + np.abs(cuts[1:-1]) * 10.0**-_MOST_DIGITS
    groups = Labels(zvar, tops.searchsorted(z).astype(np.int8), _range_names(cuts))
    canvas, marginals = joint_canvas(table, (xvar, yvar), (adjust_x, adjust_y), bounds, shared)
    canvas.methods.append(f"The ranges of {zvar} are cut at its quantiles.")
    plot = _draw(canvas, marginals, table, groups, title, palette, annot_size)
    plot.stats["cuts"] = cuts
    return plot


def _quantile_cuts(name: Hashable, values: Array, ranges: int) -> Array:
    """The rising ends of two to `ranges` ranges; of one, if only rounding error varies."""
    tally = tally_of(values)
    if tally.values[0] == tally.values[-1]:
        raise ValueError(
            f"Column {name!r} holds only {values[0]:g}, so it cannot be cut into ranges."
        )
    cuts = _distinct(tally.quantile(np.linspace(0, 1, ranges + 1)))
    if len(cuts) == 2:
        cuts = _distinct(np.insert(cuts, 1, np.median(np.unique(values))))
    return cuts if len(cuts) > 1 else tally.values[[0, -1]]


def _rounded(values: Array, digits: int) -> Array:
    return np.array([float(f"{value:.{digits}g}") for value in values])


def _distinct(cuts: Array) -> Array:
    """The `cuts` without those that repeat another but for rounding error."""
    _, first = np.unique(_rounded(cuts, _MOST_DIGITS), return_index=True)
    return cuts[first]


def _range_names(cuts: Array) -> list[Hashable]:
    """Such as "[1, 3]" and "(3, 9]", with the fewest digits that tell the cuts apart."""
    for digits in range(3, _MOST_DIGITS + 1):
        ends = [f"{end:.{_MOST_DIGITS}g}" for end in _rounded(cuts, digits)]
        if len(set(ends)) == len(ends):
            break
    first, *others = (f"{low}, {high}]" for low, high in pairwise(ends))
    return [f"[{first}", *(f"({other}" for other in others)]


def _draw(
    canvas: Canvas,
    marginals: list[Marginal],
    table: Table,
    groups: Labels,
    title: str | None,
    palette: Palette,
    annot_size: float,
) -> Plot:
    """Draw each of the `groups` in its colour: its points, and its density along each edge."""
    legend: dict[str, Any] = {
        "legend_title": groups.name,
        "legend_size": options.positive("annot_size", annot_size) * _POINTS_PER_MM,
    }
    (x, y), styles = table.numbers[:2], theme.styles(palette, groups.levels)
    points.scatter(canvas.ax, x, y, [style.color for style in styles], 0.75, groups.codes)
    layers = {"points": xy_table(x, y, group=groups.codes)}
    for marginal, values in zip(marginals, table.stored, strict=False):
        tallies, curves = tally_groups(values, groups.codes, len(styles)), []
        for code, (tally, style) in enumerate(zip(tallies, styles, strict=True)):
            if len(tally):
                line, curve = marginal.draw_density(tally, **style.line | _GROUP_LINE)
                curves.append(curve.assign(group=np.int8(code)))
                canvas.key(line, str(groups.levels[code]))
        layers[f"{marginal.side} density"] = pd.concat(curves)
    data = stacked("layer", layers)
    data["group"] = pd.Categorical.from_codes(data["group"], groups.levels)
    counts = {level: tally.cases for level, tally in zip(groups.levels, tallies, strict=True)}
    usual = f"{marginals[1].name} against {marginals[0].name}"
    return finish(canvas, table, title, usual, data, {"counts": counts}, **legend)
