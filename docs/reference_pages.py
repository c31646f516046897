"""A Sphinx extension that writes a reference page for each public name, with its plot."""

import inspect
import shutil
from pathlib import Path

import wvplots_py as wv
from gallery.draw import GALLERY, SCRIPTS

_FOLDER = Path(__file__).parent / "reference"


def setup(app):
    shutil.rmtree(_FOLDER, ignore_errors=True)
    _FOLDER.mkdir()
    groups = {"Classifier plots": [], "Other plots": [], "Numbers and reports": [], "Results": []}
    for name in sorted(wv.__all__, key=str.casefold):
        thing = getattr(wv, name)
        if thing.__name__ == name:
            (_FOLDER / f"{name}.rst").write_text(_page(name, thing), "utf-8")
            groups[_group(thing)].append(name)
    lists = [
        f"{heading}\n{'-' * len(heading)}\n\n.. toctree::\n   :maxdepth: 1\n\n"
        + "".join(f"   {name}\n" for name in names)
        for heading, names in groups.items()
    ]
    (_FOLDER / "index.rst").write_text("\n".join(["Reference\n=========\n", *lists]), "utf-8")


def _group(thing):
    if inspect.isclass(thing):
        return "Results"
    parameters = inspect.signature(thing).parameters
    if "ax" not in parameters and thing is not wv.plotlyROC:
        return "Numbers and reports"
    return "Classifier plots" if "direction" in parameters else "Other plots"


def _page(name, thing):
    parts = [f"{name}\n{'=' * len(name)}", ".. currentmodule:: wvplots_py"]
    aliases = [other for other in wv.__all__ if getattr(wv, other) is thing and other != name]
    if aliases:
        parts.append(f"Also called {' and '.join(f'``{alias}``' for alias in aliases)}.")
    scripts = [script for script in SCRIPTS if f"wv.{name}(" in script.read_text("utf-8")]
    # The script that is named for the function shows it best.
    scripts.sort(key=lambda script: script.stem.replace("_", "") != name.lower().replace("_", ""))
    if scripts and _group(thing).endswith("plots"):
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
