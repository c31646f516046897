"""Seeded scores with the shapes that real models give."""

import numpy as np
import pandas as pd
from scipy.special import expit


def fraud(rng, n):
    z = rng.normal(-6, 1.7, n)
    return expit(0.8 * z - 1), rng.random(n) < expit(z)


def boosted(rng, n):
    """One row in a thousand is positive, and the scores are float32."""
    y = rng.random(n) < 0.001
    z = np.where(y, rng.normal(-2.5, 2.6, n), rng.gumbel(-9.5, 1.0, n))
    return expit(z).astype(np.float32), y


def sharp(rng, n):
    """A boosted model whose negatives lie close together, far from its few positives."""
    y = rng.random(n) < 0.002
    return expit(np.where(y, rng.normal(1, 3, n), rng.normal(-9, 1, n))), y


def forest(rng, n):
    """Votes of a hundred trees, many of them none."""
    p = expit(rng.normal(-4, 1.6, n))
    return rng.binomial(100, p) / 100, rng.random(n) < p


def bayes(rng, n):
    """Overconfident: piled at 0 and 1, and often exactly 1."""
    y = rng.random(n) < 0.1
    return expit(rng.normal(np.where(y, 25, -22), 24)), y


def margins(rng, n):
    y = rng.random(n) < 0.03
    return np.where(y, rng.normal(0.4, 0.9, n), -1.3 + 0.5 * rng.standard_t(4, n)), y


def tight_margins(rng, n):
    y = rng.random(n) < 0.02
    return np.where(y, rng.normal(0.8, 0.9, n), rng.normal(-1.2, 0.3, n)), y


def anomaly(rng, n):
    y = rng.random(n) < 0.01
    return rng.lognormal(np.where(y, 3, 0), np.where(y, 1.5, 1.0)), y


def outlier_factor(rng, n):
    """A long tail that starts just under 1."""
    y = rng.random(n) < 0.02
    return 0.96 + rng.lognormal(np.where(y, -0.3, -2.8), np.where(y, 1.1, 0.8)), y


def points(rng, n):
    """A scorecard's whole points, higher for the good."""
    score = rng.normal(640, 55, n).round().clip(300, 850).astype(int)
    return score, rng.random(n) > expit((520 - score) / 30)


PROBABILITIES = fraud, boosted, sharp, forest, bayes
OTHERS = margins, tight_margins, anomaly, outlier_factor, points
MODELS = {model.__name__: model for model in PROBABILITIES + OTHERS}


def scored(model, n=60_000, seed=0):
    """A frame of the score `x` and the truth `y`."""
    x, y = MODELS[model](np.random.default_rng(seed), n)
    return pd.DataFrame({"x": x, "y": y})
