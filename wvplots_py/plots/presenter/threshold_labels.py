"""What a figure says about its thresholds: at their marks, or in the table."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.lines import Line2D

from wvplots_py.canvas import theme
from wvplots_py.canvas.canvas import Canvas
from wvplots_py.canvas.facts import Fact
from wvplots_py.evaluation.evaluation import Evaluation
from wvplots_py.plots.presenter import captions
from wvplots_py.plots.presenter.series import Series

#: More thresholds than this are marked, but their labels and rows would hide the data.
_MOST_LABELLED = 12
#: Among several thresholds, a label points to the rings of at most this many series.
_MOST_LEADERS = 4
#: The facts of a series at one of its thresholds.
FactsAt = Callable[[Series, int], list[Fact]]


def label_thresholds(
    canvas: Canvas, evaluation: Evaluation, group: Sequence[Series], facts_at: FactsAt | None
) -> None:
    """Write each threshold's rule by its mark, once for all the series of a panel that share it.

    A series that has the panel to itself has its numbers there too, or else in a row for each of
    several thresholds.
    """
    marks: dict[str, list[tuple[Series, int, Line2D]]] = defaultdict(list)
    for series in group:
        whole = evaluation.whole_of(series.result)
        for at, mark in series.marks.items():
            marks[captions.rule_at(whole, at, named=False)].append((series, at, mark))
    if len(marks) > _MOST_LABELLED:
        return
    for rule, ((series, at, mark), *others) in marks.items():
        words: list[Fact | str] = [rule]
        if len(marks) == 1:
            name, *other_names = {one.result.names.score for one in group}
            words = [f"{'score' if other_names else name} {rule}"]
        if facts_at is not None and len(marks) == 1:
            words += [fact._replace(level="") for fact in facts_at(series, at)]
        elif facts_at is not None and (facts := facts_at(series, at)):
            own = None if len(evaluation.shown) == 1 else series.panel
            canvas.key(mark, rule, facts, panel=own)
        color = series.style.color if len(group) > 1 and not others else theme.ink(0.85)
        label = canvas.note(mark.axes or series.panel, words, mark, color)  # type: ignore[arg-type]
        if len(marks) > 1 and len(others) < _MOST_LEADERS:
            points = [np.asarray(other.get_xydata()) for _, _, other in others]
            label.other_points = [tuple(point[0]) for point in points if len(point) == 1]
