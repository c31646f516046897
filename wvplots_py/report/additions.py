"""The author's own text, plots and frames, as blocks of a report."""

import io
import re
from datetime import datetime, time
from numbers import Integral, Real
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd
from PIL import Image

from wvplots_py.canvas.plot import Plot
from wvplots_py.report import blocks
from wvplots_py.report.blocks import Block, Cell, Line, Picture, Pictures, Row, Table
from wvplots_py.report.figures import DPI, WIDTH

MAX_ROWS, MAX_COLUMNS = 1000, 50
#: The characters across a page, beside the rows' labels. A wider frame continues in more tables.
_PAGE_CHARACTERS = 84
#: In inches. A plot between these widths is drawn again for a phone. A narrower one fits as it is,
#: and a wider one has too many panels.
_WIDEST_KEPT, _WIDEST_REDRAWN = 4, 8
_MOST_PIXELS = 2400


def blocks_of(item: Any, caption: str) -> list[Block]:
    """What `Report.add` appends. It is a copy, which later changes to `item` do not reach."""
    if isinstance(item, str):
        if caption:
            raise ValueError("caption= goes with a plot or a frame. Head text with title=.")
        paragraphs = (" ".join(part.split()) for part in re.split(r"\n\s*\n", item))
        return [Line("", text) for text in paragraphs if text]
    if isinstance(item, Plot):
        return [Pictures([_picture(item, caption)])]
    if isinstance(item, pd.Series):
        item = item.to_frame("" if item.name is None else item.name)
    if nw.dependencies.is_into_dataframe(item):
        return [*_tables(item, caption)]
    raise TypeError(
        f"A report takes text, a Plot or a frame that is in memory; got {type(item).__name__}."
    )


def _picture(plot: Plot, caption: str) -> Picture:
    def image(dpi: float, **size: float) -> Image.Image:
        file = io.BytesIO()
        plot.save(file, format="png", dpi=dpi, transparent=False, **size)
        return Image.open(file).convert("RGB")

    width, height = plot.figure.get_size_inches()
    wide = image(min(DPI, _MOST_PIXELS / max(width, height)))
    if not _WIDEST_KEPT < width <= _WIDEST_REDRAWN:
        return Picture(caption, "", lambda: wide, width)
    narrow = image(DPI, width=WIDTH, height=height * (1 + WIDTH / width) / 2)
    return Picture(caption, "", lambda: wide, width, lambda: narrow)


def _tables(frame: Any, caption: str) -> list[Table]:
    if len(frame) > MAX_ROWS or not 1 <= frame.shape[1] <= MAX_COLUMNS:
        raise ValueError(
            f"A report's table takes up to {MAX_ROWS:,} rows and from 1 to {MAX_COLUMNS} columns; "
            f"got {len(frame):,} and {frame.shape[1]:,}. Summarise it first."
        )
    (corner, labels), *columns = _columns(frame)
    parts: list[list[tuple[str, list[str]]]] = [[]]
    used = 0
    for name, texts in columns:
        lengths = map(len, " ".join([name, *texts]).split())
        # A word too long to be a number is broken to fit.
        width = 2 + max((n if n <= blocks.LONGEST_NUMBER else 10 for n in lengths), default=0)
        if used + width > _PAGE_CHARACTERS:
            parts.append([])
            used = 0
        parts[-1].append((name, texts))
        used += width
    if len(parts) > 1 and len(set(labels)) < len(labels):
        labels = [f"{number}. {label}" for number, label in enumerate(labels, 1)]
    tables: list[Table] = []
    for part in parts:
        rows = [Row(label, [Cell(own[i]) for _, own in part]) for i, label in enumerate(labels)]
        heading = f"{caption} (continued)".strip() if tables else caption
        tables.append(Table(heading, corner, [name for name, _ in part], rows))
    return tables


def _columns(frame: Any) -> list[tuple[str, list[str]]]:
    """Each column's name and texts. An index comes first, unless it only numbers the rows."""
    if isinstance(frame, pd.DataFrame):
        columns = [(name, values.tolist()) for name, values in frame.items()]
        if any(frame.index.names) or frame.index.dtype.kind not in "iu":
            columns.insert(0, (tuple(filter(None, frame.index.names)), frame.index.tolist()))
    else:
        columns = list(nw.from_native(frame, eager_only=True).to_dict(as_series=False).items())
    return [(_text(name), [_text(value) for value in values]) for name, values in columns]


def _text(value: Any) -> str:
    if isinstance(value, tuple):
        return ", ".join(filter(None, map(_text, value)))
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return blocks.NOTHING.value
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    if isinstance(value, Real) and not isinstance(value, Integral | np.bool_):
        number = float(value)
        text = f"{number:.2f}".removesuffix(".00") if 100 <= abs(number) < 1e15 else f"{number:.4g}"
        return re.sub("^-", "−", text)
    return str(value)
