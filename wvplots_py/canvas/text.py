"""Text shown as typed: no maths or TeX, a font with the glyphs, and wrapping to fit."""

import functools
import math
import re
from bisect import bisect_left
from collections.abc import Callable, Container, Iterable
from typing import Any

import matplotlib as mpl
from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.text import Text
from matplotlib.ticker import Formatter

from wvplots_py.canvas import internals
from wvplots_py.canvas.layout.ruler import Ruler
from wvplots_py.inputs.missing import warn

#: Separates the facts of a caption, and is where a long line breaks first.
DOT = " · "
#: The width of an average character, and of a digit, in units of the font size.
CHARACTER, DIGIT = 0.56, 0.64
#: Where a line breaks, from the best places to the worst. What a pattern matches is dropped.
_BREAKS = DOT, "(?<=,) ", r"(?<=:) | (?=\()", " ", "(?=_)", ""
_LAST_RESORT = "Last Resort High-Efficiency"
#: Attributes that we give to a text, so that they are copied and pickled with it: the words for
#: which maths was turned off, and the words before and after wrapping.
_TYPED, _WRAPPED = "_shown_as_typed", "_wrapped_from_and_to"


class TypedLabels(Formatter):
    """A formatter whose labels are users' text.

    A tick that is built later does not copy the maths setting of the first. So whatever changes
    the number of ticks must call `show_as_typed` on their labels.
    """


def show_panels_as_typed(panels: Iterable[Axes], but: Container[Artist] = ()) -> None:
    """`show_as_typed` for all that the panels say, `but` for some artists of the caller's."""
    texts: list[Text] = []
    for panel in panels:
        own = [panel.title, panel.xaxis.label, panel.yaxis.label, *panel.texts]
        texts += [text for text in own if text not in but]
        for axis in (panel.xaxis, panel.yaxis):
            _style_tick_labels(axis)
            if isinstance(axis.get_major_formatter(), TypedLabels):
                texts += axis.get_majorticklabels()
    show_as_typed(texts)


def _style_tick_labels(axis: Axis) -> None:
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
        vars(text)[_TYPED] = text.get_text()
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
    usual = _characters(font_manager.findfont(text.get_fontproperties()))
    lacking = frozenset(c for c in characters if c.isprintable() and ord(c) not in usual)
    if not lacking:
        return lacking
    families, left = _families_with(lacking, len(font_manager.fontManager.ttflist))
    # Naming matplotlib's placeholder font stops it from warning about each glyph.
    families = [*text.get_fontfamily(), *families, *(_placeholder_fonts() if left else [])]
    text.set_fontfamily(list(dict.fromkeys(families)))
    text.set_fontweight("normal")  # few fallback fonts have a bold face
    return left


def _placeholder_fonts() -> set[str]:
    return {font.name for font in font_manager.fontManager.ttflist} & {_LAST_RESORT}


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
    return families, wanted


def unwrapped(text: Text) -> str:
    """The words of `text` before `wrap` broke it into lines."""
    source, shown = vars(text).get(_WRAPPED, ("", None))
    return source if text.get_text() == shown else text.get_text()


def allow_maths(text: Text) -> None:
    """Let matplotlib read maths in `text` again, if the user has replaced its words."""
    if vars(text).get(_TYPED, unwrapped(text)) != unwrapped(text):
        del vars(text)[_TYPED]
        text.set_parse_math(mpl.rcParams["text.parse_math"])
        text.set_usetex(mpl.rcParams["text.usetex"])


def wrap(
    text: Text, width: float, ruler: Ruler, most_lines: int = 8, instead: str | None = None
) -> None:
    """Break `text` into lines no longer than `width` pixels.

    It shows other words `instead`, if given, until the next call.
    """

    def fits(line: str) -> bool:
        return ruler.width(line, font) <= width

    source, font = unwrapped(text), text.get_fontproperties()
    words = source if instead is None else instead
    if not (text.get_parse_math() and "$" in words):
        most_lines += words.count("\n")
        lines = [part for line in words.split("\n") for part in _broken(line, fits, most_lines)]
        if len(lines) > most_lines:
            lines[most_lines - 1 :] = [lines[most_lines - 1][:-2] + "…"]
        words = "\n".join(lines)
    text.set_text(words)
    vars(text)[_WRAPPED] = source, words


def cut_short(text: Text, width: float, ruler: Ruler, instead: str | None = None) -> None:
    """Like `wrap`, but a line that is too wide loses its middle.

    Names that are alike, such as numbered ones, tend to differ at one of their ends.
    """
    font, lines = text.get_fontproperties(), []
    for line in (unwrapped(text) if instead is None else instead).split("\n"):
        short, kept = line, min(len(line), 200)
        while kept > 2 and ruler.width(short, font) > width:
            kept -= 1 + kept // 20
            short = f"{line[: (kept + 1) // 2].rstrip()}…{line[-(kept // 2) :].lstrip()}"
        lines.append(short)
    wrap(text, math.inf, ruler, instead="\n".join(lines))


def _broken(line: str, fits: Callable[[str], bool], most_lines: int) -> list[str]:
    """Fill lines greedily, breaking between facts, else words, else wherever it must."""
    lines: list[str] = []
    while len(line) > 1 and len(lines) <= most_lines and not fits(line):
        head, line = _first_line(line, fits)
        lines.append(head)
    return [*lines, line]


def _first_line(line: str, fits: Callable[[str], bool]) -> tuple[str, str]:
    for pattern in _BREAKS:
        breaks = [b for b in re.finditer(pattern, line) if b.start() > 0 and b.end() < len(line)]
        if count := bisect_left(breaks, True, key=lambda found: not fits(line[: found.start()])):
            start, end = breaks[count - 1].span()
            return line[:start], line[end:]
    return line[0], line[1:]
