"""A report as an HTML page."""

import base64
import io

from PIL.Image import Image

from wvplots_py.pages.html import render
from wvplots_py.report.blocks import Document


def report_page(document: Document) -> str:
    """A whole report."""
    return render("report.html", address=_address, **document._asdict())


def _address(image: Image) -> str:
    """A picture as an address that holds it."""
    file = io.BytesIO()
    image.save(file, "webp", lossless=True, method=1, quality=20)
    return f"data:image/webp;base64,{base64.b64encode(file.getvalue()).decode()}"
