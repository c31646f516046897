"""Every public plot, and a way to call any of them by the names of its parameters."""

import inspect

import wvplots_py as wv
from tests.support import calibrated

PUBLIC = {getattr(wv, name) for name in wv.__all__}
PLOTS = sorted(
    (f for f in PUBLIC if inspect.isfunction(f) and "ax" in inspect.signature(f).parameters),
    key=lambda f: f.__name__,
)


def call(plot, frame=None, names=None, **options):
    """Call `plot` on a frame like `calibrated`, whose columns may be renamed by `names`."""
    frame = calibrated(150) if frame is None else frame
    x, x2, y, w, k, g = ((names or {}).get(name, name) for name in ("x", "x2", "y", "w", "k", "g"))
    usual = {
        **dict.fromkeys(["frame", "frame1", "frame2"], frame),
        **dict.fromkeys(["xvar", "xvar1"], x),
        **dict.fromkeys(["xvar2", "yvar"], x2),
        **dict.fromkeys(["truth_var", "truth_var1", "truth_var2"], y),
        **dict.fromkeys(["truth_target1", "truth_target2"], True),
        **dict.fromkeys(["xvars", "meas_vars"], (x, x2)),
        **dict.fromkeys(["cvar", "refinevar"], g),
        **dict.fromkeys(["cost_var", "zvar"], w),
        "condvar": k,
        "feature": x2,
        "nm1": "one",
        "nm2": "two",
        "trial_size": 3,
        "boundaries": (0.2, 0.6),
        "column_description": {"measure": ["fit"], "training": [x], "validation": [x2]},
    }
    special = {
        wv.BinaryYScatterPlot: {"yvar": y},
        wv.ClevelandDotPlot: {"xvar": g},
        wv.CostPlot: {"cost_fp": 2, "cost_fn": 3},
        wv.DiscreteDistribution: {"xvar": k},
        wv.OneVsRestROCPlot: {"xvars": {True: x, False: x2}},
        wv.PlotDistCountBinomial: {"xvar": k},
        wv.ScatterBoxPlot: {"xvar": g, "yvar": x},
        wv.ScatterBoxPlotH: {"yvar": g},
        wv.ShadedDensity: {"threshold": 0.4},
        wv.plot_fit_trajectory: {"epoch_name": w},
    }.get(plot, {})
    if plot is wv.plot_Keras_fit_trajectory:
        special = {
            "frame": {
                "loss": frame[x],
                "val_loss": frame[x2],
                "acc": frame[x2],
                "val_acc": frame[x],
            }
        }
    parameters = inspect.signature(plot).parameters
    return plot(
        **{name: value for name, value in usual.items() if name in parameters} | special | options
    )
