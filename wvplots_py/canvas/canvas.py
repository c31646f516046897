"""Where a plot is drawn: its panels, their labels, the legend and the heading."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any, Literal

import matplotlib as mpl
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.text import Annotation, Text

from wvplots_py.canvas import internals, theme
from wvplots_py.canvas.artists.labels import Anchor, Label
from wvplots_py.canvas.facts import Fact, as_facts, wordings
from wvplots_py.canvas.layout.callers_axes import CallersAxes
from wvplots_py.canvas.layout.figure_size import chosen_size, usual_size
from wvplots_py.canvas.layout.grid import Grid, facet_size, facets
from wvplots_py.canvas.layout.layout import Fitted, Layout
from wvplots_py.canvas.layout.panel_texts import PanelTexts
from wvplots_py.canvas.layout.region import Region
from wvplots_py.canvas.layout.sizes import Sizes, font_size
from wvplots_py.canvas.layout.whole_figure import WholeFigure
from wvplots_py.canvas.layout.wrapping import set_wordings, wording
from wvplots_py.canvas.legend.keys import Handle, Key, Keys, hide_the_rest
from wvplots_py.canvas.legend.legend import LiveLegend
from wvplots_py.canvas.legend.obstacles import is_guide
from wvplots_py.canvas.limits import Limits
from wvplots_py.canvas.plot import Plot, open_in_pyplot
from wvplots_py.canvas.text import show_as_typed, style_tick_labels
from wvplots_py.canvas.theme import Color
from wvplots_py.canvas.ticks import CategoryLabels, RoundTicks

Place = Axes | Figure | SubFigure | None


def blank_figure(width: float, height: float) -> Figure:
    """A figure that pyplot does not hold, with no layout engine whatever the style asks for."""
    return Figure((width, height), layout="none")  # type: ignore[arg-type]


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
        kind: str | None = None,
    ) -> None:
        """`size` is the room for the panels on a new figure, in inches at the usual font size.

        One-panel plots of the same `kind` may be drawn on one Axes, and share its legend.
        """
        if ax is not None and not isinstance(ax, Axes | Figure | SubFigure):
            raise TypeError(f"ax must be one Axes, Figure or SubFigure; got {type(ax).__name__}.")
        if ax is not None and figsize is not None:
            raise ValueError("figsize= sizes a new figure, so it cannot be given with ax=.")
        self._grid = grid or facets(1)
        self._kind = kind if len(self._grid.cells) == 1 else None
        self._shared = [name for name, on in (("sharex", sharex), ("sharey", sharey)) if on]
        self._figsize, self._owns_figure = chosen_size(figsize), ax is None
        scale = max(mpl.rcParams["font.size"] / 10, 1)
        width, height = size or facet_size(self._grid)
        self._size = scale * width, scale * height

        self._earlier = None if ax is None else Layout.of(ax)
        if self._earlier is not None and (self._kind is None or self._kind != self._earlier.kind):
            raise ValueError(
                "ax= already holds a plot that this one cannot share an Axes with. Only curves of "
                "one kind can, such as two ROC curves. Give it another Axes, or clear this one."
            )
        #: The `series` that earlier calls have drawn on this Axes.
        self.earlier = [] if self._earlier is None else list(self._earlier.series)
        host = self._earlier.region.panels[0] if self._earlier else ax
        self._limits = Limits(host if isinstance(host, Axes) else None)
        self._given_marks = set(_marks(host)) if isinstance(host, Axes) else set()
        self._given_title = ""
        self._region = self._earlier.region if self._earlier else self._new_region(ax)
        self.axes = self._region.panels
        self.ax = self.axes[0]
        self._keys: list[tuple[Axes | None, Key, Anchor | None, Color]] = []
        self._notes: list[Label] = []
        self._parts: list[Fitted] = []
        self._headings: dict[Axes, list[list[Fact]]] = {}
        #: For the words of an axis label or a heading, a short form to show rather than wrap them.
        self.short: dict[str, str] = {}
        #: The sentences of `Plot.methods`, to which whatever draws on the canvas may add.
        self.methods: list[str] = []

    def label(self, x: Any = None, y: Any = None) -> None:
        """Name the axes of the outer panels, and hide the inner ticks of shared axes."""
        self._name_axis(self.axes, "x", x, is_shared="sharex" in self._shared)
        self._name_axis(self.axes, "y", y, is_shared="sharey" in self._shared)

    def link(self, panels: Sequence[Axes], along: Literal["x", "y"], name: str) -> None:
        """Let `panels` share an axis, with its ticks and `name` only at the edge of their group."""
        for panel in panels[1:]:
            # Autoscale it alone, or sharing rescales all the others.
            getattr(panel, f"get_{along}lim")()
            getattr(panel, f"share{along}")(panels[0])
        self._name_axis(panels, along, name, is_shared=True)
        panels[0].autoscale(None)  # type: ignore[arg-type]

    def _name_axis(self, panels: Sequence[Axes], along: Any, name: Any, *, is_shared: bool) -> None:
        cell_of = dict(zip(self.axes, self._grid.cells, strict=True))
        cells = {cell_of[panel] for panel in panels}
        for panel in panels:
            (row, column), axis = cell_of[panel], getattr(panel, f"{along}axis")
            is_inner = ((row + 1, column) if along == "x" else (row, column - 1)) in cells
            if is_inner and is_shared:
                panel.tick_params(along, labelbottom=False, labelleft=False)
                axis.get_offset_text().set_visible(False)
            elif not is_inner and name is not None:
                axis.set_label_text(str(name))

    def head(self, panel: Axes, *parts: Fact | str, keep: bool = False) -> None:
        """Put a heading over one panel: its name, and any facts, which shorten for want of room.

        With `keep`, the heading that the panel has already goes on a line under it.
        """
        lines = [as_facts(parts), *(self._headings.get(panel, []) if keep else [])]
        self._headings[panel] = lines = [line for line in lines if line]
        size = font_size(1 if len(self.axes) <= 6 else 0.9)
        title = panel.set_title("", loc="center", x=0, y=1, ha="left", pad=5, fontsize=size)
        choices = [wordings(line) for line in lines]
        steps = range(max(map(len, choices), default=1))
        set_wordings(title, ["\n".join(own[: step + 1][-1] for own in choices) for step in steps])

    def note(
        self,
        panel: Axes,
        text: str | Sequence[Fact | str],
        at: Anchor,
        color: Color,
        *,
        leftwards: bool = False,
        upwards: bool = False,
    ) -> Label:
        """Write beside a point: below and to its right, unless told otherwise or that is taken.

        Several facts get a line each, and shorten for want of room.
        """
        side = -1 if leftwards else 1, 1 if upwards else -1
        choices = [text] if isinstance(text, str) else wordings(as_facts(text), "\n")
        self._notes.append(Label(panel, choices, at, color, side))
        return self._notes[-1]

    def fit(self, part: Fitted) -> None:
        """Have `part` reshape itself whenever the plot is laid out."""
        self._parts.append(part)

    def key(
        self,
        handle: Handle,
        name: str,
        facts: Sequence[Fact] = (),
        *,
        at: Anchor | None = None,
        color: Color = None,
        is_lone: bool = False,
        panel: Axes | None = None,
    ) -> None:
        """Name a series or a mark, once however often it is given.

        Parameters
        ----------
        facts
            Its numbers, which the legend sets in a table.
        at, color
            Where on the handle's panel its name may stand, and in what colour. If all such names
            fit, they take no row in the legend.
        is_lone
            Whether it is the only series, whose facts are in the subtitle. It then has a row once
            another series joins it.
        panel
            The panel whose own legend it belongs to, if each has one.
        """
        columns = tuple(fact.capitalized() for fact in facts)
        key = Key(handle, name, columns, is_lone)
        self._keys.append((panel, key, at, color))

    def finish(
        self,
        title: str | None,
        usual_title: str,
        subtitle: Iterable[Fact | str],
        data: pd.DataFrame,
        stats: dict[str, Any],
        *,
        notes: Iterable[Fact | str] = (),
        methods: Iterable[str] = (),
        legend_title: Any = None,
        legend_size: float | None = None,
        series: Sequence[Hashable] = (None,),
    ) -> Plot:
        """Add the title, the subtitle, the small print and the legend, and return the plot.

        The parts of the `subtitle` share one line, as do the `notes`. `methods` are sentences.
        `series` has a tag for each series that was drawn, for a later call on the same Axes.
        """
        layout = self._earlier or self._new_layout()
        if self._earlier is not None:
            self._drop_repeats()
        if title is None and self._given_title:
            title = self._given_title
        layout.series += series
        layout.notes += self._notes
        layout.parts += self._parts
        self._add_short_forms(layout.panel_texts)
        self._limits.loosen(self.axes)
        written = layout.heading.state(title, usual_title, as_facts(subtitle), as_facts(notes))
        self._add_keys(layout, legend_title, legend_size)
        self._style(layout, written)
        figure = self._region.parent.get_figure(root=True)
        if self._owns_figure:
            figure.set_size_inches(self._figsize or usual_size(layout, *self._size))
            if not self._grid.is_even:
                figure.sca(self.ax)  # pyplot's functions are for the main panel, not for a strip
            open_in_pyplot(figure)
        elif not self._region.is_whole:
            # The caller's layout engine measures the texts before the plot is first laid out.
            layout.sizes.scale_for(*self._region.inches(), may_grow=False)
        paragraph = " ".join(dict.fromkeys(filter(None, [*methods, *self.methods])))
        return Plot(figure, self.axes, data, stats, paragraph, layout, self._owns_figure)

    def _new_region(self, place: Place) -> Region:
        region: Region
        if isinstance(place, Axes):
            region = CallersAxes(place, self._grid, self._shared)
            self._given_title = place.get_title()
            place.title.set_text("")
        else:
            parent = blank_figure(*self._figsize or self._size) if place is None else place
            region = WholeFigure(parent, self._grid, self._shared)
        for panel in region.panels:
            theme.style_panel(panel, font_size(0.9))
            for axis in (panel.xaxis, panel.yaxis):
                if internals.has_default_locator(axis) and axis.get_scale() == "linear":
                    axis.set_major_locator(RoundTicks())
        return region

    def _new_layout(self) -> Layout:
        sizes = Sizes((self._size[0], self._size[1] + 0.7))
        if any(panel is not None for panel, *_ in self._keys):
            names = {panel: lines[0][0].value for panel, lines in self._headings.items() if lines}
            keys = [Keys(panel, [panel], names.get(panel, "")) for panel in self.axes]
        else:
            keys = [Keys(self.ax, self.axes)]
            # pyplot's legend() looks for labels in the last of equal panels.
            keys[0].labelled_panels += self.axes[1:][-1:] if self._grid.is_even else []
        legends = [LiveLegend(one, sizes, 0.9 if len(keys) == 1 else 0.8) for one in keys]
        return Layout(self._region, sizes, legends, self._kind)

    def _drop_repeats(self) -> None:
        """Remove the guides and notes that an earlier call has drawn already."""

        def content(artist: Any) -> Any:
            if isinstance(artist, Annotation):
                return wording(artist), tuple(artist.xy)
            return (artist.get_gid(), artist.get_xydata().tobytes()) if is_guide(artist) else None

        earlier = [content(artist) for artist in self._given_marks]
        for artist in set(_marks(self.ax)) - self._given_marks:
            if content(artist) is not None and content(artist) in earlier:
                artist.remove()

    def _add_short_forms(self, texts: PanelTexts) -> None:
        for text in texts.texts:
            if short := self.short.get(text.get_text()):
                set_wordings(text, [text.get_text(), short])
        for panel, lines in self._headings.items():
            name = "\n".join(line[0].value for line in lines)
            texts.names[panel.get_title()] = self.short.get(name, name)

    def _style(self, layout: Layout, written: list[Text]) -> None:
        """Show this call's texts as typed, and have all that it drew scale with the figure."""
        own = [a for panel in self.axes for a in _marks(panel) if a not in self._given_marks]
        own += layout.panel_texts.texts
        texts = [one for one in own if isinstance(one, Text) and one not in layout.heading.texts]
        texts += [text for legend in layout.legends for text in legend.texts]
        axes = [axis for panel in self.axes for axis in (panel.xaxis, panel.yaxis)]
        for axis in axes:
            style_tick_labels(axis)
            if isinstance(axis.get_major_formatter(), CategoryLabels):
                texts += axis.get_majorticklabels()
        show_as_typed([*written, *texts])
        layout.sizes.follow([*own, *axes, *layout.heading.texts])

    def _add_keys(self, layout: Layout, title: Any, size: float | None) -> None:
        legends = {legend.panel: legend for legend in layout.legends}
        for panel, key, at, color in self._keys:
            drawn: Any = key.handle[-1] if isinstance(key.handle, tuple) else key.handle
            where, words = drawn.axes or self.ax, [key.text_on_data]
            if legends[panel or self.ax].keys.add(key) and at is not None:
                shade = theme.ink() if color is None else color
                key.label = Label(where, words, at, shade, (0, 1), names_series=True)
        for panel in self.axes:
            hide_the_rest(artist for artist in _marks(panel) if artist not in self._given_marks)
        for legend in layout.legends:
            legend.title = legend.title if title is None else str(title)
            legend.usual_size = size or legend.usual_size
            legend.keys.is_joined = self._earlier is not None
            legend.start()


def _marks(panel: Axes) -> list[Artist]:
    return [*panel.lines, *panel.collections, *panel.patches, *panel.texts, *panel.artists]
