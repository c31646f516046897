"""The axes of a calibration plot, which go where its points are."""

from collections.abc import Sequence
from typing import NamedTuple, get_args

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array
from wvplots_py.counts.tally import Tally
from wvplots_py.geometry.scales import LINEAR, Scale, XScale
from wvplots_py.geometry.spans import Span
from wvplots_py.inputs import options

#: A point is squashed if it lies within this share of a linear axis from zero and, if it is a
#: probability, is also under `_RARE`. Both are our own tuning, and change no number.
_SLIVER, _RARE = 0.2, 0.02
#: How far an axis goes beyond the points to show the predictions, as a share of the points' range.
_REACH = 0.18


class CalibrationAxes(NamedTuple):
    """Both axes have one scale and one span, so that perfect calibration is the diagonal."""

    scale: Scale
    span: Span

    def edges(self, count: int) -> Array:
        """The edges of `count` bins that are even on the axis, centred from end to end."""
        low, high = self.scale.forward(self.span)
        half = (high - low) / (count - 1) / 2
        return self.scale.inverse(np.linspace(low - half, high + half, count + 1))


def fit_calibration_axes(
    points: pd.DataFrame, extent: Span | None, xscale: XScale, *, probabilities: bool = True
) -> CalibrationAxes:
    """Axes for `points`, which have ``predicted``, ``observed``, ``low``, ``high`` and ``n``.

    They reach a little towards the `extent` of the predictions, if that is given.
    """
    options.one_of("xscale", xscale, get_args(XScale))
    predicted, observed, low, high = (
        points[name].to_numpy() for name in ("predicted", "observed", "low", "high")
    )
    scale = _scale(np.array([predicted, observed]), points["n"].to_numpy(), xscale, probabilities)
    top = 1 if probabilities else np.inf
    shown = np.concatenate([predicted, observed, low, high])
    if not probabilities:  # one huge amount can give its bin a limit far beyond all the points
        shown = shown.clip(max=max(predicted.max(), observed.max()) + np.ptp([predicted, observed]))
    if extent is not None:
        reach = scale.padded((predicted.min(), predicted.max()), _REACH)
        shown = np.append(shown, np.clip(extent, *reach))
    return CalibrationAxes(scale, _span(shown[np.isfinite(shown)], scale, top))


def _scale(values: Array, sizes: Array, xscale: XScale, probabilities: bool) -> Scale:
    """Linear, unless the points of most rows would be squashed at one end.

    `values` has a row of predicted values and a row of observed ones, of bins with these `sizes`.
    """
    if xscale == "auto" and probabilities:
        # With points at both ends the model is sharp, and log-odds would put them on the frame.
        are_squashed = any(
            _are_squashed(own, sizes, _RARE) and own.max() < 1 - _RARE
            for own in (values, 1 - values)
        )
        xscale = "logit" if are_squashed else "linear"
    elif xscale == "auto":
        xscale = "log" if values.min() > 0 and _are_squashed(values, sizes, np.inf) else "linear"
    if xscale == "linear":
        return LINEAR
    if not probabilities and (xscale == "logit" or values.min() < 0):
        needs = "probabilities" if xscale == "logit" else "amounts that are not negative"
        raise ValueError(f'xscale="{xscale}" needs {needs}. Use xscale="linear".')
    return Scale(xscale, _offset(values), _offset(1 - values) if probabilities else 0)


def _are_squashed(values: Array, sizes: Array, limit: float) -> bool:
    """Whether most rows are in bins that lie within a sliver of zero, and under the `limit`."""
    near = values.max(axis=0) < min(_SLIVER * values.max(), limit)
    return bool(sizes[near].sum() > sizes.sum() / 2)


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
