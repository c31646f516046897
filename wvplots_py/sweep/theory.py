"""A sweep of two probability distributions, rather than of two samples."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.counts.tally import Side, Tally
from wvplots_py.inputs import options
from wvplots_py.sweep.sweep import Sweep

_TAIL = np.geomspace(1e-10, 1e-3, 200)
_SHARES = np.concatenate([_TAIL, np.linspace(1e-3, 1 - 1e-3, 5000), 1 - _TAIL])
_SHOWN = [5e-4, 1 - 5e-4]


@dataclass(frozen=True, eq=False)
class DistributionTally(Tally):
    """A distribution cut into thin slices. Masses below a limit come from its own function."""

    distribution: Any = None

    def below(self, limits: Any, side: Side = "left") -> Array:
        return self.total * _cdf(self.distribution, np.asarray(limits, float), side)

    def bulk(self) -> tuple[float, float]:
        shown, support = _quantiles(self.distribution, _SHOWN), self.distribution.support()
        near = np.abs(support - shown) < 0.25 * np.ptp(shown)
        low, high = np.where(near, support, shown).tolist()
        return low, high

    def distinct(self, limit: int) -> Array | None:
        """The likely values of a discrete distribution."""
        low, high = self.bulk()
        masses = self.below(self.values, "right") - self.below(self.values)
        atoms = self.values[masses > 1e-6 * self.total]
        atoms = atoms[(atoms >= low) & (atoms <= high)]
        return atoms if 0 < len(atoms) <= limit and self._is_discrete else None

    def density(self) -> tuple[Array, Array]:
        """Points on the density, or on the probabilities of a discrete distribution."""
        x = np.linspace(*self.bulk(), 513)
        if self._is_discrete:
            x = np.unique(x.round())
            return x, self.distribution.pmf(x)
        y = self.distribution.pdf(x)
        return x[np.isfinite(y)], y[np.isfinite(y)]

    @property
    def _is_discrete(self) -> bool:
        median = _quantiles(self.distribution, [0.5])
        return bool(hasattr(self.distribution, "pmf") and self.distribution.pmf(median)[0] > 0)


def sweep_from_distributions(negative: Any, positive: Any, prevalence: float = 0.5) -> Sweep:
    """The sweep of a score whose distribution in each class is known.

    The sweep has no sample sizes and no intervals, and its counts are shares of 1.

    Parameters
    ----------
    negative
        The score's distribution in the negative class: one of scipy's, continuous or discrete.
    positive
        The score's distribution in the positive class: one of scipy's, continuous or discrete.
    prevalence
        The positive class's share.

    Returns
    -------
    Sweep
        Any classifier plot that needs no observed cases can draw it.

    Examples
    --------
    >>> from scipy.stats import norm
    >>> from wvplots_py import sweep_from_distributions
    >>> round(sweep_from_distributions(norm(0, 1), norm(2, 1)).auc, 6)
    0.92135
    """
    options.probability("prevalence", prevalence, 0.05)
    grids = []
    for name, distribution in (("negative", negative), ("positive", positive)):
        if not hasattr(distribution, "cdf"):
            raise TypeError(f"{name} must be a scipy distribution such as scipy.stats.norm(0, 1).")
        grids.append(_quantiles(distribution, _SHARES))
        if not np.isfinite(grids[-1]).all():
            raise ValueError(
                f"The {name} distribution has no finite quantiles. Check its parameters."
            )
    values = np.unique(grids)

    def sliced(distribution: Any, share: float) -> Tally:
        running = share * np.append(_cdf(distribution, values[1:], "left"), 1)
        return DistributionTally(values, 0, running, distribution=distribution)

    return Sweep(sliced(positive, prevalence), sliced(negative, 1 - prevalence))


def _quantiles(distribution: Any, shares: Any) -> Array:
    inverse = distribution.ppf if hasattr(distribution, "ppf") else distribution.icdf
    return np.asarray(inverse(np.asarray(shares)), float)


def _cdf(distribution: Any, x: Array, side: Side) -> Array:
    atom = 0
    if side == "left" and hasattr(distribution, "pmf"):
        finite = np.isfinite(x)
        atom = finite * distribution.pmf(np.where(finite, x, 0))
    return np.maximum(distribution.cdf(x) - atom, 0)
