"""The y axis of curves that start with a few cases, and so swing widely there."""

import numpy as np

from wvplots_py.plots.classifier.figure import ClassifierFigure

#: The share of the x axis in which a curve is too noisy to set the y axis by.
_NOISY = 0.02
#: The room that is left above the rest of the curve, for its start or for a guide.
_HEADROOM = 1.35


def fit_height(figure: ClassifierFigure, name: str, *, bottom: float, ceiling: float) -> None:
    """Stop the y axis short of `ceiling` if the curves would otherwise leave most of it empty."""
    curves = [series.handle.get_xydata().T for series in figure.series]
    marks = [s.threshold_handle.get_ydata()[0] for s in figure.series if s.threshold_handle]
    steady = [up[across >= _NOISY].max() for across, up in curves]
    top = bottom + _HEADROOM * (np.nanmax([*steady, *marks]) - bottom)
    if top - bottom > 0.75 * (ceiling - bottom) or top <= bottom:
        top = ceiling
    elif max(up.max() for _, up in curves) > top:
        figure.notes.append(f"The {name} of the very first cases lies above the axis")
    margin = 0.015 * (top - bottom) or 0.05
    figure.canvas.ax.set_ylim(bottom - margin, top + margin)
