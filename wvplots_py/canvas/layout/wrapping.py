"""Fitting a text to its room. Widths are in pixels.

A text remembers its *wordings*: its full words, and then any shorter ones. Once the user replaces
what it shows, their words are its only wording, so that they are wrapped but never shortened.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence

import matplotlib as mpl
from matplotlib.text import Text

from wvplots_py.canvas.facts import DOT
from wvplots_py.canvas.layout.ruler import Ruler

#: Where a line breaks, from the best places to the worst. What a pattern matches is dropped.
_BREAKS = DOT, "(?<=,) ", r"(?<=:) | (?=\()", " ", "(?=_)", ""
#: An attribute that we give to a text, so that it is copied and pickled with it.
_RECORD = "_wordings_and_shown"


def set_wordings(text: Text, wordings: Sequence[str]) -> None:
    """Give `text` new wordings, and show the first."""
    text.set_text(wordings[0])
    vars(text)[_RECORD] = wordings, wordings[0]


def wordings_of(text: Text) -> Sequence[str]:
    """The wordings that `text` was given, or else the words that the user has set."""
    wordings, shown = vars(text).get(_RECORD, ((), None))
    return wordings if text.get_text() == shown else [text.get_text()]


def wording(text: Text, step: int = 0) -> str:
    """The full words of `text`, or those some steps shorter, as far as it has any."""
    wordings = wordings_of(text)
    return wordings[min(step, len(wordings) - 1)]


def show(text: Text, words: str) -> None:
    """Have `text` show these words for now, and keep its wordings."""
    vars(text)[_RECORD] = wordings_of(text), words
    text.set_text(words)


def fit(widths: Mapping[Text, float], ruler: Ruler, lines: int = 1, most_lines: int = 4) -> None:
    """Wrap each text to its width, all at the same step of their wordings.

    That is the first step that needs no more than `lines`, and no break within a fact, or else the
    nearest to it. A text that would take over `most_lines` loses its end.
    """

    def faults_at(step: int) -> tuple[int, int]:
        broken = excess = 0
        for text, width in widths.items():
            words = wording(text, step)
            wrap(text, words, width, ruler, most_lines)
            broken += text.get_text().replace(DOT, "\n") != words.replace(DOT, "\n")
            excess = max(excess, text.get_text().count("\n") + 1 - lines)
        return broken, excess

    for text in widths:
        _allow_maths(text)
    faults = []
    for step in range(max(len(wordings_of(text)) for text in widths)):
        faults.append(faults_at(step))
        if not any(faults[-1]):
            return
    if not min(faults)[0]:  # or else the shortest wording stays
        faults_at(faults.index(min(faults)))


def _allow_maths(text: Text) -> None:
    """Let matplotlib read maths in `text` again, if the user has replaced its words."""
    if _RECORD in vars(text) and vars(text)[_RECORD][1] != text.get_text():
        text.set_parse_math(mpl.rcParams["text.parse_math"])
        text.set_usetex(mpl.rcParams["text.usetex"])


def wrap(text: Text, words: str, width: float, ruler: Ruler, most_lines: int = 8) -> None:
    """Have `text` show `words`, broken into lines no longer than `width`."""

    def fits(line: str) -> bool:
        return ruler.width(line, text.get_fontproperties()) <= width

    if not (text.get_parse_math() and "$" in words):
        most_lines += words.count("\n")
        lines = [part for line in words.split("\n") for part in _broken(line, fits, most_lines)]
        if len(lines) > most_lines:
            lines[most_lines - 1 :] = [lines[most_lines - 1][:-2] + "…"]
        words = "\n".join(lines)
    show(text, words)


def cut_short(text: Text, words: str, width: float, ruler: Ruler) -> None:
    """Have `text` show `words`, less the middle of each line that is longer than `width`.

    Names that are alike, such as numbered ones, tend to differ at one of their ends.
    """
    font, lines = text.get_fontproperties(), []
    for line in words.split("\n"):
        short, kept = line, min(len(line), 200)
        while kept > 2 and ruler.width(short, font) > width:
            kept -= 1 + kept // 20
            short = f"{line[: (kept + 1) // 2].rstrip()}…{line[-(kept // 2) :].lstrip()}"
        lines.append(short)
    show(text, "\n".join(lines))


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
