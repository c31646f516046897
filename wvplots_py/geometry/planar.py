"""Counting points in the plane: hexagons, and a smooth density."""

import numpy as np

from wvplots_py.arrays import HUGE, Array, chunks
from wvplots_py.counts.tally import tally_of
from wvplots_py.geometry.density import bandwidth

MAX_HEXAGONS = 1_000_000
#: The distance between rows of hexagons that are one unit wide.
_ROW = np.sqrt(3) / 2
#: The points along each side of a density's grid.
_GRID = 160


def hexagons(x: Array, y: Array, widths: tuple[float, float]) -> tuple[Array, Array, Array]:
    """The centre and count of each occupied hexagon, bottom row first, on ggplot2's lattice."""
    left, bottom = (
        np.floor(v.min() / width) * width for v, width in zip((x, y), widths, strict=True)
    )
    columns, rows = (x.max() - left) / widths[0] + 3, (y.max() - bottom) / widths[1] / _ROW + 3
    if not columns * rows <= MAX_HEXAGONS:
        raise ValueError(
            f"That would make {columns * rows:,.0f} hexagons, and the limit is "
            f"{MAX_HEXAGONS:,}. Use wider bins."
        )
    columns, cells = int(columns), np.empty(len(x), np.intp)
    for piece in chunks(len(x)):
        u, v = (x[piece] - left) / widths[0], (y[piece] - bottom) / widths[1] / _ROW
        # The even rows form one rectangular lattice and the odd rows another; the nearer wins.
        even_u, even_v = np.floor(u + 0.5), 2 * np.floor(v / 2 + 0.5)
        odd_u, odd_v = np.floor(u), 2 * np.floor(v / 2) + 1
        to_even = (u - even_u) ** 2 + 0.75 * (v - even_v) ** 2
        to_odd = (u - odd_u - 0.5) ** 2 + 0.75 * (v - odd_v) ** 2
        nearest = np.where(to_odd < to_even, odd_v * columns + odd_u, even_v * columns + even_u)
        cells[piece] = nearest + columns + 1
    counts = np.bincount(cells)
    row, column = np.divmod(np.flatnonzero(counts), columns)
    row, column = row - 1, column - 1
    return (
        left + (column + row % 2 / 2) * widths[0],
        bottom + row * _ROW * widths[1],
        counts[counts > 0],
    )


def density_surface(x: Array, y: Array) -> tuple[Array, Array, Array]:
    """A Gaussian kernel density on a grid over the data, as (x, y, heights[y, x])."""
    from scipy.ndimage import gaussian_filter

    grids, cells, sigmas = [], [], []
    for values in (x, y):
        low = values.min()
        grid, step = np.linspace(low, low + (np.ptp(values) or 1), _GRID, retstep=True)
        grids.append(grid)
        cells.append(np.round((values - grid[0]) / step).astype(np.intp))
        # The normal reference rule, with 1.06 for 0.9, is that of R's kde2d.
        sigmas.append(min(bandwidth(tally_of(values), 1.06 / 0.9) / step, _GRID))
    counts = np.bincount(cells[1] * _GRID + cells[0], minlength=_GRID**2).reshape(_GRID, _GRID)
    area = max(np.diff(grids[0])[0] * np.diff(grids[1])[0], 1 / HUGE)
    heights = gaussian_filter(counts / len(x) / area, sigmas[::-1], mode="constant")
    return grids[0], grids[1], heights
