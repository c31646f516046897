"""Data, independent references and ways to look into a figure."""

import io
from itertools import combinations

import numpy as np
import pandas as pd
from matplotlib.text import Text
from scipy import optimize
from scipy.special import expit

S = [0.9, 0.7, 0.6, 0.4, 0.3, 0.1]
Y = [1, 0, 1, 1, 0, 0]


def calibrated(n=400, seed=0):
    """A uniform, calibrated score ``x`` with truth ``y``, and a column for every other need."""
    rng = np.random.default_rng(seed)
    x = rng.uniform(size=n)
    return pd.DataFrame(
        {
            "x": x,
            "y": x >= rng.uniform(size=n),
            "x2": (x + rng.uniform(size=n)) / 2,
            "w": rng.uniform(0.2, 3, n),
            "k": rng.integers(1, 4, n),
            "g": rng.choice(["east", "north", "west"], n),
        }
    )


def pair_wins(x, y):
    """For every positive (row) and negative (column): 1 if ordered, 1/2 if tied."""
    x, y = np.asarray(x), np.asarray(y, bool)
    return (x[y][:, None] > x[~y]) + 0.5 * (x[y][:, None] == x[~y])


def delong_variance(wins):
    return sum(wins.mean(axis=1 - i).var(ddof=1) / wins.shape[i] for i in (0, 1))


def logistic_fit(x, y):
    """The intercept and slope at which the log likelihood's gradient is zero."""
    design = np.column_stack([np.ones(len(x)), x])
    return optimize.fsolve(lambda b: (np.asarray(y) - expit(design @ b)) @ design, [0, 0])


def artists(plot, gid):
    return [artist for ax in plot.axes for artist in ax.get_children() if artist.get_gid() == gid]


def line(plot, gid, index=0):
    return artists(plot, gid)[index].get_xydata().T


def bar_heights(collection):
    return [path.vertices[1, 1] for path in collection.get_paths()]


def words(plot):
    """Everything written on the figure."""
    return "\n".join(text.get_text() for text in plot.figure.findobj(Text) if text.get_visible())


def saved(plot, format="png", **options):
    buffer = io.BytesIO()
    plot.save(buffer, format=format, **options)
    return buffer.getvalue()


def drawn_texts(figure):
    """Each text that a draw really paints, with its box."""
    found, paint = {}, Text.draw

    def record(text, renderer):
        if text.get_visible() and text.get_text().strip():
            found[text] = text.get_window_extent(renderer)
        paint(text, renderer)

    figure.draw_without_rendering()
    Text.draw = record
    try:
        figure.draw_without_rendering()
    finally:
        Text.draw = paint
    return found


def layout_faults(figure):
    """The texts that leave the figure, and the pairs of level texts that overlap."""
    boxes, page = drawn_texts(figure), figure.bbox.padded(0.5)
    faults = [t.get_text() for t, box in boxes.items() if page.count_contains(box.corners()) < 4]
    level = [(t, box.padded(-1)) for t, box in boxes.items() if t.get_rotation() % 90 == 0]
    return faults + [
        (a.get_text(), b.get_text()) for (a, p), (b, q) in combinations(level, 2) if p.overlaps(q)
    ]


def table_of(plot, panel=0):
    """A legend as it is drawn: for each name, the cells level with it, under their headings."""
    boxes, legend = drawn_texts(plot.figure), plot.axes[panel].get_legend()
    names = legend.get_texts()
    cells = [
        t for t in legend.findobj(Text) if t in boxes and t not in (*names, legend.get_title())
    ]
    top = max(boxes[name].y1 for name in names)
    headings = {round(boxes[t].x1): t.get_text() for t in cells if boxes[t].y1 > top + 1}
    table = {name: {} for name in names}
    for cell in (t for t in cells if boxes[t].y1 <= top + 1):
        level = [n for n in names if abs(boxes[n].y1 - boxes[cell].y1) < 1]
        name = [n for n in level if boxes[n].x1 < boxes[cell].x0][-1]
        table[name][headings[round(boxes[cell].x1)]] = cell.get_text()
    return {" ".join(name.get_text().split()): row for name, row in table.items()}


def length_of_words(plot):
    """The characters that a figure shows, tick labels aside."""
    drawn = drawn_texts(plot.figure)
    axes = [axis for panel in plot.figure.axes for axis in (panel.xaxis, panel.yaxis)]
    ticks = {label for axis in axes for label in axis.get_ticklabels(which="both")}
    return sum(len(text.get_text()) for text in drawn if text not in ticks)
