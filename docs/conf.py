"""Sphinx settings: ``sphinx-build -W docs site`` builds the manual, gallery and reference."""

import logging
import sys
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parent), str(Path(__file__).parents[1])]

# The theme's highlighter turns on every library's log, and fontTools fills it for each PDF.
logging.getLogger("fontTools").setLevel(logging.WARNING)

project = "wvplots_py"
extensions = [
    "myst_parser",
    "sphinx.ext.autodoc",
    "sphinx.ext.napoleon",
    "sphinx_copybutton",
    "sphinx_gallery.gen_gallery",
    "examples",
    "reference_pages",
]
html_theme = "furo"
html_title = project
html_show_copyright = False
html_static_path = ["_static"]
html_css_files = ["site.css"]
exclude_patterns = ["_output"]
copybutton_exclude = ".linenos, .gp, .go"
default_role = "py:obj"
myst_heading_anchors = 2
autodoc_typehints = "none"
autodoc_member_order = "bysource"

sphinx_gallery_conf = {
    "examples_dirs": "../gallery",
    "gallery_dirs": "_gallery",
    "filename_pattern": ".",
    "ignore_pattern": r"draw\.py",
    "within_subsection_order": "FileNameSortKey",
    "abort_on_example_error": True,
    "download_all_examples": False,
    "write_computation_times": False,
    "min_reported_time": 3600,
    "show_signature": False,
    "image_srcset": ["2x"],
    "thumbnail_size": (400, 360),
}
napoleon_use_ivar = True
