"""How often the 95% intervals hold the truth, and how wide they are.

``python -m benchmarks.coverage`` prints the reported designs, and ``--development`` the others.
"""

import argparse
from collections import defaultdict

import numpy as np
from scipy.special import ndtr, ndtri

import wvplots_py as wv
from benchmarks.designs import DEVELOPMENT, REPORTED, population
from wvplots_py.evaluation.evaluate import evaluate
from wvplots_py.metrics.estimates import difference, estimate, statistic
from wvplots_py.metrics.probabilities.calibration import reliability, smooth_curve
from wvplots_py.metrics.ranking.partial_auc import partial_auc_estimate
from wvplots_py.metrics.ranking.roc import confidence_band
from wvplots_py.metrics.thresholds.least_cost import least_cost

METRICS = [
    *("auc", "average_precision", "ks", "eer", "top_decile_lift"),
    *("sensitivity", "specificity", "precision", "npv", "accuracy", "f1", "mcc", "kappa"),
    *("youden", "lr_positive", "net_benefit", "cost", "saving"),
    *("brier", "log_loss", "slope", "calibration_in_the_large", "observed_expected", "ici", "ece"),
]
FPR = np.array([0.001, 0.005, 0.02, 0.05, 0.1, 0.2, 0.5, 0.8])
#: Each rule, and the metrics that are judged after it.
RULES = {
    "specificity 0.9": ({"min_specificity": 0.9}, ["sensitivity", "precision"]),
    "specificity 0.99": ({"min_specificity": 0.99}, ["sensitivity", "precision"]),
    "specificity 0.999": ({"min_specificity": 0.999}, ["sensitivity"]),
    "sensitivity 0.9": ({"min_sensitivity": 0.9}, ["specificity", "precision"]),
    "precision 0.7": ({"min_precision": 0.7}, ["sensitivity", "specificity"]),
    "top 10%": ({"max_fraction": 0.1}, ["sensitivity", "precision"]),
    "Youden": ({"maximize": "youden"}, ["sensitivity", "specificity", "youden"]),
    "F1": ({"maximize": "f1"}, ["sensitivity", "precision", "f1"]),
    "cost": ({}, ["sensitivity", "specificity", "cost", "saving"]),
}


class Record(defaultdict):
    """For each kind of interval, the (estimate, low, high, truth) of each sample that had one."""

    def __init__(self):
        super().__init__(list)

    def add(self, kind, found, truth):
        value, low, high = found[:3]
        if np.shape(low) == np.shape(truth) and not np.isnan(low).any():
            self[kind].append((value, low, high, truth))

    def coverage(self, kind):
        """The share of intervals that hold the truth; of a band, at its worst point."""
        _, low, high, truth = np.moveaxis(self[kind], 1, 0)
        return float(np.mean((low <= truth) & (truth <= high), axis=0).min())

    def width(self, kind):
        """The median width, over that of the middle 95% of the estimates' errors."""
        value, low, high, truth = np.moveaxis(self[kind], 1, 0)
        needed = np.ptp(np.quantile(value - truth, [0.025, 0.975], axis=0), axis=0)
        return float(np.median(np.median(high - low, axis=0) / np.maximum(needed, 1e-12)))

    def cells(self):
        return {kind: f"{self.coverage(kind):.1%} ({self.width(kind):.1f})" for kind in self}


def sweep_of(design, frame):
    return wv.threshold_sweep(frame, "a", "y", **design.options, **design.costs)


def per_row(sweep, metric, design):
    """Brings a total to the design's number of rows, where weights sum to another."""
    is_total = metric in ("cost", "saving")
    return design.size / (sweep.positive.total + sweep.negative.total) if is_total else 1


def measure_metrics(design, repeats, metrics=None):
    """Every interval, at the threshold halfway between the classes."""
    rng, record = np.random.default_rng(design[:2]), Record()
    risks = design.risk(design.shift / 2 + np.array([-1, -0.5, 0, 0.5, 1]))

    def intervals(sweep, baseline):
        found = {
            metric: np.multiply(
                estimate(sweep, metric, threshold=design.share)[:3], per_row(sweep, metric, design)
            )
            for metric in metrics or METRICS
        }
        if metrics:
            return found
        found["psi"] = estimate(sweep, "psi", baseline=baseline())
        found["partial AUC"] = partial_auc_estimate(sweep, (0, 0.2))
        found["ROC band"] = confidence_band(sweep, FPR)
        tables = {"bins": reliability(sweep, risks[1::2]), "curve": smooth_curve(sweep, risks)}
        for name, table in tables.items():
            found[f"calibration {name}"] = table[["observed", "low", "high"]].to_numpy().T
        return found

    truths = intervals(population(design), lambda: population(design, 0.3))
    truths["ROC band"] = [ndtr((design.shift + ndtri(FPR)) / design.spread)]
    for _ in range(repeats):
        sweep = sweep_of(design, design.sample(rng))
        for kind, found in intervals(
            sweep, lambda: sweep_of(design, design.sample(rng, 0.3))
        ).items():
            record.add(kind, found, truths[kind][0])
    return record


