"""A sweep's curves as tables, thinned for drawing."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from wvplots_py.arrays import ratio
from wvplots_py.stats import thinning
from wvplots_py.stats.metrics import OperatingPoint, select
from wvplots_py.stats.points import as_table, none_called, outline, strictest_first
from wvplots_py.stats.sweep import Sweep

#: Metrics whose denominator is small at one end of the sweep.
_SWINGING = {"precision", "enrichment", "npv", "mcc"}


def _outline(sweep: Sweep, metrics: Sequence[str]) -> OperatingPoint:
    return outline(sweep, fine_ends=bool(_SWINGING & set(metrics)), cdf="cdf" in metrics)


def pair_curve(
    sweep: Sweep, x: str, y: str, most: int | None = None, *, steps: bool = False
) -> pd.DataFrame:
    """One metric against another in threshold order, from `none_called` if both are defined there.

    The points are thinned for joining by straight lines, or else by `steps`.
    """
    metrics = list(dict.fromkeys([x, y]))
    points, start = _outline(sweep, metrics), none_called(sweep)
    defined = np.isfinite([getattr(start, x), getattr(start, y)]).all()
    keep = (thinning.thin_steps if steps else thinning.thin_line)(
        getattr(points, x), getattr(points, y)
    )
    keep = keep[thinning.evenly(len(keep), most and most - int(defined))]
    table = as_table(sweep, select(points, keep), metrics)
    if not defined:
        return table
    columns = {name: np.append(getattr(start, name), table[name]) for name in table.columns[1:]}
    if sweep.names.grades:
        thresholds = table["threshold"].reindex(range(-1, len(table))).array
    else:
        thresholds = np.concatenate([[start.threshold], table["threshold"]])
    return pd.DataFrame({"threshold": thresholds, **columns})


def class_cdfs(sweep: Sweep) -> pd.DataFrame:
    """The share of each class that scores at most x, at rising finite x."""
    x = outline(sweep).threshold[strictest_first(sweep)]
    x = x[np.isfinite(x)]
    tallies = {"negative": sweep.negative, "positive": sweep.positive}
    return pd.DataFrame(
        {"x": x} | {role: ratio(t.below(x, "right"), t.total) for role, t in tallies.items()}
    )


def threshold_curves(
    sweep: Sweep,
    metrics: Sequence[str],
    most: int | None = None,
    span: tuple[float, float] = (-np.inf, np.inf),
) -> OperatingPoint:
    """The metrics at rising finite thresholds within `span`."""
    points = select(_outline(sweep, metrics), strictest_first(sweep))
    cuts = points.threshold
    points = select(points, np.isfinite(cuts) & (cuts >= span[0]) & (cuts <= span[1]))
    keep = thinning.thin_steps(*(getattr(points, metric) for metric in metrics))
    return select(points, keep[thinning.evenly(len(keep), most)])
