"""The verdict on two classes says what the numbers show, and no more."""

import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit, logit
from scipy.stats import norm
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
            "three": random.choice(["a", "b", "c"], n),
            "amount": random.lognormal(4, 1, n).round(2),
        }
    )


D = scored()


def said(subject, *arguments, **options):
    return " ".join(wv.ModelReport(*arguments, **options).findings[subject])


def test_the_best_score_is_named_with_its_lead_over_the_next():
    text = said("Ranking", D, ["coin", "noisy", "true"], "y")
    best, second = (roc_auc_score(D["y"], D[name]) for name in ("true", "noisy"))
    test = wv.compare_metrics(D, ["noisy", "true"], "y", metrics="auc").iloc[0]
    assert text == (
        f"true ranks best: its AUC is {best:.3f} against {second:.3f} for noisy, a lead of "
        f"{best - second:.3f} (95% CI {test.low:.3f}–{test.high:.3f})."
    )


def test_a_lead_within_chance_is_not_called_one():
    assert wv.compare_auc(D, "true", "twin", "y").p > 0.05
    text = said("Ranking", D, ["true", "twin", "noisy"], "y")
    assert text.startswith("No score is clearly the best.")
    assert re.search("do not show that it is better than (true|twin)\\.", text)
    assert text.endswith("It is clearly ahead of noisy.")
    assert "shares the highest AUC" in said("Ranking", D, ["true", "high"], "y")


def test_a_guess_and_a_reversed_score_are_told():
    assert "do not show that coin ranks better than chance" in said("Ranking", D, "coin", "y")
    assert "chance" not in said("Ranking", D, "true", "y")
    text = said("Ranking", D, ["true", "noisy"], "y", direction={"noisy": "lower"})
    assert re.search('noisy ranks backwards .* direction="higher"', text)


def test_whether_the_lead_holds_in_every_segment():
    assert "true is clearly ahead in every segment." in said(
        "Ranking", D, ["coin", "true"], "y", by=np.arange(len(D)) % 8
    )
    d = D.assign(overfit=np.where(D["g"] == "a", (D["true"] + D["y"]) / 2, D["noisy"]))
    overall, later = wv.ModelReport(d, ["true", "overfit"], "y", by="g").findings["Ranking"]
    b = d[d["g"] == "b"]
    aucs = [roc_auc_score(b["y"], b[x]) for x in ("true", "overfit")]
    assert overall.startswith("overfit ranks better overall")
    assert (
        later
        == "But where g = b, true ranks better than overfit, with {:.3f} against {:.3f}.".format(
            *aucs
        )
    )


def test_sweeps_of_different_rows_get_the_unpaired_test():
    sweeps = {name: wv.threshold_sweep(rows, "true", "y") for name, rows in D.groupby("g")}
    report = wv.ModelReport(sweeps, threshold=0.2)
    assert len(re.findall(r"[ab] ≥ 0.2 catches \d+ of", report.findings["Threshold"][0])) == 2
    assert report.comparisons["b"] == wv.compare_auc(sweeps["b"], sweeps["a"])
    assert "its own rows" in report.findings["Ranking"][0]


def test_what_the_threshold_catches_beside_the_runner_up():
    (_, fp), (fn, tp) = confusion_matrix(D["y"], D["true"] >= 0.2)
    (_, fp2), (_, tp2) = confusion_matrix(D["y"], D["noisy"] >= 0.2)
    assert said("Threshold", D, ["noisy", "true"], "y", threshold=0.2) == (
        f"true ≥ 0.2 catches {tp} of {tp + fn} positives ({tp / (tp + fn):.1%}), with {fp:,} false "
        f"alarms; {tp / (tp + fp):.1%} of its calls are right. noisy ≥ 0.2 catches {tp2}, with "
        f"{fp2 - fp} more false alarms."
    )
    assert len(wv.ModelReport(D, "true", "y", threshold=[0.1, 0.3]).findings["Threshold"]) == 2


def test_weights_are_not_told_as_numbers_of_rows():
    (tn, fp), (fn, tp) = confusion_matrix(D["y"], D["true"] >= 0.2, sample_weight=D["coin"])
    text = said("Threshold", D, "true", "y", threshold=0.2, weights="coin")
    assert f"{tp / (tp + fn):.1%} of the positives, and wrongly calls {fp / (fp + tn):.1%}" in text


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        (lambda s: s.choose(), "Youden's J"),
        (
            lambda s: s.choose(min_specificity=0.99),
            "sensitivity with a specificity of at least 99%",
        ),
        (lambda s: s.choose(top=50), "50 rows"),
        (lambda s: s.choose(cost_fp=1, cost_fn=9), "least cost when a false alarm costs 1 and a"),
        (lambda s: s.choose().threshold, "so its rates are optimistic"),
    ],
)
def test_a_threshold_from_a_rule_says_which(rule, words):
    text = said("Threshold", D, "true", "y", threshold=rule)
    assert "chosen on these same rows" in text
    assert words in text


