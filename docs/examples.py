"""Runs the manual's ``python`` blocks. As a Sphinx extension, it links to the pages they save."""

import contextlib
import io
import re
import shutil
from pathlib import Path

import matplotlib.pyplot as plt

DOCS = Path(__file__).resolve().parent
#: A block of code, and any block of text after it, which holds what the code prints.
BLOCK = re.compile(r"^(```python\n(.*?)^```\n)(?:\n```text\n.*?^```\n)?", re.DOTALL | re.MULTILINE)
#: Copied into the site as it is, so that saved pages can be opened.
_OUTPUT = DOCS / "_output"
_SAVED = re.compile(r'save\("([^"]+\.(?:html|pdf))"')


def run(text, folder):
    """Run a page's blocks in `folder`, and return the page with what each of them prints now."""
    namespace = {}

    def with_output(block):
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(block[2], namespace)
        plt.close("all")
        lines = "".join(f"{line.rstrip()}\n" for line in printed.getvalue().splitlines())
        return f"{block[1]}\n```text\n{lines}```\n" if lines else block[1]

    with contextlib.chdir(folder):
        return BLOCK.sub(with_output, text)


def setup(app):
    shutil.rmtree(_OUTPUT, ignore_errors=True)
    _OUTPUT.mkdir()
    app.config.html_extra_path.append(str(_OUTPUT))
    app.connect("source-read", _link_saved_pages)
    app.connect("env-get-outdated", lambda _, env, *__: env.found_docs)


def _link_saved_pages(app, page, source):
    def with_links(block):
        names = _SAVED.findall(block[2])
        links = ", ".join(f'<a href="saved/{page}/{name}">{name}</a>' for name in names)
        return f"{block[0]}\n<p>Open {links}</p>\n" if names else block[0]

    linked = BLOCK.sub(with_links, source[0])
    if linked != source[0]:
        folder = _OUTPUT / "saved" / page
        folder.mkdir(parents=True)
        run(source[0], folder)
        source[0] = linked
