"""The metrics of a whole model of several classes."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax
from sklearn import metrics as sk

from wvplots_py.counts.names import Names
from wvplots_py.inputs.scored import Request, read_rows
from wvplots_py.metrics import registry
from wvplots_py.metrics.estimates import difference, estimate, statistic
from wvplots_py.sweep.classes import call_sweep, class_sample, confidence_sweep, label_sample

CLASSES = [0, 1, 2, 3]


def scored(n=150, seed=0):
    """Four unequal classes, with probabilities that are rounded so as to tie."""
    rng = np.random.default_rng(seed)
    y = rng.choice(4, n, p=[0.4, 0.3, 0.2, 0.1])
    votes = [rng.multinomial(50, p) + 1 for p in softmax(rng.normal(np.eye(4)[y] * 1.5), axis=1)]
    more = {"w": rng.uniform(0.2, 3, n), "k": rng.integers(1, 4, n), "g": np.arange(n) % 3}
    return pd.DataFrame(np.array(votes) / 54).assign(y=y, **more)


def sample(frame, classes=CLASSES, direction="higher", **options):
    rows = read_rows(frame, classes, Request("y", **options))
    labels, directions = sorted({*rows.truth.levels, *classes}), dict.fromkeys(classes, direction)
    return class_sample(rows, labels, {c: c for c in classes}, directions, Names())


def labelled(truth, called):
    rows = read_rows({"y": truth, "c": called}, [], Request("y"), called=["c"])
    called = rows.called["c"]
    labels = list(dict.fromkeys([*rows.truth.levels, *called.levels]))
    return label_sample(rows, labels if rows.truth.ordered else sorted(labels), called, Names())


def ece(y, p, sample_weight):
    gaps = sample_weight * ((p.argmax(axis=1) == y) - p.max(axis=1))
    bins = np.searchsorted(np.arange(1, 15) / 15, p.max(axis=1))
    return np.abs(np.bincount(bins, gaps)).sum() / sample_weight.sum()


def hand_till(y, p, sample_weight):
    pairs = [(a, np.isin(y, [a, b])) for a in CLASSES for b in CLASSES if a != b]
    return np.mean(
        [sk.roc_auc_score(y[on] == a, p[on, a], sample_weight=sample_weight[on]) for a, on in pairs]
    )


def of_calls(function, **fixed):
    return lambda y, p, **weights: function(y, p.argmax(axis=1), **fixed, **weights)


def auc(average):
    return lambda y, p, **w: sk.roc_auc_score(y, p, multi_class="ovr", average=average, **w)


REFERENCES = {
    "macro_auc": auc("macro"),
    "weighted_auc": auc("weighted"),
    "micro_auc": auc("micro"),
    "hand_till_auc": hand_till,
    "accuracy": of_calls(sk.accuracy_score),
    "balanced_accuracy": of_calls(sk.balanced_accuracy_score),
    "macro_f1": of_calls(sk.f1_score, average="macro"),
    "kappa": of_calls(sk.cohen_kappa_score),
    "weighted_kappa": of_calls(sk.cohen_kappa_score, weights="quadratic"),
    "mcc": of_calls(sk.matthews_corrcoef),
    "log_loss": sk.log_loss,
    "brier": sk.brier_score_loss,
    "ece": ece,
}
every_metric = pytest.mark.parametrize("name", registry.metrics("classes"))


@every_metric
@pytest.mark.parametrize("weights", [None, "w"])
def test_values_match_scikit_learn_on_all_rows_and_in_a_segment(name, weights):
    d = scored()
    whole = sample(d, weights=weights, by="g")
    for own, rows in ((whole, d), (whole.segments[1], d[d["g"] == 1])):
        w = rows["w"].to_numpy() if weights else np.ones(len(rows))
        expected = REFERENCES[name](rows["y"].to_numpy(), rows[CLASSES].to_numpy(), sample_weight=w)
        value, low, high, _ = estimate(own, name)
        assert value == pytest.approx(expected)
        assert low < value < high


@pytest.mark.parametrize("name", [name for name in REFERENCES if name != "ece"])
@pytest.mark.parametrize("classes", [CLASSES, CLASSES[:3]], ids=["all scored", "one unscored"])
def test_a_rows_influence_is_the_derivative_by_its_weight(name, classes):
    d = scored(60)
    d[classes] = d[classes].div(d[classes].sum(axis=1), axis=0)
    found = statistic(sample(d, classes, weights="w"), name)
    for row in d.drop_duplicates("y").index:
        nudged = sample(d.assign(w=d["w"] + 1e-6 * (d.index == row)), classes, weights="w")
        slope = (statistic(nudged, name).value - found.value) / 1e-6 * d["w"].sum()
        assert found.influence[0].values[row] == pytest.approx(slope, abs=1e-4)


@every_metric
def test_counts_are_repeated_rows(name):
    d = scored()
    counted, repeated = sample(d, counts="k"), sample(d.loc[d.index.repeat(d["k"])])
    assert estimate(counted, name)[:3] == pytest.approx(estimate(repeated, name)[:3])


@every_metric
def test_copies_of_a_row_in_one_cluster_add_nothing(name):
    d = scored().assign(id=range(150))
    once, thrice = (statistic(sample(pd.concat([d] * k), cluster="id"), name) for k in (1, 3))
    assert thrice.variance.value == pytest.approx(once.variance.value)
    assert once.variance.value == pytest.approx(statistic(sample(d), name).variance.value, rel=0.1)


@pytest.mark.parametrize("name", ["macro_auc", "micro_auc", "hand_till_auc"])
def test_an_auc_with_folds_is_their_mean(name):
    d = scored(300)
    expected = np.mean([estimate(sample(fold), name).value for _, fold in d.groupby("g")])
    found, pooled = estimate(sample(d, folds="g"), name), estimate(sample(d), name)
    assert found.value == pytest.approx(expected)
    assert found.high - found.low == pytest.approx((pooled.high - pooled.low) * 2.5**0.5, rel=0.1)


@every_metric
def test_two_models_are_compared_row_by_row_within_a_segment(name):
    d = scored(300)
    other = d.copy()
    other[CLASSES] = softmax(np.log(d[CLASSES]) + np.log(scored(300, 1)[CLASSES]) / 4, axis=1)
    within = difference(*(sample(f, by="g").segments[2] for f in (d, other)), name, "paired")
    alone = [sample(f[f["g"] == 2]) for f in (d, other)]
    assert within[:4] == pytest.approx(difference(*alone, name, "paired")[:4])
    apart = difference(*alone, name, "apart")
    assert within.high - within.low < apart.high - apart.low


def test_perfect_calls_get_an_interval_that_their_smallest_class_can_bear():
    truth = [0] * 100 + [1] * 100 + [2] * 4
    own = labelled(truth, truth)
    assert estimate(own, "accuracy")[:3] == pytest.approx((1, 0.9815, 1), abs=1e-4)
    for name in ("balanced_accuracy", "macro_f1"):
        value, low, high, _ = estimate(own, name)
        assert low < 0.9 < value == high == 1


def test_threads_give_the_same_numbers(monkeypatch):
    d, names = scored(), registry.metrics("classes")
    expected = [estimate(sample(d), name) for name in names]
    monkeypatch.setattr("wvplots_py.arrays._WORTH_THREADS", 0)
    assert [estimate(sample(d), name) for name in names] == expected


def test_lower_scores_mirror_higher_ones():
    d = scored()
    mirrored = sample(pd.concat([-d[CLASSES], d["y"]], axis=1), direction="lower")
    for name in ("macro_auc", "micro_auc", "hand_till_auc", "accuracy"):
        assert estimate(mirrored, name)[:3] == pytest.approx(estimate(sample(d), name)[:3])


def test_the_calls_of_each_class_and_the_called_probability():
    d = scored()
    p, own = d[CLASSES].to_numpy(), sample(d, weights="w")
    called, weights = p.argmax(axis=1), {"sample_weight": d["w"]}
    assert own.confusion == pytest.approx(sk.confusion_matrix(d["y"], called, **weights))
    precision = sk.precision_score(d["y"], called, average=None, **weights)
    for label in CLASSES:
        from_cells, from_rows = (
            estimate(call_sweep(own, label, keep_rows=keep), "precision", threshold=1)
            for keep in (False, True)
        )
        assert from_cells.value == pytest.approx(precision[label])
        assert from_cells[:3] == pytest.approx(from_rows[:3])
    right = sk.roc_auc_score(called == d["y"], p.max(axis=1), **weights)
    assert confidence_sweep(own).auc == pytest.approx(right)


@pytest.mark.filterwarnings("ignore:y_pred contains classes")
def test_a_label_that_is_called_but_never_true_takes_its_place_in_the_order():
    truth, called = [1, 1, 3, 3, 4, 4, 4], [1, 2, 3, 2, 4, 3, 1]
    own = labelled(truth, called)
    assert (own.labels, own.absent) == ((1, 2, 3, 4), [2])
    expected = {
        "weighted_kappa": sk.cohen_kappa_score(truth, called, weights="quadratic"),
        "macro_f1": sk.f1_score(truth, called, average="macro"),
        "balanced_accuracy": sk.balanced_accuracy_score(truth, called),
    }
    assert {name: estimate(own, name).value for name in expected} == pytest.approx(expected)


def test_a_weighted_kappa_needs_classes_in_an_order():
    truth, called = ["low", "mid", "high", "high"], ["low", "high", "mid", "high"]
    with pytest.raises(ValueError, match="needs classes in an order"):
        estimate(labelled(truth, called), "weighted_kappa")
    ordered = labelled(pd.Categorical(truth, ["low", "mid", "high"], ordered=True), called)
    expected = sk.cohen_kappa_score([0, 1, 2, 2], [0, 2, 1, 2], weights="quadratic")
    assert estimate(ordered, "weighted_kappa").value == pytest.approx(expected)


@pytest.mark.parametrize(
    ("change", "message"),
    [(np.log, "From logits"), (lambda p: p / 2, "sums to 0.5"), (lambda p: p * 100, "holds")],
)
@pytest.mark.parametrize("name", ["log_loss", "brier", "ece"])
def test_scores_that_are_not_probabilities_are_refused_with_the_cause(name, change, message):
    d = scored()
    d[CLASSES] = change(d[CLASSES])
    assert not sample(d).holds_probabilities
    with pytest.raises(ValueError, match=message):
        estimate(sample(d), name)


def test_probabilities_may_be_rounded_to_two_decimals():
    assert sample(scored().round(2)).holds_probabilities


@pytest.mark.parametrize("name", ["macro_auc", "micro_auc", "hand_till_auc", "log_loss"])
def test_predicted_labels_have_no_metric_of_scores(name):
    with pytest.raises(ValueError, match="predicted labels"):
        estimate(labelled([0, 1, 2], [0, 1, 1]), name)


def test_a_small_class_with_no_error_still_widens_the_balanced_accuracy():
    truth = np.repeat([0, 1, 2], [500, 500, 5])
    called = np.where((np.arange(1005) % 5 == 0) & (truth < 2), 1 - truth, truth)
    value, low, _, _ = estimate(labelled(truth, called), "balanced_accuracy")
    # Five right in five is likely at a recall of 0.6, which would lower the mean by 0.13.
    assert value - 0.25 < low < value - 0.13


@pytest.mark.parametrize("seed", range(20))
def test_perfect_and_constant_calls_have_exact_values(seed):
    truth = np.random.default_rng(seed).integers(0, 7, 900)
    for name in ("accuracy", "balanced_accuracy", "macro_f1", "kappa", "mcc"):
        assert statistic(labelled(truth, truth), name).value == 1
    assert statistic(labelled(truth, truth * 0), "kappa").value == 0
