"""The confusion counts at a threshold, and every metric that follows from them."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from wvplots_py.arrays import ratio

COUNTS = ("tp", "fp", "tn", "fn")
#: The metrics of `Sweep.table`, in the order of its columns.
METRICS = (
    *("sensitivity", "specificity", "precision", "recall", "accuracy"),
    *("true_positive_rate", "false_positive_rate", "true_negative_rate", "false_negative_rate"),
    *("fraction", "cdf", "enrichment", "npv", "f1", "mcc", "balanced_accuracy", "youden"),
)


class Rule(NamedTuple):
    """How `Sweep.choose` picked a threshold."""

    #: The metric that is best there: ``"cost"`` is least, and any other is greatest.
    goal: str
    #: The constraints, as pairs such as ``("min_specificity", 0.99)`` or ``("top", 50)``.
    limits: tuple[tuple[str, float], ...] = ()
    #: The costs of a false positive and of a false negative, if the goal is the least cost.
    costs: tuple[float | str, float | str] | None = None
    #: The constraint that kept the goal from being better still, if any did.
    binding: str | None = None


@dataclass(frozen=True, repr=False)
class OperatingPoint:
    """What happens when every row with ``score >= threshold`` is called positive.

    With ``direction="lower"`` the rule is ``score <= threshold``. The counts are integers, or sums
    of weights. A metric whose denominator is zero is NaN, or infinite for a ratio of rates.
    `Sweep.at` and `Sweep.choose` return one, and any ``threshold=`` takes it.

    Attributes
    ----------
    threshold
        The score or grade at which the rule is applied.
    tp
        The true positives.
    fp
        The false positives.
    tn
        The true negatives.
    fn
        The false negatives.
    cdf
        The share of scores at or below the threshold. Like `fraction`, it includes equal scores.
    rule
        How `Sweep.choose` picked the threshold, or None. On the rows that it was chosen on, the
        intervals of its metrics allow for that.

    Examples
    --------
    >>> from wvplots_py import OperatingPoint
    >>> point = OperatingPoint(0.5, tp=30, fp=10, tn=90, fn=20)
    >>> point.sensitivity, point.precision, round(point.lr_positive, 2)
    (0.6, 0.75, 6.0)
    """

    # Within the library the numbers may also be arrays, one element per threshold.
    threshold: Any
    tp: Any
    fp: Any
    tn: Any
    fn: Any
    cdf: Any = np.nan
    rule: Rule | None = field(default=None, compare=False)

    @property
    def chosen(self) -> bool:
        """Whether `Sweep.choose` picked the threshold."""
        return self.rule is not None

    @property
    def sensitivity(self) -> Any:
        """TP / (TP + FN)."""
        return ratio(self.tp, self.tp + self.fn)

    @property
    def specificity(self) -> Any:
        """TN / (TN + FP)."""
        return ratio(self.tn, self.tn + self.fp)

    recall = true_positive_rate = sensitivity
    true_negative_rate = specificity

    @property
    def false_positive_rate(self) -> Any:
        """FP / (TN + FP)."""
        return ratio(self.fp, self.tn + self.fp)

    @property
    def false_negative_rate(self) -> Any:
        """FN / (TP + FN)."""
        return ratio(self.fn, self.tp + self.fn)

    @property
    def precision(self) -> Any:
        """TP / (TP + FP)."""
        return ratio(self.tp, self.tp + self.fp)

    @property
    def npv(self) -> Any:
        """Negative predictive value, TN / (TN + FN)."""
        return ratio(self.tn, self.tn + self.fn)

    @property
    def accuracy(self) -> Any:
        """(TP + TN) / n."""
        return ratio(self.tp + self.tn, self._total)

    @property
    def fraction(self) -> Any:
        """The share called positive, (TP + FP) / n."""
        return ratio(self.tp + self.fp, self._total)

    @property
    def enrichment(self) -> Any:
        """Precision over prevalence, also known as lift."""
        return ratio(self.sensitivity, self.fraction)

    @property
    def f1(self) -> Any:
        """2 TP / (2 TP + FP + FN)."""
        return ratio(2 * self.tp, 2 * self.tp + self.fp + self.fn)

    @property
    def mcc(self) -> Any:
        """Matthews' correlation between the calls and the truth."""
        total = self._total
        tp, fp, tn, fn = (ratio(getattr(self, name), total) for name in COUNTS)
        return ratio(tp * tn - fp * fn, np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)))

    @property
    def kappa(self) -> Any:
        """Cohen's kappa: the calls' agreement with the truth, beyond that of chance."""
        total = self._total
        tp, fp, tn, fn = (ratio(getattr(self, name), total) for name in COUNTS)
        return ratio(2 * (tp * tn - fp * fn), (tp + fp) * (fp + tn) + (tp + fn) * (fn + tn))

    @property
    def balanced_accuracy(self) -> Any:
        """The mean of sensitivity and specificity."""
        return (self.sensitivity + self.specificity) / 2

    @property
    def youden(self) -> Any:
        """Youden's J, sensitivity + specificity - 1."""
        return self.sensitivity - self.false_positive_rate

    @property
    def lr_positive(self) -> Any:
        """The likelihood ratio of a positive call, sensitivity / (1 - specificity)."""
        return ratio(self.sensitivity, self.false_positive_rate)

    @property
    def lr_negative(self) -> Any:
        """The likelihood ratio of a negative call, (1 - sensitivity) / specificity."""
        return ratio(self.false_negative_rate, self.specificity)

    @property
    def diagnostic_odds_ratio(self) -> Any:
        """`lr_positive` over `lr_negative`, or (TP × TN) / (FP × FN)."""
        return ratio(
            self.sensitivity * self.specificity, self.false_positive_rate * self.false_negative_rate
        )

    @property
    def _total(self) -> Any:
        return (self.tp + self.fp) + (self.tn + self.fn)

    def __repr__(self) -> str:
        shown = ", ".join(f"{name}={getattr(self, name)!r}" for name in ("threshold", *COUNTS))
        return f"OperatingPoint({shown})"


def select(points: OperatingPoint, which: Any) -> OperatingPoint:
    """Some of the thresholds of an array-valued point."""
    shape = np.shape(points.tp)
    columns = (
        np.broadcast_to(getattr(points, name), shape) for name in ("threshold", *COUNTS, "cdf")
    )
    return OperatingPoint(*(column[which] for column in columns))
