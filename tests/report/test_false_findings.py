"""By simulation: chance alone seldom makes a finding, and a real fault is seldom missed."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from scipy.stats import binom, norm

import wvplots_py as wv

CLAIMS = {
    "ranking": r"ranks (best|better)(?! than chance)|clearly ahead|backwards",
    "calibration": r" are (slightly )?(too|off|the wrong)",
    "segments": r"clearly differs| fell | rose |distributed differently",
}


def equals(random, rows, scores):
    """Scores that are equally good, correlated and exactly calibrated."""
    y, shared = random.random(rows) < expit(-1), random.normal(size=rows)
    noises = 0.6 * shared + 0.8 * random.normal(size=(scores, rows))
    return {"xvar": {f"s{i}": expit(y + z - 1.5) for i, z in enumerate(noises)}, "truth_var": y}


def monthly(random, first, last):
    y = random.random((24, 500)) < 0.15
    shifts = np.sqrt(2) * norm.ppf(np.linspace(first, last, 24))
    months = pd.period_range("2023-01", periods=24, freq="M").repeat(500)
    x = random.normal(size=y.shape) + shifts[:, None] * y
    return {"xvar": x.ravel(), "truth_var": y.ravel(), "by": months}


def bent(random):
    z = random.normal(-0.7, 1.3, 5000)
    y = random.random(5000) < expit(z + 0.12 * (z + 0.7) ** 2 - 0.15)
    return {"xvar": expit(z), "truth_var": y}


def reports_with_a_claim(design, subjects, samples):
    """For each subject, in how many reports its section makes any claim."""
    found = dict.fromkeys(subjects, 0)
    for seed in range(samples):
        report = wv.ModelReport(**design(np.random.default_rng(seed)), sections=subjects)
        for subject in subjects:
            text = " ".join(str(finding.line) for finding in report._findings[subject])
            found[subject] += bool(re.search(CLAIMS[subject], text))
    return found


@pytest.mark.parametrize(
    ("design", "subjects", "samples"),
    [
        (lambda random: equals(random, 300, 10), ["ranking", "calibration"], 40),
        (
            lambda random: {
                **equals(random, 1440, 2),
                "by": np.arange(1440) % 12,
                "threshold": 0.3,
            },
            ["ranking", "calibration", "segments"],
            25,
        ),
        (lambda random: monthly(random, 0.8, 0.8), ["segments"], 40),
    ],
    ids=["ten scores", "two scores in twelve segments", "months"],
)
def test_each_subject_has_a_false_finding_in_at_most_one_report_of_twenty(
    design, subjects, samples
):
    allowed = binom.ppf(0.975, samples, 0.05)
    assert max(reports_with_a_claim(design, subjects, samples).values()) <= allowed


@pytest.mark.parametrize(
    ("design", "subject"),
    [(lambda random: monthly(random, 0.8, 0.72), "segments"), (bent, "calibration")],
    ids=["decline", "bend"],
)
def test_a_real_fault_is_found(design, subject):
    assert reports_with_a_claim(design, [subject], 25)[subject] >= 21
