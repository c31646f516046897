"""The axes of a calibration plot, which go where its points are."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array
from wvplots_py.counts.tally import Tally, pooled_quantiles
from wvplots_py.geometry.density import Span, extent
from wvplots_py.geometry.scale_choice import choose_scale
from wvplots_py.geometry.scales import LINEAR, Scale, XScale
from wvplots_py.geometry.score_axis import Bins, ScoreAxis
from wvplots_py.geometry.ties import find_lattice, mass_between

#: The share of each axis that the points span, where their intervals allow it.
_SPREAD = 0.58
_BINS = 40


class CalibrationAxes(NamedTuple):
    """Both axes have one scale, so that perfect calibration is a straight line."""

    scale: Scale
    x: Span
    y: Span

    def bins(self, tallies: Sequence[Tally]) -> Bins:
        """Bins across the x axis for these predictions."""
        lattice = None if self.scale.is_linear else find_lattice(tallies)
        return ScoreAxis(self.scale, self.x, self.x, self.x, lattice).bins(_BINS)


def fit_calibration_axes(
    points: pd.DataFrame, risks: Sequence[Tally], xscale: XScale
) -> CalibrationAxes:
    """The same range on both axes, unless the `points` would then huddle on one of them."""
    predicted, observed, low, high = (
        points[name].to_numpy() for name in ("predicted", "observed", "low", "high")
    )
    rates = np.append(predicted, observed)
    kind = choose_scale(risks, xscale, "the prediction").kind
    scale = LINEAR if kind == "linear" else Scale(kind, _offset(rates), _offset(1 - rates))
    lowest, highest = extent(risks)
    if scale.is_linear:
        whole = 0.0, min(1.05 * np.nanmax([highest, *observed, *high]), 1.0)
    else:
        everything = np.concatenate([rates, low, high, [np.clip(lowest, rates.min() / 5, 1)]])
        beyond = 2 * rates.max() / (1 + rates.max())  # twice the highest odds
        whole = np.nanmin(everything), max(np.nanmax(everything), min(highest, beyond))
    across = _narrowed(scale, whole, predicted, predicted)
    up = _narrowed(scale, whole, observed, np.concatenate([observed, low, high]))
    return CalibrationAxes(scale, across, up)


def fitted_span(points: pd.DataFrame, risks: Sequence[Tally]) -> Span:
    """The range of the `points`, as far as the spline has rows to go by.

    Its fit leaves out predictions of 0 and 1, of which a bin at either end may consist.
    """
    span = float(points["predicted"].min()), float(points["predicted"].max())
    if not any(mass_between(tally, end, end) for tally in risks for end in (0, 1)):
        return span
    fitted = [part for tally in risks if len(part := tally.between(0, 1))]
    if not fitted:
        return span
    low, high = pooled_quantiles(fitted, np.array([0.005, 0.995]), from_top=False).clip(*span)
    return float(low), float(high)


def _offset(distances: Array) -> float:
    """A power of ten that puts a rate of exactly 0 not far below the least other one."""
    least = max(distances[distances > 0].min(initial=1), 1e-6)
    return float(10 ** np.floor(np.log10(least / (2 if distances.min() <= 0 else 10))))


def _narrowed(scale: Scale, whole: Span, values: Array, needed: Array) -> Span:
    """`whole`, cut towards the `needed` values until `values` span enough of it."""
    ends = scale.forward(whole)
    inner = scale.forward([np.nanmin(needed), np.nanmax(needed)])
    wanted = np.ptp(scale.forward(values)) / _SPREAD
    spare = np.ptp(ends) - np.ptp(inner)
    if not 0 < wanted < np.ptp(ends) or spare <= 0:
        return float(whole[0]), float(whole[1])
    kept = max(wanted - np.ptp(inner), 0) / spare
    low, high = scale.inverse(inner + kept * (ends - inner)).clip(0, 1).tolist()
    return low, high
