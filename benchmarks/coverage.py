"""How often the 95% intervals hold the truth: ``python -m benchmarks.coverage``."""

from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, ndtri

import wvplots_py as wv
from wvplots_py.stats.roc import confidence_band


class Design(NamedTuple):
    positives: int
    negatives: int
    auc: float
    weighted: bool = False


DESIGNS = [
    Design(10, 10, 0.75),
    Design(15, 15, 0.9),
    Design(50, 50, 0.75),
    Design(50, 50, 0.97),
    Design(5, 500, 0.8),
    Design(10, 1000, 0.9),
    Design(30, 3000, 0.9),
    Design(100, 5000, 0.78),
    Design(500, 500, 0.83),
    Design(30, 30, 0.8, weighted=True),
    Design(30, 1000, 0.8, weighted=True),
    Design(500, 500, 0.8, weighted=True),
]
FPR = np.array([0.05, 0.1, 0.2, 0.5])


def sample(design, rng):
    """Two correlated binormal scores. Weights undo a sample's leaning to high scores."""
    shift = np.sqrt(2) * ndtri(design.auc)
    y = np.repeat([1, 0], [design.positives, design.negatives])
    tilt = 0.5 * design.weighted
    noise = rng.normal(tilt, size=len(y))
    second = 0.6 * noise + 0.8 * rng.normal(size=len(y)) + 0.75 * shift * y
    return {"a": noise + shift * y, "b": second, "y": y, "w": np.exp(-tilt * noise)}, shift


def measure(design, repeats):
    """The coverage of each kind of interval, among the samples that have one."""
    rng, weights = np.random.default_rng(design[:2]), "w" if design.weighted else None
    hits = {
        kind: [] for kind in ("AUC", "plain Wald", "paired difference", "ROC band", "no interval")
    }

    def record(kind, low, truth, high):
        if not np.isnan(low).any():
            hits[kind].append(np.mean((low <= truth) & (truth <= high)))

    for _ in range(repeats):
        frame, shift = sample(design, rng)
        sweep = wv.threshold_sweep(frame, "a", "y", weights=weights)
        for kind, method in (("AUC", "auto"), ("plain Wald", "wald")):
            low, high = sweep.auc_interval(method=method)
            record(kind, low, design.auc, high)
        hits["no interval"].append(np.isnan(low))
        pair = wv.compare_auc(frame, "a", "b", "y", weights=weights)
        record(
            "paired difference", pair.low, design.auc - ndtr(0.75 * shift / np.sqrt(2)), pair.high
        )
        _, low, high = confidence_band(sweep, FPR)
        record("ROC band", low, ndtr(shift + ndtri(FPR)), high)
    return {kind: float(np.mean(found)) for kind, found in hits.items()}


if __name__ == "__main__":
    for number, design in enumerate(DESIGNS):
        found = measure(design, 4000)
        if not number:
            print("| Positives | Negatives | True AUC | Weighted |", " | ".join(found), "|")
            print("|---" * (4 + len(found)) + "|")
        cells = [
            *design[:3],
            "yes" * design.weighted,
            *(f"{share:.1%}" for share in found.values()),
        ]
        print("|", " | ".join(map(str, cells)), "|", flush=True)
