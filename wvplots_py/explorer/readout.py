"""The numbers at a threshold, in words. The page's script writes them the same way."""

from wvplots_py.counts.operating_point import COUNTS, OperatingPoint
from wvplots_py.plots.presenter import captions

RATES = "sensitivity", "specificity", "precision"


def readout(point: OperatingPoint) -> dict[str, str]:
    """The four counts, their sums by column, the share called positive and the `RATES`."""
    counts = {name: getattr(point, name) for name in COUNTS}
    counts |= {"called": point.tp + point.fp, "passed": point.tn + point.fn}
    counts["total"] = counts["called"] + counts["passed"]
    return {
        **{name: captions.amount(count) for name, count in counts.items()},
        **{name: captions.share(getattr(point, name)) for name in RATES},
        "fraction": captions.percent(point.fraction),
    }
