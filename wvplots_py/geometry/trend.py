"""Segments along time: where periods are absent, and a running mean."""

import numpy as np

from wvplots_py.arrays import Array, ratio

_WORKING_WEEK = 5


def steps_of(dates: Array) -> Array:
    """Each of the rising `dates` as a number of usual steps after the first.

    Dates at one point of their months step by the most months that divide every gap. Others step
    by the lower quartile of their gaps, in working days if they skip every weekend.
    """
    days, months = dates.astype("datetime64[D]"), dates.astype("datetime64[M]").astype(np.int64)
    day_of_month = (days - days.astype("datetime64[M]")).astype(np.int64)  # their ends differ by 3
    if np.diff(months).all() and np.ptp(day_of_month) <= 3:
        return (months - months[0]) / np.gcd.reduce(np.diff(months))
    if len(dates) > _WORKING_WEEK and (days == dates).all() and np.is_busday(days).all():
        times = np.busday_count(days[0], days)
    else:
        times = (dates - dates[0]).astype(np.int64)
    gaps = np.diff(times)
    return times / np.quantile(gaps[gaps > 0], 0.25, method="lower") if gaps.any() else times


def gaps_in(steps: Array) -> Array:
    """The index of each of `steps` that follows an absent period."""
    return np.flatnonzero(np.diff(steps) > 1.5) + 1


def mean_over_periods(steps: Array, values: Array, sizes: Array, window: int) -> Array:
    """The mean by size of the finite `values` within a `window` of steps around each.

    It is NaN where the window reaches beyond the first or the last step.
    """
    known = np.isfinite(values)
    start, stop = steps.searchsorted([steps - window / 2, steps + window / 2])
    totals = np.pad([np.where(known, values, 0) * sizes, known * sizes], [(0, 0), (1, 0)]).cumsum(1)
    means = ratio(*(totals[:, stop] - totals[:, start]))
    inside = np.minimum(steps - steps[0], steps[-1] - steps) > window / 2 - 1
    return np.where(inside, means, np.nan)
