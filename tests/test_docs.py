"""The code in the README, the manual and the docstrings runs."""

import doctest
import inspect
import re
import sys
import tomllib
from pathlib import Path

import pytest

import wvplots_py as wv
from docs.examples import BLOCK, DOCS, run
from gallery.draw import SCRIPTS
from tests.every_plot import PLOTS, call
from tests.support import calibrated

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path.read_text("utf-8") for path in [ROOT / "README.md", *DOCS.glob("*.md")]}


@pytest.mark.parametrize("page", sorted(name for name in PAGES if BLOCK.search(PAGES[name])))
def test_page_writes_its_files_and_prints_what_it_shows(page, tmp_path):
    text = PAGES[page]
    assert run(text, tmp_path) == text, f"python docs/redraw.py docs/{page} rewrites the output"
    promised = re.findall(r'save\(\s*"([^"]+)"', "".join(code for code, _ in BLOCK.findall(text)))
    assert promised
    assert all((tmp_path / name).stat().st_size > 1000 for name in promised)


def test_every_picture_of_the_manual_is_shown():
    shown = re.findall(r"\]\(pictures/(.+?)\)", "".join(PAGES.values()))
    assert set(shown) == {picture.name for picture in (DOCS / "pictures").iterdir()}


def documented():
    """Every public function and class, and each public method of those classes."""
    for name in wv.__all__:
        thing = getattr(wv, name)
        if thing.__name__ == name:
            yield thing
            if inspect.isclass(thing):
                members = inspect.getmembers(thing, inspect.isfunction)
                yield from (method for key, method in members if not key.startswith("_"))


THINGS = list(dict.fromkeys(documented()))
FUNCTIONS = [thing for thing in THINGS if inspect.isfunction(thing)]


def section(thing, name):
    found = re.search(rf"^{name}\n-+\n(.*?)(?=\n\n\w+\n---|\Z)", inspect.getdoc(thing), re.M | re.S)
    return found[1] if found else ""


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.__qualname__)
def test_help_has_every_parameter_the_result_and_an_example(function):
    signature = inspect.signature(function)
    # A heading such as "a, b" is no entry: the site would garble it.
    entries = re.findall(r"^\**(\w+)(?: :.*)?$", section(function, "Parameters"), re.M)
    assert sorted(entries) == sorted(set(signature.parameters) - {"self"})
    assert section(function, "Returns") or signature.return_annotation is None
    assert ">>>" in section(function, "Examples")


@pytest.mark.parametrize("plot", PLOTS, ids=lambda plot: plot.__name__)
def test_help_names_every_key_of_stats_and_column_of_data(plot):
    result, text = call(plot), section(plot, "Returns")
    while referred := re.findall(r"from `(\w+)`", text):
        text = re.sub(r"from `\w+`", "", text)
        text += "".join(section(getattr(wv, name), "Returns") for name in referred)
    named = set(re.findall(r"\w+", " ".join(re.findall(r"``(.+?)``", text, re.S))))
    named |= {name + end for name in named for end in ("_low", "_high") if end in named}
    own_columns = set(calibrated(1))
    assert {*result.stats, *result.data} - named - own_columns == set()


@pytest.mark.parametrize("thing", THINGS, ids=lambda thing: thing.__qualname__)
def test_docstring_example(thing, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    parser, text = doctest.DocTestParser(), inspect.getdoc(thing)
    example = parser.get_doctest(text, {}, thing.__qualname__, None, 0)
    assert doctest.DocTestRunner().run(example).failed == 0


def test_what_is_copied_needs_only_a_plain_install_or_says_what_else():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    plain = {re.match(r"\w+", needed)[0] for needed in project["dependencies"]}
    plain |= {"wvplots_py", *sys.stdlib_module_names}
    #: The package behind a module of another name, or behind a call that imports it unseen.
    packages = {"sklearn": "scikit-learn", "pyspark": "spark", "plotlyROC": "plotly"}
    packages |= {"to_markdown": "tabulate", "to_excel": "openpyxl"}
    texts = {thing.__qualname__: inspect.getdoc(thing) for thing in THINGS}
    texts |= PAGES | {script.name: script.read_text("utf-8") for script in SCRIPTS}
    for name, text in texts.items():
        used = re.findall(r"^(?:>>> )?(?:import|from(?= \S+ import)) (\w+)", text, re.M)
        used += [call for call in re.findall(r"(\w+)\(", text) if call in packages]
        needed = {packages.get(module, module) for module in set(used) - plain}
        said = " ".join(re.findall(r"pip install [^`\n]*|``\w+`` extra", text))
        assert [package for package in needed if package not in said] == [], name


def test_links_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "gallery/README.md"]:
        links = re.findall(r'(?:\]\(|src=")(?!https:)([^)"#]+)', page.read_text("utf-8"))
        # The site's build writes the reference pages.
        links = set(links) - {f"reference/{name}.rst" for name in [*wv.__all__, "index"]}
        assert [link for link in links if not (page.parent / link).exists()] == [], page.name


def test_ci_runs_the_readmes_test_command():
    command = re.search(r"^.*pytest$", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE)[0]
    assert (ROOT / ".ci/run").read_text("utf-8").rstrip().endswith(command)
