"""A Sphinx extension that writes a reference page for each public name, with its plot."""

import inspect
import shutil
from pathlib import Path

import wvplots_py as wv
from gallery.draw import GALLERY, SCRIPTS, question_of

_FOLDER = Path(__file__).parent / "reference"
#: Names that no gallery script draws are listed under these.
_NUMBERS, _RESULTS = "Numbers and reports", "What the functions return"
#: Pages have a screenshot, and a sample that a page of the guide saves.
_SAMPLES = {"ModelReport": "reports/report", "ThresholdExplorer": "explorer/explorer"}


def setup(app):
    shutil.rmtree(_FOLDER, ignore_errors=True)
    _FOLDER.mkdir()
    groups = {group: [] for group in [*map(question_of, SCRIPTS), _NUMBERS, _RESULTS]}
    for name in sorted(wv.__all__, key=str.casefold):
        thing = getattr(wv, name)
        if thing.__name__ == name:
            (_FOLDER / f"{name}.rst").write_text(_page(name, thing), "utf-8")
            groups[_group(name, thing)].append(name)
    lists = [_listing(heading, names) for heading, names in groups.items() if names]
    title = "Functions and classes\n=====================\n\n.. currentmodule:: wvplots_py\n"
    (_FOLDER / "index.rst").write_text("\n".join([title, *lists]), "utf-8")


def _scripts(name):
    """The gallery scripts that call a function. One that is named for it shows it best."""
    scripts = [script for script in SCRIPTS if f"wv.{name}(" in script.read_text("utf-8")]
    plain = name.lower().replace("_", "")
    return sorted(scripts, key=lambda script: script.stem.replace("_", "") != plain)


def _is_plot(thing):
    return inspect.isfunction(thing) and "ax" in inspect.signature(thing).parameters


def _group(name, thing):
    if thing is wv.plotlyROC:
        return _group("ROCPlot", wv.ROCPlot)
    if _is_plot(thing):
        return question_of(_scripts(name)[0])
    return _RESULTS if inspect.isclass(thing) else _NUMBERS


def _listing(heading, names):
    """A group's names, each with the first line of its docstring."""
    lines = [heading, "-" * len(heading), ""]
    for name in names:
        summary = inspect.getdoc(getattr(wv, name)).splitlines()[0]
        lines += [f":doc:`{name}`", f"   {summary}"]
    lines += ["", ".. toctree::", "   :hidden:", "", *(f"   {name}" for name in names), ""]
    return "\n".join(lines)


def _page(name, thing):
    parts = [f"{name}\n{'=' * len(name)}", ".. currentmodule:: wvplots_py"]
    aliases = [other for other in wv.__all__ if getattr(wv, other) is thing and other != name]
    if aliases:
        parts.append(f"Also called {' and '.join(f'``{alias}``' for alias in aliases)}.")
    scripts = _scripts(name)
    if name in _SAMPLES:
        link, sample = f"../saved/{_SAMPLES[name]}.html", Path(_SAMPLES[name]).name
        picture = f"/pictures/{sample}.png\n   :target: {link}"
        parts.append(f".. image:: {picture}\n   :alt: A sample {sample}\n   :class: plot")
        parts.append(f"`Open the sample {sample} <{link}>`__.")
    elif _is_plot(thing):
        picture = f"/../gallery/pictures/{scripts[0].stem}.png"
        parts.append(f".. image:: {picture}\n   :alt: A figure from {name}\n   :class: plot")
    if inspect.isclass(thing):
        parts.append(f".. autoclass:: {name}()\n   :members:\n   :inherited-members: tuple")
    else:
        parts.append(f".. autofunction:: {name}")
    if scripts:
        links = (script.relative_to(GALLERY).with_suffix("").as_posix() for script in scripts)
        parts += [
            ".. rubric:: In the gallery",
            "\n".join(f"- :doc:`/_gallery/{link}`" for link in links),
        ]
    return "\n\n".join(parts) + "\n"
