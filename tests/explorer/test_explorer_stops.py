"""What a saved explorer holds: exact counts at round stops, and nothing about any one row."""

import io
import json
import re
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wvplots_py as wv
from tests.real_scores import MODELS, scored
from tests.support import calibrated
from wvplots_py.evaluation.evaluate import evaluate
from wvplots_py.explorer.page import section
from wvplots_py.explorer.scene import scenes_of
from wvplots_py.explorer.views import views_of


def evaluated(frame, xvar="x", **options):
    return evaluate(frame, xvar, "y", None, {"direction": "higher", **options})


def explorer_fragment(evaluation, xscale="auto"):
    return section(scenes_of(evaluation, xscale), "Dark2")


def views(html):
    """Each view of the first score, by name: its stops as texts, and each class's steps."""
    score = json.loads(re.search(r'"application/json">(.*?)</script>', html)[1])["scores"][0]
    return {
        view["name"]: ([score["texts"][index] for index in view["stops"]], np.array(view["steps"]))
        for view in score["views"]
    }


def held(frame, xscale="auto", **options):
    return views(explorer_fragment(evaluated(frame, **options), xscale=xscale))


def step_of_rows(scores, texts, direction="higher"):
    stops = np.array([float(text) for text in texts])
    stops = stops.astype(scores.dtype) if scores.dtype.kind == "f" else stops
    return stops.searchsorted(scores, "right" if direction == "higher" else "left")


def digits(text):
    """The significant digits of a stop, or of its distance from 1."""
    return min(len(v.normalize().as_tuple().digits) for v in (Decimal(text), 1 - Decimal(text)))


@pytest.mark.parametrize("direction", ["higher", "lower"])
@pytest.mark.parametrize("model", MODELS)
def test_stops_are_round_exact_private_and_wherever_the_rates_move(model, direction):
    d = scored(model, 40_000).assign(g=lambda d: np.array([*"aaabbc"])[d.index % 6])
    for name, (texts, steps) in held(d, by="g", direction=direction).items():
        rows = d[d["g"] == name] if len(name) == 1 else d
        step = step_of_rows(rows["x"].to_numpy(), texts, direction)
        for side in (0, 1):
            expected = np.bincount(step[rows["y"] == side], minlength=len(texts) + 1)
            np.testing.assert_array_equal(steps[side], expected)
        sizes = steps.sum(axis=0)
        assert not ((sizes > 0) & (sizes < 5)).any()
        assert max(map(digits, texts)) <= 4
        assert d["x"].min() <= float(texts[0]) < float(texts[-1]) <= d["x"].max()
        # No step passes much of the rows, but for one tie.
        ties = rows["x"].groupby(step).agg(lambda x: x.value_counts().max())
        assert (sizes[ties.index] - ties).max() < 0.04 * len(rows)


def test_piled_scores_have_stops_on_a_linear_axis_too():
    d = calibrated(5000).assign(x=lambda d: d["x"] ** 30)
    ((texts, steps),) = held(d, "linear").values()
    assert (steps.max(axis=1) < 0.04 * steps.sum(axis=1)).all()
    assert max(map(digits, texts)) <= 3


@pytest.mark.parametrize("dtype", [int, float])
def test_every_common_whole_number_is_a_stop(dtype):
    d = scored("points").astype({"x": dtype})
    ((texts, _),) = held(d).values()
    assert {str(points) for points in range(520, 760)} <= set(texts)
    assert all(text.isdigit() for text in texts)


@given(
    rows=st.lists(
        st.tuples(
            st.integers(0, 30) | st.floats(0, 30, width=32) | st.just(np.inf),
            st.booleans(),
            st.sampled_from("aaab"),
            st.integers(1, 3),
        ),
        min_size=12,
        max_size=90,
    ),
    direction=st.sampled_from(["higher", "lower"]),
    options=st.sampled_from(
        [
            {},
            {"weights": "w"},
            {"counts": "k"},
            {"counts": "k", "weights": "w"},
            {"prevalence": 0.01},
        ]
    ),
)
def test_no_step_holds_one_to_four_rows_even_by_subtraction(rows, direction, options):
    d = pd.DataFrame(rows, columns=["x", "y", "g", "k"]).assign(w=lambda d: 100.0 * d["k"])
    d.loc[[0, 1], "y"] = True, False
    cases = d["k"] if "counts" in options else d["k"] * 0 + 1
    found = held(d, by="g", direction=direction, **options)
    shown = [name for name in found if len(name) == 1]
    pooled = next(iter(found.values()))[0]
    assert len(pooled) == 1 or all(set(pooled) <= set(found[name][0]) for name in shown)
    for name, (texts, _) in found.items():
        # The stops of the pooled rows must be safe in each segment, and so in any sum of them.
        for part in [name] if name in shown else shown or [None]:
            own = d.index if part is None else d.index[d["g"] == part]
            sizes = np.bincount(step_of_rows(d["x"][own].to_numpy(), texts, direction), cases[own])
            assert len(texts) == 1 or not ((sizes > 0) & (sizes < 5)).any()


def test_the_callers_threshold_is_a_stop_of_every_view():
    d = calibrated(300)
    for texts, _ in held(d, by="g", threshold=0.31415).values():
        assert "0.31415" in texts
    view, *_ = views_of(*scenes_of(evaluated(d, by="g", threshold=0.31415), "auto"), [0.31415])
    assert [*map(view.scene.text, view.stops)] == held(d, by="g", threshold=0.31415)["All rows"][0]


