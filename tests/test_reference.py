"""Every case of ``reference/values.json``, called with R's argument names."""

import inspect
import json
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import wvplots_py as wv
from tests.support import line
from wvplots_py.inputs.spelling import python_name

REFERENCE = Path(__file__).parent / "reference"
CASES = json.loads((REFERENCE / "values.json").read_text())
SIGNATURES = json.loads((REFERENCE / "signatures.json").read_text())


def table(name):
    return pd.read_csv(REFERENCE / name)


def at(data, by, places, column):
    """`column` read off a curve."""
    data = data[np.isfinite(data[by])].sort_values(by, kind="stable")
    return np.interp(places, data[by], data[column])


def layer(plot, name):
    return plot.data[plot.data["layer"] == name]


def edges(bins):
    return [*bins["left"], bins["right"].iloc[-1]]


def per(plot, column):
    return [(str(key), part) for key, part in plot.data.groupby(column, observed=True)]


def roc(plot, case, frame):
    args, want, got = case["args"], case["expected"], dict(plot.stats)
    sweep = wv.threshold_sweep(frame, args["xvar"], args["truthVar"], args["truthTarget"])
    best, test, scores = sweep.choose(), sweep.mann_whitney(), sweep.table()["threshold"]
    got |= {
        "n_thresholds": len(scores),
        "n_used": sweep.n_positive + sweep.n_negative,
        "delong_variance": sweep.auc_variance,
        "ci95_low": got["auc_low"],
        "ci95_high": got["auc_high"],
        "p": got.get("p_greater"),
        "u": test.u,
        "p_two_sided": test.p,
        "p_greater": test.p_greater,
    }
    # The library always corrects for continuity; undoing that half pair must give R's other p.
    lead = test.u - sweep.n_positive * sweep.n_negative / 2
    z = stats.norm.isf(test.p / 2) * lead / (abs(lead) - 0.5)
    got |= {
        "p_two_sided_no_continuity": 2 * stats.norm.sf(abs(z)),
        "p_greater_no_continuity": stats.norm.sf(z),
    }
    for key in want:
        if key.endswith(("_raw", "_mcclish")):
            rate, low, _, high, kind = key.split("_")
            got[key] = sweep.partial_auc(
                **{rate: (int(low) / 100, int(high) / 100)}, standardize=kind != "raw"
            )
    if "j" in want:
        midpoint = (best.threshold + scores[scores < best.threshold].max()) / 2
        got |= {"threshold": best.threshold, "threshold_midpoint": midpoint, "j": best.youden}
        got |= {"sensitivity": best.sensitivity, "specificity": best.specificity}
    elif "threshold" in want:
        got["fpr"], got["tpr"] = (
            at(plot.data, "threshold", want["threshold"], f"{kind}_positive_rate")
            for kind in ("false", "true")
        )
    if "hull_area" in want:
        got["fpr"], got["tpr"] = line(plot, "hull")
    for name in {"beta", "beta1", "symmetric"} & set(got):
        got |= got[name]
        x, y = line(plot, name)
        if "t" in want:
            got["fpr"], got["tpr"] = (
                rate[np.round(np.array(want["t"]) * 1000).astype(int)] for rate in (x, y)
            )
        elif "fpr" in want:
            got["fpr"], got["tpr"] = want["fpr"], np.interp(want["fpr"], x[::-1], y[::-1])
    return got


def by_threshold(plot, case, frame):
    want = case["expected"]
    return plot.stats | {
        key: at(plot.data, "threshold", want["threshold"], key) for key in want if key in plot.data
    }


def densities(plot, case, frame):
    got = {f"bandwidth_{key}": value for key, value in plot.stats["bandwidth"].items()}
    for key, part in per(plot, "class"):
        got[f"density_{key}"] = at(part, "x", case["expected"].get(f"x_{key}", []), "density")
    return got


def histograms(plot, case, frame):
    got = {}
    for key, part in per(plot, "class"):
        got |= {
            f"count_{key}": part.get("height", part["count"]),
            f"smooth_{key}": part.get("smooth"),
            "net": part.get("net"),
        }
    total = part.get("total", part["count"])
    got |= {
        "count_all": total,
        "count_all_first_25": total[:25],
        "n_bins": len(part),
        "level": part.get("level"),
    }
    if "left" in part:
        centre, cuts = ((part["left"] + part["right"]) / 2).tolist(), edges(part)
        got |= {
            "edges": cuts,
            "first_edge": cuts[0],
            "width": cuts[1] - cuts[0],
            "centre": centre,
            "first_centre": centre[0],
        }
    return got


def models(plot, case, frame):
    got = dict(plot.stats)
    if "z" in got:
        got |= {
            "statistic": got["z"],
            "p_two_sided": got["p"],
            "difference_ci95": [got["low"], got["high"]],
        }
    if "delong_covariance" in case["expected"]:
        variances = [
            wv.threshold_sweep(frame, case["args"][x], "y").auc_variance for x in ("xvar1", "xvar2")
        ]
        got["delong_covariance"] = (sum(variances) - (got["difference"] / got["z"]) ** 2) / 2
    return got


def gains(plot, case, frame):
    places = case["expected"].get("fraction", [])
    return plot.stats | {
        key: at(part, "fraction", places, plot.data.columns[-1]) for key, part in per(plot, "curve")
    }


