"""The axes of a calibration plot, which go where its points are."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array
from wvplots_py.counts.tally import Tally
from wvplots_py.geometry.scales import LINEAR, Scale, XScale
from wvplots_py.inputs import options

Span = tuple[float, float]

#: A point is squashed if it lies within this share of a linear axis from zero and, if it is a
#: probability, is also under `_RARE`. Both are our own tuning, and change no number.
_SLIVER, _RARE = 0.2, 0.05
#: The least share of an axis that the points must span for both axes to have one range.
_SPREAD = 0.35
#: How far an axis goes beyond the points to show the predictions, as a share of the points' range.
_REACH = 0.3


class CalibrationAxes(NamedTuple):
    """Both axes have one scale, so that perfect calibration is a straight line."""

    scale: Scale
    x: Span
    y: Span

    def histogram(self, predictions: Sequence[Tally], count: int) -> tuple[Array, Array]:
        """The edges of bins centred on `count` even places along x, and the mass in each."""
        low, high = self.scale.forward(self.x)
        centres = np.linspace(low, high, count)
        half = (centres[1] - centres[0]) / 2
        edges = self.scale.inverse(np.append(centres - half, centres[-1] + half))
        return edges, np.diff(np.sum([tally.below(edges) for tally in predictions], axis=0))


def fit_calibration_axes(
    points: pd.DataFrame, extent: Span, xscale: XScale, *, probabilities: bool = True
) -> CalibrationAxes:
    """Axes for `points`, which have ``predicted``, ``observed``, ``low`` and ``high``.

    They reach a little towards the `extent` of the predictions, and have the same range unless
    the points would then huddle on one of them.
    """
    options.one_of("xscale", xscale, ("auto", "linear", "log", "logit"))
    predicted, observed, low, high = (
        points[name].to_numpy() for name in ("predicted", "observed", "low", "high")
    )
    scale = _scale(np.array([predicted, observed]), xscale, probabilities)
    top = 1 if probabilities else np.inf
    heights = np.concatenate([observed, low, high])
    heights = heights[np.isfinite(heights)]
    reach = scale.padded((predicted.min(), predicted.max()), _REACH)
    across = np.append(predicted, np.clip(extent, *reach))
    both = np.append(across, heights)

    def own(values: Array) -> Span:
        spread = np.ptp(scale.forward(values))
        huddle = 0 < spread < _SPREAD * np.ptp(scale.forward(both))
        return _span(values if huddle else both, scale, top)

    return CalibrationAxes(scale, own(across), own(heights))


def _scale(values: Array, xscale: XScale, probabilities: bool) -> Scale:
    """Linear, unless half the points would be squashed at one end and a log axis can place them.

    `values` has a row of predicted values and a row of observed ones.
    """
    if xscale == "auto":
        if probabilities:
            squashed = max(_squashed(values, _RARE), _squashed(1 - values, _RARE))
        else:
            squashed = _squashed(values, np.inf) if values.min() > 0 else 0
        xscale = "linear" if squashed < 0.5 else "logit" if probabilities else "log"
    if xscale == "linear":
        return LINEAR
    if not probabilities and (xscale == "logit" or values.min() < 0):
        needs = "probabilities" if xscale == "logit" else "amounts that are not negative"
        raise ValueError(f'xscale="{xscale}" needs {needs}. Use xscale="linear".')
    return Scale(xscale, _offset(values), _offset(1 - values) if probabilities else 0)


def _squashed(values: Array, limit: float) -> float:
    """The share of the points that are near zero, but not at it, where a log axis has no place."""
    near = values.max(axis=0) < min(_SLIVER * values.max(), limit)
    return float(np.mean(near & (values[1] > 0)))


def _offset(distances: Array) -> float:
    """A power of ten that puts a value of exactly 0 not far below the least other one."""
    least = max(distances[distances > 0].min(initial=np.inf).clip(max=1), 1e-9)
    return float(10 ** np.floor(np.log10(least / (2 if distances.min() <= 0 else 100))))


def _span(values: Array, scale: Scale, top: float) -> Span:
    """A little more than the range of `values`; a linear axis goes on to 0 or `top` if near."""
    least, most = values.min(), values.max()
    low, high = scale.padded((least, most), 0.04)
    near = (most - least) / 5 if scale.is_linear else 0
    if least >= 0 and low <= near:
        low = 0.0
    return low, top if high >= top - near else high


def fitted_span(points: pd.DataFrame, risks: Sequence[Tally]) -> Span:
    """The range of the `points`, as far as a fit that leaves out risks of 0 and 1 has rows."""
    inner = [tally.values[tally.rank(0, "right") : tally.rank(1)] for tally in risks]
    ends = [end for values in inner if len(values) for end in values[[0, -1]]] or [0, 1]
    low, high = np.clip(points["predicted"].to_numpy()[[0, -1]], min(ends), max(ends)).tolist()
    return low, high
