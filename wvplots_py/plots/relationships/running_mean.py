"""A scatter plot with a running mean."""

from typing import Any, Literal, Unpack

from wvplots_py.canvas import theme
from wvplots_py.canvas.artists import points
from wvplots_py.canvas.artists.labels import places_along
from wvplots_py.canvas.canvas import Canvas
from wvplots_py.canvas.plot import Plot
from wvplots_py.canvas.theme import Color, Palette, Style
from wvplots_py.counts.sorting import split
from wvplots_py.geometry.smoothers import running_mean
from wvplots_py.geometry.thinning import envelope
from wvplots_py.inputs import options
from wvplots_py.inputs.table import read_table
from wvplots_py.parameters import Column, FigureOptions
from wvplots_py.plots.general import finish, xy_table
from wvplots_py.plots.presenter import captions, lines
from wvplots_py.plots.presenter.tables import stacked
from wvplots_py.public import public


@public
def ConditionalSmoothedScatterPlot(
    frame: Any = None,
    xvar: Column = None,
    yvar: Column = None,
    groupvar: Column = None,
    title: str | None = None,
    *,
    k: int = 3,
    align: Literal["center", "left", "right"] = "center",
    point_color: Color = "black",
    point_alpha: float = 0.2,
    smooth_color: Color = "black",
    palette: Palette = "Dark2",
    **shared: Unpack[FigureOptions],
) -> Plot:
    """A scatter plot with the running mean of y, over consecutive rows in order of x.

    Parameters
    ----------
    groupvar
        A column of categories, each of which gets its own mean and a colour of `palette`.
    k
        The number of rows in the window. Rows without a full window get no mean.
    align
        Where the window lies: around each row (``"center"``, for odd `k`), or from it to the
        ``"left"`` or to the ``"right"``.
    point_color
        The colour of the points, if there is no `groupvar`. None hides the points.
    smooth_color
        The colour of the mean, if there is no `groupvar`.

    Returns
    -------
    Plot
        ``stats`` has ``n`` and ``n_missing``. ``data`` has ``x`` and the mean ``y``, after
        ``group`` if there is a `groupvar`.

    Examples
    --------
    >>> sales = {"day": [1, 2, 3, 4], "units": [3, 6, 3, 9]}
    >>> ConditionalSmoothedScatterPlot(sales, "day", "units").data["y"].tolist()
    [4.0, 6.0]
    """
    k, alpha = options.whole("k", k), options.number("point_alpha", point_alpha, 0, 1)
    options.one_of("align", align, ("center", "left", "right"))
    if align == "center" and k % 2 == 0:
        raise ValueError(f"A centred window needs an odd k; got {k}.")
    table = read_table(frame, [xvar, yvar], [] if groupvar is None else [groupvar])
    x, y = table.numbers
    if k > table.n:
        raise ValueError(f"k={k} is more than the {captions.plural(table.n, 'usable row')}.")

    levels: list[Any] = [None]
    codes, xs, ys, styles = None, [x], [y], [Style(theme.color(smooth_color))]
    if groupvar is not None:
        codes, levels = table.labels[0].codes, table.labels[0].levels
        xs, ys = split(x, codes, len(levels)), split(y, codes, len(levels))
        styles = theme.styles(palette, levels)
    canvas, tables = Canvas(**shared), {}
    if point_color is not None:
        colors = [theme.color(point_color)] if groupvar is None else [one.color for one in styles]
        points.scatter(canvas.ax, x, y, colors, alpha, codes)
    for level, own_x, own_y, style in zip(levels, xs, ys, styles, strict=True):
        at, means = running_mean(own_x, own_y, k, align)
        seen = envelope(at, means, 2000 // len(styles) + 200)
        at, means = at[seen], means[seen]
        line = lines.curve(canvas.ax, at, means, style, "smooth", linewidth=1.4, marker=None)
        tables[level] = xy_table(at, means)
        if groupvar is not None:
            places = places_along(at, means) if point_color is None and len(at) else None
            canvas.key(line, str(level), at=places, color=style.color)
    data = tables[None] if groupvar is None else stacked("group", tables)
    canvas.label(xvar, yvar)
    mean_of = f"mean of {captions.plural(k, 'row')}"
    window = "centred on each row" if align == "center" else f"from each row to the {align}"
    canvas.methods.append(f"The curve is the {mean_of} in order of {xvar}, {window}.")
    usual, subtitle = f"{yvar} against {xvar}", [f"Running {mean_of}"]
    return finish(canvas, table, title, usual, data, subtitle=subtitle, legend_title=groupvar)