def test_costs_give_each_saving_and_the_cheapest_threshold_with_its_range():
    def savings(name):
        rows = D.sort_values(name, ascending=False)
        return pd.Series(np.where(rows["y"], rows["amount"], -10).cumsum(), rows[name])

    best, other = savings("true"), savings("noisy")
    costs = {"cost_fp": 10, "cost_fn": "amount"}
    saving, effect, origin = wv.ModelReport(D, ["noisy", "true"], "y", **costs).findings[
        "Threshold"
    ]
    assert saving == (
        f"true saves {best.max():,.0f} on these rows, compared with calling none, when a false "
        f"alarm costs 10 and a miss its amount. Next, noisy saves {other.max():,.0f}."
    )
    assert float(effect.split()[2]) == pytest.approx(best.idxmax(), rel=0.01)
    low, high = map(float, re.search(r"least cost. Any in the range (\S+)–(\S+)", origin).groups())
    assert low < best.idxmax() < high

    given = said("Threshold", D, "true", "y", threshold=0.5, **costs)
    assert given.startswith(f"true saves {best[best.index >= 0.5].iloc[-1]:,.0f} ")
    assert (
        f"The cheapest threshold of true is ≥ {effect.split()[2]}. Any in the range {low}" in given
    )
    loss = said("Threshold", D, "true", "y", threshold=0, cost_fp=1, cost_fn=1)
    assert loss.startswith(f"true ≥ 0 costs {len(D) - 2 * D['y'].sum():,} more than calling no row")


@pytest.mark.parametrize(
    ("score", "verdict"),
    [
        ("true", "show no clear fault: they average {:.1%}, and {:.1%} of the rows are positive"),
        ("high", "are too high: they average {:.1%}, and {:.1%} of the rows are positive"),
        ("timid", "are too cautious"),
        ("noisy", "are too extreme"),
    ],
)
def test_whether_the_probabilities_can_be_trusted(score, verdict):
    assert verdict.format(D[score].mean(), D["y"].mean()) in said("Probabilities", D, score, "y")


def test_calibration_is_dropped_with_a_reason_and_not_for_rounding_error():
    d = D.assign(y=D["y"] | (D.index == 0))
    d.loc[0, ["true", "twin"]] = 1.0000001, 1.0123456
    assert "no clear fault" in said("Probabilities", d, "true", "y")
    assert "outside 0 to 1 in 1 of 4,000 rows" in said("Probabilities", d, "twin", "y")


@pytest.mark.parametrize("direction", ["higher", "lower"])
def test_being_certain_and_wrong_comes_first(direction):
    d = D.copy()
    d.loc[d.index[d["y"]][:20], "high"], d.loc[d.index[~d["y"]][:7], "high"] = 0, 1
    d.loc[d.index[d["y"]][20:23], "high"] = 1
    d["p"] = d["high"] if direction == "higher" else 1 - d["high"]
    assert said("Probabilities", d, "p", "y", direction=direction).startswith(
        "p is certain and wrong in 27 rows: it puts the chance at exactly 0 for 20 positives and "
        "exactly 1 for 7 negatives."
    )


def test_a_bend_is_found_though_level_and_slope_are_right():
    random = np.random.default_rng(1)
    z = random.normal(-0.7, 1.3, 5000)
    d = pd.DataFrame(
        {"p": expit(z), "y": random.random(5000) < expit(z + 0.2 * (z + 0.7) ** 2 - 0.25)}
    )
    text = said("Probabilities", d, "p", "y")
    given, observed = map(float, re.findall(r"([\d.]+)%", text))
    tenths = 100 * d.groupby(pd.qcut(d["p"], 10), observed=True).mean()
    assert "are off in part of their range" in text
    assert np.abs(tenths.to_numpy() - [given, observed]).max(axis=1).min() < 0.051


