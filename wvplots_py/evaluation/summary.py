"""An evaluation as the `stats` of a plot or a report."""

from collections.abc import Mapping
from typing import Any

from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.inference.intervals import Estimate

#: What all scores of the same rows have in common.
_COMMON = ("n", "n_positive", "n_negative", "positive_class", "prevalence", "class_sizes")


def stats_of(
    evaluation: Evaluation, more: Mapping[Result, Mapping[str, Any]] | None = None
) -> dict[str, Any]:
    """The usual numbers of every result, and any `more`, nested by score and then by segment."""
    models: dict[Any, dict[str, Any]] = {}
    for (model, segment), result in evaluation.results.items():
        stats = {**_usual_stats(result), **(more or {}).get(result, {})}
        stats["n_missing"] = result.n_missing
        if segment is None:
            models[model] = stats
        else:
            models[model].setdefault("segments", {})[segment] = stats
    first = models[evaluation.models[0]]
    if not evaluation.is_list:
        return first
    stats = {
        key: [model.get(key) for model in models.values()]
        for key, value in first.items()
        if isinstance(value, int | float) or key in _COMMON
    }
    if evaluation.same_rows:
        stats |= {key: first[key] for key in _COMMON if key in first}
    return stats | {"n_missing": evaluation.n_missing, "models": models}


def with_limits(name: str, estimate: Estimate) -> dict[str, float]:
    """An estimate under its name, with its interval under ``_low`` and ``_high``."""
    return {name: estimate.value, f"{name}_low": estimate.low, f"{name}_high": estimate.high}


def _usual_stats(result: Result) -> dict[str, Any]:
    stats: dict[str, Any] = {"n": result.n}
    if result.kind != "binary":
        if result.classes:
            sizes = {label: tally.cases for label, tally in result.classes.items()}
            stats |= {"aucs": result.class_aucs, "class_sizes": sizes}
        return stats
    sweep = result.sweep
    stats |= with_limits("auc", result.estimate("auc"))
    stats |= {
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
