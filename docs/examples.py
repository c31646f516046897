"""A Sphinx extension that runs each page's ``python`` blocks and shows what they print and save."""

import contextlib
import io
import re
import shutil
from pathlib import Path
from unittest import mock

import matplotlib.pyplot as plt

import wvplots_py as wv

#: Copied into the site as it is, so that saved pages can be opened.
OUTPUT = Path(__file__).parent / "_output"
BLOCK = re.compile(r"^```python\n(.*?)^```\n", re.DOTALL | re.MULTILINE)
_DPI = 160


def setup(app):
    shutil.rmtree(OUTPUT, ignore_errors=True)
    OUTPUT.mkdir()
    app.config.html_extra_path.append(str(OUTPUT))
    app.connect("source-read", _add_results)
    app.connect("env-get-outdated", lambda _, env, *__: env.found_docs)


def _add_results(app, page, source):
    if not BLOCK.search(source[0]):
        return
    folder, namespace = OUTPUT / "saved" / page, {}
    folder.mkdir(parents=True, exist_ok=True)
    with contextlib.chdir(folder):
        source[0] = BLOCK.sub(lambda found: found[0] + _run(found[1], namespace, page), source[0])


def _run(code, namespace, page):
    """Markdown for a block's printed text, its figures, and links to its pages."""
    printed, pictures, save = io.StringIO(), [], wv.Plot.save

    def save_with_picture(plot, path, **options):
        size = {key: options[key] for key in ("width", "height") if key in options}
        if isinstance(path, str):
            pictures.append(f"{path}.png")
            save(plot, pictures[-1], dpi=_DPI, **size)
        return save(plot, path, **options)

    before = set(Path().iterdir())
    with mock.patch.object(wv.Plot, "save", save_with_picture), contextlib.redirect_stdout(printed):
        exec(compile(code, page, "exec"), namespace)
    plt.close("all")
    parts = [f"```text\n{printed.getvalue()}```"] if printed.getvalue() else []
    for name in pictures:
        width = plt.imread(name).shape[1] * 96 // _DPI
        parts.append(
            f'<p><img src="saved/{page}/{name}" width="{width}" alt="The figure {name[:-4]}"></p>'
        )
    made = sorted(set(Path().iterdir()) - before)
    pages = [p for p in made if p.suffix in (".html", ".pdf") and f"{p}.png" not in pictures]
    parts += [f'<p><a href="saved/{page}/{path}">Open {path}</a></p>' for path in pages]
    return "".join(f"\n{part}\n" for part in parts)
