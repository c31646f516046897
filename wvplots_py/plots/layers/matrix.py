"""One confusion matrix on a panel: shaded cells, their numbers, and rates in the margins."""

from collections.abc import Hashable, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, PowerNorm
from matplotlib.ticker import EngFormatter

from wvplots_py import formats
from wvplots_py.arrays import Array, ratio
from wvplots_py.canvas import theme
from wvplots_py.canvas.artists.cells import CellText, CellTexts
from wvplots_py.canvas.canvas import Canvas
from wvplots_py.canvas.facts import Fact
from wvplots_py.canvas.layout.ruler import Ruler
from wvplots_py.canvas.layout.sizes import font_size
from wvplots_py.canvas.theme import Color
from wvplots_py.canvas.ticks import Counts, Percents, name_positions

Normalize = Literal["auto", "true", "pred", "all"] | None

#: For each value of ``normalize=``: the axis that a share is summed over, and what is shaded.
NORMALIZATIONS: dict[Normalize, tuple[int | None, str]] = {
    "auto": (1, "share of the true class"),
    "true": (1, "share of the true class"),
    "pred": (0, "share of the called class"),
    "all": (None, "share of the total"),
    None: (1, "count"),
}
#: The opacity of the darkest cell. Text stays readable on it.
_FULL_SHADE = 0.62
#: A shade goes with this power of its number, which keeps a small number apart from none.
_POWER = 0.55
#: Beyond this many classes, a matrix has the smallest text and its empty cells are left blank.
_FEW_CLASSES = 12
_KINDS = (("TP", "FN"), ("FP", "TN"))
#: A rate in words, and its value.
Margin = tuple[Fact, float]


class Matrix(NamedTuple):
    """A row of `counts` for each true class, and a column for each class called."""

    labels: Sequence[Hashable]
    counts: Array
    #: The rates above the columns, in the corner and beside the rows, if there is room for them.
    margins: Sequence[Margin | None]
    #: The cutoff, if there are two classes. The positive is first, so the cells are TP, FN, FP, TN.
    threshold: Any = None

    def shares(self, normalize: Normalize) -> Array:
        """Each cell's share of its row, of its column or of all."""
        return ratio(self.counts, self.counts.sum(NORMALIZATIONS[normalize][0], keepdims=True))

    def table(self, normalize: Normalize) -> pd.DataFrame:
        """A row for each cell."""
        names, size = pd.Series(self.labels).to_numpy(), len(self.labels)
        cells = {"truth": names.repeat(size), "called": np.tile(names, size)}
        numbers = {"count": self.counts.ravel(), "share": self.shares(normalize).ravel()}
        return pd.DataFrame(cells | numbers)


def draw_matrix(
    canvas: Canvas, panel: Axes, matrix: Matrix, normalize: Normalize, colors: Sequence[Color]
) -> None:
    """Draw the cells, each row in its own of the `colors`.

    Columns start at x = 0. Rows start at y = 0, or at 1 under the margins, which take the first
    row and the last column.
    """
    size, top = len(matrix.labels), int(bool(matrix.margins))
    shaded = matrix.counts if normalize is None else np.nan_to_num(matrix.shares(normalize))
    norm = PowerNorm(_POWER, 0, shaded.max() if normalize in (None, "all") else 1)
    shades = np.repeat(np.array(colors)[:, None], size, axis=1)
    shades[..., 3] = _FULL_SHADE * norm(shaded)
    edges, paper = np.arange(size + 1) - 0.5, np.array(theme.background())
    lines: dict[str, Any] = {"edgecolor": theme.ink(0.12), "linewidth": 5 / max(size, 10)}
    lines["antialiased"] = True
    panel.pcolormesh(edges, edges + top, theme.flattened(shades, paper), gid="cells", **lines)

    font = font_size(1 if size < 4 else 0.9 if size <= _FEW_CLASSES else 0.7)
    counts = CellTexts(panel, _counts(matrix, normalize, top), "counts", font)
    darkest = theme.flattened([*colors[0][:3], _FULL_SHADE], paper)
    scale = ScalarMappable(norm, LinearSegmentedColormap.from_list("", [(*paper, 1), darkest]))
    canvas.fit(_CountsOrScale(panel, counts, scale, in_percent=normalize is not None))
    if matrix.margins:
        canvas.fit(CellTexts(panel, _rates(matrix), "rates", min(font, font_size(0.9))))
    else:
        panel.tick_params(labelsize=font)

    above = "Precision" if matrix.threshold is None else ""
    name_positions(panel.xaxis, [*matrix.labels, *[""] * top])
    name_positions(panel.yaxis, [*[above] * top, *matrix.labels])
    panel.set(xlim=(-0.52, size + top - 0.48), ylim=(size + top - 0.48, -0.52))
    panel.spines[:].set_visible(False)
    panel.tick_params(which="both", length=0)


