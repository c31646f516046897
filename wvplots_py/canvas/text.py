"""Text shown as typed: no maths or TeX, and a font with the glyphs."""

import functools
from collections.abc import Iterable
from typing import Any

from matplotlib import font_manager
from matplotlib.axis import Axis
from matplotlib.text import Text

from wvplots_py.canvas import internals
from wvplots_py.canvas.layout.wrapping import show
from wvplots_py.inputs.missing import warn

#: The font of placeholders that comes with matplotlib, from version 3.11.
_LAST_RESORT = "Last Resort High-Efficiency"


def style_tick_labels(axis: Axis) -> None:
    """Turn off TeX, which would drop a percent sign, and add a font with the digits of 10⁻⁷."""
    axis.get_offset_text().set_usetex(False)
    for tick in internals.built_ticks(axis):  # later ones copy these settings
        for label in (tick.label1, tick.label2):
            label.set_usetex(False)
            _add_fonts(label, "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def show_as_typed(texts: Iterable[Text], *, quietly: bool = False) -> None:
    """Turn off maths and TeX, and add installed fonts for any glyphs that the usual one lacks."""
    undrawable: set[str] = set()
    for text in texts:
        text.set_parse_math(False)
        text.set_usetex(False)
        show(text, text.get_text())  # so that a later edit is noticed
        if not text.get_text().isascii():
            undrawable |= _add_fonts(text, text.get_text())
    if undrawable and not quietly:
        warn(
            f"No font known to matplotlib can draw {''.join(sorted(undrawable))!r}. Install one "
            "that can, such as Noto Sans CJK, and delete the font list that is kept in the folder "
            "matplotlib.get_cachedir()."
        )


def _add_fonts(text: Text, characters: str) -> frozenset[str]:
    """Give `text` the fonts that `characters` need, and return those that no font has."""
    # findfont remembers its argument, and would search again once the text's own had changed.
    usual = _characters(font_manager.findfont(text.get_fontproperties().copy()))
    lacking = frozenset(c for c in characters if c.isprintable() and ord(c) not in usual)
    if not lacking:
        return lacking
    families, left = _families_with(lacking, len(font_manager.fontManager.ttflist))
    text.set_fontfamily(list(dict.fromkeys([*text.get_fontfamily(), *families])))
    text.set_fontweight("normal")  # few fallback fonts have a bold face
    return left


@functools.lru_cache(maxsize=8)
def _characters(path: Any) -> frozenset[int]:
    return frozenset(font_manager.get_font(path).get_charmap())


@functools.lru_cache(maxsize=256)
def _families_with(wanted: frozenset[str], installed: int) -> tuple[list[str], frozenset[str]]:
    """Families that cover `wanted` among the first `installed` fonts, and what none covers."""
    families = []
    upright = {f.name for f in font_manager.fontManager.ttflist[:installed] if f.style == "normal"}
    for family in sorted(upright - {_LAST_RESORT}, key=lambda name: ("Sans" not in name, name)):
        if not wanted:
            break
        entry = next(f for f in font_manager.fontManager.ttflist if f.name == family)
        font = font_manager.get_font(entry.fname)
        found = {character for character in wanted if font.get_char_index(ord(character))}
        if found and font.scalable:
            families.append(family)
            wanted -= found
    if wanted and _LAST_RESORT in upright:  # named, it stops matplotlib warning about each glyph
        families.append(_LAST_RESORT)
    return families, wanted
