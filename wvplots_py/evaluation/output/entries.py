"""What the rows of a table are: each metric of each result, by class and by threshold."""

from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from pandas.api.types import is_hashable

from wvplots_py.counts.operating_point import OperatingPoint
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.evaluation.results import BinaryLabelsResult
from wvplots_py.inputs import options
from wvplots_py.inputs.columns import listing
from wvplots_py.inputs.levels import plain_levels
from wvplots_py.metrics import registry
from wvplots_py.metrics.metric import Metric

#: For each result, the one that it is set against.
Baselines = dict[Result, Result]


class Entry(NamedTuple):
    """One number that a table asks of a result."""

    metric: Metric
    #: The class that it is about, or None for the whole model.
    label: Hashable = None
    #: The position of its threshold.
    at: int = 0

    def threshold(self, result: Result) -> Any:
        """The threshold that the caller set for it, if it needs one."""
        points = _points(result, self.label) if "threshold" in self.metric.needs else ()
        return points[self.at].threshold if self.at < len(points) else None


def _points(result: Result, label: Hashable) -> tuple[OperatingPoint, ...]:
    """The counts at the thresholds that the caller set for a class, or else for the model."""
    curves = result.curves if result.has_thresholds else ()
    return next((curve.points for curve in curves if curve.label == label), ())


def known_metrics(evaluation: Evaluation) -> dict[str, Metric]:
    """Every metric by name. Those of two classes also judge each of several against the rest."""
    if evaluation.kind == "amounts":
        return registry.metrics("amounts")
    of_two = registry.metrics("binary")
    return of_two | registry.metrics("classes") if evaluation.kind == "classes" else of_two


def entries_of(evaluation: Evaluation, metrics: Any = None) -> dict[Hashable, list[Entry]]:
    """For each model, the entries of these metrics, or of the usual ones that it can have.

    A metric that no model can have is an error. One that only some lack is empty for those.
    """
    if metrics is None:
        return {whole.model: list(_entries(whole, _usual(whole))) for whole in evaluation.wholes}
    known = known_metrics(evaluation)
    names = options.several("metrics", metrics)
    wanted = [known[options.one_of("metrics", name, tuple(known))] for name in names]
    for metric in wanted:
        if not any(whole.can_have(metric) for whole in evaluation.wholes):
            _refuse(evaluation.first, metric)
    return {whole.model: list(_entries(whole, wanted)) for whole in evaluation.wholes}


def _refuse(whole: Result, metric: Metric) -> None:
    """Raise the error that says what a model lacks for a metric."""
    if not whole.curves or (isinstance(whole, BinaryLabelsResult) and "costs" not in metric.needs):
        raise ValueError(
            f"The metric {metric.name!r} needs scores, but {whole.model!r} holds predicted "
            "labels. Pass what predict_proba gives instead."
        )
    source = whole if metric.truth == whole.kind else whole.curves[0]
    source.estimate(metric.name, source)


def _usual(whole: Result) -> list[Metric]:
    found = registry.usual_metrics(whole.sample.kind)
    if isinstance(whole, BinaryLabelsResult):
        of_two = registry.metrics("binary")
        found += [of_two[m.name] for m in registry.usual_metrics("classes") if m.name in of_two]
    if whole.kind == "classes":
        own = [metric for metric in registry.metrics("binary").values() if metric.usual_by_class]
        found += sorted(own, key=lambda metric: metric.usual_by_class or 0)
    return [metric for metric in found if whole.can_have(metric)]


def _entries(whole: Result, metrics: list[Metric]) -> Iterator[Entry]:
    """The whole model's metrics, and then each class's; likewise each threshold's together."""
    own = [metric for metric in metrics if metric.truth == whole.kind]
    each = [metric for metric in metrics if metric not in own]
    yield from _by_threshold(whole, own, None)
    for label in whole.sample.labels if each else ():
        yield from _by_threshold(whole, each, label)


def _by_threshold(whole: Result, metrics: list[Metric], label: Hashable) -> Iterator[Entry]:
    count = len(_points(whole, label))
    varying = [metric for metric in metrics if count > 1 and "threshold" in metric.needs]
    yield from (Entry(metric, label) for metric in metrics if metric not in varying)
    yield from (Entry(metric, label, at) for at in range(count) for metric in varying)


def baselines_of(evaluation: Evaluation, baseline: Any) -> Baselines:
    """For each result that is shown, the same model in the baseline segment.

    Among sweeps of different rows that have no segments, it is the sweep of that name.
    """
    if evaluation.segments:
        label = baseline_label(evaluation.segments, baseline)
        for model in evaluation.models:
            if (model, label) not in evaluation.results:
                raise ValueError(f"{model!r} has no rows in the baseline segment {label!r}.")
        return {one: evaluation.results[one.model, label] for one in evaluation.shown}
    if evaluation.same_rows:
        raise ValueError("A baseline is one of several segments. Give by=, or a mapping of sweeps.")
    first = evaluation.results[baseline_label(evaluation.models, baseline), None]
    return dict.fromkeys(evaluation.shown, first)


def baseline_label(labels: list[Hashable], baseline: Any) -> Hashable:
    """The label that `baseline` names, perhaps as text; by default the first."""
    if baseline is None:
        return labels[0]
    if is_hashable(baseline):
        # A date's label has no time of day, as a Timestamp has.
        spellings = {str(baseline), str(*plain_levels([baseline]))}
        for label in labels:
            if label == baseline or str(label) in spellings:
                return label
    raise ValueError(f"baseline must be one of {listing(labels)}; got {baseline!r}.")
