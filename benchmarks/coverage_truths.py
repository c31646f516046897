"""How often the 95% intervals of amounts and of several classes hold the truth.

Run ``python -m benchmarks.coverage_truths``. A cell has the coverage among the samples that got an
interval; the median width, as a multiple of the middle 95% of the estimates; and, if some samples
got no interval, the share that did. Methods are chosen on the ``develop`` designs alone.
"""

import argparse
from collections import defaultdict
from functools import partial

import numpy as np
from scipy.special import softmax

from benchmarks.timing import header, row
from wvplots_py.evaluation.evaluate import EVERY_KIND, evaluate
from wvplots_py.inputs.arguments import NumberedColumns
from wvplots_py.metrics import registry

#: The truth is the estimate from this many rows.
POPULATION = 2_000_000
#: The edges of three bands of the predicted amount, as multiples of its median.
EDGES = np.array([0.7, 1.5])


def amounts(outcome, median=1.0, *, exposure=False, cluster=1):
    """A design whose `outcome` is drawn from each row's mean, which a model knows but roughly."""

    def draw(rng, n):
        groups = np.arange(n) // cluster
        score = median * rng.lognormal(0, 0.5, n)
        mean = score * rng.lognormal(0, 0.2 if cluster == 1 else 0.5, n)[groups]
        years = rng.uniform(0.02, 1, n) if exposure else 1.0
        frame = {"x": score, "y": outcome(rng, mean * years) / years, "w": years, "id": groups}
        options = {"weights": "w" if exposure else None, "cluster": "id" if cluster > 1 else None}
        result = _result(frame, "x", outcome="amounts", **options)
        found = {name: result.estimate(name)[:3] for name in registry.metrics("amounts")}
        for band in result.sample.bands(median * EDGES).itertuples():
            name = ("low", "middle", "top")[(median * EDGES).searchsorted(band.score_max)]
            found[f"{name} band"] = band.observed, band.low, band.high
        return found

    return draw


def classes(shares, signal, *, sharpness=1.0, weighted=False, cluster=1):
    """A design with normal scores, whose probabilities are calibrated at a `sharpness` of 1."""
    shares = np.array(shares) / np.sum(shares)

    def draw(rng, n):
        size, groups = len(shares), np.arange(n) // cluster
        truth = rng.choice(size, n, p=shares)[groups]
        noise = (rng.normal(size=(n, size)) + rng.normal(size=(n, size))[groups]) / np.sqrt(2)
        logits = signal * (noise + signal * np.eye(size)[truth]) + np.log(shares)
        frame = dict(enumerate(softmax(sharpness * logits, axis=1).T))
        columns = NumberedColumns({label: label for label in frame})
        frame |= {"y": truth, "w": rng.lognormal(0, 1, n), "id": groups}
        options = {"weights": "w" if weighted else None, "cluster": "id" if cluster > 1 else None}
        result = _result(frame, columns, classes=list(columns), **options)
        return {name: result.estimate(name)[:3] for name in registry.metrics("classes")}

    return draw


def _result(frame, xvar, **options):
    return evaluate(
        frame, xvar, "y", None, {"direction": "higher", **options}, kinds=EVERY_KIND
    ).first


def counts(rng, mean):
    return rng.poisson(mean)


def overdispersed(rng, mean):
    return rng.poisson(mean * rng.gamma(0.5, 2, len(mean)))


def gamma(rng, mean, shape=1.0):
    return mean * rng.gamma(shape, 1 / shape, len(mean))


def lognormal(rng, mean, sigma):
    return mean * rng.lognormal(-(sigma**2) / 2, sigma, len(mean))


def pareto(rng, mean, shape):
    return mean * (shape - 1) * rng.pareto(shape, len(mean))


def weibull(rng, mean):
    return mean * rng.weibull(0.5, len(mean)) / 2


def normal(rng, mean):
    return mean + rng.normal(size=len(mean))


def profit(rng, mean):
    """Small gains, and a few large losses."""
    return mean + 1 - lognormal(rng, np.ones(len(mean)), 1)


def students(rng, mean):
    return mean + rng.standard_t(4, len(mean))


def claims(size):
    """The cost of a Poisson number of claims, all of a row's being of one `size`."""
    return lambda rng, mean: rng.poisson(mean) * size(rng, np.ones(len(mean)))


