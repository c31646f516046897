"""Self-contained HTML pages, from jinja2 templates."""

from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jinja2 import Environment


def render(template: str, **context: Any) -> str:
    """A file of ``templates/``, filled in. Every value but `Markup` is escaped."""
    return _environment().get_template(template).render(context)


def framed(page: str, height: int) -> str:
    """A page for a notebook's output, sealed off from the notebook."""
    return render("framed.html", page=str(page), height=height)


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    return Environment(
        loader=PackageLoader("wvplots_py.pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
