"""Run gallery scripts and save their figures.

``python gallery/draw.py`` writes the four headline figures to ``figures/``.
``python gallery/draw.py --baselines`` redraws every committed picture, and ``gallery/README.md``.
"""

import argparse
import ast
import runpy
from pathlib import Path
from unittest import mock

import matplotlib.pyplot as plt

GALLERY = Path(__file__).parent
PICTURES = GALLERY / "pictures"
SCRIPTS = sorted(GALLERY.glob("*/*.py"))
HEADLINE = ("roc_plot", "threshold_plot", "double_density_plot", "shadow_hist")


def draw(script, folder):
    """Run one script in matplotlib's default style, and return the path of its picture."""
    picture = Path(folder) / f"{script.stem}.png"
    with plt.style.context("default"), mock.patch.object(plt, "show"):
        runpy.run_path(str(script))
        plt.savefig(picture, dpi=110, metadata={"Software": None})
        plt.close()
    return picture


def index():
    """The text of ``gallery/README.md``: every picture, linked to its script."""
    lines = [
        "# Gallery",
        "",
        "Click a picture for its script. `python gallery/draw.py --baselines` writes this page.",
    ]
    for section in sorted({script.parent for script in SCRIPTS}):
        scripts = [script for script in SCRIPTS if script.parent == section]
        lines += ["", f"## {question_of(scripts[0])}", "", "| | | |", "|---|---|---|"]
        cells = [_cell(script) for script in scripts]
        lines += ["| " + " | ".join(cells[i : i + 3]) + " |" for i in range(0, len(cells), 3)]
    return "\n".join(lines) + "\n"


def question_of(script):
    """The heading of a script's section."""
    return (script.parent / "GALLERY_HEADER.txt").read_text("utf-8").splitlines()[0]


def _cell(script):
    title = ast.get_docstring(ast.parse(script.read_text("utf-8"))).splitlines()[0]
    link = script.relative_to(GALLERY).as_posix()
    return f"[![{title}](pictures/{script.stem}.png)]({link})<br>[{title}]({link})"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baselines", action="store_true")
    baselines = parser.parse_args().baselines
    plt.switch_backend("agg")
    folder = PICTURES if baselines else Path("figures")
    folder.mkdir(exist_ok=True)
    for script in SCRIPTS:
        if baselines or script.stem in HEADLINE:
            print(draw(script, folder))
    if baselines:
        (GALLERY / "README.md").write_text(index(), "utf-8")
