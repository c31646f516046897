"""Simulated studies whose true metrics are known, in two sets.

Methods and constants may be changed to suit `DEVELOPMENT`. `REPORTED` is what the manual gives,
and nothing is tuned to it.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit, ndtr, ndtri

import wvplots_py as wv

#: What a false alarm and a miss cost, on average.
COSTS = {"cost_fp": 1.0, "cost_fn": 5.0}


class Design(NamedTuple):
    """Binormal scores, and how they are sampled."""

    positives: int
    negatives: int
    auc: float
    spread: float = 1  # the positives' standard deviation; the negatives' is 1
    #: "tilted" oversamples high scores and undoes that; "lognormal" and "Pareto" are random.
    weights: str | None = None
    visits: int = 1  # rows a patient; they share their class, and 70% of their variance
    hospitals: int = 0  # of unequal size and prevalence, each with both classes
    between: float = 0.05  # the share of a score's variance that lies between hospitals
    folds: int = 0
    prevalence: float | None = None
    amounts: bool = False  # whether a miss costs a lognormal amount of its own

    @property
    def shift(self):
        return np.hypot(1, self.spread) * ndtri(self.auc)

    @property
    def size(self):
        return self.positives + self.negatives

    @property
    def share(self):
        return self.prevalence or self.positives / self.size

    @property
    def options(self):
        given = {
            "weights": "w" if self.weights else None,
            "cluster": "cluster" if self.visits > 1 or self.hospitals else None,
            "folds": "fold" if self.folds else None,
            "prevalence": self.prevalence,
        }
        return {name: value for name, value in given.items() if value is not None}

    @property
    def costs(self):
        return COSTS | ({"cost_fn": "amount"} if self.amounts else {})

    def risk(self, score):
        """A prediction that is somewhat overconfident, so that no true value is on a boundary."""
        return expit(logit(self.share) + 1.25 * self.shift * (score - self.shift / 2))

    def __str__(self):
        traits = [
            (self.spread != 1, f"spread {self.spread:.2g}"),
            (self.weights, f"{self.weights} weights"),
            (self.visits > 1, f"{self.visits} visits"),
            (self.hospitals, f"{self.hospitals} hospitals"),
            (self.folds, f"{self.folds} folds"),
            (self.prevalence, f"prevalence {self.prevalence}"),
            (self.amounts, "amounts"),
        ]
        sizes = f"{self.positives:,} + {self.negatives:,}, AUC {self.auc}"
        return ", ".join([sizes, *(text for applies, text in traits if applies)])

    def sample(self, rng, drift=0.0):
        """Rows of two correlated scores, ``a`` and ``b``, that are equally good."""
        cluster, y = self._clusters_and_classes(rng)
        shared = self.between if self.hospitals else 0.7

        def noise():
            # A hospital moves both its classes, in part alike.
            effects = rng.normal(size=(3, cluster.max() + 1))[:, cluster]
            effect = (effects[0] + np.where(y, effects[1], effects[2])) / np.sqrt(2)
            return np.sqrt(shared) * effect + np.sqrt(1 - shared) * rng.normal(size=len(y))

        tilt = 0.5 if self.weights == "tilted" else 0
        first, scale = noise() + tilt, np.where(y, self.spread, 1)
        second = 0.6 * first + 0.8 * noise()
        weights = {
            "lognormal": rng.lognormal(0, 1.5, len(y)),
            "Pareto": 1 + rng.pareto(1.5, len(y)),
        }
        return {
            "a": self.risk(scale * first + self.shift * y + drift),
            "b": self.risk(scale * second + self.shift * y),
            "y": y,
            "w": weights.get(self.weights, np.exp(-tilt * first)),
            "cluster": cluster,
            "fold": cluster % max(self.folds, 1),
            "amount": COSTS["cost_fn"] * rng.lognormal(-0.5, 1, len(y)),
        }

    def _clusters_and_classes(self, rng):
        share = self.positives / self.size
        if self.hospitals:
            sizes = rng.lognormal(0, 0.7, self.hospitals)
            cluster = rng.choice(self.hospitals, self.size, p=sizes / sizes.sum())
            rates = share * rng.uniform(0.6, 1.4, self.hospitals)
            return cluster, rng.uniform(size=self.size) < rates[cluster]
        patients = self.size // self.visits
        sick = np.clip(rng.binomial(patients, share), 2, patients - 2)
        cluster = np.arange(patients).repeat(self.visits)
        return cluster, cluster < sick


@cache
def population(design, drift=0.0):
    """The sweep of evenly spaced quantiles of both classes, whose metrics are the true ones."""
    z = ndtri((np.arange(200_000) + 0.5) / 200_000)
    y = np.repeat([True, False], len(z))
    frame = {
        "a": design.risk(np.append(design.spread * z + design.shift, z) + drift),
        "y": y,
        "w": np.where(y, design.share, 1 - design.share) * design.size / len(z),
    }
    return wv.threshold_sweep(frame, "a", "y", weights="w", **COSTS)


class Refitted(NamedTuple):
    """Cross-validation of two equally good methods: discriminants on two halves of the features."""

    rows: int
    features: int
    folds: int
    repeats: int = 1

    def __str__(self):
        repeated = f", repeated {self.repeats} times" if self.repeats > 1 else ""
        return f"{self.rows} rows, {self.features} features, {self.folds} folds{repeated}"

    def sample(self, rng):
        """The out-of-fold scores ``a`` and ``b``, and the true mean AUC of the models of ``a``."""
        signal = np.full(self.features, 1.2 / np.sqrt(self.features))
        y = np.arange(self.rows) < 0.4 * self.rows
        x = rng.normal(size=(2, self.rows, self.features)) + y[:, None] * signal
        scores, folds, areas = np.empty((2, self.repeats, self.rows)), [], []
        for repeat in range(self.repeats):
            dealt = np.lexsort((rng.uniform(size=self.rows), y)).argsort() % self.folds
            folds.append(dealt)
            for fold in range(self.folds):
                test = dealt == fold
                fitted = x[:, y & ~test].mean(axis=1) - x[:, ~y & ~test].mean(axis=1)
                scores[:, repeat, test] = np.einsum("mij,mj->mi", x[:, test], fitted)
                areas.append(ndtr(fitted[0] @ signal / np.sqrt(2 * fitted[0] @ fitted[0])))
        frame = {
            "a": scores[0].ravel(),
            "b": scores[1].ravel(),
            "y": np.tile(y, self.repeats),
            "repeat": np.arange(self.repeats).repeat(self.rows),
            "fold": np.concatenate(folds),
        }
        return frame, np.mean(areas)


DEVELOPMENT = {
    "metrics": [
        Design(15, 15, 0.9),
        Design(50, 50, 0.8),
        Design(30, 1500, 0.85),
        Design(30, 300, 0.95, spread=3),
        Design(500, 1000, 0.8),
        Design(150, 450, 0.8, weights="tilted"),
        Design(300, 700, 0.8, weights="lognormal"),
        Design(300, 700, 0.8, weights="Pareto"),
        Design(50, 50, 0.8, visits=5),
        Design(250, 500, 0.8, visits=5),
        Design(300, 900, 0.77, hospitals=8),
        Design(750, 2250, 0.77, hospitals=20, between=0.15),
        Design(150, 450, 0.8, folds=5),
        Design(200, 400, 0.8, prevalence=0.05),
    ],
    "rules": [
        Design(25, 25, 0.8),
        Design(50, 50, 0.9),
        Design(50, 1000, 0.85),
        Design(200, 5000, 0.9),
        Design(1000, 1000, 0.75),
        Design(200, 2000, 0.85, amounts=True),
        Design(300, 700, 0.8, weights="lognormal"),
        Design(300, 900, 0.8, hospitals=12),
    ],
    "refitted": [Refitted(100, 20, 5), Refitted(300, 50, 10), Refitted(200, 10, 5, repeats=10)],
}
REPORTED = {
    "metrics": [
        Design(25, 40, 0.85),
        Design(40, 3000, 0.9, spread=1.5),
        Design(400, 1600, 0.88),
        Design(200, 800, 0.85, weights="tilted"),
        Design(200, 1300, 0.85, weights="lognormal"),
        Design(400, 400, 0.75, weights="Pareto"),
        Design(120, 360, 0.85, visits=3),
        Design(400, 1100, 0.8, hospitals=10, between=0.1),
        Design(500, 1900, 0.75, hospitals=16, between=0.02),
        Design(150, 300, 0.85, prevalence=0.02),
    ],
    "rules": [
        Design(25, 30, 0.85),
        Design(40, 200, 0.75, spread=1.3),
        Design(100, 3000, 0.92),
        Design(500, 20_000, 0.88, spread=0.8),
        Design(120, 1500, 0.8, amounts=True),
        Design(200, 800, 0.85, weights="tilted"),
        Design(240, 720, 0.85, visits=3),
    ],
    "refitted": [Refitted(150, 30, 10), Refitted(500, 80, 5), Refitted(120, 15, 5, repeats=10)],
}
