"""What a calibration plot needs of a result, for probabilities and for amounts."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array
from wvplots_py.counts.points import require_sample
from wvplots_py.evaluation.class_results import ClassesResult
from wvplots_py.evaluation.evaluation import Result
from wvplots_py.geometry.density import extent
from wvplots_py.inference.probabilities import require_probabilities, risk, risk_tallies
from wvplots_py.inputs import options
from wvplots_py.metrics.probabilities import calibration
from wvplots_py.plots.presenter import words

#: A class with a smaller share would be absent from most bins of equally many rows.
_RARE = 0.15
_BINS = {
    "quantile": "hold equal shares of the rows",
    "uniform": "are equally wide",
    "positives": "hold equal shares of the positives",
    "negatives": "hold equal shares of the negatives",
}


class Probabilities:
    """Predicted chances of the positive class, or of the called one among several."""

    def __init__(self, result: Result) -> None:
        self._is_called = isinstance(result, ClassesResult)
        result = result.called if isinstance(result, ClassesResult) else result
        self.sweep = sweep = result.sweep
        require_sample(sweep, "CalibrationPlot")
        require_probabilities(sweep, "CalibrationPlot")
        self.tallies = risk_tallies(sweep)
        self.extent = extent(self.tallies)
        self.cutoffs = [risk(sweep, cutoff) for cutoff in result.cutoffs]
        self.mass_name = "Weight" if sweep.positive.weighted else "Rows"
        self.axis_names = (
            ("Probability of the called class", "Share of calls that are right")
            if self._is_called
            else ("Predicted probability", "Observed rate")
        )

    def binned(self, bins: Any, strategy: str) -> pd.DataFrame:
        """The table of `calibration.reliability`."""
        if bins is None:  # deciles, unless a class has under 15 cases for each: our own tuning
            fewest = min(self.sweep.n_positive, self.sweep.n_negative)
            bins = int(np.clip(fewest // 15, 3, 10))
        return calibration.reliability(self.sweep, bins, self._strategy(strategy))

    def histogram(self, edges: Array) -> tuple[Array, float]:
        """The mass of the predictions between each two edges, and of all of them."""
        below = np.sum([tally.below(edges) for tally in self.tallies], axis=0)
        return np.diff(below), sum(tally.total for tally in self.tallies)

    def methods(self, bins: Any, strategy: str) -> list[str]:
        """The sentences on the bins."""
        called = ["A row is positive if its likeliest class is the true one."] * self._is_called
        return [*called, _about_bins(bins, self._strategy(strategy))]

    def _strategy(self, asked: str) -> str:
        if asked != "auto":
            return asked
        share = self.sweep.prevalence
        return "positives" if share < _RARE else "negatives" if share > 1 - _RARE else "quantile"


class Amounts:
    """Predicted amounts."""

    def __init__(self, result: Result) -> None:
        self._sample, names = result.sample, result.names
        self._values = self._sample.predicted
        self.extent = float(self._values.min()), float(self._values.max())
        self.cutoffs = list(result.cutoffs)
        self.mass_name = names.weights or "Rows"
        self.axis_names = f"Predicted {names.truth}", words.mean_outcome(result)

    def binned(self, bins: Any, strategy: str) -> pd.DataFrame:
        """The columns of `calibration.reliability`; a bin's ends are its extreme predictions."""
        options.one_of("For amounts, strategy", strategy, ("auto", "quantile", "uniform"))
        if not _are_edges(bins):
            bins = options.whole("bins", 10 if bins is None else bins, 1, calibration.MAX_BINS)
            if strategy == "uniform" and bins > 1:
                bins = np.linspace(*self.extent, bins + 1)[1:-1]
        bands = self._sample.bands(bins)
        table = bands.rename(columns={"score_min": "bin_low", "score_max": "bin_high"})
        columns = ["predicted", "observed", "low", "high", "n", "bin_low", "bin_high", "weight"]
        return table[columns][::-1].reset_index(drop=True)

    def histogram(self, edges: Array) -> tuple[Array, float]:
        """The mass of the predictions between each two edges, and of all of them."""
        return np.histogram(self._values, edges, weights=self._sample.mass)[0], self._sample.total

    def methods(self, bins: Any, strategy: str) -> list[str]:
        """The sentence on the bins."""
        return [_about_bins(bins, "quantile" if strategy == "auto" else strategy)]


Predictions = Probabilities | Amounts


def predictions_of(result: Result) -> Predictions:
    """A result's predictions. It is an error if its scores only rank the rows."""
    return Amounts(result) if result.kind == "amounts" else Probabilities(result)


def _are_edges(bins: Any) -> bool:
    return isinstance(bins, Iterable) and not isinstance(bins, str)


def _about_bins(bins: Any, strategy: str) -> str:
    how = "lie between the given edges" if _are_edges(bins) else _BINS[strategy]
    return f"Each point is a bin's mean outcome against its mean prediction; the bins {how}."
