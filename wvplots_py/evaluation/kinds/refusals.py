"""The messages for a kind of truth that a function cannot take, or that a call leaves in doubt."""

from collections.abc import Collection, Hashable

import numpy as np

from wvplots_py.inputs.columns import listing
from wvplots_py.inputs.labels import Labels
from wvplots_py.inputs.truth import find_label

_PLOTS = {
    "classes": "ROCPlot, PRPlot, DETPlot, CalibrationPlot, ConfusionMatrixPlot",
    "labels": "ConfusionMatrixPlot",
    "amounts": "GainCurvePlot, LiftCurvePlot, CalibrationPlot, ScoreBandPlot, FeaturePlot",
}
#: Labels beside 0 and 1 are pointed out as strays if they are on at most this share of the rows.
#: It is our own tuning.
_STRAY_SHARE = 0.2


def wrong_kind(kind: str, truth: Hashable, *, is_stated: bool = False) -> str:
    """Why a function cannot take this kind of truth, and which can."""
    takers = f"{_PLOTS[kind]}, SegmentPlot, metrics_table or ModelReport"
    if kind == "labels":
        return f"The score holds predicted labels, which rank no rows. Pass them to {takers}."
    if kind == "classes":
        return (
            f"The scores are for several classes of {truth!r}, and this judges one. Pass that "
            f"class's column, as in proba[:, 1], with truth_target=; or call {takers}."
        )
    if is_stated:
        return f'This needs classes. outcome="amounts" is for {takers}.'
    return (
        f"Column {truth!r} holds amounts, and this needs classes. Are the score and truth columns "
        f"swapped? If not, make two classes, as in frame[{truth!r}] > 0; or call {takers}."
    )


def in_doubt(truth: Labels, kinds: Collection[str], *, may_be_amounts: bool) -> str:
    """For one score against several labels: every call that could be meant."""
    choices = ["Say which is the positive class with truth_target="]
    if "classes" in kinds:
        choices.append(
            f"give each class its score, as in xvar={{{truth.levels[0]!r}: 'column', ...}} or a "
            "matrix with classes="
        )
    if may_be_amounts:
        for kind, what, outcome in [
            ("labels", "predicted labels", "classes"),
            ("amounts", "amounts", "amounts"),
        ]:
            where = "" if kind in kinds else f" to {_PLOTS[kind]} or metrics_table"
            choices.append(f'for {what}, pass outcome="{outcome}"{where}')
    found = f"Column {truth.name!r} has the labels {listing(truth.levels)}."
    return f"{found}{_strays(truth)} {'; or '.join(choices)}."


def _strays(truth: Labels) -> str:
    """A sentence on any rare labels beside 0 and 1, which may be codes for a missing value."""
    places = [find_label(truth, 0), find_label(truth, 1)]
    sizes = np.bincount(truth.codes[truth.codes >= 0])
    others = [i for i in range(len(sizes)) if i not in places]
    count, labels = sizes[others].sum(), listing([truth.levels[i] for i in others])
    if None in places or count > _STRAY_SHARE * sizes.sum():
        return ""
    return (
        f" All but {count:,} of its rows are 0 or 1: if {labels} is a stray code or means "
        "missing, replace it with a null."
    )
