"""A report on A4 pages, as a PDF."""

import io
import threading
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from reportlab import platypus
from reportlab.lib.enums import TA_RIGHT
from reportlab.lib.pagesizes import A4
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import Flowable, KeepTogether, Spacer

from wvplots_py.report.blocks import Block, Document, Line, Picture, Pictures, Row, Table, Topics
from wvplots_py.report.pdf_text import ACCENT, MUTED, RULE, WASH, paragraph, style

# All in points.
_MARGIN, _GAP, _PAD = 48, 12, 7
_WIDTH, _HEIGHT = A4[0] - 2 * _MARGIN, A4[1] - 2 * _MARGIN
_LABELS = 90
#: No figure is taller, or the page before it might be left half empty.
_TALLEST = 0.45 * _HEIGHT
#: The most that a column gets beyond its need, so that a number stays near its row's name.
_MOST_SPARE = 70
#: How much wider bold type is.
_BOLD = 1.15
#: A heading goes to the next page unless this much is left under it.
_ROOM_TO_START = 110
#: reportlab's fonts are shared by all documents, and are not safe across threads.
_LOCK = threading.Lock()
_FLUSH = [
    ("VALIGN", (0, 0), (-1, -1), "TOP"),
    ("LEFTPADDING", (0, 0), (-1, -1), 0),
    ("RIGHTPADDING", (0, 0), (-1, -1), 0),
]


def pdf(document: Document) -> bytes:
    """The whole report, but for what is interactive."""
    file = io.BytesIO()
    frame = platypus.Frame(_MARGIN, _MARGIN, _WIDTH, _HEIGHT, 0, 0, 0, 0)
    pages = platypus.PageTemplate(frames=[frame], onPage=_number_page)
    with _LOCK:
        platypus.BaseDocTemplate(
            file,
            pagesize=A4,
            pageTemplates=[pages],
            title=document.title,
            author="",
            subject="",
            creator="wvplots_py",
            lang="en",
            invariant=True,
            initialFontName=style(8).fontName,
        ).build(list(_story(document)))
    return file.getvalue()


def _number_page(canvas: Any, template: Any) -> None:
    canvas.setFont(style(8).fontName, 8)
    canvas.setFillColor(MUTED)
    canvas.drawCentredString(A4[0] / 2, _MARGIN / 2, str(template.page))


class _Bookmark(Flowable):  # type: ignore[misc]
    """Where a link in the contents, and an entry in the viewer's outline, lead."""

    def __init__(self, title: str, key: str) -> None:
        super().__init__()
        self.title, self.key = title, key

    def draw(self) -> None:
        self.canv.bookmarkHorizontal(self.key, 0, _GAP)
        self.canv.addOutlineEntry(self.title, self.key)


def _story(document: Document) -> Iterator[Flowable]:
    heading = style(12.5, ACCENT, bold=True, spaceBefore=20, spaceAfter=6)
    yield paragraph(document.title, style(19, bold=True, spaceAfter=2))
    yield paragraph(document.subtitle, style(9.5, MUTED))
    if document.verdict:
        yield paragraph("Verdict", heading)
        yield _topics(document.verdict, 9, shaded=True)
    yield Spacer(0, _GAP)
    yield from _flowables(document.overview, [])
    sections = [section for section in document.sections if section.is_printed]
    titles = {f"s{i}": f"{i}. {section.title}" for i, section in enumerate(sections, 1)}
    links = [paragraph(title, style(9, spaceAfter=1), link=key) for key, title in titles.items()]
    yield KeepTogether([paragraph("Contents", heading), *links])
    for (key, title), section in zip(titles.items(), sections, strict=True):
        opening = [paragraph(title, heading), _Bookmark(title, key)]
        for block in section.blocks:
            yield from _flowables(block, opening)
            opening = []


def _flowables(block: Block, opening: list[Flowable]) -> Iterator[Flowable]:
    """A block, whose start shares a page with any headings of its `opening`."""
    if isinstance(block, Pictures):
        for start in range(0, len(block), 2):
            row = _side_by_side(block[start : start + 2])
            yield KeepTogether([*([] if start else opening), row])
            yield Spacer(0, _GAP)
        return
    if isinstance(block, Table):
        opening = [*opening, *_caption(block.caption)]
    if opening:
        needed = sum(part.wrap(_WIDTH, _HEIGHT)[1] + part.getSpaceBefore() for part in opening)
        yield platypus.CondPageBreak(min(needed + _ROOM_TO_START, _HEIGHT / 2))
        yield from opening
    match block:
        case Line(lead, rest):
            yield paragraph(rest, style(9, spaceAfter=6), lead=lead)
        case Topics():
            yield _topics(block, 8.5)
        case Table():
            widths = _column_widths(block)
            yield from (_table(block, group, rows, widths) for group, rows in block.groups)
            yield _note(block.reading)
            yield Spacer(0, _GAP)


def _note(text: str) -> Flowable:
    return paragraph(text, style(7.5, MUTED, spaceBefore=4, spaceAfter=4))


