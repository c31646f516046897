"""Counts of whole numbers, alone or beside a binomial."""

from typing import Any, Unpack

import numpy as np

from wvplots_py import formats
from wvplots_py.arrays import Array, run_edges
from wvplots_py.canvas.artists import marks
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color
from wvplots_py.geometry import bins as binning
from wvplots_py.inputs import options
from wvplots_py.inputs.table import require
from wvplots_py.parameters import Column, FigureOptions
from wvplots_py.plots.distributions.distribution import Distribution
from wvplots_py.plots.presenter import captions
from wvplots_py.public import public

_MAX_TRIALS = 10_000_000
#: With more trials than this, bars too low to see are left out.
_ALL_BARS_UP_TO = 1000


@public
def DiscreteDistribution(
    frame: Any = None,
    xvar: Column = None,
    title: str | None = None,
    *,
    stem: bool = True,
    color: Color = "black",
    **shared: Unpack[FigureOptions],
) -> Plot:
    """The count of each value of a column of whole numbers, as a dot.

    Parameters
    ----------
    color
        The colour of the dots and stems.

    Returns
    -------
    Plot
        ``stats`` has ``n``, ``n_missing``, ``mean`` and ``sd``. ``data`` has ``layer`` (always
        ``"observed"``), each value ``x`` and its count ``y``.

    Examples
    --------
    >>> DiscreteDistribution({"visits": [0, 1, 1, 1, 4]}, "visits").data["y"].tolist()
    [1, 3, 1]
    """
    column = Distribution(frame, xvar, shared)
    column.draw_observed(*_count_values(column), color, stem=stem)
    marks.integer_axis(column.canvas.ax, *column.span)
    return column.finish(title, f"Distribution of {xvar}", "Count")


@public
def PlotDistCountBinomial(
    frame: Any = None,
    xvar: Column = None,
    trial_size: int | None = None,
    title: str | None = None,
    *,
    p: float | None = None,
    limit_to_observed_range: bool = False,
    count_color: Color = "black",
    binom_color: Color = "blue",
    **shared: Unpack[FigureOptions],
) -> Plot:
    """Counts of successes out of a number of trials, before those that a binomial expects.

    Parameters
    ----------
    trial_size
        The number of trials behind each row. It is required.
    p
        The chance of success, strictly between 0 and 1. By default it is the observed share.
    limit_to_observed_range
        Show only the range of the observed values, rather than 0 to `trial_size`.
    count_color
        The colour of the observed counts.
    binom_color
        The colour of the expected counts.

    Returns
    -------
    Plot
        ``stats`` has ``n``, ``n_missing``, ``mean``, ``sd``, and the chance of success as
        ``probability``. ``data`` has ``layer`` (``"binomial"`` or ``"observed"``), the number of
        successes ``x`` and its count ``y``.

    Examples
    --------
    >>> PlotDistCountBinomial({"heads": [3, 4, 4, 5]}, "heads", 10).stats["probability"]
    0.4
    """
    from scipy.stats import binom

    trials = options.whole("trial_size", trial_size, 1, _MAX_TRIALS)
    if p is not None and not 0 < options.number("p", p) < 1:
        raise ValueError(f"p must lie strictly between 0 and 1; got {p!r}.")
    column = Distribution(frame, xvar, shared)
    values, counts = _count_values(column)
    possible = (values >= 0) & (values <= trials)
    require(xvar, values, possible, f"counts from 0 to trial_size={trials}")
    chance = column.stats["probability"] = column.mean / trials if p is None else p
    first, last = 0, trials
    if trials > _ALL_BARS_UP_TO:
        first, last = binom.interval(1 - 2e-6, trials, chance)
    successes = np.arange(first, last + 1)
    expected = column.n * binom.pmf(successes, trials, chance)

    edges = np.append(successes, last + 1) - 0.5
    column.draw_bars("binomial", edges, expected, binom_color, "Binomial")
    column.draw_observed(values, counts, count_color)
    low, high = column.span if limit_to_observed_range else (0, trials)
    marks.integer_axis(column.canvas.ax, low, high)
    source = "the observed share" if p is None else "given"
    column.canvas.methods.append(f"The binomial's chance of success is {source}.")
    share, how = formats.number(chance, "share"), "fitted" if p is None else "given"
    column.subtitle.append(f"{captions.plural(trials, 'trial')} at {share} ({how})")
    return column.finish(title, f"{xvar} against a binomial", "Count")


def _count_values(column: Distribution) -> tuple[Array, Array]:
    """Each distinct value and its count, for a column of whole numbers."""
    edges = run_edges(column.tally.values)
    values = column.tally.values[edges[:-1]]
    require(column.name, values, values == np.round(values), "whole numbers")
    binning.limit_bins(len(values))
    return values, np.diff(edges)
