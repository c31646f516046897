"""How often the 95% intervals hold the truth: ``python -m benchmarks.coverage``."""

import argparse
from collections import defaultdict
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit, ndtr, ndtri

import wvplots_py as wv
from wvplots_py.metrics.calibration import reliability, smooth_curve
from wvplots_py.metrics.estimates import estimate
from wvplots_py.metrics.ranking import partial_auc_estimate
from wvplots_py.metrics.roc import confidence_band


class Design(NamedTuple):
    """Binormal scores, and how they are sampled."""

    positives: int
    negatives: int
    auc: float
    spread: float = 1  # the positives' standard deviation; the negatives' is 1
    weighted: bool = False  # high scores are oversampled, and weights undo that
    cluster: int = 1  # rows a patient; they share their class, and 70% of their variance
    folds: int = 0
    prevalence: float | None = None

    @property
    def shift(self):
        return np.hypot(1, self.spread) * ndtri(self.auc)

    @property
    def share(self):
        return self.prevalence or self.positives / (self.positives + self.negatives)

    @property
    def options(self):
        given = {
            "weights": "w" if self.weighted else None,
            "cluster": "patient" if self.cluster > 1 else None,
            "folds": "fold" if self.folds else None,
            "prevalence": self.prevalence,
        }
        return {name: value for name, value in given.items() if value is not None}

    def risk(self, score):
        """A prediction that is somewhat overconfident, so that no true value is on a boundary."""
        return expit(logit(self.share) + 1.25 * self.shift * (score - self.shift / 2))

    def __str__(self):
        traits = [
            (self.spread != 1, f"spread {self.spread:.2g}"),
            (self.weighted, "weights"),
            (self.cluster > 1, f"clusters of {self.cluster}"),
            (self.folds, f"{self.folds} folds"),
            (self.prevalence, f"prevalence {self.prevalence}"),
        ]
        sizes = f"{self.positives:,} + {self.negatives:,}, AUC {self.auc}"
        return ", ".join([sizes, *(text for applies, text in traits if applies)])


AUC_DESIGNS = [
    Design(10, 10, 0.75),
    Design(15, 15, 0.9),
    Design(50, 50, 0.75),
    Design(50, 50, 0.97),
    Design(100, 100, 0.85),
    Design(5, 500, 0.8),
    Design(30, 3000, 0.9),
    Design(500, 500, 0.83),
    Design(30, 300, 0.95, spread=3),
    Design(30, 300, 0.95, spread=1 / 3),
    Design(30, 30, 0.8, weighted=True),
    Design(30, 1000, 0.8, weighted=True),
    Design(500, 500, 0.8, weighted=True),
    Design(50, 50, 0.8, cluster=5),
    Design(250, 250, 0.8, cluster=5),
    Design(500, 1500, 0.8, cluster=5),
    Design(30, 300, 0.8, folds=10),
    Design(200, 400, 0.8, folds=5),
    Design(250, 500, 0.8, weighted=True, cluster=5, folds=5),
]
METRIC_DESIGNS = [
    Design(50, 50, 0.8),
    Design(30, 1500, 0.85),
    Design(500, 1000, 0.8),
    Design(150, 450, 0.8, weighted=True),
    Design(250, 500, 0.8, cluster=5),
    Design(150, 450, 0.8, folds=5),
    Design(200, 400, 0.8, prevalence=0.05),
]
FPR = np.array([0.001, 0.005, 0.02, 0.05, 0.1, 0.2, 0.5, 0.8])
PARTIAL = (0, 0.2)
METRICS = [
    *("average_precision", "ks", "sensitivity", "specificity", "precision", "npv", "accuracy"),
    *("f1", "mcc", "youden", "enrichment", "lr_positive", "lr_negative"),
    *("brier", "slope", "calibration_in_the_large", "observed_expected", "ici", "psi"),
]


def sample(design, rng, *, fixed_sizes=True, drift=0.0):
    """Rows of two correlated scores, ``a`` and the weaker ``b``."""
    size, patients = design.cluster, (design.positives + design.negatives) // design.cluster
    sick = design.positives // size
    if not fixed_sizes:
        sick = rng.binomial(patients, sick / patients)
    patient = np.arange(patients).repeat(size)
    y = patient < sick

    def noise():
        shared = rng.normal(size=patients)[patient]
        return np.sqrt(0.7) * shared + np.sqrt(0.3) * rng.normal(size=len(y))

    tilt = 0.5 if design.weighted else 0
    first, scale = noise() + tilt, np.where(y, design.spread, 1)
    second = 0.6 * first + 0.8 * noise()
    return {
        "a": design.risk(scale * first + design.shift * y + drift),
        "b": scale * second + 0.75 * design.shift * y,
        "y": y,
        "w": np.exp(-tilt * first),
        "patient": patient,
        "fold": patient % max(design.folds, 1),
    }


