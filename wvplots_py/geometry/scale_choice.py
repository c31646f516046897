"""Choosing between a linear, a log and a log-odds axis. Its constants are our own tuning."""

from collections.abc import Sequence
from typing import Any, get_args

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.counts.tally import Tally
from wvplots_py.geometry.scales import LINEAR, Scale, XScale
from wvplots_py.geometry.spans import Span, drawable, full_span
from wvplots_py.geometry.tails import shown_span
from wvplots_py.geometry.ties import even_quantiles, find_lattice
from wvplots_py.inputs import options

#: A sliver is the fullest few of this many equal parts of an axis: a tenth of it in all.
_PARTS, _FULLEST = 40, 4
#: A log or log-odds scale is used only if it makes the sliver this many times as wide.
_LEAST_STRETCH = 1.5
#: Fewer cases than this say too little to choose an axis by.
_FEWEST_CASES = 20
#: A tail of fewer powers of ten than this is never too long.
_LONG_TAIL = 2.5
#: Probabilities may pass 0 and 1 by this much, through rounding.
_ROUNDING = 1e-6


def choose_scale(
    tallies: Sequence[Tally], xscale: XScale = "auto", name: Any = "score", *, graded: bool = False
) -> Scale:
    """The scale for the classes of one score, or of several that share an axis.

    ``"auto"`` is linear, unless most rows would share a sliver of the scores' own range. It is then
    log-odds for probabilities, or log for other positive scores, if that spreads the sliver out.
    `graded` says that the values are the codes of ordered grades.
    """
    options.one_of("xscale", xscale, get_args(XScale))
    if xscale == "linear" or (xscale == "auto" and graded):
        return LINEAR
    tallies = drawable(tallies)
    span = full_span(tallies)
    if xscale != "auto":
        _check_range(xscale, span, name, graded)
        return _fitted(xscale, tallies, span) if tallies else LINEAR
    is_small = sum(tally.cases or np.inf for tally in tallies) < _FEWEST_CASES
    if is_small or span[0] < -_ROUNDING:
        return LINEAR
    low, high = shown_span(tallies, LINEAR)
    if not len(crowded := _in_sliver(tallies, low, high)):
        return LINEAR
    scale = _fitted("logit" if _are_probabilities(span) else "log", tallies, span)
    length, slope = np.ptp(scale.forward([low, high])), np.median(scale.slope(crowded))
    return scale if 0 < _LEAST_STRETCH * length <= slope * (high - low) else LINEAR


def _in_sliver(tallies: Sequence[Tally], low: float, high: float) -> Array:
    """Scores from the fullest tenth of a linear axis, if that holds most rows; otherwise none.

    No scale spreads a tie, so rows at either end are not counted. Nor are values crowded if each
    has a part of the axis to itself.
    """
    scores = np.concatenate([np.empty(0), *map(even_quantiles, tallies)])
    inside = (scores > low) & (scores < high)
    part = (high - low) / _PARTS
    if not inside.any() or np.diff(np.unique([low, *scores, high])).min() >= part:
        return np.empty(0)
    masses = np.repeat([tally.total for tally in tallies], len(scores) // len(tallies))[inside]
    parts = ((scores[inside] - low) / part).astype(int)
    is_in_sliver = np.isin(parts, np.bincount(parts, masses).argsort()[-_FULLEST:])
    is_most = masses[is_in_sliver].sum() > masses.sum() / 2
    return scores[inside][is_in_sliver & is_most]


def _are_probabilities(span: Span) -> bool:
    return span[0] >= -_ROUNDING and span[1] <= 1 + _ROUNDING


def _check_range(xscale: str, span: Span, name: Any, graded: bool) -> None:
    """Refuse a log or log-odds scale that the scores cannot take."""
    if graded:
        raise ValueError(f"xscale={xscale!r} needs numbers, but {name!r} holds grades.")
    found = f"but {name!r} runs from {span[0]:.8g} to {span[1]:.8g}"
    if xscale == "logit" and not _are_probabilities(span):
        other = "'log' or 'linear'" if span[0] >= 0 else "'linear'"
        raise ValueError(f"xscale='logit' needs scores from 0 to 1, {found}. Use {other}.")
    if xscale == "log" and span[0] < -_ROUNDING:
        raise ValueError(f"xscale='log' needs scores of at least 0, {found}. Use 'linear'.")


def _fitted(kind: Any, tallies: Sequence[Tally], span: Span) -> Scale:
    """A log or log-odds scale, with the offsets that these scores need."""
    scores, lattice = [even_quantiles(tally) for tally in tallies], find_lattice(tallies)
    step = lattice.step if lattice else 0.0
    if kind == "log":
        return Scale("log", _offset(scores, span[0], step))
    low = _offset([_odds(own) for own in scores], span[0], step)
    high = _offset([_odds(1 - own) for own in scores], 1 - span[1], step)
    # Floating point has few numbers near 1, and each bin there must hold several of them.
    precision = max(np.finfo(np.result_type(t.values.dtype, np.float32)).eps for t in tallies)
    high = max(high, _power_below(100 * float(precision)))
    # Scores that all lie near one end would otherwise get a huge offset at the other.
    return Scale("logit", min(low, max(step, 0.01)), min(high, max(step, 0.01)))


def _odds(p: Array) -> Array:
    """p / (1 - p), where a p of 1 has the odds of the next highest."""
    return p / np.maximum(1 - p, (1 - p[p < 1]).min(initial=1))


def _offset(distances: list[Array], nearest: float, step: float) -> float:
    """The distance from an end within which an axis is nearly linear, so that it reaches the end.

    `distances` are those of each class's scores, `nearest` is the least of all, and `step` that of
    their grid. The offset is negligible unless scores reach the end, or trail far towards it.
    """
    apart = [np.quantile(own[own > 0], [0.01, 0.25, 1]) for own in distances if own.max() > 0]
    logs = np.log10(apart or np.ones((1, 3)))
    percentile, quartile, _ = logs.min(axis=0)
    tail, rest = quartile - percentile, logs.max() - quartile
    if tail > max(rest, _LONG_TAIL):  # as naive Bayes has: it would take most of the axis
        return max(_power_below(10 ** (quartile - rest / 2)), step)
    if nearest <= 0:
        return max(_power_below(10**percentile), step)
    # A few stray scores far below the rest would otherwise stretch the axis.
    stray = _power_below(10 ** (percentile - max(tail - 0.5, 0.5)))
    return stray if nearest < stray else _power_below(nearest / 1000)


def _power_below(value: float) -> float:
    """The greatest power of ten that is at most `value`, and at least 1e-300."""
    return float(f"1e{int(np.floor(np.log10(max(value, 1e-300)) + 1e-9))}")
