"""Every case of tests/reference/inference.json, which R's packages computed."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import wvplots_py as wv
from wvplots_py.inference.intervals import Estimate
from wvplots_py.inference.probabilities import n_certain
from wvplots_py.metrics.probabilities import calibration
from wvplots_py.metrics.ranking.partial_auc import filled_share, partial_auc_estimate

REFERENCE = Path(__file__).parents[1] / "reference"
CASES = json.loads((REFERENCE / "inference.json").read_text())
OURS = {"ppv": "precision", "observed_over_expected": "observed_expected"}
Z = stats.norm.isf(0.025)


def cases(*quantities):
    chosen = [case for case in CASES if case["quantity"] in quantities]
    return pytest.mark.parametrize(
        ("data", "args", "values"),
        [(case["data"], case["args"], case["values"]) for case in chosen],
        ids=[case["quantity"] for case in chosen],
    )


def design_of(args):
    names = "weights", "cluster", "folds", "prevalence", "level", "interval"
    design = {name: args[name] for name in names if name in args}
    # These packages use the large-sample formulas, which are the default only for plain rows.
    return design | ({"interval": "wald"} if {"weights", "cluster", "folds"} & set(args) else {})


def sweep_of(data, args):
    return wv.threshold_sweep(pd.read_csv(REFERENCE / data), args["score"], "y", **design_of(args))


def table_row(data, args, name):
    if name in ("observed_over_expected", "average_precision"):  # Debray's and Boyd's formulas
        args = {**args, "interval": "wald"}
    options = {"metrics": OURS.get(name, name), "threshold": args.get("threshold")}
    d = pd.read_csv(REFERENCE / data)
    (row,) = wv.metrics_table(d, args["score"], "y", **options, **design_of(args)).itertuples()
    return Estimate(row.estimate, row.low, row.high, row.method)


def close(expected):
    return pytest.approx(expected, rel=1e-6, abs=1e-9)


@cases(
    "threshold_intervals",
    "at_prevalence",
    "average_precision_interval",
    "calibration_regression",
    "weighted_calibration",
)
def test_estimates_and_their_limits(data, args, values):
    sweep = sweep_of(data, args)
    for name, expected in values.items():
        if name == "n_left_out":
            assert n_certain(sweep) == expected
        else:
            found = table_row(data, args, name)
            assert (found[:3] if isinstance(expected, list) else found.value) == close(expected)


@cases("clustered_auc", "cross_validated_auc")
def test_the_auc_of_clusters_and_folds(data, args, values):
    sweep = sweep_of(data, args)
    found = table_row(data, args, "auc")
    assert found[:3] == close([values["auc"], values["low"], values["high"]])
    assert (sweep.auc, *sweep.auc_interval()) == found[:3]
    assert found.method == ("LeDell" if "folds" in args else "Obuchowski")
    assert [fold.auc for fold in sweep.folds.values()] == close(values.get("fold_aucs", []))


@cases("weighted_clustered_auc")
def test_the_auc_of_weighted_clusters(data, args, values):
    sweep = sweep_of(data, args)
    assert [sweep.auc, sweep.auc_variance] == close([values["auc"], values["variance_linearised"]])


@cases("clustered_auc_difference")
def test_the_paired_test_of_clusters(data, args, values):
    d = pd.read_csv(REFERENCE / data)
    found = wv.compare_auc(d, args["score1"], args["score2"], "y", **design_of(args))
    for name in ("difference", "low", "high", "z", "p"):
        assert getattr(found, name) == close(values[name])


@cases("clustered_rates")
def test_the_rates_of_clusters(data, args, values):
    for name, (rate, error) in values.items():
        found = table_row(data, args, name)
        assert found.value == close(rate)
        # Each of Wilson's limits lies z of its own standard errors from the rate.
        size = rate * (1 - rate) / error**2
        for limit in (found.low, found.high):
            assert abs(limit - rate) == close(Z * np.sqrt(limit * (1 - limit) / size))


@cases("calibration_error")
def test_the_smooth_calibration_curve(data, args, values):
    sweep = sweep_of(data, args)
    curve = calibration.smooth_curve(sweep, values["x"])
    assert table_row(data, args, "ici").value == close(values["ici"])
    for ours, name in (("observed", "curve"), ("low", "curve_low"), ("high", "curve_high")):
        assert curve[ours].tolist() == close(values[name])


@cases("partial_auc_se")
def test_the_partial_auc(data, args, values):
    sweep = sweep_of(data, args)
    error = np.sqrt(filled_share(sweep, args["fpr"], None).variance.value) * np.ptp(args["fpr"])
    assert error == pytest.approx(values["se_jackknife"], rel=0.04)
    found = partial_auc_estimate(sweep, args["fpr"])
    assert found.value == close(values["partial_auc"])
    assert found.high - found.low == pytest.approx(2 * Z * error, rel=0.05)


@cases("psi")
def test_psi(data, args, values):
    sweeps = {}
    for name in ("baseline", "new"):
        d = pd.read_csv(REFERENCE / data[name])
        score = d[args["score"]]
        if args["bins"] == "fixed":
            score = pd.cut(score, [-np.inf, *values["inner_edges"], np.inf])
        sweeps[name] = wv.threshold_sweep(d, score, "y")
    assert wv.metrics_table(sweeps, metrics="psi")["estimate"].tolist() == close([0, values["psi"]])


@cases("multiclass_auc")
def test_means_over_classes(data, args, values):
    d, scores = pd.read_csv(REFERENCE / data), args["scores"]
    stats = wv.OneVsRestROCPlot(d, scores, "label").stats
    assert stats["auc"] == close(values["one_vs_rest"])
    assert stats["macro_auc"] == close(values["macro"])
    assert stats["weighted_auc"] == close(values["macro_weighted"])
    assert stats["hand_till_auc"] == close(values["hand_till"])
