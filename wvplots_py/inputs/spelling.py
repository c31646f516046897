"""R's argument names, which every public function accepts."""

import difflib
import re
from collections.abc import Mapping
from typing import Any

#: R's names that differ by more than camelCase.
_RENAMED = {
    "d": "frame",
    "frm": "frame",
    "predVar": "xvar",
    "predCol": "xvar",
    "xvar_names": "xvars",
    "condvar": "truth_var",
    "outcomeCol": "truth_var",
    "outcomeTarget": "truth_target",
    "binWidth": "binwidth",
    "colorPalette": "palette",
}

_MISPLACED_TARGET = " If that is the positive class, pass it as truth_target=."


def python_name(name: str) -> str:
    """The Python spelling of one of R's argument names."""
    return _RENAMED.get(name) or re.sub("[A-Z]", lambda upper: "_" + upper[0].lower(), name)


def python_keywords(function: str, known: list[str], keywords: dict[str, Any]) -> dict[str, Any]:
    """A call's `keywords` under their Python names, which must be `known`."""
    renamed: dict[str, Any] = {}
    for given, value in keywords.items():
        name = given if given in known else python_name(given)
        if name not in known:
            close = difflib.get_close_matches(name, known, n=1)
            advice = f" Did you mean {close[0]!r}?" if close else ""
            raise TypeError(f"{function} has no argument {given!r}.{advice}")
        if name in renamed:
            raise TypeError(f"{function} got {name!r} twice, under two spellings.")
        renamed[name] = value
    return renamed


def check_title(function: str, arguments: Mapping[str, Any]) -> None:
    """Catch a positive class that was put where R's order has the title."""
    title = arguments.get("title")
    if title is not None and not isinstance(title, str):
        advice = _MISPLACED_TARGET if "truth_target" in arguments else ""
        raise TypeError(f"{function}'s title must be text; got {title!r}.{advice}")
