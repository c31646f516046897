"""Text for the PDF: its fonts, and users' words as reportlab paragraphs."""

import functools
from html import escape
from itertools import groupby
from pathlib import Path

import matplotlib as mpl
from matplotlib import font_manager
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.platypus import Paragraph

from wvplots_py.inputs.missing import warn

INK, MUTED, RULE, WASH, ACCENT = "#1c1c1c", "#555555", "#dddddd", "#f4f6f9", "#1d3f77"
#: East Asian fonts that PDF viewers supply themselves, by the encoding that each one covers.
_VIEWERS_FONTS = {
    "shift_jis": "HeiseiKakuGo-W5",
    "gbk": "STSong-Light",
    "euc_kr": "HYGothic-Medium",
}


def style(size: float, color: str = INK, *, bold: bool = False, **more: object) -> ParagraphStyle:
    """Matplotlib's DejaVu Sans, which every installation has, at `size` points."""
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    font = _registered(str(Path(mpl.get_data_path(), "fonts", "ttf", name))).fontName
    return ParagraphStyle(
        "", fontName=font, fontSize=size, leading=1.4 * size, textColor=color, **more
    )


def paragraph(text: str, look: ParagraphStyle, *, lead: str = "", link: str = "") -> Paragraph:
    """`text` as it was typed, after a bold `lead`, and perhaps as a `link` to a bookmark."""
    markup = _markup(text, look.fontName)
    if lead:
        bold = style(look.fontSize, bold=True).fontName
        markup = f'<font name="{bold}">{_markup(lead, bold)}</font> {markup}'
    return Paragraph(f'<a href="#{link}">{markup}</a>' if link else markup, look)


def _markup(text: str, font: str) -> str:
    """`text` escaped, with another font for any characters that `font` lacks."""
    usual, parts = pdfmetrics.getFont(font).face.charToGlyph, []
    for other, run in groupby(
        text, lambda c: "" if c.isspace() or ord(c) in usual else _font_of(c)
    ):
        characters = "".join(run)
        if other is None:
            warn(f"No font for the PDF has {characters!r}. Install a TrueType font that has it.")
        escaped = escape(characters)
        parts.append(f'<font name="{other}">{escaped}</font>' if other else escaped)
    return "".join(parts)


@functools.cache
def _registered(path: str) -> TTFont:
    font = TTFont(f"wvplots-{Path(path).stem}", path)
    pdfmetrics.registerFont(font)
    return font


@functools.cache
def _font_of(character: str) -> str | None:
    """An installed font that has `character` and can be embedded, or else one of the viewer's."""
    entries = [f for f in font_manager.fontManager.ttflist if "Last Resort" not in f.name]
    for entry in sorted(entries, key=lambda f: (f.style != "normal", f.weight != 400, f.fname)):
        if font_manager.get_font(entry.fname).get_char_index(ord(character)):
            try:
                return _registered(entry.fname).fontName
            except TTFError:  # reportlab cannot embed PostScript outlines
                continue
    for encoding, name in _VIEWERS_FONTS.items():
        if character.encode(encoding, "ignore"):
            pdfmetrics.registerFont(UnicodeCIDFont(name))
            return name
    return None
