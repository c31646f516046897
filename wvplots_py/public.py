"""What every public function shares: R's spellings, the shared options and their documentation."""

import functools
import inspect
import re
from collections.abc import Callable
from inspect import Parameter, Signature
from typing import Annotated, Any, ParamSpec, TypeVar, get_args, get_origin, get_type_hints

from wvplots_py import descriptions
from wvplots_py.inputs.arguments import name_columns
from wvplots_py.inputs.spelling import check_title, python_keywords

P = ParamSpec("P")
R = TypeVar("R")


def public(function: Callable[P, R]) -> Callable[P, R]:
    """Spell out ``**shared`` in the signature and the docstring, and accept R's keywords."""
    signature = _with_shared_options(inspect.signature(function))

    @functools.wraps(function)
    def call(*args: Any, **keywords: Any) -> R:
        keywords = python_keywords(function.__name__, list(signature.parameters), keywords)
        try:
            bound = signature.bind(*args, **keywords)
        except TypeError as error:
            raise TypeError(f"{function.__name__}: {error}.") from None
        bound.apply_defaults()
        name_columns(function.__name__, bound.arguments)
        check_title(function.__name__, bound.arguments)
        return function(*bound.args, **bound.kwargs)

    call.__signature__ = signature  # type: ignore[attr-defined]
    docstring = _with_shared_entries(inspect.getdoc(function) or "", list(signature.parameters))
    call.__doc__ = _with_import(docstring, function.__name__)
    return call


def _with_import(docstring: str, name: str) -> str:
    """`docstring` with an example that imports the function, so that it runs where it is pasted."""
    if "import wvplots_py" in docstring or "from wvplots_py import" in docstring:
        return docstring
    return docstring.replace(">>> ", f">>> from wvplots_py import {name}\n>>> ", 1)


def _with_shared_options(signature: Signature) -> Signature:
    """`signature` with a keyword for each option of its ``**shared: Unpack[Options]``."""
    *own, last = signature.parameters.values()
    if last.kind != Parameter.VAR_KEYWORD:
        return signature
    hints = get_type_hints(get_args(last.annotation)[0], include_extras=True)
    described = _entries(descriptions.CLASSIFIER_DESCRIPTIONS) | _entries(descriptions.DESCRIPTIONS)
    for name in sorted(hints, key=list(described).index):
        hint = hints[name]
        kind, default = get_args(hint) if get_origin(hint) is Annotated else (hint, None)
        own.append(Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=kind))
    return signature.replace(parameters=own)


def _with_shared_entries(docstring: str, names: list[str]) -> str:
    """A numpydoc docstring with an entry for each of `names`, in their order."""
    summary, *rest = re.split(r"\n\n(\w+)\n-{3,}\n", docstring)
    sections = {"Parameters": "", **dict(zip(rest[::2], rest[1::2], strict=True))}
    entries = _entries(descriptions.DESCRIPTIONS)
    if "direction" in names:
        entries = entries | _entries(descriptions.CLASSIFIER_DESCRIPTIONS)
        if "ax" in names and "Returns" in sections:
            sections["Returns"] += "\n\n" + descriptions.CLASSIFIER_RESULT
    entries = entries | _entries(sections["Parameters"])
    sections["Parameters"] = "\n".join(entries[name] for name in names if name in entries)
    parts = [f"{name}\n{'-' * len(name)}\n{text}" for name, text in sections.items()]
    return "\n\n".join([summary, *parts])


@functools.cache
def _entries(section: str) -> dict[str, str]:
    """Each parameter's entry, by its name."""
    found = re.findall(r"^((\w+).*(?:\n+ .*)+)", section, re.MULTILINE)
    return {name: entry for entry, name in found}
