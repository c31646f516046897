"""Users' text shown as typed: no maths, a font with the glyphs, and wrapping to fit."""

import functools
import math
from collections.abc import Callable, Iterable
from typing import Any

import matplotlib as mpl
from matplotlib import font_manager
from matplotlib.text import Text

from wvplots_py.inputs.missing import warn

#: Separates the facts of a caption, and is where a long line breaks first.
DOT = " · "
#: The width of an average character, in units of the font size.
CHARACTER = 0.56
_LAST_RESORT = "Last Resort High-Efficiency"
#: The attribute of a text that holds the words for which maths was turned off.
_TYPED = "_shown_as_typed"


def show_as_typed(texts: Iterable[Text], *, quietly: bool = False) -> None:
    """Turn off maths and TeX, and add installed fonts for any glyphs that the usual one lacks."""
    undrawable: set[str] = set()
    for text in texts:
        text.set_parse_math(False)
        text.set_usetex(False)
        vars(text)[_TYPED] = text.get_text()
        text.set_fontfeatures(["-liga"])  # in a PDF, "fi" would cost a second copy of the font
        if text.get_text().isascii():
            continue
        usual = _characters(font_manager.findfont(text.get_fontproperties()))
        lacking = frozenset(c for c in text.get_text() if c.isprintable() and ord(c) not in usual)
        if lacking:
            families, left = _families_with(lacking, len(font_manager.fontManager.ttflist))
            undrawable |= left
            # Naming matplotlib's placeholder font stops it from warning about each glyph.
            families = [*text.get_fontfamily(), *families, *([_LAST_RESORT] if left else [])]
            text.set_fontfamily(list(dict.fromkeys(families)))
            text.set_fontweight("normal")  # few fallback fonts have a bold face
    if undrawable and not quietly:
        warn(
            f"No font known to matplotlib can draw {''.join(sorted(undrawable))!r}. Install one "
            "that can, such as Noto Sans CJK, and delete the font list that is kept in the folder "
            "matplotlib.get_cachedir()."
        )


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


class Wrapper:
    """Rewraps texts to a width, remembering how each read before it was wrapped."""

    def __init__(self) -> None:
        self._sources: dict[Text, tuple[str, str]] = {}
        # Measuring is slow, so this keeps the range of widths that each text's wrapping suits.
        self._fitted: dict[Text, Any] = {}

    def source(self, text: Text) -> str:
        """How `text` reads unwrapped."""
        source, shown = self._sources.get(text, ("", None))
        return source if text.get_text() == shown else text.get_text()

    def allow_maths(self, text: Text) -> None:
        """Words that the user has since set through matplotlib are read by its rules."""
        if vars(text).get(_TYPED, self.source(text)) != self.source(text):
            del vars(text)[_TYPED]
            text.set_parse_math(mpl.rcParams["text.parse_math"])

    def fit(
        self,
        text: Text,
        width: float,
        renderer: Any,
        most_lines: int = 8,
        instead: str | None = None,
    ) -> None:
        """Break `text` into lines no longer than `width` pixels along its own direction.

        It shows other words `instead`, if given, until the next call.
        """
        given = self.source(text)
        source = given if instead is None else instead
        task = source, renderer.points_to_pixels(1), hash(text.get_fontproperties())
        known, shown, least, most = self._fitted.get(text, (None, None, 0, 0))
        if known == task and shown == text.get_text() and least <= width <= most:
            return

        def length(candidate: str) -> float:
            text.set_text(candidate)
            box = text.get_window_extent(renderer)
            return box.height if text.get_rotation() == 90 else box.width

        def fits(candidate: str) -> bool:
            return length(candidate) <= width

        most_lines += source.count("\n")
        is_maths = text.get_parse_math() and "$" in source
        suits = length(source) if source else 0, math.inf
        if suits[0] > width and not is_maths:
            suits = width, width
            lines = [
                part for line in source.split("\n") for part in _broken(line, fits, most_lines)
            ]
            if len(lines) > most_lines:
                lines[most_lines - 1 :] = [lines[most_lines - 1][:-2] + "…"]
            text.set_text("\n".join(lines))
        self._sources[text] = given, text.get_text()
        self._fitted[text] = task, text.get_text(), *suits


def _broken(line: str, fits: Callable[[str], bool], most_lines: int) -> list[str]:
    """Fill lines greedily, breaking between facts, else words, else wherever it must."""
    lines: list[str] = []
    while len(line) > 1 and len(lines) <= most_lines and not fits(line):
        head, line = _first_line(line, fits)
        lines.append(head)
    return [*lines, line]


def _first_line(line: str, fits: Callable[[str], bool]) -> tuple[str, str]:
    for separator in (DOT, ", ", " (", ": ", " ", "_", ""):
        parts = line.split(separator) if separator else list(line)
        low, high = 0, len(parts) - 1
        while low < high:
            middle = (low + high + 1) // 2
            if fits(separator.join(parts[:middle]) + separator.strip(f"{DOT}(_")):
                low = middle
            else:
                high = middle - 1
        if low:
            head, rest = separator.join(parts[:low]), separator.join(parts[low:])
            sign = separator.strip(DOT)
            return (head + sign, rest) if sign in (":", ",") else (head, sign + rest)
    return line[0], line[1:]
