import re

import matplotlib.pyplot as plt
import pandas as pd
import pytest

import wvplots_py as wv
from tests.support import calibrated, layout_faults
from wvplots_py.evaluation import sweeps
from wvplots_py.report import printing

D = calibrated(1000)
MARKUP = "</script><script>document.title='ran'</script><b>\"&"


def test_the_page_is_offline_narrow_and_shows_text_as_text(browser, tmp_path):
    d = D.assign(
        y=D["y"].map({True: MARKUP, False: "no"}),
        g=MARKUP + D["g"],
        x2=pd.cut(D["x2"], 2, labels=["a", MARKUP]),
    )
    d = d.rename(columns={"x": MARKUP})
    report = wv.ModelReport(d, [MARKUP, "x2"], "y", MARKUP, MARKUP, by="g", weights="w").save(
        tmp_path / "r.html"
    )
    page, requests, errors = browser.new_page(viewport={"width": 360, "height": 700}), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto((tmp_path / "r.html").as_uri())
    assert [url for url in requests if not url.startswith("data:")] == [page.url]
    assert errors == []
    assert page.title() == page.inner_text("h1") == MARKUP
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    # The comparison, seven pictures a score, and calibration for the probability.
    assert (
        page.evaluate(
            "[...document.images].filter(image => image.naturalWidth && image.alt).length"
        )
        == 16
    )
    assert f"{report.comparisons['x2'].difference:.3f}".replace("-", "−") in page.inner_text("main")
    first, second = page.locator("[data-show=rule]").all()
    before = first.inner_text()
    page.locator("[type=range]").last.press("End")
    assert (first.inner_text(), second.inner_text()) == (before, f"x2 ≥ {MARKUP}")


def test_numbers_come_from_one_sort_of_each_score(tmp_path, monkeypatch):
    sorts, sort = [], sweeps.tally_groups
    monkeypatch.setattr(
        sweeps, "tally_groups", lambda *args, **options: sorts.append(1) or sort(*args, **options)
    )
    report = wv.ModelReport(D, ["x", "x2"], "y", threshold=0.5).save(tmp_path / "r.html")
    assert len(sorts) == 2
    assert report.comparisons["x2"] == wv.compare_auc(D, "x2", "x", "y")
    text, sweep = (tmp_path / "r.html").read_text("utf-8"), wv.threshold_sweep(D, "x", "y")
    assert f"<td>{sweep.auc:.3f}</td><td>{sweep.auc_interval()[0]:.3f}–" in text
    assert f"x ≥ 0.5</th><td>{sweep.at(0.5).tp}</td>" in text
    assert plt.get_fignums() == []


def test_the_page_does_not_grow_with_the_rows_or_hold_them(tmp_path):
    d = calibrated(300_000)
    wv.ModelReport(d, "x", "y").save(tmp_path / "r.html")
    text = (tmp_path / "r.html").read_text("utf-8")
    assert len(text.encode()) < 600_000
    assert not re.search(r"\d\.\d{8}", text)


def test_the_pdf_is_repeatable_and_nothing_on_it_collides(tmp_path, monkeypatch):
    flows, flow = [], printing._Flow
    monkeypatch.setattr(printing, "_Flow", lambda: flows.append(flow()) or flows[-1])
    report = wv.ModelReport(
        D, ["x", "x2"], "y", title="$1 to $2, and a long title " * 4, by="g", threshold=0.5
    )
    for name in ("a.pdf", "b.pdf"):
        report.save(tmp_path / name)
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()
    assert [fault for page in flows[0].pages for fault in layout_faults(page)] == []
    with pytest.raises(ValueError, match="html, pdf"):
        report.save(tmp_path / "r.png")