def _caption(text: str) -> list[Flowable]:
    return [paragraph(text, style(9, bold=True, spaceBefore=10, spaceAfter=2))] if text else []


def _topics(block: Topics, size: float, *, shaded: bool = False) -> Flowable:
    rows = [
        [
            paragraph("" if i else heading, style(size, bold=True)),
            paragraph(line.rest, style(size), lead=line.lead),
        ]
        for heading, lines in block.items()
        for i, line in enumerate(lines)
    ]
    look: list[tuple[Any, ...]] = list(_FLUSH)
    if shaded:
        look += [
            ("BACKGROUND", (0, 0), (-1, -1), WASH),
            ("LINEBEFORE", (0, 0), (0, -1), 2.5, ACCENT),
            ("LEFTPADDING", (0, 0), (0, -1), 10),
            ("RIGHTPADDING", (-1, 0), (-1, -1), 10),
            ("TOPPADDING", (0, 0), (-1, 0), 9),
            ("BOTTOMPADDING", (0, -1), (-1, -1), 9),
        ]
    return platypus.LongTable(rows, [_LABELS, _WIDTH - _LABELS], style=look, splitInRow=1)


def _table(table: Table, group: str, own: Sequence[Row], widths: list[float]) -> Flowable:
    """The rows of one group. Its name is among the headings, which every page of it repeats."""
    head, value = style(7.5, MUTED, alignment=TA_RIGHT), style(8.5, alignment=TA_RIGHT)
    detail, label = style(7, MUTED, alignment=TA_RIGHT), style(8.5)
    corner = style(8.5, ACCENT, bold=True) if group else style(7.5, MUTED)
    names = [paragraph(name, head) for name in table.columns]
    rows: list[list[Any]] = [[paragraph(group or table.corner, corner), *names]]
    for row in own:
        cells = [[paragraph(c.value, value), paragraph(c.detail, detail)] for c in row.cells]
        rows.append([paragraph(row.label, label), *cells])
    look = [
        *_FLUSH,
        ("VALIGN", (0, 0), (-1, 0), "BOTTOM"),
        ("LEFTPADDING", (1, 0), (-1, -1), _PAD),
        ("TOPPADDING", (0, 0), (-1, -1), 2),
        ("TOPPADDING", (0, 0), (-1, 0), 6 if group else 2),
        ("BOTTOMPADDING", (0, 0), (-1, -1), 2),
        ("LINEBELOW", (0, 0), (-1, -1), 0.4, RULE),
        ("LINEBELOW", (0, 0), (-1, 0), 0.6, MUTED),
    ]
    is_tall = any(len(text) > 200 for row in own for text in chain([row.label], *row.cells))
    return platypus.LongTable(
        rows, widths, style=look, repeatRows=1, splitInRow=is_tall, hAlign="LEFT"
    )


def _column_widths(table: Table) -> list[float]:
    """Every number gets the room that it needs. Long names share the rest, and wrap in it."""
    font = style(8.5).fontName

    def width(texts: Sequence[str]) -> float:
        return _PAD + 1 + max((stringWidth(text, font, 8.5) for text in texts), default=0)

    labels = width([table.corner, *(row.label for row in table.rows)])
    least, wanted = [0.0], [max(labels, _BOLD * width([group for group, _ in table.groups]))]
    for index, name in enumerate(table.columns):
        cells = [row.cells[index] for row in table.rows]
        least.append(width([w for c in cells if not c.is_prose for w in " ".join(c).split()]))
        wanted.append(width([name, *chain(*cells)]))
    if sum(wanted) <= _WIDTH:
        return [own + min((_WIDTH - sum(wanted)) / len(wanted), _MOST_SPARE) for own in wanted]
    # The largest cap under which the columns fit.
    for cap in range(int(_WIDTH), 0, -1):
        widths = [max(low, min(own, cap)) for low, own in zip(least, wanted, strict=True)]
        if sum(widths) <= _WIDTH:
            break
    return widths


def _side_by_side(pictures: Sequence[Picture]) -> Flowable:
    half, first = (_WIDTH - 2 * _GAP) / 2, pictures[0]
    if first.width is not None:
        return platypus.Table(
            [[_figure(first, min(72 * first.width, _WIDTH))]], _WIDTH, style=_FLUSH
        )
    if len(pictures) == 1:
        left, right = _figure(first, half), [Spacer(0, 2 * _GAP), _note(first.reading)]
    else:
        left, right = ([*_figure(picture, half), _note(picture.reading)] for picture in pictures)
    return platypus.Table([[left, "", right]], [half, 2 * _GAP, half], style=_FLUSH)


def _figure(picture: Picture, width: float) -> list[Flowable]:
    image, file = picture.draw(), io.BytesIO()
    image.save(file, "png", compress_level=1)
    scale = min(width / image.width, _TALLEST / image.height)
    drawn = platypus.Image(file, scale * image.width, scale * image.height, hAlign="LEFT")
    return [*_caption(picture.caption), drawn]
