"""Where a panel's numbers stand: by the marks of its thresholds, in its heading or in a table."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from matplotlib.lines import Line2D

from wvplots_py.canvas import theme
from wvplots_py.canvas.canvas import Canvas
from wvplots_py.canvas.facts import ASIDE, Fact
from wvplots_py.plots.presenter import captions, words
from wvplots_py.plots.presenter.numbers import Numbers
from wvplots_py.plots.presenter.series import Series
from wvplots_py.plots.presenter.styles import named_classes

#: More thresholds than this are marked, but their labels and rows would hide the data.
_MOST_LABELLED = 12
#: Among several thresholds, a label points to the rings of at most this many series.
_MOST_LEADERS = 4


def label_marks(canvas: Canvas, numbers: Numbers, group: Sequence[Series]) -> bool:
    """Write each threshold's rule by its mark, once for all the series of a panel that share it.

    A series that has the panel to itself has its rates there too, or else in a row for each of
    several thresholds. Returns whether that is so.
    """
    evaluation, is_alone = numbers.evaluation, len(group) == 1
    marks: dict[str, list[tuple[Series, int, Line2D]]] = defaultdict(list)
    for series in group:
        whole = evaluation.whole_of(series.result)
        for at, mark in series.marks.items():
            marks[captions.rule_at(whole, at, named=False)].append((series, at, mark))
    if not 0 < len(marks) <= _MOST_LABELLED:
        return False
    for rule, ((series, at, mark), *others) in marks.items():
        result, text = series.result, [Fact(rule)]
        facts = numbers.at_threshold(result, at) if is_alone else []
        if is_alone and len(result.points) == 1 and numbers.asked is None:
            facts.append(Fact(captions.counts(result.points[0]), priority=ASIDE))
        if len(marks) == 1:
            name = words.score_name([one.result for one in group])
            text = [Fact(f"{name} {rule}"), *(fact._replace(level="") for fact in facts)]
        elif facts:
            canvas.key(mark, rule, facts, panel=series.panel if evaluation.shown[1:] else None)
        color = theme.ink(0.85) if is_alone or others else series.style.color
        label = canvas.note(mark.axes, text, mark, color)  # type: ignore[arg-type]
        if len(marks) > 1 and len(others) < _MOST_LEADERS:
            points = [np.asarray(other.get_xydata()) for _, _, other in others]
            label.other_points = [tuple(point[0]) for point in points if len(point) == 1]
    return is_alone


def describe(
    canvas: Canvas, numbers: Numbers, group: Sequence[Series], *, is_only: bool, with_rates: bool
) -> list[Fact]:
    """Give a panel its heading, and a table if it has several series.

    If it `is_only`, the figure has no other, and its heading is returned for the subtitle instead.
    """
    evaluation, first, facts = numbers.evaluation, group[0], []
    results = [series.result for series in group]
    are_classes = first.result.label is not None
    if are_classes:
        results = [evaluation.results[first.result.model, first.result.segment]]
        facts = numbers.overall(results[0])
    elif len(group) == 1:
        facts = numbers.row(first.result, first.facts, with_rates=with_rates)
    if not is_only:
        canvas.head(first.panel, words.name_of_group(results, evaluation.shown), *facts, keep=True)
    named = named_classes(evaluation) if are_classes else [None]
    for series in (one for one in group if one.handle is not None and one.result.label in named):
        name = words.name_among(series.result, results)
        if len(group) > 1 or are_classes:
            row = numbers.row(series.result, series.facts)
            canvas.key(series.handle, name, row, panel=None if is_only else series.panel)
        elif is_only:
            canvas.key(series.handle, name, facts, is_lone=True)
    return facts if is_only else []
