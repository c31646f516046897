"""What a report asks of each kind of truth."""

from collections.abc import Mapping
from typing import NamedTuple


class Question(NamedTuple):
    """What one section answers."""

    title: str  #: in which "{does}" stands for "does the score" or its plural
    subject: str = ""  #: the heading of its findings in the verdict, if it has any


class Terms(NamedTuple):
    """The metrics, words and sections that suit one kind of truth."""

    noun: str  #: what is judged
    verb: str  #: as in "ranks best"
    #: The metric by which models and segments are compared. Higher is better.
    headline: str
    #: A metric whose value for a guess is known, and that value.
    skill: str
    chance: float
    #: By the name of each section, in the usual order.
    questions: Mapping[str, Question]


_RANKING = Question("How well {does} rank?", "Ranking")
_PROBABILITIES = Question("Can the probabilities be trusted?", "Probabilities")
_SEGMENTS = Question("Do the segments differ?", "Segments")
_OF_BINARY = {
    "ranking": _RANKING,
    "threshold": Question("What does the threshold catch and cost?", "Threshold"),
    "calibration": _PROBABILITIES,
    "segments": _SEGMENTS,
    "bands": Question("Where do the positives fall?"),
    "explorer": Question("What would another threshold do?"),
}
_OF_CLASSES = {
    "ranking": Question("How often {does} call the right class?", "Accuracy"),
    "classes": Question("Which classes are mistaken?", "Classes"),
    "calibration": _PROBABILITIES,
    "segments": _SEGMENTS,
}
_OF_AMOUNTS = {
    "ranking": _RANKING,
    "threshold": Question("What does the threshold find?", "Threshold"),
    "calibration": Question("Do the predictions add up?", "Predictions"),
    "segments": _SEGMENTS,
    "bands": Question("Where do the amounts fall?"),
}
TERMS = {
    "binary": Terms("score", "ranks", "auc", "auc", 0.5, _OF_BINARY),
    "classes": Terms("model", "does", "accuracy", "kappa", 0, _OF_CLASSES),
    "amounts": Terms("model", "ranks", "relative_gini", "relative_gini", 0, _OF_AMOUNTS),
}
