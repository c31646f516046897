"""The saved explorer, as a reader uses it in Chromium."""

import json
import re
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import roc_auc_score

import wvplots_py as wv
from tests.real_scores import scored
from tests.support import calibrated
from wvplots_py import formats

D = calibrated(2000)
RARE = {"x": [1, 1, 2, 2], "y": [0, 1, 0, 1], "n": [23_456_789, 15, 7, 1]}
MARKUP = "</script></template><script>document.title='ran'</script><b>\"&{{ 1 }}"
SLIDER, BOX, CHART = "[type=range]", "[name=threshold]", ".scores .chart"


@pytest.fixture
def opened(browser, tmp_path):
    """Opens an explorer's page, and checks afterwards that no script failed."""
    contexts, errors = [], []

    def open_page(explorer, width=1000, height=900, **options):
        path = tmp_path / f"{len(contexts)}.html"
        explorer.save(path)
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(path.as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


def shown(page, name):
    return page.locator(f"[data-show={name}]").first.inner_text()


def centre(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def type_threshold(page, text):
    page.fill(BOX, text)
    page.press(BOX, "Enter")


def assert_right(page, score, truth):
    """The counts, the share and the ROC point are those of the rule that the page shows."""
    sign, threshold = re.search(r"([≥≤]) (\S+)$", shown(page, "rule")).groups()
    score, truth = np.asarray(score), np.asarray(truth)
    called = score >= float(threshold) if sign == "≥" else score <= float(threshold)
    rows = {"tp": called & truth, "fp": called & ~truth, "tn": ~called & ~truth, "called": called}
    for name, expected in (rows | {"fn": ~called & truth}).items():
        assert shown(page, name) == f"{expected.sum():,}"
    assert float(shown(page, "fraction")[:-1]) == pytest.approx(100 * called.mean(), abs=0.051)
    assert shown(page, "sensitivity") == formats.number(called[truth].mean(), "share")
    box, (x, y) = page.locator(".roc .chart").bounding_box(), centre(page, ".point")
    found = (x - box["x"]) / box["width"], 1 - (y - box["y"]) / box["height"]
    assert found == pytest.approx((called[~truth].mean(), called[truth].mean()), abs=0.01)
    return float(threshold)


@pytest.mark.parametrize(
    ("score", "direction"),
    [
        (D["x"], "lower"),
        (D["x"] ** 30, "higher"),
        ((D["x"] * 8).astype(int), "lower"),
        (D["x"].astype("float32") * 1e-7, "higher"),
    ],
)
def test_keys_go_from_stop_to_stop_and_the_counts_are_exact(opened, score, direction):
    page = opened(wv.ThresholdExplorer(D.assign(x=score), "x", "y", direction=direction))
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    seen = []
    for key in ("Home", "ArrowRight", "ArrowUp", "End"):
        page.keyboard.press(key)
        seen.append(assert_right(page, score, D["y"]))
    assert score.min() <= seen[0] < seen[1] < seen[2] < seen[3] <= score.max()


@pytest.mark.parametrize("width", [390, 1000])
def test_the_chart_the_thumb_and_the_ticks_agree_with_the_cutoff(opened, width):
    d = scored("fraud", 20_000)
    page = opened(wv.ThresholdExplorer(d, "x", "y"), width)
    ticks = {text: f".scores .ticks:visible span:text-is('{text}')" for text in ("0.001", "0.1")}
    low, high = (centre(page, selector)[0] for selector in ticks.values())
    for control in (CHART, SLIDER):
        height = centre(page, control)[1]
        page.mouse.move(high, height)
        page.mouse.down()
        page.mouse.move(low, height, steps=3)
        page.mouse.up()
        assert assert_right(page, d["x"], d["y"]) == 0.001
        assert centre(page, ".cutoff")[0] == pytest.approx(low, abs=1)
        track = page.locator(SLIDER).bounding_box()
        thumb = track["x"] + 11 + float(page.input_value(SLIDER)) * (track["width"] - 22)
        assert thumb == pytest.approx(low, abs=1)
        page.press(SLIDER, "End")
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_tap_moves_the_threshold(opened):
    page = opened(wv.ThresholdExplorer(D, "x", "y", threshold=0.9), 390, has_touch=True)
    page.tap(CHART)
    assert assert_right(page, D["x"], D["y"]) == pytest.approx(0.5, abs=0.011)


def swipe(page, start, across, down):
    """Put a finger on the screen, move it in small steps, and lift it."""
    screen = page.context.new_cdp_session(page)
    page.evaluate("addEventListener('touchend', () => (window.isLifted = true))")
    for step in range(11):
        point = {"x": start[0] + across * step / 10, "y": start[1] + down * step / 10}
        kind = "touchMove" if step else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function("() => window.isLifted")


@pytest.mark.parametrize("control", [CHART, SLIDER])
def test_a_finger_that_scrolls_moves_no_threshold_and_one_that_drags_does(opened, control):
    explorer = wv.ThresholdExplorer(D, "x", "y", threshold=0.5)
    page = opened(explorer, 390, 600, has_touch=True, is_mobile=True)
    x, y = centre(page, control)
    swipe(page, (x - 80, y), 25, -70)
    # Places are measured one by one, so the page must have come to rest.
    page.wait_for_function(
        "() => scrollY > 0 && window.last == (window.last = scrollY)", polling=250
    )
    assert assert_right(page, D["x"], D["y"]) == 0.5
    page = opened(explorer, 390, 600, has_touch=True, is_mobile=True)
    swipe(page, centre(page, control), 90, 4)
    assert 0.7 < assert_right(page, D["x"], D["y"]) < 0.85


def test_typed_costs_give_the_total_and_the_cheapest_stop(opened):
    page = opened(wv.ThresholdExplorer(D, "x", "y", by="g", threshold=0.5))
    assert not page.is_visible("[data-show=cost]")
    page.select_option("[name=segment]", "west")
    west = D[D["g"] == "west"]

    def cost(threshold):
        called = west["x"] >= threshold
        return 1500 * (~called & west["y"]).sum() + 400 * (called & ~west["y"]).sum()

    page.fill("[name=cost_fn]", "1,500")
    page.fill("[name=cost_fp]", "-4")
    page.click("button")
    assert page.inner_text(".cheapest").startswith("Give both costs")
    page.fill("[name=cost_fp]", "400")
    assert shown(page, "cost") == f"{cost(0.5):,}"
    assert shown(page, "cost_of_none") == f"{cost(np.inf):,}"
    page.click("button")
    best = assert_right(page, west["x"], west["y"])
    score = json.loads(page.text_content("[type='application/json']"))["scores"][0]
    stops = [float(score["texts"][stop]) for stop in score["views"][-1]["stops"]]
    assert shown(page, "cost") == f"{cost(best):,}" == f"{min(map(cost, stops)):,}"
    page.fill("[name=cost_fn]", "0")
    page.select_option("[name=segment]", "All rows")
    page.emulate_media(media="print")
    assert page.inner_text(".unit-costs") == "A miss costs 0, and a false alarm 400."


def test_it_says_when_no_stop_beats_calling_none(opened):
    page = opened(wv.ThresholdExplorer(D, "x", "y", direction="lower"))
    page.fill("[name=cost_fn]", "1")
    page.fill("[name=cost_fp]", "100")
    page.click("button")
    message = f"Calling no row positive costs less still: {D['y'].sum():,}."
    assert page.inner_text(".cheapest").endswith(message)


def test_a_percentage_of_a_score_that_is_no_probability_is_the_share_to_call(opened):
    points = (850 - 500 * D["x"]).round()
    page = opened(wv.ThresholdExplorer(D.assign(x=points), "x", "y", direction="lower"))
    type_threshold(page, "5 %")
    assert (points <= assert_right(page, points, D["y"])).mean() == pytest.approx(0.05, abs=0.004)


@pytest.mark.parametrize("size", [(640, 330), (960, 470)], ids=["laptop", "desktop"])
def test_at_double_zoom_the_chart_the_slider_and_the_numbers_are_in_view_together(opened, size):
    page = opened(wv.ThresholdExplorer(D, ["x", "x2"], "y", by="g"), *size, device_scale_factor=2)
    page.fill("[name=cost_fn]", "5")
    page.fill("[name=cost_fp]", "1")
    boxes = [page.locator(part).bounding_box() for part in (".verdict", SLIDER, "table", "dl")]
    assert max(box["y"] + box["height"] for box in boxes) - boxes[0]["y"] <= size[1]


def test_the_marks_follow_forced_colours(opened):
    explorer = wv.ThresholdExplorer(scored("forest", 5000), "x", "y", threshold=0)
    page = opened(explorer, forced_colors="active", color_scheme="dark")

    def style(selector, name):
        return page.locator(selector).first.evaluate(f"mark => getComputedStyle(mark).{name}")

    ink, paper = style("body", "color"), style("body", "backgroundColor")
    assert style(".curve", "stroke") == style(".cutoff", "borderLeftColor") == ink
    assert style(".outlines .side0", "stroke") == style(".name.side0", "color") == ink
    assert style(".outlines .side1", "stroke") == style(".name.side1", "color") not in (ink, paper)
    assert style(".bar.called", "backgroundColor") != paper


@pytest.mark.parametrize("model", ["fraud", "forest", "points"])
def test_each_class_is_named_on_the_chart_clear_of_the_other(opened, model):
    page = opened(wv.ThresholdExplorer(scored(model, 5000), "x", "y"), 390)
    chart = page.locator(CHART).bounding_box()
    left, right = (name.bounding_box() for name in page.locator(".name b").all())
    assert sorted(page.locator(".name b").all_inner_texts()) == ["y = False", "y = True"]
    assert chart["x"] <= left["x"] < left["x"] + left["width"] <= right["x"]
    assert right["x"] + right["width"] <= chart["x"] + chart["width"]


def test_a_typed_threshold_says_which_stop_was_used(opened):
    page = opened(wv.ThresholdExplorer(D, "x", "y"))
    for text, stop, message in [
        (".250", 0.25, ""),
        ("0.3012", 0.3, "0.3012 is not a stop, so the nearest is used: 0.3."),
        ("5%", 0.05, ""),
        ("0,7", 0.7, ""),
        ("high", 0.7, "That is not a number, so the stop is still 0.7."),
    ]:
        type_threshold(page, text)
        assert assert_right(page, D["x"], D["y"]) == stop
        assert page.inner_text("[role=status]") == message
    type_threshold(page, "1e999")
    assert assert_right(page, D["x"], D["y"]) > 0.98


def test_scores_and_segments_keep_their_thresholds_also_after_back(opened):
    d = D.assign(points=(850 - 500 * D["x2"]).round())
    options = {"direction": {"points": "lower"}, "threshold": {"x": 0.4321, "points": 580}}
    page = opened(wv.ThresholdExplorer(d, ["x", "points"], "y", by="g", **options))
    west = d[d["g"] == "west"]
    assert assert_right(page, d["x"], d["y"]) == 0.4321
    page.select_option("[name=segment]", "west")
    page.select_option("[name=score]", "points")
    assert assert_right(page, west["points"], west["y"]) == 580
    assert f"AUC = {roc_auc_score(west['y'], -west['points']):.3f}" in page.inner_text(".about")
    type_threshold(page, "600")
    line = centre(page, ".cutoff")

    page.goto("about:blank")
    page.go_back()
    assert assert_right(page, west["points"], west["y"]) == 600
    assert [page.input_value(f"[name={n}]") for n in ("score", "segment")] == ["points", "west"]
    assert centre(page, ".cutoff") == line
    page.select_option("[name=score]", "x")
    page.select_option("[name=segment]", "All rows")
    assert assert_right(page, d["x"], d["y"]) == 0.4321
    assert page.inner_text(".verdict").startswith("In all rows, x ≥ 0.4321 calls")


@pytest.mark.parametrize(
    "make",
    [
        lambda: wv.ThresholdExplorer(D, ["x", "x2"], "y", by="g", weights="w").select("x2", "west"),
        lambda: wv.ThresholdExplorer(scored("forest", 5000), "x", "y", direction="lower"),
        lambda: wv.ThresholdExplorer(D, "x", "y", threshold=np.inf),
        lambda: wv.ThresholdExplorer(D, "x", "y", cost_fp=0.0125, cost_fn=0.07),
        lambda: wv.ThresholdExplorer(RARE, "x", "y", counts="n", threshold=2),
        lambda: wv.ThresholdExplorer(wv.sweep_from_distributions(stats.norm(), stats.norm(2))),
    ],
    ids=["weighted segment", "piles", "none called", "costs", "rare", "theory"],
)
def test_without_scripts_and_in_print_it_says_the_same_with_no_controls(opened, make):
    live, still = opened(make()), opened(make(), java_script_enabled=False)
    live.emulate_media(media="print")
    for page in (live, still):
        assert page.locator("input:visible, select:visible, button:visible").count() == 0
    for part in (".verdict", ".about", ".counts", ".scores .chart"):
        assert still.inner_text(part) == live.inner_text(part)
    assert still.locator(".bar.called").count() == live.locator(".bar.called").count()
    still.emulate_media(media="print")
    for mark in (".cutoff", ".point"):
        assert centre(still, mark) == pytest.approx(centre(live, mark), abs=0.5)


def test_the_page_opens_where_the_window_was_left(opened):
    explorer = wv.ThresholdExplorer(D, "x", "y").labs("Recall list")
    explorer.slider.set_val(0.6789)
    page = opened(explorer)
    assert assert_right(page, D["x"], D["y"]) == 0.6789
    assert page.title() == "Recall list"


@pytest.mark.parametrize("width", [390, 1000])
def test_grades_are_typed_and_shaded_and_their_labels_do_not_overlap(opened, width):
    few, many = (
        ["Substandard", "Special mention", "Satisfactory", "Good"],
        [f"R{i}" for i in range(40)],
    )
    d = D.assign(few=pd.qcut(D["x"], 4, labels=few), many=pd.qcut(D["x"], 40, labels=many))
    page = opened(wv.ThresholdExplorer(d, ["few", "many"], "y"), width)
    type_threshold(page, "satisfactory")
    assert shown(page, "rule") == "few ≥ Satisfactory"
    assert shown(page, "called") == "1,000"
    assert page.locator(".bar.called").count() == page.locator(".bar:not(.called)").count() == 4
    for score, least in (("few", 4), ("many", 20)):
        page.select_option("[name=score]", score)
        boxes = [tick.bounding_box() for tick in page.locator(".scores .ticks:visible span").all()]
        assert len(boxes) >= least
        assert all(a["x"] + a["width"] <= b["x"] for a, b in pairwise(boxes))


def test_text_stays_text_and_long_names_fit_a_phone(opened):
    grades = pd.cut(D["x2"], 2, labels=["a", MARKUP])
    d = D.assign(y=D["y"].map({True: MARKUP, False: "no"}), g=MARKUP + D["g"], **{MARKUP: grades})
    page = opened(wv.ThresholdExplorer(d, [MARKUP, "x"], "y", MARKUP, MARKUP, by="g"), 390)
    page.select_option("[name=segment]", index=2)
    page.press(SLIDER, "End")
    assert page.title() == page.inner_text("h1") == MARKUP
    assert shown(page, "rule") == f"{MARKUP} ≥ {MARKUP}"
    assert page.inner_text(".verdict").startswith(f"Where g = {MARKUP}north, ")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
