"""The opening sentences say what the numbers show, and no more."""

import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit
from sklearn.metrics import confusion_matrix, roc_auc_score

import wvplots_py as wv


def scored(n=4000, seed=0):
    random = np.random.default_rng(seed)
    z = random.normal(-2, 1.3, n)
    return pd.DataFrame(
        {
            "y": random.random(n) < expit(z),
            "true": expit(z),
            "twin": expit(z + random.normal(0, 0.01, n)),
            "noisy": expit(z + random.normal(0, 1.5, n)),
            "high": expit(z + 1),
            "timid": expit(z / 2 - 0.6),
            "coin": random.random(n),
            "g": random.choice(["a", "b"], n),
        }
    )


D = scored()


def said(topic, *arguments, **options):
    return " ".join(wv.ModelReport(*arguments, **options).findings[topic])


def test_the_best_score_is_named_with_its_lead_over_the_next():
    text = said("Ranking", D, ["coin", "noisy", "true"], "y")
    best, second = (roc_auc_score(D["y"], D[name]) for name in ("true", "noisy"))
    test = wv.compare_auc(D, "true", "noisy", "y")
    assert text.startswith(f"true ranks best (AUC {best:.3f}")
    assert f"noisy, by {best - second:.3f} (95% CI {test.low:.3f} to {test.high:.3f}" in text
    assert f"p = {test.p:.2g}" in text


def test_a_lead_within_chance_is_not_called_one():
    assert wv.compare_auc(D, "true", "twin", "y").p > 0.05
    text = said("Ranking", D, ["true", "twin", "noisy"], "y")
    assert "ranks best" not in text
    assert re.search("do not show that it is better than (true|twin)\\.", text)
    assert text.endswith("It is clearly ahead of noisy.")
    assert "shares the highest AUC" in said("Ranking", D, ["true", "high"], "y")


def test_a_guess_and_a_reversed_score_are_told():
    assert "do not show that it ranks better than chance" in said("Ranking", D, "coin", "y")
    assert "chance" not in said("Ranking", D, "true", "y")
    assert 'direction="higher"' in said("Ranking", D, "true", "y", direction="lower")


def test_what_the_threshold_catches_and_costs():
    (_, fp), (fn, tp) = confusion_matrix(D["y"], D["true"] >= 0.2)
    text = said("Threshold", D, "true", "y", threshold=0.2)
    assert text.startswith(f"true ≥ 0.2 catches {tp} of {tp + fn} positives ({tp / (tp + fn):.1%})")
    assert f"{fp:,} false alarms" in text
    assert f"{tp / (tp + fp):.1%} of those calls are right" in text
    assert "optimistic" not in text
    assert "optimistic" in said("Threshold", D, "true", "y", threshold=lambda s: s.choose())


def test_weights_are_not_told_as_numbers_of_rows():
    (tn, fp), (fn, tp) = confusion_matrix(D["y"], D["true"] >= 0.2, sample_weight=D["coin"])
    text = said("Threshold", D, "true", "y", threshold=0.2, weights="coin")
    assert f"{tp / (tp + fn):.1%} of the positives, and wrongly calls {fp / (fp + tn):.1%}" in text


@pytest.mark.parametrize(
    ("score", "verdict"),
    [
        ("true", "no clear fault"),
        ("high", "are too high. "),
        ("timid", "too cautious"),
        ("noisy", "too extreme"),
    ],
)
def test_whether_the_probabilities_can_be_trusted(score, verdict):
    text = said("Probabilities", D, score, "y")
    assert verdict in text
    assert f"average {D[score].mean():.1%}, and {D['y'].mean():.1%} of the rows" in text


def test_calibration_is_dropped_with_a_reason_and_not_for_rounding_error():
    d = D.copy()
    d.loc[0, ["true", "twin"]] = 1.0000001, 1.0123456
    assert "gives probabilities" in said("Probabilities", d, "true", "y")
    assert "outside 0 to 1 in 1 of 4,000 rows" in said("Probabilities", d, "twin", "y")


def test_training_rows_do_not_hide_the_difference_out_of_time():
    d = D.assign(overfit=np.where(D["g"] == "a", (D["true"] + D["y"]) / 2, D["noisy"]))
    report = wv.ModelReport(d, ["true", "overfit"], "y", by="g")
    train, later = report.findings["Ranking"]
    assert train.startswith("g = a: overfit ranks better")
    assert later.startswith("g = b: true ranks better")
    assert f"p = {wv.compare_auc(d[d['g'] == 'b'], 'true', 'overfit', 'y').p:.2g}" in later
    assert f"{report.sweeps['overfit'].auc:.3f}" not in str(report.findings)


def test_equal_aucs_do_not_hide_unequal_decline_rates():
    d = pd.concat([D.assign(g="F"), D.assign(g="M", true=D["true"] + 0.04)])
    rates = (d["true"] >= 0.2).groupby(d["g"]).mean()
    text = said("Segments", d, "true", "y", by="g", threshold=0.2)
    assert f"share called positive ({rates['M']:.1%} for M against {rates['F']:.1%} for F)" in text
    assert "No clear difference shows in AUC" in text
    assert "distributed differently in M" in text


def test_a_tiny_segment_does_not_hide_the_gap_between_large_ones():
    tiny = D[:2].assign(g="unknown", true=0.01)
    d = pd.concat([D.assign(g="F"), D.assign(g="M", true=D["true"] + 0.04), tiny])
    assert re.search(
        r"for M against \S+ for F", said("Segments", d, "true", "y", by="g", threshold=0.2)
    )


def test_chance_alone_seldom_makes_many_segments_differ():
    segments = np.arange(2400) % 12
    texts = [
        said(
            "Segments",
            scored(2400, seed),
            "true",
            "y",
            by=segments,
            threshold=0.2,
            sections="segments",
        )
        for seed in range(40)
    ]
    assert sum("clearly differs" in text for text in texts) <= 5


def test_the_same_finding_is_told_once():
    (line,) = wv.ModelReport(D, ["true", "twin"], "y", by="g").findings["Segments"]
    assert line.startswith("Each of true and twin shows no clear difference")


def test_many_segments_are_counted():
    lines = wv.ModelReport(D, ["coin", "true"], "y", by=np.arange(len(D)) % 8).findings["Ranking"]
    assert len(lines) == 3
    assert lines[-1].startswith("true ranks best in 8 of 8 segments")


def test_sweeps_of_different_rows_get_the_unpaired_test():
    sweeps = {name: wv.threshold_sweep(rows, "true", "y") for name, rows in D.groupby("g")}
    report = wv.ModelReport(sweeps, threshold=0.2)
    assert [line[:7] for line in report.findings["Threshold"]] == ["a ≥ 0.2", "b ≥ 0.2"]
    assert report.comparisons["b"] == wv.compare_auc(sweeps["b"], sweeps["a"])
    assert "its own rows" in report.findings["Ranking"][-1]


@settings(max_examples=40)
@given(
    st.lists(
        st.tuples(*[st.sampled_from([0, 0.2, 0.5, 1])] * 2, st.booleans(), st.sampled_from("ab")),
        max_size=14,
    ),
    st.sampled_from([None, "g"]),
)
def test_no_sentence_rests_on_a_number_that_is_undefined(rows, by):
    d = pd.DataFrame([(0.2, 0.5, True, "a"), (0.2, 0, False, "b"), *rows], columns=[*"pqyg"])
    findings = wv.ModelReport(d, ["p", "q"], "y", by=by, threshold=0.5).findings
    assert len(findings["Threshold"]) == 2
    assert not re.search(r"\b(nan|inf|undefined|None)\b|  | \.", str(findings))
