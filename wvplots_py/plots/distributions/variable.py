"""One numeric column, with the values that it can take."""

from collections.abc import Hashable
from math import inf

from wvplots_py.arrays import Array
from wvplots_py.counts.tally import Tally, tally_of
from wvplots_py.geometry.bins import bounded_edges
from wvplots_py.geometry.density import STEPS_PER_BANDWIDTH, bandwidth, density_curve
from wvplots_py.geometry.spans import Span, extent
from wvplots_py.geometry.ties import find_lattice
from wvplots_py.inputs.options import Bounds, resolve_bounds


class Variable:
    """A column's sorted values, and the density and bins that stay within its `bounds`.

    The density's bandwidth is `adjust` times Silverman's rule of thumb. With `bounds` of None it is
    drawn as by WVPlots, which takes no notice of rounding or of a floor at 0.
    """

    def __init__(self, name: Hashable, values: Array, bounds: Bounds, adjust: float) -> None:
        self.name, self.tally, self._adjust = name, tally_of(values), adjust
        self.span = extent([self.tally])
        self._bounds = resolve_bounds(bounds, self.span, name)
        self._lattice = None if bounds is None else find_lattice([self.tally])
        self._step = self._lattice.step if self._lattice else 0
        # With no known bounds, a density stops where the data do, and 0 is a floor if none is less.
        self._reach = (-inf, inf) if bounds is None else self._bounds or self.span
        has_floor = bounds is not None and self.span[0] >= 0
        self._mirrors = self._bounds or (0 if has_floor else -inf, inf)

    def bandwidth(self, rows: Tally) -> float:
        """The sd of the kernel that smooths some of the column's `rows`, or all of them."""
        # Rounded values get a wider one, unless `adjust` asks for detail.
        least = self._step * min(self._adjust, STEPS_PER_BANDWIDTH)
        return max(bandwidth(rows, self._adjust), least)

    def density(self, rows: Tally, span: Span) -> tuple[Array, Array]:
        """The density of some of the column's `rows`, over the part of `span` that can occur."""
        span = max(span[0], self._reach[0]), min(span[1], self._reach[1])
        # A rounded value stands for half a step on each side of it.
        mirrors = self._mirrors[0] - self._step / 2, self._mirrors[1] + self._step / 2
        return density_curve(rows, self.bandwidth(rows), span, mirrors)

    @property
    def density_method(self) -> str:
        """The sentence of `Plot.methods` about a `density`."""
        times = "" if self._adjust == 1 else f"{self._adjust:g} times "
        rounded = " (or more, if that would show the rounding)" if self._lattice else ""
        ends = " and ".join(f"{end:g}" for end in self._mirrors if abs(end) < inf)
        reflected = f", and is reflected at {ends}" if ends else ""
        return (
            f"The density of {self.name} has a Gaussian kernel, whose bandwidth is "
            f"{times}Silverman's (1986) rule of thumb{rounded}{reflected}."
        )

    def edges(self, span: Span, bins: int, binwidth: float | None = None) -> Array:
        """The edges of about `bins` bins over `span`, or else of bins of one width."""
        return bounded_edges(span, bins, binwidth, self._bounds, self._lattice)