@pytest.mark.parametrize(("rate", "fault"), [(0.92, "are too"), (0.9893, "are slightly too")])
def test_slightly_does_not_depend_on_which_class_is_positive(rate, fault):
    counts = np.round([2e6 * rate, 2e6 * (1 - rate)])
    for p, y, side in (0.99, [1, 0], "high"), (0.01, [0, 1], "low"):
        frame = {"p": [p, p], "y": y, "k": counts}
        assert f"{fault} {side}" in said("Probabilities", frame, "p", "y", counts="k")


def test_what_has_no_test_is_not_passed():
    in_c = D["three"] == "c"
    d = D.assign(flat=D["true"].mask(in_c, 0.15), low=D["true"].mask(in_c, D["true"] / 5))
    assert said("Segments", d, "flat", "y", by="three").startswith(
        "flat is constant where three = c"
    )
    assert "too low where three = c" in said("Probabilities", d, "low", "y", by="three")
    findings = wv.ModelReport(d, "low", "y", by="three", cluster="three").findings
    assert "no clear" not in str(findings)
    for subject in ("Segments", "Probabilities"):
        assert "cannot be tested where three = a, b or c, for lack of clusters" in str(
            findings[subject]
        )


def test_a_perfect_or_a_constant_score_is_not_passed_either():
    d = D.assign(split=np.where(D["y"], 0.2, 0.173), flat=0.2)
    assert "cannot be fully tested" in said("Probabilities", d, "split", "y")
    assert said("Ranking", d, "flat", "y") == "flat is constant, so it ranks nothing."


def test_a_large_segment_with_no_positive_is_a_fault_of_the_probabilities():
    d = D.assign(y=D["y"] & (D["three"] != "c"))
    assert "too high where three = c" in said("Probabilities", d, "true", "y", by="three")


def test_what_is_said_of_several_segments_is_true_of_each():
    """Only the first segment is reversed. The second is noise, and the third is right."""
    z, in_a, in_b = logit(D["true"]) + 2, D["three"] == "a", D["three"] == "b"
    x = expit(z.mask(in_a, -z / 4).mask(in_b, logit(D["coin"]) / 9) - 2)
    report = wv.ModelReport(D.assign(x=x), "x", "y", by="three")
    lines = [str(finding.line) for finding in report._findings["calibration"]]
    assert any("too extreme in 2 segments, such as where three = a" in line for line in lines)
    assert not any("wrong way round" in line for line in lines)


def monthly(first, last, labels, seed=0, rows=500):
    random = np.random.default_rng(seed)
    y = random.random((len(labels), rows)) < 0.2
    shifts = np.sqrt(2) * norm.ppf(np.linspace(first, last, len(labels)))
    x = random.normal(size=y.shape) + shifts[:, None] * y
    return pd.DataFrame({"x": x.ravel(), "y": y.ravel(), "month": np.repeat(labels, rows)})


MONTHS = pd.period_range("2023-01", periods=24, freq="M")


@pytest.mark.parametrize(
    ("first", "last", "verb", "labels", "span"),
    [
        (0.8, 0.72, "fell", MONTHS, "2023-01 to 2024-12"),
        (0.7, 0.8, "rose", MONTHS.strftime("%b %Y"), "Jan 2023 to Dec 2024"),
        (0.8, 0.8, "held, within chance,", np.arange(1, 25), "month 1 to 24"),
        (0.85, 0.7, "fell", MONTHS[:12].strftime("%b"), "Jan to Dec"),
    ],
)
def test_over_time_performance_rose_fell_or_held(first, last, verb, labels, span):
    text = said("Segments", monthly(first, last, labels), "x", "y", by="month")
    start, end, change, low, high = map(float, re.findall(r"-?0\.\d+", text.replace("−", "-"))[:5])
    assert text.startswith(f"The AUC of x {verb} from {span}:")
    assert end - start == pytest.approx(change, abs=0.0011)
    assert low < last - first < high
    assert "no clear difference" not in text


def test_numbered_segments_are_not_periods_unless_they_say_so():
    d = monthly(0.9, 0.6, np.arange(6)).rename(columns={"month": "store"})
    assert "clearly differs between store" in said("Segments", d, "x", "y", by="store")


def test_the_gap_that_is_named_is_the_best_established():
    groups = {
        "large": (990, 805, 532, 1369),
        "other": (1139, 349, 461, 505),
        "small": (52, 4, 30, 14),
        "tiny": (5, 3, 1, 9),
    }
    cells = [(0, 0), (0, 1), (1, 0), (1, 1)]
    rows = [(g, *cell, k) for g, own in groups.items() for cell, k in zip(cells, own, strict=True)]
    d = pd.DataFrame(rows, columns=[*"gyxk"])
    text = said("Segments", d, "x", "y", by="g", counts="k", threshold=1)
    assert text.startswith(
        "x clearly differs between large (3,696 rows) and other (2,454): false alarm rate 44.8% "
        "against 23.5%; share of positives caught 72.0% against 52.3%"
    )


