"""What a report asks of each kind of truth."""

from collections.abc import Mapping
from typing import NamedTuple


class Kind(NamedTuple):
    """The metrics and words that suit one kind of truth."""

    noun: str  #: what is judged
    verb: str  #: as in "ranks best"
    #: The metric by which models and segments are compared. Higher is better.
    headline: str
    #: A metric whose value for a guess is known, and that value.
    skill: str
    chance: float
    #: The question of each section, in the usual order. "{does}" is "does the score" or its plural.
    questions: Mapping[str, str]
    #: The heading in the verdict of each section that has findings.
    subjects: Mapping[str, str]


KINDS = {
    "binary": Kind(
        "score",
        "ranks",
        headline="auc",
        skill="auc",
        chance=0.5,
        questions={
            "ranking": "How well {does} rank?",
            "threshold": "What does the threshold catch and cost?",
            "calibration": "Can the probabilities be trusted?",
            "segments": "Do the segments differ?",
            "bands": "Where do the positives fall?",
            "explorer": "What would another threshold do?",
        },
        subjects={
            "ranking": "Ranking",
            "threshold": "Threshold",
            "calibration": "Probabilities",
            "segments": "Segments",
        },
    ),
    "classes": Kind(
        "model",
        "does",
        headline="accuracy",
        skill="kappa",
        chance=0,
        questions={
            "ranking": "How often {does} call the right class?",
            "classes": "Which classes are mistaken?",
            "calibration": "Can the probabilities be trusted?",
            "segments": "Do the segments differ?",
        },
        subjects={
            "ranking": "Accuracy",
            "classes": "Classes",
            "calibration": "Probabilities",
            "segments": "Segments",
        },
    ),
    "amounts": Kind(
        "model",
        "ranks",
        headline="relative_gini",
        skill="relative_gini",
        chance=0,
        questions={
            "ranking": "How well {does} rank?",
            "threshold": "What does the threshold find?",
            "calibration": "Do the predictions add up?",
            "segments": "Do the segments differ?",
            "bands": "Where do the amounts fall?",
        },
        subjects={
            "ranking": "Ranking",
            "threshold": "Threshold",
            "calibration": "Predictions",
            "segments": "Segments",
        },
    ),
}
