"""Self-contained HTML pages, and the pieces they are made of."""

import base64
from collections.abc import Iterable, Sequence
from functools import cache
from html import escape
from importlib.resources import files
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jinja2 import Environment

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'"


def document(title: str, caption: Iterable[str], body: Iterable[str]) -> str:
    """A whole page around pieces of HTML."""
    style = files(__package__).joinpath("page.css").read_text("utf-8")
    return "\n".join(
        [
            '<!doctype html><html lang="en"><head><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
            f"<title>{escape(title)}</title><style>{style}</style></head>",
            f"<body><main><h1>{escape(title)}</h1>",
            *(paragraph(line) for line in caption if line),
            *body,
            "</main></body></html>\n",
        ]
    )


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
        loader=PackageLoader("wvplots_py.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def tag(name: str, *inner: str, **attributes: Any) -> str:
    """An element around HTML. Attribute values are escaped, and ``_`` in their names is ``-``."""
    settings = "".join(
        f' {key.strip("_").replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
    )
    end = "" if name in ("img", "input") else f"</{name}>"
    return f"<{name}{settings}>{''.join(inner)}{end}"


def heading(text: str) -> str:
    return tag("h2", escape(text))


def paragraph(text: str) -> str:
    return tag("p", escape(text), class_="note")


def picture(webp: bytes, description: str) -> str:
    return tag(
        "img", src=f"data:image/webp;base64,{base64.b64encode(webp).decode()}", alt=description
    )


def table(name: str, rows: Sequence[Sequence[str]]) -> str:
    """A table whose first row and first column are headings. On a phone it scrolls by itself."""
    cells = table_rows([[escape(cell) for cell in row] for row in rows])
    whole = tag("table", tag("caption", escape(name)), cells)
    return tag("div", whole, class_="scroll", tabindex=0, role="region", aria_label=name)


def table_rows(rows: Sequence[Sequence[str]]) -> str:
    """The head and body of a table, from cells of HTML."""
    head = tag("tr", *(tag("th", cell, scope="col") for cell in rows[0]))
    body = [
        tag("tr", tag("th", first, scope="row"), *(tag("td", cell) for cell in rest))
        for first, *rest in rows[1:]
    ]
    return tag("thead", head) + tag("tbody", *body)