def test_equal_aucs_do_not_hide_unequal_decline_rates():
    d = pd.concat([D.assign(g="F"), D.assign(g="M", true=D["true"] + 0.04)])
    rates = (d["true"] >= 0.2).groupby(d["g"]).mean()
    text = said("Segments", d, "true", "y", by="g", threshold=0.2)
    assert f"share called positive {rates['M']:.1%} against {rates['F']:.1%}" in text
    assert "AUC" not in text
    assert "distributed differently where g = M" in text


def test_tiny_segments_set_no_range_baseline_or_finding():
    channel = D[:40].assign(g="Agent", true=np.linspace(0.9, 0.6, 40), y=np.arange(40) == 0)
    d = pd.concat([channel, D[:1].assign(g="A stray", true=0.99), D])
    findings = wv.ModelReport(d, "true", "y", by="g", threshold=0.2).findings
    assert findings["Segments"] == [
        "true shows no clear difference between 2 of the segments in AUC, false alarm rate, share "
        "of positives caught or share called positive. The AUC of true cannot be tested where "
        "g = Agent, for lack of cases."
    ]
    assert not re.search("too \\w+ where", str(findings))


def test_the_verdict_is_short_however_much_is_wrong():
    labels = np.arange(len(D)) % 12
    scores = {
        f"s{i}": expit(logit(D["noisy"]) * (1 + i / 4) + labels / 4).round(2) for i in range(8)
    }
    findings = wv.ModelReport(
        xvar=scores, truth_var=D["y"], by=labels, cost_fp=1, cost_fn=8
    ).findings
    text = " ".join(f"{subject} {' '.join(lines)}" for subject, lines in findings.items())
    assert list(findings) == ["Ranking", "Threshold", "Probabilities", "Segments"]
    assert len(text.split()) < 200
    assert re.search(r"lists \d+ more faults", text)
    assert not re.search(r"\de[-−]\d", text)


def test_the_verdict_is_short_even_where_every_answer_is_long():
    d = pd.concat([monthly(0.8, 0.7, MONTHS[:6], seed=1), monthly(0.7, 0.7, MONTHS[6:7], rows=12)])
    scores = {f"the model of team {i}": expit(2 * d["x"] + i / 1e3 * d["y"]) for i in range(5)}
    options = {"weights": 1 + np.arange(len(d)) % 3, "cost_fp": 1, "cost_fn": 8, "by": d["month"]}
    rule = {"threshold": lambda sweep: sweep.choose(min_sensitivity=0.5, min_precision=0.3)}
    findings = wv.ModelReport(xvar=scores, truth_var=d["y"], **options, **rule).findings
    assert len(findings) == 4
    assert sum(len(f"{key} {' '.join(lines)}".split()) for key, lines in findings.items()) < 200


def test_a_lead_that_was_picked_from_many_is_held_to_a_stricter_test():
    def said_at(p, others):
        """A lead with this p, beside some scores that are plainly worse."""
        scores = {"a": D["true"], "b": D["twin"], **{f"c{i}": D["coin"] for i in range(others)}}
        level = 1 - wv.compare_auc(D, "true", "twin", "y").p * 0.05 / p
        return said("Ranking", xvar=scores, truth_var=D["y"], level=level)

    assert "ranks better" in said_at(0.045, 0)
    assert "No score is clearly the best" in said_at(0.045, 3)


@settings(max_examples=40)
@given(
    st.lists(
        st.tuples(*[st.sampled_from([0, 0.2, 0.5, 1])] * 2, st.booleans(), st.sampled_from("ab")),
        max_size=14,
    ),
    st.sampled_from([None, "g"]),
    st.sampled_from([1, 30]),
)
def test_no_sentence_rests_on_a_number_that_is_undefined(rows, by, count):
    d = pd.DataFrame([(0.2, 0.5, True, "a"), (0.2, 0, False, "b"), *rows], columns=[*"pqyg"])
    options = {"by": by, "counts": [count] * len(d), "threshold": 0.5}
    findings = wv.ModelReport(d, ["p", "q"], "y", **options).findings
    assert "≥ 0.5" in findings["Threshold"][0]
    assert not re.search(r"\b(nan|inf|undefined|None)\b|  | [.–]", str(findings))
