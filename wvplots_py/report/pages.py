"""Self-contained HTML pages, from jinja2 templates."""

import base64
import io
from functools import cache
from typing import TYPE_CHECKING, Any

from PIL.Image import Image

from wvplots_py.report.blocks import Document

if TYPE_CHECKING:
    from jinja2 import Environment


def render(template: str, **context: Any) -> str:
    """A file of ``templates/``, filled in. Every value but `Markup` is escaped."""
    return _environment().get_template(template).render(context)


def report_page(document: Document) -> str:
    """A whole report."""
    return render("report.html", address=_address, **document._asdict())


def _address(image: Image) -> str:
    """A picture as an address that holds it."""
    file = io.BytesIO()
    image.save(file, "webp", lossless=True, method=1, quality=20)
    return f"data:image/webp;base64,{base64.b64encode(file.getvalue()).decode()}"


def framed(page: str, height: int) -> str:
    """A page for a notebook's output, sealed off from the notebook."""
    return render("framed.html", page=str(page), height=height)


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    return Environment(
        loader=PackageLoader("wvplots_py.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
