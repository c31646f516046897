"""Everything that relies on matplotlib beyond its documented interface.

Each function says why the documented interface is not enough. Each has a test in
``tests/canvas/test_internals.py``, which fails if a new release changes what it relies on.
"""

import re
from collections import ChainMap
from collections.abc import Callable
from functools import lru_cache, partial
from types import FunctionType, SimpleNamespace
from typing import Any

import matplotlib as mpl
from matplotlib._pylab_helpers import Gcf
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis, Tick, Ticker
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg, get_hinting_flag
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont
from matplotlib.legend import Legend
from matplotlib.ticker import AutoMinorLocator, Locator

#: The ids of clip paths, markers, hatches and images in an SVG file, which have a random salt.
#: Only the global setting ``svg.hashsalt`` fixes it, and threads would race to set that.
SALTED_SVG_ID = re.compile(
    rb'(id="|href="#|url\(#)((?:[phm]|image|C[0-9a-f]+_[0-9a-f]+_)[0-9a-f]{10})(?=[")])'
)
#: matplotlib 3.10 measures these letters for the height of every line, which is then rounded up to
#: whole pixels when it is drawn. Later versions take that height from the font's own tables.
LINE_PROBE = "lp"


def is_in_pyplot(figure: Figure) -> bool:
    """Whether pyplot holds `figure` open.

    pyplot can only be asked about a figure's number, which it gives out again after closing.
    """
    return figure.canvas.manager in Gcf.get_all_fig_managers()


def add_to_pyplot(figure: Figure) -> None:
    """Make `figure` pyplot's current figure.

    Before matplotlib 3.11, ``pyplot.figure`` accepts only a figure that it made itself. It makes
    one by calling `FigureClass`, which it does not check to be a class.
    """
    from matplotlib import pyplot

    if is_in_pyplot(figure):
        pyplot.figure(figure)
    else:
        pyplot.figure(FigureClass=lambda **_: figure)  # type: ignore[arg-type]


def set_legend(panel: Axes, legend: Legend | None) -> None:
    """Make `legend` the one that ``panel.get_legend()`` returns.

    ``Axes.legend`` is the only documented way, and it cannot build a subclass of Legend.
    """
    panel.legend_ = legend


def legend_blocks(legend: Legend) -> list[Any]:
    """The boxes that `legend` draws side by side, each a stack of its entries."""
    _title, entries = legend.get_children()[0].get_children()
    return list(entries.get_children())


def extend_legend_block(legend: Legend, block: Any, *, above: Any, beside: Any) -> None:
    """Give room to a box `above` one of the `legend_blocks`, and to another `beside` it.

    A legend has one text for an entry, and no documented way to add the columns of a table. It
    lays out whatever is in the lists that ``get_children`` returns.
    """
    _title, entries = legend.get_children()[0].get_children()
    blocks = entries.get_children()
    block.get_children().insert(0, above)
    blocks.insert(blocks.index(block) + 1, beside)


def built_ticks(axis: Axis) -> list[Tick]:
    """Every major tick that `axis` has built, including those that it is not showing now.

    ``get_major_ticks`` leaves those out, though they are shown again when the axis needs more.
    """
    return axis.majorTicks


def has_default_locator(axis: Axis) -> bool:
    """Whether nobody has chosen the major ticks of `axis`, which its locator's type cannot tell."""
    return axis.isDefault_majloc


def shows_axes(panel: Axes) -> bool:
    """False after ``set_axis_off``, which has no getter."""
    return panel.axison


def insets(panel: Axes) -> list[Any]:
    """The inset and secondary axes of `panel`. ``get_children`` has them too, but is slow."""
    return panel.child_axes


def is_colorbar(ax: Axes) -> bool:
    """Whether ``Figure.colorbar`` made `ax`. Only its label says so."""
    return ax.get_label() == "<colorbar>"


def restorer(artist: Artist) -> Callable[[], None]:
    """A function that gives `artist` its present properties back.

    Setting its old colours again would convert them, and a legend would then seem to be edited.
    """
    return partial(vars(artist).update, vars(artist).copy())


def replace_auto_minor_locator(axis: Axis, locator: Locator) -> None:
    """Use `locator` whenever minor ticks are turned on while `axis` has a function scale.

    ``minorticks_on`` does not ask a scale for its minor ticks. It repeats the step between the
    first two major ticks along the whole axis, which on a log-odds axis makes millions of ticks.
    """
    ticker = _MinorTicker(axis, locator)
    locator.set_axis(axis)
    for shared in _sharing(axis):
        shared.minor = ticker


