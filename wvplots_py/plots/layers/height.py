"""The y axis of curves that start with a few cases, and so swing widely there."""

import numpy as np

from wvplots_py.plots.presenter.figure import ClassifierFigure

#: The share of the x axis in which a curve is too noisy to set the y axis by.
_NOISY = 0.02
#: The room that is left above the rest of the curve, for its start or for a guide.
_HEADROOM = 1.35


def fit_height(figure: ClassifierFigure, *, base: float, ceiling: float) -> None:
    """Run the y axis from `base` to `ceiling`, or less far if the curves would leave it empty."""
    curves = [series.handle.get_xydata().T for series in figure.series]
    marks = figure.marked_points()[:, 1]
    steady = np.concatenate([[base], marks, *(up[across >= _NOISY] for across, up in curves)])
    bottom = np.nanmin(steady)
    top = bottom + _HEADROOM * (np.nanmax(steady) - bottom)
    if top - bottom > 0.7 * (ceiling - bottom) or top <= bottom:
        top = ceiling
    margin = 0.015 * (top - bottom) or 0.05
    if any(up.max() > top + margin or up.min() < bottom - margin for _, up in curves):
        figure.methods.append("The y axis leaves out the first swings of a curve, from few rows.")
    figure.canvas.ax.set_ylim(bottom - margin, top + margin)
