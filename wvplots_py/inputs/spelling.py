"""R's argument names, accepted by every public function through one decorator."""

import difflib
import functools
import inspect
import re
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")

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


def accepts_r_names(function: Callable[P, R]) -> Callable[P, R]:
    """Let `function` be called with R's keywords, and catch a misplaced title."""
    parameters = list(inspect.signature(function).parameters)

    @functools.wraps(function)
    def call(*args: Any, **keywords: Any) -> R:
        renamed: dict[str, Any] = {}
        for given, value in keywords.items():
            name = given if given in parameters else python_name(given)
            if name not in parameters:
                close = difflib.get_close_matches(name, parameters, n=1)
                advice = f" Did you mean {close[0]!r}?" if close else ""
                raise TypeError(f"{function.__name__} has no argument {given!r}.{advice}")
            if name in renamed:
                raise TypeError(f"{function.__name__} got {name!r} twice, under two spellings.")
            renamed[name] = value
        title = (dict(zip(parameters, args, strict=False)) | renamed).get("title")
        if title is not None and not isinstance(title, str):
            advice = _MISPLACED_TARGET if "truth_target" in parameters else ""
            raise TypeError(f"{function.__name__}'s title must be text; got {title!r}.{advice}")
        return function(*args, **renamed)

    return call