def test_a_chosen_threshold_does_not_give_away_its_rows_score():
    d = calibrated(300).round({"x": 7})
    point = wv.threshold_sweep(d, "x", "y").choose(top=100)
    assert str(point.threshold) not in explorer_fragment(evaluated(d, threshold=point))


def test_each_of_several_thresholds_is_a_stop():
    for texts, _ in held(calibrated(300), by="g", threshold=[0.31415, 0.777]).values():
        assert {"0.31415", "0.777"} <= set(texts)


def test_costs_by_row_never_reach_a_page():
    d = calibrated(500)
    pages = [
        explorer_fragment(evaluated(d.assign(loss=loss), cost_fp=5, cost_fn="loss", threshold=0.5))
        for loss in (d["w"], 1000 * d["x2"])
    ]
    assert pages[0] == pages[1]
    assert '"costs": ["", ""]' in pages[0]
    assert '"costs": ["5", "0.25"]' in explorer_fragment(evaluated(d, cost_fp=5, cost_fn=0.25))


def test_a_tiny_segment_is_not_named_and_cannot_be_had_by_subtraction():
    d = calibrated(600)
    d.loc[:2, "g"] = "unknown"
    found = held(d, by="g")
    assert list(found) == ["All but the smallest", "east", "north", "west"]
    texts, steps = found["All but the smallest"]
    assert steps.sum() == 597
    assert len(texts) > 10
    file = io.BytesIO()
    wv.ThresholdExplorer(d, "x", "y", by="g").save(file, format="html")
    page = file.getvalue().decode()
    assert "unknown" not in page
    assert f"{d['y'].sum()} positive" not in page or f"{(~d['y']).sum()} negative" not in page


def test_many_tiny_segments_are_pooled_as_one():
    d = calibrated(600).assign(g=lambda d: np.where(d.index < 100, -1, d.index // 8))
    found = held(d, by="g")
    assert list(found) == ["All rows", "-1"]
    texts, steps = found["All rows"]
    assert steps.sum() == 600
    sizes = np.bincount(step_of_rows(d["x"][100:].to_numpy(), texts))
    assert not ((sizes > 0) & (sizes < 5)).any()


def test_a_small_segment_does_not_coarsen_the_whole():
    d = scored("fraud", 60_000).assign(g=lambda d: np.array([*"abc"], object)[d.index % 3])
    before = held(d, by="g")["All rows"][0]
    d.loc[:39, "g"] = "kiosk"
    html = explorer_fragment(evaluated(d, by="g"))
    found = views(html)
    texts, steps = found["All but the smallest"]
    assert len(texts) > 0.9 * len(before)
    assert steps.sum() == len(d) - 40
    assert "left out: g = kiosk." in html
    sizes = found["kiosk"][1].sum(axis=0)
    assert sizes.sum() == 40
    assert not ((sizes > 0) & (sizes < 5)).any()


def test_a_segment_of_a_thousand_rows_is_never_left_out():
    d = scored("fraud", 60_000).assign(g=lambda d: d.index < 1000)
    assert held(d, by="g")["All rows"][1].sum() == len(d)


def test_a_small_segment_that_costs_no_stop_stays_in():
    d = calibrated(20_000).assign(x=lambda d: d["x"] * 5 // 1)
    d.loc[:299, "g"] = "kiosk"
    assert held(d, by="g")["All rows"][1].sum() == len(d)


def test_a_lone_row_can_move_within_its_step_and_the_page_is_the_same():
    rng = np.random.default_rng(1)
    d = pd.DataFrame({"x": np.r_[rng.normal(0, 1, 5000), rng.normal(2, 1, 120)]})
    d["y"] = d.index >= 5000
    moved, order = d.copy(), d["x"].argsort().to_numpy()
    moved.loc[order[-2], "x"] = d["x"][order[[-3, -2]]].mean()
    moved.loc[order[-1], "x"] += 0.01
    pages = []
    for frame in (d, moved):
        file = io.BytesIO()
        wv.ThresholdExplorer(frame, "x", "y").save(file, format="html")
        pages.append(file.getvalue().decode())
    assert pages[0] == pages[1]
    assert not re.search(r"\d\.\d{5}", pages[0])


def test_a_lazy_frames_stops_are_round_too():
    d = scored("margins", 300_000)
    html = explorer_fragment(evaluated(pl.from_pandas(d).lazy()))
    ((texts, steps),) = views(html).values()
    assert max(map(digits, texts)) <= 3
    exact = np.bincount(step_of_rows(d["x"].to_numpy(), texts))
    assert np.abs(steps.sum(axis=0).cumsum() - exact.cumsum()).max() <= len(d) / 1000


def test_three_scores_by_five_segments_are_small():
    d = scored("fraud", 100_000).assign(g=lambda d: d.index % 5)
    d = d.assign(a=scored("points", len(d))["x"], b=scored("margins", len(d))["x"])
    assert len(explorer_fragment(evaluated(d, ["x", "a", "b"], by="g")).encode()) < 200_000


def test_infinite_scores_are_a_step_of_their_own():
    d = calibrated(500).assign(x=lambda d: (d["x"] * 5 // 1).replace({0: -np.inf, 4: np.inf}))
    ((texts, steps),) = held(d).values()
    assert texts == ["1", "2", "3", "4"]
    assert steps.sum(axis=0).tolist() == d["x"].value_counts().sort_index().tolist()
