"""Imports between the package's folders run one way, and numbers never import matplotlib."""

import ast
from pathlib import Path

import pytest

import wvplots_py

ROOT = Path(wvplots_py.__file__).parent
#: The folders and modules that only compute. Each may import those before it.
NUMBERS = [
    *("arrays", "inputs", "descriptions", "public"),
    *("counts", "inference", "metrics", "formats", "sweep", "geometry", "engines", "evaluation"),
]
LAYERS = [*NUMBERS, "canvas", "parameters", "plots", "pages", "explorer", "report"]
#: What the canvas must not know.
STATISTICS = {"inference", "metrics", "sweep", "engines", "evaluation"}


def imports_of(layer):
    """Each (file, module) that a folder or module imports, at its top or inside a function."""
    for path in [*ROOT.glob(f"{layer}.py"), *ROOT.glob(f"{layer}/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                parent = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                for alias in node.names:
                    yield str(path.relative_to(ROOT)), (parent + alias.name).split(".")


def test_every_folder_has_its_place():
    found = {path.relative_to(ROOT).parts[0].removesuffix(".py") for path in ROOT.rglob("*.py")}
    assert found - {"__init__"} <= set(LAYERS)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_run_one_way(layer):
    above = set(LAYERS[LAYERS.index(layer) + 1 :]) | (STATISTICS if layer == "canvas" else set())
    ours = [(path, name[1]) for path, name in imports_of(layer) if name[0] == "wvplots_py"]
    assert sorted({(path, other) for path, other in ours if other in above}) == []


@pytest.mark.parametrize("layer", NUMBERS)
def test_numbers_never_import_matplotlib(layer):
    assert [path for path, name in imports_of(layer) if name[0] in ("matplotlib", "seaborn")] == []
