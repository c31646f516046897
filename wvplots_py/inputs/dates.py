"""Labels that are dates or periods, whether stored as such or written as text."""

import datetime
import re
from collections.abc import Hashable, Sequence

import numpy as np
import pandas as pd

from wvplots_py.arrays import Array

_MONTHS = "january february march april may june july august september october november december"
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
#: The short form of each word that a date may hold. A quarter or half stands for its first month.
_WORDS = (
    {word: month[:3] for month in _MONTHS.split() for word in (month, month[:3])}
    | {"sept": "sep", "q1": "jan", "q2": "apr", "q3": "jul", "q4": "oct", "h1": "jan", "h2": "jul"}
    | dict.fromkeys(("w", "wk", "week"), "w")
)
#: By the shape of a label (M a month's name, Y a year, n a short number, w the word "week"),
#: every way in which it may be read.
_FORMATS = {
    "M": ["%b"],
    "MY": ["%b %Y"],
    "YM": ["%Y %b"],
    "Mn": ["%b %y", "%b %d"],
    "nM": ["%y %b", "%d %b"],
    "MnY": ["%b %d %Y"],
    "nMY": ["%d %b %Y"],
    "YMn": ["%Y %b %d"],
    "nMn": ["%d %b %y"],
    "Yn": ["%Y %m"],
    "nY": ["%m %Y"],
    "Ynn": ["%Y %m %d"],
    "nnY": ["%d %m %Y", "%m %d %Y"],
    "nnn": ["%d %m %y", "%m %d %y"],
    "Ywn": ["%G w %V"],
    "wnY": ["w %V %G"],
}
_MIDNIGHT = re.compile(r"[ t]0?0:00(:00)?$")
_DECIMAL_OR_VERSION = re.compile(r"\d+\.\d+|\d\d?\.\d\d?\.\d\d?")
_TOKEN = re.compile(r"[qh]\d(?!\d)|\d+|[^\W\d_]+|[^\w\s,./'\u2019-]")


def dates_of(labels: Sequence[Hashable]) -> Array | None:
    """When each label starts, on the local clock; None unless all are dates or periods.

    Text counts only if it names a year, and can be read in just one way.
    """
    if all(isinstance(label, pd.Period | datetime.date) for label in labels):
        return np.array([_start(label) for label in labels], "datetime64[us]")
    readings = _readings(labels)
    if len(readings) != 1:
        return None
    ((form, dates),) = readings.items()
    return dates if re.search("%[YyG]", form) else None


def time_order(labels: Sequence[Hashable]) -> list[int]:
    """The positions of the labels that are dates, months or weekdays as text, earliest first.

    There are none if the dates can be read in two ways that disagree on their order.
    """
    weekdays = [day[:3] for day in _WEEKDAYS.split()]
    words = [str(label).strip().casefold() for label in labels]
    if all(word in weekdays or word in _WEEKDAYS.split() for word in words):
        return sorted(range(len(words)), key=lambda i: weekdays.index(words[i][:3]))
    written = [i for i, label in enumerate(labels) if _shape(_tokens(label)) in _FORMATS]
    if 2 * len(written) <= len(labels):  # a few stray labels, such as "unknown", may follow dates
        return []
    readings = _readings([labels[i] for i in written]).values()
    orders = {tuple(dates.argsort(kind="stable")) for dates in readings}
    return [written[i] for i in orders.pop()] if len(orders) == 1 else []


def _start(label: Hashable) -> pd.Timestamp:
    if isinstance(label, pd.Period):
        return label.start_time
    return pd.Timestamp(label).tz_localize(None)


def _readings(labels: Sequence[Hashable]) -> dict[str, Array]:
    """The labels' dates in each format that fits them all."""
    tokens = [_tokens(label) for label in labels]
    shapes = set(map(_shape, tokens))
    shape = shapes.pop() if len(shapes) == 1 else ""
    # pandas reads a week only with a day of it.
    text, monday = (" 1", " %u") if "w" in shape else ("", "")
    texts, found = [" ".join(own) + text for own in tokens], {}
    for form in _FORMATS.get(shape, []):
        # A day without a year is read in a leap year, which has every day.
        year, its_form = (" 2000", " %Y") if form in ("%b %d", "%d %b") else ("", "")
        written = [own + year for own in texts]
        dates = pd.to_datetime(written, format=form + monday + its_form, errors="coerce")
        if not dates.hasnans:
            found[form] = dates.to_numpy("datetime64[us]")
    if shape in ("Mn", "nM") and len(found) == 2:
        # In "Jan-23", as spreadsheets write months, the numbers are years if none is skipped.
        as_years, as_days = found
        years = np.unique(found[as_years].astype("datetime64[Y]")).astype(int)
        del found[as_days if (np.diff(years) == 1).all() else as_years]
    return found


def _tokens(label: Hashable) -> list[str]:
    """The numbers and words of a label that is text, with each known word in its short form."""
    text = _MIDNIGHT.sub("", label.strip().casefold()) if isinstance(label, str) else ""
    if _DECIMAL_OR_VERSION.fullmatch(text):
        return []
    return [_WORDS.get(token, token) for token in _TOKEN.findall(text)]


def _shape(tokens: list[str]) -> str:
    def kind(token: str) -> str:
        if token.isdecimal():
            return {1: "n", 2: "n", 4: "Y"}.get(len(token), "?")
        return "w" if token == "w" else "M" if token in _WORDS else "?"

    return "".join(map(kind, tokens))
