"""The words that name what a classifier figure shows: its title, its series and its rows."""

from collections.abc import Sequence

from wvplots_py.canvas.facts import ASIDE, Fact
from wvplots_py.evaluation.evaluation import Evaluation, Result
from wvplots_py.plots.presenter import captions

#: The negative and positive classes of which it goes without saying which is which.
_OBVIOUS = (0, 1), (-1, 1)


def title_of(evaluation: Evaluation, what: str, whats: str = "") -> str:
    """Such as "ROC curve of logistic for bought by region"; `whats` is the plural of `what`."""
    first, is_lone = evaluation.first, len(evaluation.shown) == 1 and evaluation.kind != "classes"
    scores = score_names(evaluation)
    score = f" of {scores[0]}" if len(scores) == 1 and not _is_unnamed(evaluation) else ""
    truths = dict.fromkeys(map(outcome_name, evaluation.wholes))
    by = f" by {first.names.by}" if evaluation.segments else ""
    name = what if is_lone else whats or what
    if not first.n:  # theoretical distributions have no variables
        return name
    return f"{name}{score} for {captions.and_list(truths)}{by}"


def score_names(evaluation: Evaluation) -> list[str]:
    """The names of the scores, each once. Data sets that were named apart may share a score."""
    if evaluation.same_rows:
        return [str(model) for model in evaluation.models]
    return list(dict.fromkeys(whole.names.score for whole in evaluation.wholes))


def score_name(results: Sequence[Result]) -> str:
    """The name of the score that these results have in common, or else "score"."""
    name, *others = {result.names.score for result in results}
    return "score" if others else name


def _is_unnamed(evaluation: Evaluation) -> bool:
    """Whether it is a lone model of several classes, which has a column for each but no name."""
    return evaluation.kind == "classes" and bool(evaluation.first.curves) and not evaluation.is_list


def outcome_name(result: Result) -> str:
    """The truth column's name, with its positive class unless that goes without saying."""
    names = result.names
    if result.kind != "binary" or (names.negative, names.positive) in _OBVIOUS:
        return names.truth
    return captions.target(result.sweep)


def mean_outcome(result: Result) -> str:
    """The name of an axis of outcome rates, or of mean amounts with the weights of the mean."""
    names = result.names
    if result.kind == "binary":
        return f"Rate of {outcome_name(result)}"
    return f"Mean {names.truth}" + (f", weighted by {names.weights}" if names.weights else "")


def sample_facts(evaluation: Evaluation) -> list[Fact]:
    """How many rows were judged, where that is the same for every score."""
    first = evaluation.first
    if not first.n:
        prevalence = captions.percent(first.sweep.prevalence)
        return [Fact("Theoretical distributions"), Fact(prevalence, "prevalence", priority=ASIDE)]
    if not evaluation.same_rows:
        return []
    if first.kind != "binary":
        return [Fact(captions.plural(first.n, "row"), priority=ASIDE)]
    sizes = f"{first.sweep.n_positive:,} positive, {first.sweep.n_negative:,} negative"
    return [Fact(sizes, priority=ASIDE)]


def name_among(result: Result, others: Sequence[Result]) -> str:
    """A result's class, or else its score and its segment, each if the `others` differ in it."""
    if result.label is not None:
        return str(result.label)
    parts = []
    if any(other.model != result.model for other in others):
        parts.append(result.model)
    if any(other.segment != result.segment for other in others):
        parts.append(result.segment)
    return ", ".join(map(str, parts or [result.model]))


def name_of_group(group: Sequence[Result], everything: Sequence[Result]) -> str:
    """What the results of one panel have in common, and the other panels do not."""
    first = group[0]
    if len({result.model for result in group}) > 1:
        return str(first.segment)
    if len({result.segment for result in group}) > 1:
        return str(first.model)
    return name_among(first, everything)
