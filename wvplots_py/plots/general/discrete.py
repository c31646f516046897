"""Counts of whole numbers, alone or beside a binomial."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from wvplots_py.canvas import marks, theme
from wvplots_py.canvas.canvas import Canvas, Place
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.inputs import options
from wvplots_py.inputs.table import require
from wvplots_py.plots.general.distribution import (
    Column,
    draw_expected,
)
from wvplots_py.public import public

_MAX_TRIALS = 10_000_000


@public
def PlotDistCountBinomial(
    frame: Any,
    xvar: Hashable,
    trial_size: int,
    title: str | None = None,
    *,
    p: float | None = None,
    limit_to_observed_range: bool = False,
    count_color: Color = "black",
    binom_color: Color = "blue",
    ax: Place = None,
) -> Plot:
    """Counts of successes out of `trial_size`, before those that a binomial expects.

    `p` is fitted unless given. `limit_to_observed_range` only zooms the x axis.
    """
    from scipy.stats import binom

    trials = options.whole("trial_size", trial_size, 1, _MAX_TRIALS)
    if p is not None and not 0 < options.number("p", p) < 1:
        raise ValueError(f"p must lie strictly between 0 and 1; got {p!r}.")
    column = Column(frame, xvar)
    values, counts = column.whole_counts()
    require(
        xvar, values, (values >= 0) & (values <= trials), f"counts from 0 to trial_size={trials}"
    )
    chance = column.stats["p"] = column.mean / trials if p is None else p
    k = np.arange(trials + 1)
    if trials > 1000:  # only the bars that could be seen
        k = np.arange(binom.ppf(1e-6, trials, chance).clip(0), binom.isf(1e-6, trials, chance) + 1)
    expected = column.layer("binomial", k, len(column.values) * binom.pmf(k, trials, chance))

    canvas = Canvas(ax)
    draw_expected(canvas, expected, 1, binom_color, f"Binomial({trials:,}, {chance:.3g})")
    canvas.key(marks.stems(canvas.ax, values, counts, theme.color(count_color)), "Observed")
    low, high = column.span if limit_to_observed_range else (0, trials)
    marks.whole_axis(canvas.ax, low, high)
    source = f"p = {chance:.3g} ({'fitted' if p is None else 'given'})"
    return column.finish(canvas, title or f"{xvar} against a binomial", "Count", source)


@public
def DiscreteDistribution(
    frame: Any,
    xvar: Hashable,
    title: str | None = None,
    *,
    stem: bool = True,
    color: Color = "black",
    ax: Place = None,
) -> Plot:
    """The count of each value of a column of whole numbers, as a dot, on a `stem` or not."""
    column = Column(frame, xvar)
    values, counts = column.whole_counts()
    canvas = Canvas(ax)
    marks.stems(canvas.ax, values, counts, theme.color(color), stem=stem)
    marks.whole_axis(canvas.ax, *column.span)
    return column.finish(canvas, title or f"Distribution of {xvar}", "Count")
