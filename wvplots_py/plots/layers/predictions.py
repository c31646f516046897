"""A result's predictions in the bins of a calibration plot: probabilities, or amounts."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from pandas.api.types import is_list_like

from wvplots_py.arrays import Array
from wvplots_py.counts.points import require_sample
from wvplots_py.evaluation.class_results import ClassesResult
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.geometry.spans import Span, extent
from wvplots_py.inference.probabilities import require_probabilities, risk_tallies
from wvplots_py.inputs import options
from wvplots_py.metrics.probabilities import calibration
from wvplots_py.sweep.sweep import Sweep

#: By default, bins count a class with under this share of the rows, which most bins of equal size
#: would lack; and there are from three to ten, with so many cases of each class. Our own tuning.
_RARE, _CASES_PER_BIN = 0.15, 15


class Predictions(NamedTuple):
    """What a calibration plot draws of one result."""

    #: The columns of `calibration.reliability`, and the strategy that its bins follow.
    table: pd.DataFrame
    strategy: str
    extent: Span
    #: The mass of the predictions between each two of some edges, that of all, and its name.
    histogram: Callable[[Array], Array]
    total: float
    mass_name: str
    #: None for amounts.
    sweep: Sweep | None = None


def predictions_of(result: Result, bins: Any, strategy: str) -> Predictions:
    """A result's binned predictions. It is an error if its scores only rank the rows."""
    if result.kind == "amounts":
        return _of_amounts(result, bins, strategy)
    if isinstance(result, ClassesResult):  # its calls may all be right
        return _of_probabilities(result.called.sweep, bins, strategy)
    require_sample(result.sweep, "CalibrationPlot")
    return _of_probabilities(result.sweep, bins, strategy)


def _of_probabilities(sweep: Sweep, bins: Any, strategy: str) -> Predictions:
    require_probabilities(sweep, "CalibrationPlot")
    if bins is None:
        bins = int(np.clip(min(sweep.n_positive, sweep.n_negative) // _CASES_PER_BIN, 3, 10))
    if strategy == "auto":
        rare = {"positives": sweep.prevalence, "negatives": 1 - sweep.prevalence}
        strategy = next((name for name, share in rare.items() if 0 < share < _RARE), "quantile")
    tallies = risk_tallies(sweep)
    return Predictions(
        calibration.reliability(sweep, bins, strategy),
        strategy,
        extent(tallies),
        lambda edges: np.diff(sum(tally.below(edges) for tally in tallies)),
        sum(tally.total for tally in tallies),
        "Weight" if sweep.positive.weighted else "Rows",
        sweep,
    )


def _of_amounts(result: Result, bins: Any, strategy: str) -> Predictions:
    """Predicted amounts, in bins whose ends are their extreme predictions."""
    sample, values = result.sample, result.sample.predicted
    ends = float(values.min()), float(values.max())
    options.one_of("For amounts, strategy", strategy, ("auto", "quantile", "uniform"))
    if not is_list_like(bins):
        bins = options.whole("bins", 10 if bins is None else bins, 1, calibration.MAX_BINS)
        if strategy == "uniform" and bins > 1:
            bins = np.linspace(*ends, bins + 1)[1:-1]
    table = sample.bands(bins).rename(columns={"score_min": "bin_low", "score_max": "bin_high"})
    columns = ["predicted", "observed", "low", "high", "n", "bin_low", "bin_high", "weight"]
    return Predictions(
        table[columns][::-1].reset_index(drop=True),
        "quantile" if strategy == "auto" else strategy,
        ends,
        lambda edges: np.histogram(values, edges, weights=sample.mass)[0],
        sample.total,
        result.names.weights or "Rows",
    )
