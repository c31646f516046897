"""Redraw ``docs/pictures/`` and rewrite the manual's printed output: all pages, or those named.

A page's ``pictures/a.png`` is the ``a.png`` that it saves, or the first screen of its ``a.html``.
"""

import re
import shutil
import sys
import tempfile
from pathlib import Path

import matplotlib
from examples import DOCS, run
from playwright.sync_api import sync_playwright

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def redraw(page, tab):
    with tempfile.TemporaryDirectory() as folder:
        text = run(page.read_text("utf-8"), folder)
        page.write_text(text, "utf-8")
        for name in re.findall(r"\]\(pictures/(\w+\.png)\)", text):
            saved, picture = Path(folder, name), DOCS / "pictures" / name
            if saved.exists():
                shutil.copyfile(saved, picture)
            elif saved.with_suffix(".html").exists():
                tab.goto(saved.with_suffix(".html").as_uri())
                tab.screenshot(path=picture)


if __name__ == "__main__":
    matplotlib.use("agg")
    matplotlib.rcParams["savefig.dpi"] = 110
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=_QUIET)
        tab = browser.new_page(viewport={"width": 960, "height": 760})
        for page in [Path(name) for name in sys.argv[1:]] or sorted(DOCS.glob("*.md")):
            redraw(page, tab)
