"""A report as its reader gets it: on a phone, on a desktop, printed from a browser and as a PDF."""

import io
import re

import numpy as np
import pandas as pd
import pytest
from pypdf import PdfReader

import wvplots_py as wv
from tests.support import calibrated
from wvplots_py.report.blocks import Table

MARKUP = "</script><script>document.title='ran'</script><b>\"&"
LONG = "gradient_boosted_trees_with_monotone_constraints_and_a_very_long_name_"
#: For each word of a table that is a number: is it on one line, within its cell and the page?
BROKEN_NUMBERS = """() => [...document.querySelectorAll(".numbers td")].flatMap(cell => {
  const box = cell.getBoundingClientRect(), texts = document.createTreeWalker(cell, 4), bad = [];
  while (texts.nextNode()) for (const word of texts.currentNode.data.matchAll(/\\d[\\d.,]*/g)) {
    const range = new Range();
    range.setStart(texts.currentNode, word.index);
    range.setEnd(texts.currentNode, word.index + word[0].length);
    const lines = range.getClientRects(), right = Math.min(box.right, innerWidth) + 1;
    const inside = lines[0].left >= box.left - 1 && lines[0].right <= right;
    if (lines.length != 1 || !inside) bad.push(word[0]);
  }
  return bad;
})"""


@pytest.fixture(scope="module")
def report():
    d = calibrated(1500)
    d = d.assign(y=d["y"].map({True: MARKUP, False: "no"}), g=LONG + d["g"], k=d["k"] * 1_000_000)
    scores = {LONG + "a": "x", MARKUP: "x2", "Модель $1 $2": "w"}
    wide = pd.DataFrame(np.arange(42).reshape(3, 14) * 1001.25).add_prefix(LONG)
    report = wv.ModelReport(d, scores, "y", MARKUP, MARKUP, by="g", counts="k", threshold=0.5)
    return (
        report.add(f"{MARKUP}.", MARKUP).add(wide, caption="Wide").add(d[["x", "x2"]][:70], "Long")
    )


@pytest.fixture(scope="module")
def address(report, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "r.html"
    report.save(path)
    return path.as_uri()


def squeezed(text):
    return re.sub(r"\s", "", text)


@pytest.mark.parametrize("width", [360, 390, 720, 1280])
def test_the_page_is_offline_whole_and_shows_text_as_text(browser, address, width):
    page, requests, errors = browser.new_page(viewport={"width": width, "height": 800}), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(address)
    assert [url for url in requests if not url.startswith("data:")] == [page.url]
    assert errors == []
    assert page.title() == page.inner_text("h1") == MARKUP
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.evaluate(BROKEN_NUMBERS) == []
    widths = page.evaluate("[...document.images].map(i => i.alt && i.naturalWidth && i.width)")
    assert len(widths) == 7
    assert min(widths) > 300
    link = page.locator("nav a").nth(3)
    link.click()
    assert page.inner_text(":target h2") == link.inner_text()
    assert page.locator(".explorer input[type=range]").is_visible()


@pytest.mark.parametrize("printer", ["browser", "pdf"])
def test_paper_loses_no_number_and_strands_no_heading(request, report, address, printer):
    file = io.BytesIO()
    if printer == "pdf":
        report.save(file, format="pdf")
    else:
        page = request.getfixturevalue("browser").new_page(viewport={"width": 673, "height": 800})
        page.goto(address)
        file.write(page.pdf(format="A4"))
        page.emulate_media(media="print")
        assert page.evaluate(BROKEN_NUMBERS) == []
        assert page.locator("input:visible, select:visible").count() == 0
    pages = [page.extract_text() for page in PdfReader(file).pages]
    text = squeezed("".join(pages)).replace("ﬀ", "ff").replace("ﬁ", "fi")
    assert "anotherthreshold" not in text
    assert squeezed(report.findings["Ranking"][0]) in text
    assert squeezed("Модель $1 $2") in text

    sections = report._document().sections
    tables = [block for section in sections for block in section.blocks if isinstance(block, Table)]
    for row in (row for table in tables for row in table.rows):
        assert squeezed("".join(part for cell in row.cells for part in cell)) in text
    headings = [section.title for section in sections] + [table.caption for table in tables]
    endings = tuple(squeezed(heading) for heading in headings if heading)
    for number, page in enumerate(pages, 1):
        body = squeezed(page).removeprefix(str(number)).removesuffix(str(number))
        assert "Contents" in body or not body.endswith(endings)


def test_the_pdf_has_bookmarks_east_asian_names_and_only_pixels_for_figures():
    report, file = (
        wv.ModelReport(calibrated(), {"模型": "x"}, "y", sections="segments"),
        io.BytesIO(),
    )
    report.add(wv.ThresholdPlot(calibrated(), "x", "y")).save(file, format="pdf")
    reader = PdfReader(file)
    assert [entry.title for entry in reader.outline][1:] == [
        "2. What was judged, and how?",
        "3. Notes",
    ]
    assert "模型" in reader.pages[0].extract_text()
    assert sum(len(page.images) for page in reader.pages) == 1


@pytest.fixture(scope="module")
def long_report():
    d = calibrated(3000).assign(g=[f"branch {i % 60}" for i in range(3000)])
    scores = {"Champion": "x", "Challenger": "x2"}
    return wv.ModelReport(d, scores, "y", by="g", sections="segments")


@pytest.mark.parametrize("printer", ["browser", "pdf"])
def test_a_table_that_continues_keeps_its_names_and_fills_its_pages(
    request, long_report, printer, tmp_path
):
    path = tmp_path / "r.pdf"
    if printer == "pdf":
        long_report.save(path)
    else:
        long_report.save(tmp_path / "r.html")
        page = request.getfixturevalue("browser").new_page()
        page.goto((tmp_path / "r.html").as_uri())
        page.pdf(path=path, format="A4")
    continued = 0
    for page in PdfReader(path).pages[1:-1]:
        text = page.extract_text()
        assert len(text.split()) > 100 or page.images
        first_row = re.search(r"^branch \d+\s+0\.\d{3}\s+0\.\d{3}–", text, re.M)
        if first_row and "Ranking, by g" not in text[: first_row.start()]:
            continued += 1
            assert re.search(r"Champion|Challenger", text[: first_row.start()])
    assert continued >= 2


def test_on_a_phone_the_headings_stay_in_view_over_a_long_table(browser, long_report, tmp_path):
    long_report.save(tmp_path / "r.html")
    page = browser.new_page(viewport={"width": 390, "height": 800})
    page.goto((tmp_path / "r.html").as_uri())
    table = page.locator("table", has_text="Average precision").last
    table.locator("tbody tr").nth(40).evaluate("row => row.scrollIntoView()")
    assert table.locator("thead").bounding_box()["y"] == pytest.approx(0, abs=1)
    assert table.locator("thead").inner_text().split()[:2] == ["Challenger", "AUC"]


def test_a_tables_widths_are_not_worked_out_for_each_cell(monkeypatch):
    calls, widths = [], Table.widths.fget
    monkeypatch.setattr(Table, "widths", property(lambda table: calls.append(1) or widths(table)))
    report = wv.ModelReport(calibrated(), "x", "y", sections="segments")
    report.add(pd.DataFrame(np.ones((200, 3)))).save(io.BytesIO())
    assert len(calls) < 10
