"""A report's contents flowed onto A4 pages, as a PDF."""

import textwrap
from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.figure import Figure, SubFigure
from matplotlib.lines import Line2D
from matplotlib.text import Text

from wvplots_py.canvas import theme
from wvplots_py.canvas.canvas import blank_figure
from wvplots_py.canvas.saving import render_pages
from wvplots_py.canvas.text import show_as_typed
from wvplots_py.report.contents import Exploration, Heading, Item, Note, Picture, Table
from wvplots_py.report.explorer.window import ThresholdExplorer

# All in inches.
_WIDTH, _HEIGHT, _MARGIN = 8.27, 11.69, 0.55
_ROOM = _WIDTH - 2 * _MARGIN
_PICTURE, _EXPLORER, _LINE = 4.9, 3.9, 0.17


def pdf(title: str, caption: Iterable[str], items: Iterable[Item]) -> bytes:
    """The whole document."""
    flow = _Flow()
    flow.write(title, 16, bold=True)
    for item in [*map(Note, filter(None, caption)), *items]:
        flow.add(item)
    show_as_typed(flow.texts)
    return render_pages(flow.pages, {"Title": title})


class _Flow:
    """Puts each thing below the last, and starts a page when it would not fit."""

    def __init__(self) -> None:
        self.pages: list[Figure] = []
        self.texts: list[Text] = []
        self._used = np.inf
        self._free_half: tuple[float, float] | None = None  # beside the last picture

    def add(self, item: Item) -> None:
        beside, self._free_half = self._free_half, None
        match item:
            case Heading(text):
                self._take(0.2, keep=_PICTURE + 0.3)
                self.write(text, 12.5, bold=True)
            case Note(text):
                self.write(text, 9)
            case Table(name, rows):
                self._table(name, rows)
            case Picture(draw, _, legend_rows):
                height = min(_PICTURE + 0.17 * max(legend_rows - 4, 0), _HEIGHT - 2 * _MARGIN)
                if beside and beside[1] >= height:
                    draw(ax=self._region(beside[0], height, 0.5, 1))
                else:
                    self._free_half = self._take(height), height
                    draw(ax=self._region(*self._free_half, 0, 0.5))
            case Exploration(sweep, threshold):
                ThresholdExplorer(
                    sweep,
                    title="Detections and false alarms",
                    threshold=threshold,
                    ax=self._region(self._take(_EXPLORER), _EXPLORER, 0, 1),
                )

    def write(self, text: str, size: float, *, bold: bool = False) -> None:
        for line in textwrap.wrap(text, int(_ROOM * 72 / size / (0.68 if bold else 0.58))):
            self._text(
                line,
                _MARGIN,
                self._take(1.5 * size / 72),
                size,
                fontweight="bold" if bold else "normal",
            )

    def _table(self, name: str, rows: list[list[str]]) -> None:
        self._take(0.2, keep=min(len(rows) + 2, 13) * (_LINE + 0.04))
        self.write(name, 9.5, bold=True)
        cells = [
            [textwrap.fill(row[0], 30), *(textwrap.fill(cell, 20) for cell in row[1:])]
            for row in rows
        ]
        letters = [
            max(len(line) for cell in column for line in cell.split("\n")) + 3
            for column in zip(*cells, strict=True)
        ]
        edges = _MARGIN + _ROOM * np.cumsum(letters) / sum(letters)
        size = min(8.5, _ROOM * 72 / sum(letters) / 0.6)
        for number, row in enumerate(cells):
            height = _LINE * max(cell.count("\n") + 1 for cell in row) + 0.04
            top = self._take(height)
            self._text(row[0], _MARGIN, top + 0.05, size)
            for cell, edge in zip(row[1:], edges[1:], strict=True):
                self._text(cell, edge, top + 0.05, size, ha="right")
            rule = Line2D(
                [_MARGIN / _WIDTH, 1 - _MARGIN / _WIDTH],
                [1 - (top + height) / _HEIGHT] * 2,
                color=theme.ink(0.15 if number else 0.6),
                linewidth=0.6,
            )
            self.pages[-1].add_artist(rule)

    def _take(self, height: float, keep: float = 0) -> float:
        """Claim `height` on a page that has `keep` more to spare; return where it starts."""
        if self._used + height + keep > _HEIGHT - _MARGIN + 1e-9:
            self.pages.append(blank_figure(_WIDTH, _HEIGHT))
            self._text(str(len(self.pages)), _WIDTH / 2, _HEIGHT - 0.45, 8, ha="center")
            self._used = _MARGIN
        self._used += height
        return self._used - height

    def _text(self, text: str, left: float, top: float, size: float, **style: Any) -> None:
        at = left / _WIDTH, 1 - top / _HEIGHT
        self.texts.append(self.pages[-1].text(*at, text, fontsize=size, va="top", **style))

    def _region(self, top: float, height: float, start: float, stop: float) -> SubFigure:
        """The part of the page from `top` down, between two fractions of its usable width."""
        left, right = (_MARGIN - 0.15 + (_ROOM + 0.3) * share for share in (start, stop))
        widths = np.diff([0, left, right, _WIDTH])
        heights = np.diff([0, top, top + height, _HEIGHT])
        grid = self.pages[-1].add_gridspec(3, 3, width_ratios=widths, height_ratios=heights)
        return self.pages[-1].add_subfigure(grid[1, 1])
