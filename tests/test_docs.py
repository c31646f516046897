"""The code in the README, the manual and the docstrings runs."""

import doctest
import re
from pathlib import Path

import pytest

import wvplots_py as wv

ROOT = Path(__file__).parents[1]
PAGES = {
    page.name: re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}


@pytest.mark.parametrize("page", [name for name, blocks in PAGES.items() if blocks])
def test_page_runs_and_writes_its_files(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code = "\n".join(PAGES[page])
    exec(compile(code, page, "exec"), {})
    promised = re.findall(r'save\(\s*"([^"]+)"', code)
    assert promised
    assert all(Path(name).stat().st_size > 1000 for name in promised)


@pytest.mark.parametrize(
    "name", [name for name in wv.__all__ if ">>>" in getattr(wv, name).__doc__]
)
def test_docstring_example(name):
    (example,) = doctest.DocTestFinder().find(getattr(wv, name), globs=dict(vars(wv)))
    assert doctest.DocTestRunner().run(example).failed == 0


def test_links_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "gallery/README.md"]:
        links = re.findall(r'(?:\]\(|src=")(?!https:)([^)"#]+)', page.read_text("utf-8"))
        assert [link for link in links if not (page.parent / link).exists()] == [], page.name


def test_ci_runs_the_readmes_test_command():
    command = re.search(r"^.*pytest$", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE)[0]
    assert (ROOT / ".ci/run").read_text("utf-8").rstrip().endswith(command)