def distribution(plot, case, frame):
    got = plot.stats | {"bin_width": plot.stats.get("binwidth"), "p": plot.stats.get("probability")}
    for name, part in per(plot, "layer"):
        got[name] = at(part, "x", case["expected"].get("x", []), "y")
        if name == "observed":
            got |= dict.fromkeys(["observed_centre", "observed_k", "value"], part["x"])
            got |= dict.fromkeys(["observed_count", "count"], part["y"])
        elif name == "histogram":
            got |= {"edges": edges(part), "count": part["y"]}
        elif name != "density":
            got |= {
                f"{name}_count": part["y"],
                "centre": part["x"],
                "k": part["x"],
                "curve": got[name],
            }
    return got


def scatter(plot, case, frame):
    want, got = case["expected"], dict(plot.stats)
    x = want.get("x", [])
    for name, part in per(plot, "layer"):
        got[name] = at(part, "x", x, "y")
        if name == "x histogram":
            got |= {"edges": edges(part), "height": part["y"]}
        if name.endswith("density") and "group" in part:
            for key, curve in part.groupby("group", observed=True):
                got[f"{name[0]}_density_{key}"] = at(curve, "x", want.get(name[0], []), "y")
    if "log10_x" in want:
        logs = np.log10(layer(plot, "smooth")[["x", "y"]])
        got["log10_smooth"] = at(logs, "x", want["log10_x"], "y")
    return got | {"density": got.get("x density"), "count": list(got.get("counts", {}).values())}


def running_mean(plot, case, frame):
    groups = (
        [(f"_{key}", part) for key, part in per(plot, "group")]
        if "group" in plot.data
        else [("", plot.data)]
    )
    return {"n_points": len(plot.data)} | {
        f"smooth{key}": at(part, "x", case["expected"][f"x{key}"], "y") for key, part in groups
    }


def hexagons(plot, case, frame):
    data = plot.data
    summary = {"n_cells": len(data), "max_count": data["count"].max(), "total": data["count"].sum()}
    return {"centre_x": data["x"], "centre_y": data["y"], "count": data["count"], **summary}


def trajectory(plot, case, frame):
    loss = plot.data[plot.data["measure"] == plot.data["measure"].iloc[0]]
    epochs = case["expected"].get("epoch")
    return plot.stats | ({"discounted": at(loss, "epoch", epochs, "discounted")} if epochs else {})


#: How to read the expected numbers off a result, by the start of the function's name.
READERS = {
    ("ROCPlotPair", "ROCPlotList", "ROCListPlot"): models,
    ("ROCPlot",): roc,
    ("plotlyROC",): lambda figure, case, frame: figure.layout.meta,
    ("ThresholdPlot", "MetricPairPlot", "PR"): by_threshold,
    ("DoubleDensityPlot",): densities,
    ("Shadow", "DoubleHistogramPlot"): histograms,
    ("Gain", "Lift"): gains,
    ("PlotDist", "Discrete", "Shaded"): distribution,
    ("ScatterHist", "BinaryY", "LogLog"): scatter,
    ("Conditional",): running_mean,
    ("HexBin",): hexagons,
    ("ScatterBox", "Cleveland"): lambda plot, case, frame: dict(plot.data.items()),
    ("plot_",): trajectory,
}
#: Keys that say where a curve was sampled, rather than what it should be there.
PLACES = {
    "x",
    "y",
    "t",
    "threshold",
    "fraction",
    "epoch",
    "log10_x",
    "x_0",
    "x_1",
    "x_a",
    "x_b",
    "x_c",
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(case):
    name, args, frame = case["function"], dict(case["args"]), table(case["data"])
    function = getattr(wv, name)
    if "bounds" in inspect.signature(function).parameters:
        args["bounds"] = None
    if name == "DoubleHistogramPlot":
        args["xscale"] = "linear"
    if name == "ROCPlotPair":
        args["estimate_sig"] = True
    if name == "ROCPlotPair2":
        args |= {key: table(args[key]) for key in ("frame1", "frame2")}
    else:
        args["frame"] = frame
    reader = next(reader for starts, reader in READERS.items() if name.startswith(starts))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Left out")
        got = reader(function(**args), case, frame)

    for key, want in case["expected"].items():
        if key == "level":
            assert list(got[key]) == want
        elif key in got or key not in PLACES:
            tolerance = case["tolerance"]
            np.testing.assert_allclose(
                got[key], want, tolerance["rel"], tolerance["abs"], err_msg=key
            )


@pytest.mark.parametrize("name", SIGNATURES)
def test_every_r_argument_is_accepted_in_its_place(name):
    ours = inspect.signature(getattr(wv, name)).parameters
    theirs = [p for p in SIGNATURES[name] if p["name"] not in ("parallelCluster", "na.rm")]
    names = [p["name"] if p["name"] in ours else python_name(p["name"]) for p in theirs]
    assert set(names) <= set(ours)
    positional = [name for name, p in zip(names, theirs, strict=True) if not p["keyword_only"]]
    assert [name for name, p in ours.items() if p.kind != p.KEYWORD_ONLY] == positional
    for name, p in zip(names, theirs, strict=True):
        if p["keyword_only"] and name not in ("ncol", "nrep", "truth_target", "thresholdrange"):
            default = ours[name].default
            assert (list(default) if isinstance(default, tuple) else default) == p["default"], name
