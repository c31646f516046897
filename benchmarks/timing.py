"""What the benchmarks share: data, a stopwatch that takes turns, and Markdown output."""

import gc
import io
import time

import matplotlib
import numpy as np
import pandas as pd

matplotlib.use("agg")
import matplotlib.pyplot as plt

DPI = 100


def scored(rows, seed=0):
    """A calibrated score with 30% positives, and other columns that plots need."""
    rng = np.random.default_rng(seed)
    x = rng.beta(1.2, 2.8, rows)
    return pd.DataFrame(
        {
            "x": x,
            "y": rng.random(rows) < x,
            "x2": (x + rng.random(rows)) / 2,
            "w": rng.uniform(0.2, 3, rows),
            "k": rng.integers(1, 4, rows),
            "g": pd.Categorical.from_codes(rng.integers(0, 3, rows), ["east", "north", "west"]),
        }
    )


def race(*jobs, seconds=3.0, least=3):
    """The median time of each job. They take turns, so that a busy spell slows them alike."""
    times, start = [], time.perf_counter()
    while len(times) < least or (time.perf_counter() - start < seconds and len(times) < 31):
        times.append([_timed(job) for job in jobs])
    return np.median(times, axis=0)


def _timed(job):
    gc.collect()
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def write(plot, format="png"):
    """Save one of our plots; returns the size in bytes."""
    buffer = io.BytesIO()
    plot.save(buffer, format=format, **{"dpi": DPI} if format == "png" else {})
    return buffer.tell()


def write_peer(figure):
    figure.savefig(io.BytesIO(), format="png", dpi=DPI)
    plt.close(figure)


def header(*names):
    print()
    row(*names)
    print("|---" * len(names) + "|")


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def versus(ours, theirs, target=None):
    """Such as ``9.1x (12 ms; target 4x)``."""
    goal = (
        ""
        if target is None
        else f"; target {target:g}x" + ", **missed**" * bool(theirs / ours < target)
    )
    return f"{theirs / ours:.1f}x ({1000 * ours:,.0f} ms{goal})"


def within(ours, yardstick, target):
    """Such as ``1.4x (12 ms; target 1.7x)``, where less is better."""
    missed = ", **missed**" if ours / yardstick > target else ""
    return f"{ours / yardstick:.1f}x ({1000 * ours:,.0f} ms; target {target:g}x{missed})"