def population(design, drift=0.0):
    """The sweep of evenly spaced quantiles of both classes, whose metrics are the true ones."""
    z = ndtri((np.arange(100_000) + 0.5) / 100_000)
    y = np.repeat([True, False], len(z))
    frame = {
        "a": design.risk(np.append(design.spread * z + design.shift, z) + drift),
        "y": y,
        "w": np.where(y, design.share, 1 - design.share),
    }
    return wv.threshold_sweep(frame, "a", "y", weights="w")


class Hits(defaultdict):
    """For each kind of interval, whether it held the truth in each sample that had one."""

    def __init__(self):
        super().__init__(list)

    def record(self, kind, low, truth, high):
        if not np.isnan(low).any():
            self[kind].append((low <= truth) & (truth <= high))

    def coverage(self):
        """The share of hits; of a band, at its worst point."""
        return {kind: float(np.mean(hits, axis=0).min()) for kind, hits in self.items()}


def measure_auc(design, repeats):
    """The coverage of the AUC's intervals and of the ROC band."""
    rng, hits = np.random.default_rng(design[:2]), Hits()
    difference = design.auc - ndtr(0.75 * ndtri(design.auc))
    curve = ndtr((design.shift + ndtri(FPR)) / design.spread)
    for _ in range(repeats):
        frame = sample(design, rng)
        sweep = wv.threshold_sweep(frame, "a", "y", **design.options)
        for kind, method in (("AUC", "auto"), ("Wald", "wald")):
            low, high = sweep.auc_interval(method=method)
            hits.record(kind, low, design.auc, high)
        pair = wv.compare_auc(frame, "a", "b", "y", **design.options)
        hits.record("paired difference", pair.low, difference, pair.high)
        _, low, high = confidence_band(sweep, FPR)
        hits.record("ROC band", low, curve, high)
    return hits.coverage()


def measure_metrics(design, repeats):
    """The coverage of every other interval, at the threshold halfway between the classes."""
    rng, hits = np.random.default_rng(design[:2]), Hits()
    risks = design.risk(design.shift / 2 + np.array([-1, -0.5, 0, 0.5, 1]))

    def intervals(sweep, baseline):
        given = {"threshold": design.share, "baseline": baseline}
        found = {metric: estimate(sweep, metric, **given)[:3] for metric in METRICS}
        found["partial AUC"] = partial_auc_estimate(sweep, PARTIAL)[:3]
        tables = {"bins": reliability(sweep, risks[1::2]), "curve": smooth_curve(sweep, risks)}
        for name, table in tables.items():
            found[f"calibration {name}"] = table[["observed", "low", "high"]].to_numpy().T
        return found

    def drawn(drift):
        frame = sample(design, rng, fixed_sizes=False, drift=drift)
        return wv.threshold_sweep(frame, "a", "y", **design.options)

    truths = intervals(population(design), population(design, 0.3))
    for _ in range(repeats):
        for kind, (_, low, high) in intervals(drawn(0), drawn(0.3)).items():
            if np.shape(low) == np.shape(truths[kind][0]):  # an empty bin has no row
                hits.record(kind, low, truths[kind][0], high)
    return hits.coverage()


def print_table(corner, rows):
    """Print {row: {column: share}} as Markdown, with shares under 93% in bold."""
    columns = list(next(iter(rows.values())))
    print("|", " | ".join([corner, *columns]), "|")
    print("|---" * (1 + len(columns)) + "|")
    for name, shares in rows.items():
        cells = [f"{s:.1%}" if round(s, 3) >= 0.93 else f"**{s:.1%}**" for s in shares.values()]
        print("|", " | ".join([name, *cells]), "|")
    print(flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=2000, help="samples of each design")
    repeats = parser.parse_args().repeats
    print_table("Design", {str(design): measure_auc(design, repeats) for design in AUC_DESIGNS})
    found = {str(design): measure_metrics(design, repeats) for design in METRIC_DESIGNS}
    kinds = next(iter(found.values()))
    print_table("Metric", {kind: {name: found[name][kind] for name in found} for kind in kinds})
