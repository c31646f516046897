"""One numeric column, with the values that it can take."""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.counts.tally import Tally, tally_of
from wvplots_py.geometry.bins import bounded_edges
from wvplots_py.geometry.density import STEPS_PER_BANDWIDTH, Span, bandwidth, density_curve, extent
from wvplots_py.geometry.ties import find_lattice
from wvplots_py.inputs.options import Bounds, resolve_bounds


class Density(NamedTuple):
    """A kernel density's curve, with the sd of its kernel."""

    x: Array
    y: Array
    bandwidth: float


class Variable:
    """A column's sorted values, and the densities and bins that stay within its `bounds`."""

    def __init__(self, name: Hashable, values: Array, bounds: Bounds) -> None:
        self.name, self.tally = name, tally_of(values)
        self.span = extent([self.tally])
        self._limits = resolve_bounds(bounds, self.span, name)
        #: Whether it is drawn as by WVPlots, which takes no notice of rounding or of a floor at 0.
        self._is_classic = bounds is None
        self._lattice = None if self._is_classic else find_lattice([self.tally])
        has_floor = self.span[0] >= 0 and not self._is_classic
        self._mirrors = self._limits or (0 if has_floor else -np.inf, np.inf)

    def bandwidth(self, adjust: float, group: Tally | None = None) -> float:
        """The sd of the kernel that smooths all the values, or those of one `group`."""
        # Rounded values get a wider one, unless `adjust` asks for detail.
        least = self._lattice.step * min(adjust, STEPS_PER_BANDWIDTH) if self._lattice else 0
        return max(bandwidth(self.tally if group is None else group, adjust), least)

    def density(self, adjust: float, span: Span, group: Tally | None = None) -> Density:
        """The density of all the values or of one `group`, over the possible part of `span`.

        With no known limits, it stops where the data do, and is reflected at 0 if none is negative.
        """
        if not self._is_classic:
            low, high = self._limits or self.span
            span = max(span[0], low), min(span[1], high)
        # A rounded value stands for half a step on each side of it.
        half = 0 if self._lattice is None else self._lattice.step / 2
        mirrors = self._mirrors[0] - half, self._mirrors[1] + half
        width = self.bandwidth(adjust, group)
        tally = self.tally if group is None else group
        return Density(*density_curve(tally, width, span, mirrors), width)

    def density_method(self, adjust: float) -> str:
        """The sentence of `Plot.methods` about a `density`."""
        rule = "Silverman's (1986) rule of thumb"
        width = rule if adjust == 1 else f"{adjust:g} times {rule}"
        rounded = "" if self._lattice is None else " (or more, if that would show the rounding)"
        ends = " and ".join(f"{end:g}" for end in self._mirrors if np.isfinite(end))
        reflected = f", and is reflected at {ends}" if ends else ""
        return (
            f"The density of {self.name} has a Gaussian kernel, whose bandwidth is {width}"
            f"{rounded}{reflected}."
        )

    def edges(self, span: Span, bins: int, binwidth: float | None = None) -> Array:
        """The edges of about `bins` bins over `span`, or else of bins of one width."""
        return bounded_edges(span, bins, binwidth, self._limits, self._lattice)