def measure_differences(design, repeats, metrics=METRICS):
    """The share of tests under 0.05 where nothing differs: between scores, and between segments."""
    rng, p = np.random.default_rng(design[:2]), defaultdict(list)
    for _ in range(repeats):
        frame = design.sample(rng)
        frame["segment"] = rng.uniform(size=len(frame["y"])) < 0.25
        shared = {"direction": "higher", "level": None, **design.options, **design.costs}
        a, b = (
            one.sweep for one in evaluate(frame, ["a", "b"], "y", None, shared, paired=True).wholes
        )
        parts = wv.threshold_sweep(frame, "a", "y", by="segment", **shared).segments.values()
        fixed = design.share, design.share
        for metric in metrics:
            p[metric, "scores"].append(difference(a, b, metric, "paired", thresholds=fixed).p)
            if len(parts) == 2 and metric not in ("cost", "saving"):  # a total grows with its rows
                found = difference(*parts, metric, "segments", thresholds=fixed)
                p[metric, "segments"].append(found.p)
        for name, metric in (("specificity 0.99", "sensitivity"), ("Youden", "youden")):
            points = chosen(a, RULES[name][0]), chosen(b, RULES[name][0])
            if all(points):
                found = difference(a, b, metric, "paired", thresholds=points)
                p[f"{name}: {metric}", "scores"].append(found.p)
    return {kind: float(np.mean(np.less(found, 0.05))) for kind, found in p.items()}


def chosen(sweep, rule):
    try:
        return sweep.choose(**rule)
    except ValueError:  # no threshold meets it in this sample
        return None


def measure_rules(design, repeats, rules=RULES):
    """Intervals at a threshold that was chosen on the same rows, and the range of least cost."""
    rng, record, whole = np.random.default_rng(design[:2]), Record(), population(design)
    true_points = {name: chosen(whole, RULES[name][0]) for name in rules}
    for _ in range(repeats):
        sweep = sweep_of(design, design.sample(rng))
        for name in rules:
            rule, metrics = RULES[name]
            point, true_point = chosen(sweep, rule), true_points[name]
            if point is None or true_point is None:
                continue
            # A constraint's truth is where the population meets it; an optimum's is at its cutoff.
            cutoff = (true_point if point.rule.binding else point).threshold
            for metric in metrics:
                found = estimate(sweep, metric, threshold=point)[:3]
                truth = statistic(whole, metric, threshold=cutoff).value
                record.add(
                    f"{name}: {metric}", np.multiply(found, per_row(sweep, metric, design)), truth
                )
        if "cost" in rules:
            point, low, high = least_cost(sweep)
            found = np.clip([point.threshold, low, high], 0, 1)
            record.add("cost: threshold", found, min(true_points["cost"].threshold, 1))
    return record


def measure_refitted(design, repeats):
    """The AUC's interval over refitted folds, and how often two equally good methods differ."""
    rng, record, p = np.random.default_rng(design), Record(), []
    samples = [design.sample(rng) for _ in range(repeats)]
    expected = np.mean([area for _, area in samples])
    for frame, _ in samples:
        sweep = wv.threshold_sweep(frame, "a", "y", folds=["repeat", "fold"])
        record.add("AUC", estimate(sweep, "auc"), expected)
        p.append(wv.compare_auc(frame, "a", "b", "y", folds=["repeat", "fold"]).p)
    return record, float(np.mean(np.less(p, 0.05)))


def print_table(corner, columns):
    """Print {design: {row: cell}} as Markdown, with the designs numbered in a list before it."""
    for number, design in enumerate(columns, 1):
        print(f"{number}. {design}")
    print(f"\n| {corner} |", " | ".join(str(n + 1) for n in range(len(columns))), "|")
    print("|---" * (1 + len(columns)) + "|")
    for row in dict.fromkeys(row for cells in columns.values() for row in cells):
        print(f"| {row} |", " | ".join(cells.get(row, "–") for cells in columns.values()), "|")
    print(flush=True)


def _false_differences(design, repeats):
    found = measure_differences(design, repeats)
    cells = defaultdict(list)
    for (metric, _), share in found.items():
        cells[metric].append(f"{share:.1%}")
    return {metric: " / ".join(shares) for metric, shares in cells.items()}


def _refitted(design, repeats):
    record, false = measure_refitted(design, repeats)
    return record.cells() | {"equal methods differ": f"{false:.1%}"}


TABLES = {
    "metrics": ("metrics", lambda *given: measure_metrics(*given).cells()),
    "differences": ("metrics", _false_differences),
    "rules": ("rules", lambda *given: measure_rules(*given).cells()),
    "refitted": ("refitted", _refitted),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=TABLES, help=", ".join(TABLES))
    parser.add_argument("--repeats", type=int, default=1000, help="samples of each design")
    parser.add_argument("--development", action="store_true")
    arguments = parser.parse_args()
    designs = DEVELOPMENT if arguments.development else REPORTED
    for table in arguments.tables:
        kind, measure = TABLES[table]
        print_table(table, {design: measure(design, arguments.repeats) for design in designs[kind]})