def _counts(matrix: Matrix, normalize: Normalize, top: int) -> list[CellText]:
    """The text of each cell. The last thing to go is a share that was asked for, or the count."""
    counts, shares, cells = matrix.counts, np.nan_to_num(matrix.shares(normalize)), []
    ink, faint = theme.ink(), theme.ink(0.4)
    has_two_lines = normalize is not None and len(counts) <= _FEW_CLASSES / 2
    written = np.ndindex(counts.shape) if len(counts) <= _FEW_CLASSES else np.argwhere(counts)
    for row, column in written:
        count, share = float(counts[row, column]), float(shares[row, column])
        first, second = formats.number(count, "count"), formats.number(share, "share")
        rough = _rough_count(count)
        if count and normalize not in ("auto", None):
            first, second, rough = second, first, formats.whole_percent(share)
        kind = "" if matrix.threshold is None else f"{_KINDS[row][column]} "
        below = f"\n{second}" if count and has_two_lines else ""
        wordings = [kind + first + below, kind + first, first, rough]
        cells.append(CellText(column, row + top, wordings, ink if count or kind else faint))
    return cells or [CellText(0, top, [""], ink)]


def _rates(matrix: Matrix) -> list[CellText]:
    """The text of each margin, from a rate with its interval down to a whole percentage's digits.

    Those of two classes have their names. Those of more are named once, at the head of each margin.
    """
    size, cells, ink = len(matrix.labels), [], theme.ink(0.75)
    places = [*((x, 0) for x in range(size)), *((size, y) for y in range(size + 1))]
    for (x, y), margin in zip(places, matrix.margins, strict=True):
        if margin is None:
            cells.append(CellText(x, y, ["Recall"] * 4 + ["R"], ink))
            continue
        fact, value = margin
        name, short = ("", "") if matrix.threshold is None else (fact.name, fact.short)
        limits, rough = (
            fact.interval and f"({fact.interval})",
            f"{short} {formats.whole_percent(value)}",
        )
        wordings = f"{name}\n{fact.value}\n{limits}", f"{name}\n{fact.value}"
        shorter = f"{short}\n{fact.value}", rough, rough.removesuffix("%")
        cells.append(CellText(x, y, [words.strip() for words in (*wordings, *shorter)], ink))
    return cells


def _rough_count(count: float) -> str:
    """Such as "1.6k"."""
    return EngFormatter(sep="")(float(f"{count:.2g}")) if count >= 1000 else f"{count:.3g}"


class _CountsOrScale:
    """Shows a colour bar beside a matrix for as long as its cells are too small for numbers."""

    def __init__(
        self, panel: Axes, counts: CellTexts, scale: ScalarMappable, *, in_percent: bool
    ) -> None:
        self._panel, self._counts, self._scale, self._in_percent = panel, counts, scale, in_percent
        self._ink, self._font = theme.ink(0.72), font_size(0.7)
        self._bar: Axes | None = None

    def fit(self, ruler: Ruler, room: float) -> bool:
        fits = self._counts.fit(ruler, room)
        if self._bar is None and not fits:
            self._bar = self._panel.inset_axes((1.02, 0.3, 0.03, 0.4), gid="colour scale")
            ticks = Percents() if self._in_percent else Counts()
            bar = self._panel.figure.colorbar(self._scale, self._bar, format=ticks)
            bar.outline.set_visible(False)
            self._bar.tick_params(length=0, labelsize=self._font, labelcolor=self._ink)
        if self._bar is not None:
            self._bar.set_visible(not fits)
        return fits
