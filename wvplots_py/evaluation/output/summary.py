"""An evaluation as the `stats` of a plot or a report."""

from collections.abc import Hashable, Mapping
from typing import Any

from wvplots_py.evaluation.class_results import ClassesResult, ClassScoresResult
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.inference.intervals import Estimate

Stats = dict[str, Any]
#: What all scores of the same rows have in common.
_COMMON = ("n", "n_positive", "n_negative", "positive_class", "prevalence", "class_sizes")


def stats_of(
    evaluation: Evaluation, more: Mapping[Result, Mapping[str, Any]] | None = None
) -> Stats:
    """The usual numbers of every result, and any `more`, nested by model and then by segment."""
    models: dict[Hashable, Stats] = {}
    for (model, segment), result in evaluation.results.items():
        stats = _stats(result, more or {})
        if segment is None:
            models[model] = stats
            continue
        models[model].setdefault("segments", {})[segment] = stats
        for label, own in stats.get("classes", {}).items():
            models[model]["classes"][label].setdefault("segments", {})[segment] = own
    first = models[evaluation.models[0]]
    if not evaluation.is_list:
        # The classes of a lone model are its scores, each of which `models` holds elsewhere too.
        return first | {"models": first["classes"]} if "classes" in first else first
    stats = _side_by_side(models)
    if evaluation.same_rows:
        stats |= {key: first[key] for key in _COMMON if key in first}
    return stats | {"n_missing": evaluation.n_missing, "models": models}


def with_limits(name: str, estimate: Estimate) -> dict[str, float]:
    """An estimate under its name, with its interval under ``_low`` and ``_high``."""
    return {name: estimate.value, f"{name}_low": estimate.low, f"{name}_high": estimate.high}


def _side_by_side(parts: Mapping[Hashable, Stats]) -> Stats:
    """Each plain number of the models or classes, as a list."""
    return {
        key: [part.get(key) for part in parts.values()]
        for key, value in next(iter(parts.values())).items()
        if isinstance(value, int | float) or key in _COMMON
    }


def _stats(result: Result, more: Mapping[Result, Mapping[str, Any]]) -> Stats:
    stats: Stats = {}
    if result.kind == "binary":
        stats = _of_two_classes(result)
    elif result.kind == "groups":
        sizes = {label: tally.cases for label, tally in result.classes.items()}
        stats = {"aucs": result.class_aucs, "class_sizes": sizes}
    elif isinstance(result, ClassScoresResult):
        classes = {curve.label: _stats(curve, more) for curve in result.curves}
        stats = _side_by_side(classes) | {"classes": classes, "macro_auc": result.mean_auc()}
        stats |= {"weighted_auc": result.mean_auc(weighted=True), "unscored": result.unscored}
    elif isinstance(result, ClassesResult):
        stats = _headline(result)
    if isinstance(result, ClassesResult):
        stats["absent"] = result.absent
    return stats | {"n": result.n, **more.get(result, {}), "n_missing": result.n_missing}


def _headline(result: Result) -> Stats:
    return with_limits(result.headline, result.estimate(result.headline))


def _of_two_classes(result: Result) -> Stats:
    sweep = result.sweep
    stats: Stats = {
        "n": result.n,
        **_headline(result),
        "n_positive": sweep.n_positive,
        "n_negative": sweep.n_negative,
        "positive_class": sweep.names.positive,
    }
    if result.points:
        stats["operating_points"] = list(result.points)
    if len(result.points) == 1:
        stats["operating_point"] = result.points[0]
    if sweep.folds:
        stats["fold_aucs"] = {label: fold.auc for label, fold in sweep.folds.items()}
    return stats
