"""A line of facts loses its least important words first."""

from wvplots_py.canvas.facts import ASIDE, MAIN, USUAL, Fact, wordings


def test_asides_go_first_then_intervals_then_usual_facts():
    facts = [
        Fact("0.4", "average precision", "0.3–0.5", MAIN, "AP", "95% CI"),
        Fact("0.8", "AUC", "0.7–0.9", MAIN, level="95% CI"),
        Fact("0.1", "Brier", priority=USUAL),
        Fact("30 rows", priority=ASIDE),
    ]
    assert wordings(facts, "; ") == [
        "average precision = 0.4 (95% CI 0.3–0.5); AUC = 0.8 (0.7–0.9); Brier = 0.1; 30 rows",
        "average precision = 0.4 (95% CI 0.3–0.5); AUC = 0.8 (0.7–0.9); Brier = 0.1",
        "average precision = 0.4 (95% CI 0.3–0.5); AUC = 0.8; Brier = 0.1",
        "AP 0.4 (95% CI 0.3–0.5); AUC 0.8; Brier 0.1",
        "AP 0.4; AUC 0.8; Brier 0.1",
        "AP 0.4; AUC 0.8",
    ]


def test_a_name_that_looks_like_an_interval_is_left_alone():
    assert wordings([Fact("Age (20–29)"), Fact("0.8", "AUC", "0.7–0.9")])[-1] == (
        "Age (20–29) · AUC 0.8"
    )
