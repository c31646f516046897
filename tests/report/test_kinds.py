"""Reports on several classes, predicted labels and amounts."""

import re

import duckdb
import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax
from sklearn.metrics import accuracy_score, confusion_matrix, recall_score

import wvplots_py as wv
from tests.report.test_report import html, tables, words

RANDOM = np.random.default_rng(0)
TREES = np.array(["ash", "elm", "fir", "oak"])
CODES = RANDOM.choice(4, 2000, p=[0.4, 0.3, 0.2, 0.1])
TRUTH = pd.Series(TREES[CODES], name="tree")


def probabilities(signal, temper=1):
    """Exactly calibrated, unless tempered."""
    evidence = signal * (signal * np.eye(4)[CODES] + RANDOM.normal(size=(2000, 4)))
    logits = evidence + np.log([0.4, 0.3, 0.2, 0.1])
    return pd.DataFrame(softmax(temper * logits, axis=1), columns=TREES)


GOOD, POOR, BOLD = probabilities(2), probabilities(1), probabilities(2, temper=3)


def claims(n=20_000):
    risk, city = np.exp(RANDOM.normal(0, 0.6, n)), RANDOM.random(n) < 0.3
    exposure = RANDOM.uniform(0.5, 1, n)
    cost = 100 * RANDOM.poisson(0.3 * risk * np.where(city, 1.5, 1) * exposure) / exposure
    right = 30 * risk * np.where(city, 1.5, 1)
    columns = {"right": right, "blind": 30 * risk, "bold": 0.0185 * right**2}
    region = np.where(city, "city", "country")
    return pd.DataFrame({"cost": cost, "exposure": exposure, "region": region, **columns})


CLAIMS = claims()


def test_models_of_several_classes_are_rivals_and_their_classes_are_not():
    report = wv.ModelReport(xvar={"poor": POOR, "good": GOOD}, truth_var=TRUTH)
    good, poor = (accuracy_score(TRUTH, own.idxmax(axis=1)) for own in (GOOD, POOR))
    assert report.findings["Accuracy"][0].startswith(
        f"good does better: its accuracy is {good:.1%} against {poor:.1%} for poor, a lead of "
        f"{100 * (good - poor):.1f} points"
    )
    assert report.sweeps == report.comparisons == {}
    rows = tables(report)["The classes of tree"].rows
    recalls = recall_score(TRUTH, GOOD.idxmax(axis=1), average=None)
    assert [(row.label, row.cells[1].value) for row in rows if row.group == "good"] == [
        (tree, f"{recall:.1%}") for tree, recall in zip(TREES, recalls, strict=True)
    ]
    assert not re.search(r"\b(ash|elm|fir|oak) (−|ranks|does|leads)", words(html(report)))


def test_the_class_that_is_missed_most_and_one_that_is_never_called():
    called = GOOD.idxmax(axis=1).rename("called")
    matrix = confusion_matrix(TRUTH, called)
    worst = (matrix.diagonal() / matrix.sum(axis=1)).argmin()
    mistakes = matrix[worst] * (np.arange(4) != worst)
    findings = wv.ModelReport(xvar=called, truth_var=TRUTH).findings
    size = matrix[worst].sum()
    assert findings["Classes"] == [
        f"called misses tree = {TREES[worst]} most: {mistakes.sum() / size:.1%} of its "
        f"{size} rows, which it most often takes for {TREES[mistakes.argmax()]}."
    ]
    assert f"the commonest class gives {(CODES == 0).mean():.1%}" in findings["Accuracy"][0]
    assert "only labels" in findings["Probabilities"][0]
    report = wv.ModelReport(xvar=called.replace("oak", "ash"), truth_var=TRUTH, by=CODES % 2)
    assert report.findings["Classes"][0].startswith("called never calls tree = oak")
    assert "Calls of called" in html(report)


def test_predicted_labels_of_two_classes_are_reported_by_segment():
    is_ash, called = (
        labels.where(labels == "ash", "other") for labels in (TRUTH, GOOD.idxmax(axis=1))
    )
    report = wv.ModelReport(None, called, is_ash, "ash", by=np.arange(2000) % 2)
    assert "only labels" in report.findings["Probabilities"][0]
    assert all(table.columns for table in tables(report).values())
    assert "Share called positive, by" in html(report)


