"""The object that every plot returns, and its figure's life with pyplot."""

import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.backends.registry import backend_registry
from matplotlib.figure import Figure

from wvplots_py.canvas import internals, saving
from wvplots_py.canvas.layout.figure_size import checked_size
from wvplots_py.canvas.layout.layout import Layout
from wvplots_py.canvas.legend.keys import rename_keys
from wvplots_py.canvas.legend.legend import LOCS
from wvplots_py.canvas.text import show_as_typed
from wvplots_py.inputs import options

if TYPE_CHECKING:
    from matplotlib.backends.backend_pdf import PdfPages

_OTHER_PICTURES = ["image/svg+xml", "image/jpeg", "application/pdf"]


@dataclass(eq=False, repr=False)
class Plot:
    """A finished figure and the numbers behind it.

    The figure is an ordinary matplotlib one, and is laid out again whenever it is drawn.

    Attributes
    ----------
    figure : matplotlib.figure.Figure
        The figure; the caller's own if ``ax=`` was given.
    axes : tuple of matplotlib.axes.Axes
        The panels, in reading order.
    data : pandas.DataFrame
        What is drawn. Long curves are thinned.
    stats : dict
        The statistics, from every row.
    methods : str
        A paragraph for a caption or a paper: each interval, test, smoother and axis that the plot
        used, with its source.

    Examples
    --------
    >>> import wvplots_py as wv
    >>> frame = {"score": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
    >>> plot = wv.ROCPlot(frame, "score", "sick")
    >>> round(plot.stats["auc"], 3)
    0.778
    >>> plot.axes[0].set_xlim(0, 0.5)
    (0.0, 0.5)
    """

    figure: Figure
    axes: tuple[Axes, ...]
    data: pd.DataFrame
    stats: dict[str, Any]
    methods: str
    _layout: Layout
    _owns_figure: bool

    def labs(
        self,
        title: str | None = None,
        subtitle: str | None = None,
        *,
        caption: str | None = None,
        x: str | None = None,
        y: str | None = None,
        legend: str | None = None,
    ) -> Self:
        """Change the plot's words, as ggplot2's ``labs`` does.

        Text is shown as typed. An empty text removes that part and gives its room to the panels;
        None leaves it as it is.

        Parameters
        ----------
        title : str, optional
            The title.
        subtitle : str, optional
            The line under the title.
        caption : str, optional
            The small print under the plot.
        x : str, optional
            The name of the x axis.
        y : str, optional
            The name of the y axis.
        legend : str, optional
            The title of the legend.

        Returns
        -------
        Plot
            This plot, so that calls can be chained.

        Examples
        --------
        >>> import wvplots_py as wv
        >>> frame = {"score": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
        >>> plot = wv.ROCPlot(frame, "score", "sick").labs("Test set", "", x="1 - specificity")
        >>> plot.axes[0].get_xlabel()
        '1 - specificity'
        """
        given = {"title": title, "subtitle": subtitle, "caption": caption, "x": x, "y": y}
        for name, text in (given | {"legend": legend}).items():
            if text is not None and not isinstance(text, str):
                raise TypeError(f"labs' {name} must be text; got {text!r}.")
        show_as_typed(self._layout.heading.write(title, subtitle, caption))
        for along, text in enumerate((x, y)):
            if text is not None:
                self._layout.panel_texts.rename(along, text)
        if legend is not None:
            for one in self._layout.legends:
                one.retitle(legend)
        return self

    def legend(
        self,
        loc: str | None = "auto",
        *,
        labels: Mapping[Any, str] | Sequence[str] | None = None,
        title: str | None = None,
    ) -> Self:
        """Move, rename or hide the legend. Names that stood on the data move into it.

        Parameters
        ----------
        loc : str or None, default "auto"
            ``"below"`` or ``"right"`` of the panels, or a place inside such as ``"lower right"``.
            ``"auto"`` takes spare room or an empty corner, and otherwise goes below. None hides it.
        labels : dict or list of str, optional
            A dict gives new names to some series, which keep the numbers after their names. A list
            replaces the whole text of every entry.
        title : str, optional
            The legend's title; empty for none.

        Returns
        -------
        Plot
            This plot, so that calls can be chained.

        Examples
        --------
        >>> import wvplots_py as wv
        >>> frame = {"p1": [4, 3, 2, 1], "p2": [4, 1, 2, 3], "sick": [1, 0, 1, 0]}
        >>> plot = wv.ROCPlotList(frame, ["p1", "p2"], "sick")
        >>> plot = plot.legend("below", labels={"p1": "Champion"})
        >>> plot.axes[0].get_legend().get_texts()[0].get_text()[:8]
        'Champion'
        """
        options.one_of("loc", loc, [*LOCS, None])
        if labels is not None:
            rename_keys([one.keys for one in self._layout.legends], labels)
        for one in self._layout.legends:
            one.loc = "auto" if loc == "best" else loc
            one.start(asked_for=True)
        return self.labs(legend=title)

    def save(
        self,
        path: "saving.Target | PdfPages",
        *,
        width: float | None = None,
        height: float | None = None,
        **savefig_options: Any,
    ) -> Self:
        """Write the figure to a file.

        The same call writes the same bytes, and a failure leaves an existing file as it was. The
        figure is released from pyplot, so a loop leaks nothing; it can still be saved or shown.

        Parameters
        ----------
        path : str, path, binary file or PdfPages
            The suffix gives the format, unless ``format=`` does. A file without a name gets PNG.
        width : float, optional
            The width in inches, for which the plot is laid out and its text scaled. Afterwards the
            figure has its own size again.
        height : float, optional
            The height in inches. With only one side given, the figure keeps its proportions.
        **savefig_options
            Passed to `matplotlib.figure.Figure.savefig`, such as ``dpi=300``. PDF text is embedded
            as TrueType; with ``backend="pdf"`` it follows ``rcParams["pdf.fonttype"]`` instead.

        Returns
        -------
        Plot
            This plot, so that calls can be chained.

        Examples
        --------
        >>> import io
        >>> import wvplots_py as wv
        >>> frame = {"score": [0.9, 0.7, 0.6, 0.4, 0.3, 0.1], "sick": [1, 0, 1, 1, 0, 0]}
        >>> file = io.BytesIO()
        >>> plot = wv.ROCPlot(frame, "score", "sick").save(file, format="pdf", width=3.3, height=3)
        >>> file.getvalue()[:4]
        b'%PDF'
        """
        self._release()
        with self._resized(width, height):
            if hasattr(path, "savefig"):
                savefig_options.pop("format", None)
                path.savefig(self.figure, **{"dpi": saving.raster_dpi(), **savefig_options})
            else:
                saving.save(self.figure, path, **savefig_options)
        return self

    def show(self) -> None:
        """Show the figure in a window, or in the notebook.

        Examples
        --------
        >>> import wvplots_py as wv
        >>> wv.ROCPlot({"x": [3, 2, 1], "y": [1, 0, 1]}, "x", "y").show()  # doctest: +SKIP
        """
        from matplotlib import pyplot

        internals.add_to_pyplot(self.figure)
        pyplot.show()

    def __repr__(self) -> str:
        auc = f", AUC {self.stats['auc']:.4f}" if isinstance(self.stats.get("auc"), float) else ""
        return f"<Plot with {len(self.axes)} panel{'s' if len(self.axes) > 1 else ''}{auc}>"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """Show once. Jupyter, unlike marimo, also shows whatever pyplot holds when a cell ends."""
        canvas = self.figure.canvas
        shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
        is_widget = hasattr(canvas, "_repr_mimebundle_")  # as with ``%matplotlib widget``
        is_shown_later = shell is not None and not self._owns_figure
        is_open = internals.is_in_pyplot(self.figure)
        if is_open and (is_shown_later or is_widget or _is_interactive()):
            return {}, {}
        self._release()
        if shell is not None:
            # The notebook has a formatter of figures for each format that the user chose.
            chosen = shell.display_formatter.format(self.figure, include=_OTHER_PICTURES)
            if chosen[0]:
                return chosen
        width, height = (round(96 * inches) for inches in self.figure.get_size_inches())
        picture = saving.render(self.figure, "png", dpi=192)
        return {"image/png": picture}, {"image/png": {"width": width, "height": height}}

    @contextmanager
    def _resized(self, width: float | None, height: float | None) -> Iterator[None]:
        own = self.figure.get_size_inches()
        if width is not None or height is not None:
            if width is None:
                width = options.positive("height", height) * own[0] / own[1]
            if height is None:
                height = options.positive("width", width) * own[1] / own[0]
            size = checked_size("(width, height)", (width, height))
            self.figure.set_size_inches(size, forward=False)
        try:
            yield
        finally:
            self.figure.set_size_inches(own[0], own[1], forward=False)

    def _release(self) -> None:
        if self._owns_figure and internals.is_in_pyplot(self.figure):
            sys.modules["matplotlib.pyplot"].close(self.figure)


def open_in_pyplot(figure: Figure) -> None:
    """Make `figure` pyplot's current figure, on the main thread only.

    pyplot is shared by all threads. In a server, one request's ``plt.close("all")`` would reset
    the dpi of a figure that another request is saving.
    """
    if threading.current_thread() is threading.main_thread():
        from matplotlib import pyplot

        internals.add_to_pyplot(figure)
        pyplot.draw_if_interactive()


def _is_interactive() -> bool:
    from matplotlib import pyplot

    backend = pyplot.get_backend()
    inline = "inline" in backend
    return not inline and backend_registry.resolve_backend(backend)[1] is not None
