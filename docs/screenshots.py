"""Redraw ``docs/pictures/``, the first screens of the sample pages that ``index.md`` saves."""

import contextlib
import shutil
import tempfile
from pathlib import Path

from examples import BLOCK
from playwright.sync_api import sync_playwright

DOCS = Path(__file__).resolve().parent
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), sync_playwright() as driver:
    exec("\n".join(BLOCK.findall((DOCS / "index.md").read_text("utf-8"))), {})
    browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=_QUIET)
    page = browser.new_page(viewport={"width": 960, "height": 800})
    for name in ("report", "explorer"):
        page.goto(Path(f"{name}.html").resolve().as_uri())
        page.screenshot(path=DOCS / "pictures" / f"{name}.png")