#: For each kind of truth and each use, the designs by name: the number of rows, and how to draw.
DESIGNS = {
    ("amounts", "develop"): {
        "normal, 100": (100, amounts(normal)),
        "gamma, 300": (300, amounts(gamma)),
        "counts at 5%, 400": (400, amounts(counts, 0.05)),
        "counts at 10% a year, 3,000": (3000, amounts(counts, 0.1, exposure=True)),
        "lognormal 1, 300": (300, amounts(partial(lognormal, sigma=1))),
        "lognormal 1.5, 2,000": (2000, amounts(partial(lognormal, sigma=1.5))),
        "lognormal 1.5 claims at 5%, 3,000": (
            3000,
            amounts(claims(partial(lognormal, sigma=1.5)), 0.05),
        ),
        "lognormal 1.5 claims at 5%, 300": (
            300,
            amounts(claims(partial(lognormal, sigma=1.5)), 0.05),
        ),
        "Pareto 1.5, 2,000": (2000, amounts(partial(pareto, shape=1.5))),
        "profits and losses, 500": (500, amounts(profit, 0.5)),
        "gamma in clusters of 10, 600": (600, amounts(gamma, cluster=10)),
    },
    ("amounts", "report"): {
        "gamma of shape 3, 60": (60, amounts(partial(gamma, shape=3))),
        "Student's t on 4, 400": (400, amounts(students)),
        "overdispersed counts at 20%, 1,000": (1000, amounts(overdispersed, 0.2)),
        "counts at 3% a year, 10,000": (10_000, amounts(counts, 0.03, exposure=True)),
        "Weibull 0.5, 800": (800, amounts(weibull)),
        "Pareto 2.5, 1,500": (1500, amounts(partial(pareto, shape=2.5))),
        "lognormal 2, 5,000": (5000, amounts(partial(lognormal, sigma=2))),
        "gamma claims at 8% a year, 5,000": (5000, amounts(claims(gamma), 0.08, exposure=True)),
        "counts in clusters of 50, 1,000": (1000, amounts(counts, 0.5, cluster=50)),
    },
    ("classes", "develop"): {
        "3 equal, 90": (90, classes([1] * 3, 1.5)),
        "3 equal, strong, 150": (150, classes([1] * 3, 3)),
        "4 with one of 3%, 300": (300, classes([60, 25, 12, 3], 2)),
        "10 equal, overconfident, 400": (400, classes([1] * 10, 3, sharpness=2)),
        "4 weighted, 500": (500, classes([4, 3, 2, 1], 1.5, weighted=True)),
        "3 in clusters of 5, 400": (400, classes([3, 2, 1], 1.5, cluster=5)),
    },
    ("classes", "report"): {
        "5 equal, weak, 100": (100, classes([1] * 5, 0.7)),
        "10 equal, strong, 450": (450, classes([1] * 10, 4)),
        "6 halving, 600": (600, classes([32, 16, 8, 4, 2, 1], 2.5, sharpness=0.6)),
        "3 with two of 5%, 1,000": (1000, classes([18, 1, 1], 1.2, sharpness=1.5)),
        "5 weighted, strong, 800": (800, classes([1] * 5, 3, weighted=True)),
        "4 in clusters of 20, 1,000": (1000, classes([1] * 4, 2, cluster=20)),
    },
}


def cell(truth, estimates):
    """Such as ``94.5%, 1.10``, or ``94.5%, 1.10 (in 80%)`` if some samples got no interval."""
    value, low, high = np.array(estimates).T
    given = ~np.isnan(low)
    if given.mean() < 0.05:
        return "none"
    held = ((low <= truth) & (truth <= high))[given].mean()
    width = np.median((high - low)[given]) / np.ptp(np.nanquantile(value, [0.025, 0.975]))
    return f"{held:.1%}, {width:.2f}" + f" (in {given.mean():.0%})" * bool(given.mean() < 0.995)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=1000)
    parser.add_argument("--only", default="", help='such as "amounts" or "classes develop"')
    given = parser.parse_args()
    for (kind, use), designs in DESIGNS.items():
        if given.only not in f"{kind} {use}":
            continue
        for index, (name, (n, draw)) in enumerate(designs.items()):
            rng, found = np.random.default_rng(index), defaultdict(list)
            truths = draw(rng, POPULATION if kind == "amounts" else POPULATION // 5)
            for _ in range(given.samples):
                for metric, estimate in draw(rng, n).items():
                    found[metric].append(estimate)
            if not index:
                header(f"{kind.capitalize()}, to {use}", *truths)
            row(name, *(cell(truths[metric][0], found[metric]) for metric in truths))


if __name__ == "__main__":
    main()
