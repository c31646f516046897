"""What ``threshold=`` asks for, as a tuple of thresholds for each score."""

import decimal
import itertools
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from wvplots_py import formats
from wvplots_py.counts.names import Names
from wvplots_py.counts.operating_point import OperatingPoint
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.inference.probabilities import holds_probabilities
from wvplots_py.metrics.thresholds.chosen import was_chosen_on
from wvplots_py.sweep.sweep import Sweep

MAX_THRESHOLDS = 100
#: Where a confusion matrix cuts a probability that was given no threshold.
USUAL_THRESHOLD = 0.5


def at_thresholds(
    wholes: Iterable[Result], wanted: Mapping[Hashable, Any], is_list: bool
) -> Evaluation:
    """The evaluation of models of two classes, each at the thresholds that are `wanted` for it.

    With costs and no other wish, that is the one of least cost.
    """
    found, chosen_here = [], set()
    names_thresholds = any(map(_is_several, wanted.values()))
    for whole in wholes:
        sweep, names, own = whole.sweep, whole.names, wanted.get(whole.model)
        given = _listed(Sweep.choose if own is None and sweep.costs is not None else own, names)
        thresholds = [
            # A chosen point stays whole, for its rule.
            point if isinstance(point, OperatingPoint) and point.chosen else _plain(point, names)
            for one in given
            for point in (_listed(one(sweep), names) if callable(one) else [one])
        ]
        if any(map(callable, given)) or any(was_chosen_on(sweep, one) for one in thresholds):
            chosen_here.add(whole.model)
        names_thresholds |= len(thresholds) > 1 or sweep.costs is not None
        found.append(whole.with_thresholds(*thresholds))
    evaluation = Evaluation.of(found, is_list)
    return replace(
        evaluation, chosen_here=frozenset(chosen_here), names_thresholds=names_thresholds
    )


def fixed_thresholds(wanted: Any, names: Names) -> tuple[Any, ...]:
    """The thresholds of a score that has no sweep to choose one on."""
    given = _listed(wanted, names)
    if any(map(callable, given)):
        raise ValueError("threshold= as a function needs the sweep of a truth of two classes.")
    return tuple(_plain(threshold, names) for threshold in given)


def _listed(wanted: Any, names: Names) -> list[Any]:
    """One threshold, several or none, as a list. A tuple is one if it is a grade."""
    if wanted is None:
        return []
    if not _is_several(wanted) or (isinstance(wanted, tuple) and wanted in names.grades):
        return [wanted]
    if len(wanted) > MAX_THRESHOLDS:
        raise ValueError(
            f"threshold lists {len(wanted):,} cutoffs, and the limit is {MAX_THRESHOLDS}. For the "
            "counts at every threshold, call threshold_sweep(...).table()."
        )
    return list(wanted)


def _is_several(wanted: Any) -> bool:
    """Whether thresholds were given as a sequence, even of one."""
    sequences = list, tuple, range, pd.api.extensions.ExtensionArray
    return isinstance(wanted, sequences) or (not callable(wanted) and np.ndim(wanted) == 1)


def _plain(threshold: Any, names: Names) -> Any:
    """A threshold as a plain number or a grade, if it is either."""
    return names.label(names.value(threshold))


def threshold_text(sweep: Sweep, threshold: Any) -> str:
    """`threshold` as it was typed, or in the fewest digits that call the same rows positive."""
    if not isinstance(threshold, float) or sweep.names.grades:
        return f"{threshold}"
    if not sweep.n or float(f"{threshold:.4g}") == threshold:
        return formats.typed(float(f"{threshold:g}"))
    exact = sweep.at(threshold)
    looser = decimal.ROUND_FLOOR if sweep.direction == "higher" else decimal.ROUND_CEILING
    for digits, rounding in itertools.product(range(3, 16), (decimal.ROUND_HALF_EVEN, looser)):
        short = float(decimal.Context(digits, rounding).create_decimal(threshold))
        point = sweep.at(short)
        if (point.threshold, point.tp, point.fp) == (short, exact.tp, exact.fp):
            return formats.typed(short)
    return str(threshold)


def with_usual_threshold(evaluation: Evaluation) -> Evaluation:
    """Give 0.5 to each probability that has no threshold. Any other score must have its own."""
    for whole in evaluation.wholes:
        if not whole.thresholds and not holds_probabilities(whole.sweep):
            example = repr(whole.sweep.deciles(2)["threshold"].tolist()[0])
            if len(evaluation.models) > 1:
                example = f"{{{whole.model!r}: {example}}}"
            raise ValueError(
                f"A confusion matrix needs a threshold, and {whole.model!r} is not a probability, "
                f"for which 0.5 would do. Pass one, as in threshold={example}, or have one "
                "chosen, as in threshold=lambda sweep: sweep.choose(min_specificity=0.9). For "
                'predicted labels, pass outcome="classes".'
            )
    results = {
        key: result if result.thresholds else result.with_thresholds(USUAL_THRESHOLD)
        for key, result in evaluation.results.items()
    }
    return replace(evaluation, results=results)
