"""Where a plot is drawn: its panels, their labels, the legend and the heading."""

import math
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

import matplotlib as mpl
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure, SubFigure
from matplotlib.legend import Legend
from matplotlib.text import Text

from wvplots_py.canvas import theme
from wvplots_py.canvas.layout import LEGEND_HANDLE, Grid, Layout
from wvplots_py.canvas.plot import Plot, open_in_pyplot
from wvplots_py.canvas.text import CHARACTER, show_as_typed
from wvplots_py.canvas.theme import Color
from wvplots_py.canvas.ticks import RoundTicks, name_positions

Place = Axes | Figure | SubFigure | None

MAX_PANELS = 400


def blank_figure(width: float, height: float) -> Figure:
    """A figure that pyplot does not hold, with no layout engine whatever the style asks for."""
    return Figure((width, height), layout="none")  # type: ignore[arg-type]


def facets(count: int, ncol: int = 1, *, square: bool = False) -> Grid:
    """Equal panels in rows of `ncol`."""
    if count > MAX_PANELS:
        raise ValueError(f"That would make {count:,} panels, and the limit is {MAX_PANELS}.")
    ncol = min(ncol, count)
    cells = [divmod(index, ncol) for index in range(count)]
    return Grid(cells, [1] * ncol, [1] * math.ceil(count / ncol), square)


def facet_size(grid: Grid, alone: tuple[float, float] = (7.0, 4.2)) -> tuple[float, float]:
    """Inches for a grid of equal panels; `alone` is the size of a single one."""
    rows, columns = len(grid.heights), len(grid.widths)
    width = max(alone[0], (3.8 if grid.square else 2.9) * columns)
    if grid.square:
        return width, (width - 0.85) / columns * rows + 0.65
    return width, max(alone[1], (2.15 if rows <= 3 else 1.45 if columns == 1 else 1.9) * rows + 0.4)


