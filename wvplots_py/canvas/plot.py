"""The object that every plot returns, and its figure's life with pyplot."""

import sys
import threading
from dataclasses import dataclass
from typing import Any, Self

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.backends.registry import backend_registry
from matplotlib.figure import Figure

from wvplots_py.canvas import saving

#: pyplot's table of open figures is not safe across threads.
_PYPLOT = threading.RLock()


@dataclass(eq=False, repr=False)
class Plot:
    """A finished figure and the numbers behind it."""

    #: The matplotlib figure; the caller's own if ``ax=`` was given.
    figure: Figure
    #: The panels, in reading order.
    axes: tuple[Axes, ...]
    #: What is drawn, as a table. Long curves are thinned; statistics never are.
    data: pd.DataFrame
    #: The statistics, from every row.
    stats: dict[str, Any]
    _owns_figure: bool = True

    def save(self, path: saving.Target, **savefig_options: Any) -> Self:
        """Write the figure to a path, in the format of its suffix, or to a binary file (PNG).

        The same call writes the same bytes, and a failure leaves an existing file whole. The figure
        is released from pyplot, so a loop leaks nothing; it can still be saved or shown again.
        """
        format = savefig_options.pop("format", None)
        self._release()
        if hasattr(path, "savefig"):
            path.savefig(self.figure, **{"dpi": saving.raster_dpi(), **savefig_options})
        else:
            format = saving.format_of(path, self.figure.canvas.get_supported_filetypes(), format)
            saving.write(path, saving.render(self.figure, format, **savefig_options))
        return self

    def show(self) -> None:
        """Show the figure in a window, or in the notebook."""
        from matplotlib import pyplot

        open_in_pyplot(self.figure)
        pyplot.show()

    def __repr__(self) -> str:
        auc = f", AUC {self.stats['auc']:.4f}" if isinstance(self.stats.get("auc"), float) else ""
        return f"<Plot with {len(self.axes)} panel{'s' * (len(self.axes) > 1)}{auc}>"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """Show once in a notebook, which also shows whatever pyplot holds when a cell ends."""
        canvas = self.figure.canvas
        is_widget = hasattr(canvas, "_repr_mimebundle_")  # as with ``%matplotlib widget``
        if canvas.manager is not None and (not self._owns_figure or is_widget or _is_interactive()):
            return {}, {}
        self._release()
        width, height = (round(96 * inches) for inches in self.figure.get_size_inches())
        picture = saving.render(self.figure, "png", dpi=192)
        return {"image/png": picture}, {"image/png": {"width": width, "height": height}}

    def _release(self) -> None:
        if self._owns_figure and self.figure.canvas.manager is not None:
            with _PYPLOT:
                sys.modules["matplotlib.pyplot"].close(self.figure)


def open_in_pyplot(figure: Figure) -> None:
    """Make `figure` pyplot's current one, unless that would open a window from a thread."""
    from matplotlib import pyplot

    with _PYPLOT:
        if threading.current_thread() is threading.main_thread() or not _is_interactive():
            pyplot.figure(figure)
            pyplot.draw_if_interactive()


def _is_interactive() -> bool:
    from matplotlib import pyplot

    backend = pyplot.get_backend()
    inline = "inline" in backend
    return not inline and backend_registry.resolve_backend(backend)[1] is not None