def _sharing(axis: Axis) -> list[Axis]:
    """`axis` and those that share its limits and ticks."""
    name = "x" if axis is axis.axes.xaxis else "y"
    group = getattr(axis.axes, f"get_shared_{name}_axes")()
    return [getattr(panel, f"{name}axis") for panel in group.get_siblings(axis.axes)]


class _MinorTicker(Ticker):
    def __init__(self, axis: Axis, replacement: Locator) -> None:
        super().__init__()
        self._axis, self._replacement = axis, replacement
        self._chosen, self.formatter = axis.minor.locator, axis.minor.formatter  # type: ignore[assignment]

    @property
    def locator(self) -> Locator | None:
        if isinstance(self._chosen, AutoMinorLocator) and self._axis.get_scale() == "function":
            return self._replacement
        return self._chosen

    @locator.setter
    def locator(self, locator: Locator) -> None:
        self._chosen = locator


class RememberingAggCanvas(FigureCanvasAgg):
    """matplotlib's Agg canvas, but it remembers the sizes of texts from one figure to the next.

    That saves a small figure 6 to 9% of its time, as most ticks and labels recur. matplotlib's own
    memory ends with each renderer, and has no setting. The canvas draws with whatever
    ``get_renderer`` returns, and the font's file and the hinting are all that rcParams decide.
    """

    _last_renderer: RendererAgg | None = None

    def get_renderer(self) -> RendererAgg:
        size = *self.get_width_height(physical=True), self.figure.dpi
        last = self._last_renderer
        if last is None or (last.width, last.height, last.dpi) != size:
            last = self._last_renderer = _RememberingRenderer(*size)
        return last


class _RememberingRenderer(RendererAgg):
    def get_text_width_height_descent(self, s: str, prop: FontProperties, ismath: Any) -> Any:
        if ismath:
            return super().get_text_width_height_descent(s, prop, ismath)
        return _measured(s, prop.copy(), self.dpi, (findfont(prop), get_hinting_flag()))


@lru_cache(maxsize=4096)
def _measured(line: str, font: FontProperties, dpi: float, _from_rc_params: Any) -> Any:
    return RendererAgg(1, 1, dpi).get_text_width_height_descent(line, font, False)


def truetype_pdf_canvas() -> type:
    """A subclass of matplotlib's PDF canvas that embeds text as TrueType, as journals require.

    The backend takes its font type from the global rcParams alone, and setting that even for a
    moment would corrupt a PDF that another thread is writing. So the subclasses below have the
    backend's own methods, for which the global name ``mpl`` leads to other settings.
    """
    from matplotlib.backends import backend_pdf as pdf

    # The size of a font's subsets goes by the PostScript setting.
    settings = ChainMap[Any, Any]({"pdf.fonttype": 42, "ps.fonttype": 42}, mpl.rcParams)
    names = vars(pdf) | {"mpl": SimpleNamespace(rcParams=settings)}
    draw_text = _with_globals(pdf.RendererPdf.draw_text, names)
    # A ligature such as "fi" would cost a second copy of the font, and hide words from a search.
    no_ligatures = SimpleNamespace(get_fontfeatures=lambda: ("-liga",), get_language=lambda: None)

    class File(pdf.PdfFile):
        __init__ = _with_globals(pdf.PdfFile.__init__, names)
        embedTTF = _with_globals(pdf.PdfFile.embedTTF, names)

    class Renderer(pdf.RendererPdf):
        draw_mathtext = _with_globals(pdf.RendererPdf.draw_mathtext, names)

        def draw_text(self, *args: Any, mtext: Any = None, **options: Any) -> None:
            is_plain = mtext is None or not mtext.get_parse_math()
            draw_text(self, *args, mtext=no_ligatures if is_plain else mtext, **options)

    class FigureCanvas(pdf.FigureCanvasPdf):
        print_pdf = _with_globals(pdf.FigureCanvasPdf.print_pdf, names)

    names.update(PdfFile=File, RendererPdf=Renderer)
    return FigureCanvas


def _with_globals(function: Any, names: dict[str, Any]) -> Callable[..., Any]:
    """`function`, looking up its global names in `names`."""
    code, defaults, closure = function.__code__, function.__defaults__, function.__closure__
    twin = FunctionType(code, names, argdefs=defaults, closure=closure)
    twin.__kwdefaults__ = function.__kwdefaults__
    return twin