class Canvas:
    """A grid of styled panels in the place that the caller gave, or on a new figure.

    A new figure joins pyplot only in `finish`, so a call that fails leaves nothing behind.
    """

    def __init__(
        self,
        ax: Place = None,
        grid: Grid | None = None,
        size: tuple[float, float] | None = None,
        *,
        figsize: tuple[float, float] | None = None,
        sharex: bool = False,
        sharey: bool = False,
    ) -> None:
        """`size` is the room for the panels on a new figure, in inches at the usual font size."""
        place, self._figsize = ax, figsize
        if place is not None and not isinstance(place, Axes | Figure | SubFigure):
            raise TypeError(
                f"ax must be one Axes, Figure or SubFigure; got {type(place).__name__}."
            )
        self._grid = grid or facets(1)
        self._host = place if isinstance(place, Axes) else None
        self._owns_figure = place is None
        self._shared = sharex, sharey
        self._entries: dict[str, Any] = {}
        self._texts: list[Text] = []
        self._em = mpl.rcParams["font.size"] / 72
        scale = max(mpl.rcParams["font.size"] / 10, 1)
        width, height = (scale * inches for inches in size or facet_size(self._grid))
        parent = blank_figure(width, height) if place is None else place
        self._parent: Any = parent.figure if isinstance(parent, Axes) else parent
        self.axes = self._add_panels()
        self.ax = self.axes[0]

    def label(self, x: Any = None, y: Any = None) -> None:
        """Name the axes of the outer panels, and hide the inner ticks of shared axes."""
        cells = self._grid.cells
        for panel, (row, column) in zip(self.axes, cells, strict=True):
            lowest = (row + 1, column) not in cells
            if x is not None and lowest:
                panel.set_xlabel(str(x))
            if y is not None and column == 0:
                panel.set_ylabel(str(y))
            if self._shared[0] and not lowest:
                panel.tick_params(labelbottom=False)
                panel.xaxis.offsetText.set_visible(False)
            if self._shared[1] and column > 0:
                panel.tick_params(labelleft=False)
                panel.yaxis.offsetText.set_visible(False)

    def head(self, panel: Axes, heading: str) -> None:
        """Put a heading over one panel."""
        panel.set_title(heading, loc="center", x=0, y=1, ha="left", pad=5, fontsize="medium")

    def note(
        self,
        panel: Axes,
        text: str,
        at: tuple[float, float],
        color: Color,
        *,
        leftwards: bool = False,
        upwards: bool = False,
    ) -> Text:
        """Write beside a point: below and to its right, unless told otherwise."""
        note = panel.annotate(
            textwrap.fill(text, 36) if "\n" not in text else text,
            at,
            (-6 if leftwards else 6, 5 if upwards else -5),
            textcoords="offset points",
            ha="right" if leftwards else "left",
            va="bottom" if upwards else "top",
            color=color,
            bbox={"facecolor": theme.background(), "alpha": 0.85, "linewidth": 0, "pad": 2},
            zorder=6,
        )
        self._texts.append(note)
        return note

    def categories(self, axis: Axis, levels: Sequence[Any]) -> None:
        """Name the positions 0, 1, ... of a panel's axis."""
        width, height = self._inches()
        is_y = axis is axis.axes.yaxis
        cell = height / len(self._grid.heights) if is_y else width / len(self._grid.widths)
        name_positions(axis, [str(level) for level in levels], 0.8 * cell / self._em)
        self._texts += axis.get_majorticklabels()

    def key(self, handle: Artist | tuple[Artist, ...], label: str) -> None:
        """Add an entry to the legend, once however often it is given."""
        self._entries.setdefault(label, handle)

    def finish(
        self,
        title: str | None,
        usual_title: str,
        subtitle: Iterable[str],
        data: pd.DataFrame,
        stats: dict[str, Any],
        *,
        notes: Iterable[str] = (),
        legend_title: Any = None,
        legend_size: float | None = None,
    ) -> Plot:
        """Add the title, the lines of the subtitle, the notes and the legend; return the plot."""
        title = usual_title if title is None else title
        top_left = {"transform": self._parent.transSubfigure, "ha": "left", "va": "top"}
        bold = {"fontsize": "large", "fontweight": "bold", **top_left}
        if self._owns_figure:
            heading = [self._parent.suptitle(title, x=0, y=1, **bold)]
        else:
            heading = [self.ax.text(0, 1, title, **bold)]
        lines = "\n".join(line for line in (*subtitle, *notes) if line)
        small = 0.92 * mpl.rcParams["font.size"]
        heading.append(
            self.ax.text(
                0, 1, lines, color=theme.ink(0.72), fontsize=small, linespacing=1.35, **top_left
            )
        )
        legend, columns = self._legend(legend_title, legend_size or small)

        texts = [*heading, *self._texts]
        texts += [t for ax in self.axes for t in (ax.title, ax.xaxis.label, ax.yaxis.label)]
        keys = [] if legend is None else [*legend.get_texts(), legend.get_title()]
        show_as_typed(texts + keys)
        Layout(self.axes, self._grid, heading, legend, columns, self._host).install()
        figure = self._parent.get_figure(root=True)
        if self._owns_figure:
            figure.set_figheight(self._height_with(heading, keys, columns))
            if self._figsize is not None:
                figure.set_size_inches(self._figsize)
            open_in_pyplot(figure)
        return Plot(figure, self.axes, data, stats, self._owns_figure)

    def _add_panels(self) -> tuple[Axes, ...]:
        """Every panel starts on the whole place; `Layout` moves it when the figure is drawn."""
        host = self._host
        spot = self._parent.add_gridspec()[0] if host is None else host.get_subplotspec()
        panels = [] if host is None else [host]
        while len(panels) < len(self._grid.cells):
            links = {
                name: panels[0]
                for name, on in zip(("sharex", "sharey"), self._shared, strict=True)
                if on and panels
            }
            if spot is not None:
                panels.append(self._parent.add_subplot(spot, **links))
            else:
                panels.append(self._parent.add_axes(panels[0].get_position().bounds, **links))
        for panel in panels:
            theme.style_panel(panel)
            for axis in (panel.xaxis, panel.yaxis):
                if axis.isDefault_majloc and axis.get_scale() == "linear":
                    axis.set_major_locator(RoundTicks())
        return tuple(panels)

    def _height_with(self, heading: list[Text], keys: list[Text], columns: int) -> float:
        """The inches that leave the panels their room, going by the lengths of the texts."""
        width, height = self._inches()
        across = width / self._em
        # Each term is a number of lines times their height, in units of the font size.
        depth = 1 + 1.5 * _lines(heading[:1], across / 1.35)
        depth += 1.27 * _lines(heading[1:], across / 0.92)
        if keys:
            depth += 1 + 1.45 * _lines(keys, across / columns - LEGEND_HANDLE) / columns
        if extra := max(panel.get_title().count("\n") for panel in self.axes):
            depth += 1.25 * (extra + 1.5 * self._grid.square) * len(self._grid.heights)
        return round(height + depth * self._em, 1)

    def _inches(self) -> tuple[float, float]:
        box = self._parent.bbox
        if self._host is not None:
            box = self._host.get_position(original=True).transformed(self._parent.transSubfigure)
        return box.width / self._parent.dpi, box.height / self._parent.dpi

    def _legend(self, title: Any, size: float) -> tuple[Legend | None, int]:
        """A legend under the panels, where it can never hide data, and its number of columns."""
        if not self._entries:
            return None, 1
        entry = max(map(len, self._entries)) * CHARACTER + LEGEND_HANDLE
        most = max(int((self._inches()[0] - 2.2 * self._em) * 72 / size / entry), 1)
        columns = math.ceil(len(self._entries) / math.ceil(len(self._entries) / most))
        legend = self.ax.legend(
            self._entries.values(),
            self._entries,
            title=None if title is None else str(title),
            loc="lower left",
            alignment="left",
            ncols=columns,
            frameon=False,
            fontsize=size,
            title_fontproperties={"size": size, "weight": "bold"},
            handlelength=2.4,
            columnspacing=1.4,
            labelspacing=0.35,
            borderpad=0,
            borderaxespad=0,
        )
        return legend, columns


def _lines(texts: Iterable[Text], width: float) -> int:
    """Roughly how many lines the texts wrap into; `width` is in units of their font size."""
    lines = [line for text in texts for line in text.get_text().splitlines()]
    return sum(
        min(math.ceil(len(line) * CHARACTER * 0.95 / max(width - 2, 1)), 12) for line in lines
    )
