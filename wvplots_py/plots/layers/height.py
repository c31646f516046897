"""How far a y axis goes when some of what is drawn lies far from the rest."""

import numpy as np

from wvplots_py.plots.presenter.figure import ClassifierFigure

#: The share of the x axis in which a curve is too noisy to set the y axis by.
_NOISY = 0.02
#: The room that an axis leaves past what it must show, as a share of that.
_HEADROOM = 0.35


def axis_end(start: float, needed: float, wanted: float) -> float:
    """Where an axis from `start` ends, upwards or downwards, if it must reach `needed`.

    It goes on to `wanted`, unless that would leave what is needed under half of it.
    """
    length = needed - start
    return needed + _HEADROOM * length if abs(wanted - start) > 2 * abs(length) > 0 else wanted


def fit_height(figure: ClassifierFigure, *, base: float, ceiling: float) -> None:
    """Run the y axis from `base` towards `ceiling`, for curves that swing widely at their start."""
    curves = [series.handle.get_xydata().T for series in figure.series]
    marks = figure.marked_points()[:, 1]
    steady = np.concatenate([[base], marks, *(up[across >= _NOISY] for across, up in curves)])
    bottom = np.nanmin(steady)
    top = axis_end(bottom, np.nanmax(steady), ceiling)
    margin = 0.015 * (top - bottom) or 0.05
    if any(up.max() > top + margin or up.min() < bottom - margin for _, up in curves):
        figure.methods.append("The y axis leaves out the first swings of a curve, from few rows.")
    figure.canvas.ax.set_ylim(bottom - margin, top + margin)