def test_the_probability_of_the_called_class_is_judged():
    said = wv.ModelReport(xvar=BOLD, truth_var=TRUTH).findings["Probabilities"][0]
    right = (BOLD.idxmax(axis=1) == TRUTH).mean()
    assert "too high" in said
    assert f"average {BOLD.max(axis=1).mean():.1%}, and {right:.1%} of the calls are right" in said
    assert "no clear fault" in str(wv.ModelReport(xvar=GOOD, truth_var=TRUTH).findings)
    sure = GOOD.copy()
    sure.iloc[:3] = np.eye(4)[(CODES[:3] + 1) % 4]
    assert "certain and wrong in 3 rows" in str(wv.ModelReport(xvar=sure, truth_var=TRUTH).findings)


def test_a_model_that_is_always_right_is_reported():
    sections = ["classes", "calibration"]
    page = html(
        wv.ModelReport(xvar=pd.get_dummies(TRUTH) * 0.96 + 0.01, truth_var=TRUTH, sections=sections)
    )
    assert "makes no mistake on these rows" in page


def test_what_a_report_of_classes_cannot_use_is_refused():
    with pytest.raises(ValueError, match="best score makes the call"):
        wv.ModelReport(xvar=GOOD, truth_var=TRUTH, threshold=0.5)
    with pytest.raises(ValueError, match="'classes'"):
        wv.ModelReport(xvar=GOOD, truth_var=TRUTH, sections="explorer")
    with pytest.raises(TypeError, match="Collect"):
        wv.ModelReport(duckdb.from_df(GOOD.assign(tree=TRUTH)), {t: t for t in TREES}, "tree")


def test_amounts_are_judged_by_their_order_their_total_and_their_spread():
    def report(models, **options):
        return wv.ModelReport(CLAIMS, models, "cost", weights="exposure", **options)

    both = report(["blind", "right"], by="region")
    ginis = wv.metrics_table(CLAIMS, ["right", "blind"], "cost", weights="exposure")
    ginis = ginis[ginis["metric"] == "relative_gini"]["estimate"]
    assert "is {:.3f} against {:.3f} for blind".format(*ginis) in both.findings["Ranking"][0]
    city = CLAIMS[CLAIMS["region"] == "city"]
    means = np.average(city[["blind", "cost"]], axis=0, weights=city["exposure"])
    assert both.findings["Predictions"][0] == (
        "The predictions of blind are too low where region = city: there they average {:.1f}, "
        "against {:.1f} observed.".format(*means)
    )
    assert re.search(r"city .* observed / expected 1\.\d+ against", both.findings["Segments"][0])
    assert "The predictions of right show no clear fault" in both.findings["Predictions"][-1]
    assert "too extreme" in report("bold").findings["Predictions"][0]
    bands = [row for row in tables(both)["Bands of the prediction"].rows if row.group == "right"]
    assert [row.cells[0].detail for row in bands] == ["10.0%"] * 10
    assert not re.search(r"\b(nan|undefined|None|positives?)\b", words(html(both)))


def test_a_threshold_on_amounts_finds_a_share_of_them():
    taken = CLAIMS["right"] >= 60
    found = CLAIMS["cost"][taken].sum() / CLAIMS["cost"].sum()
    assert wv.ModelReport(CLAIMS, "right", "cost", threshold=60).findings["Threshold"] == [
        f"right ≥ 60 finds {found:.1%} of the total cost in {taken.mean():.1%} of the rows."
    ]
    findings = wv.ModelReport(CLAIMS, -CLAIMS["right"], "cost", direction="lower").findings
    assert "only ranks the rows" in findings["Predictions"][0]


def test_amounts_with_a_net_loss_are_ranked_but_their_level_is_not_passed():
    z = np.random.default_rng(1).normal(size=(3, 500))
    models, y = {"poor": z[0] / 2, "good": z[0] + z[1]}, z.sum(axis=0) - 0.5
    report = wv.ModelReport(xvar=models, truth_var=y, by=np.arange(500) % 2)
    assert report.findings["Ranking"][0].startswith("good ranks better overall")
    assert "Relative Gini, by" in html(report)
    assert "no clear" not in str(report.findings["Predictions"])
