"""Figures to bytes that never vary, and bytes to a file that is never left half written."""

import io
import os
import re
import shutil
import uuid
from collections.abc import Collection
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

PathLike = str | os.PathLike[str]

_NO_DATE: dict[str, dict[str, None]] = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}
#: matplotlib salts the ids of clip paths, markers, hatches and images with a random number.
_SALTED_ID = re.compile(
    rb'(id="|href="#|url\(#)((?:[phm]|image|C[0-9a-f]+_[0-9a-f]+_)[0-9a-f]{10})(?=[")])'
)
_RASTER_DPI = 200


def render(figure: Figure, format: str, **options: Any) -> bytes:
    """The figure as a file's content. `options` go to ``savefig``."""
    if format in _NO_DATE:
        options["metadata"] = _NO_DATE[format] | (options.get("metadata") or {})
        options.setdefault("dpi", _RASTER_DPI)  # for dense layers of points, the only pixels there
    if format == "png":
        options.setdefault("pil_kwargs", {"compress_level": 3})  # a quarter quicker, a tenth larger
    buffer = io.BytesIO()
    figure.savefig(buffer, format=format, **options)
    if format != "svg":
        return buffer.getvalue()
    numbers: dict[bytes, int] = {}
    return _SALTED_ID.sub(
        lambda found: found[1] + b"wv%d" % numbers.setdefault(found[2], len(numbers)),
        buffer.getvalue(),
    )


def checked_format(path: PathLike, known: Collection[str], format: str | None = None) -> str:
    """The format to write at `path`, once it is certain that the path makes sense."""
    target = Path(path).expanduser()
    format = (format or target.suffix[1:]).lower()
    if format not in known:
        raise ValueError(
            f"Cannot save {str(path)!r}: the suffix {format!r} is not one of "
            f"{', '.join(sorted(known))}."
        )
    if not target.parent.is_dir():
        raise MissingFolderError(
            f"Cannot save {str(path)!r}: the folder {str(target.parent)!r} does not exist. "
            "Create it first."
        )
    return format


class MissingFolderError(FileNotFoundError, ValueError):
    """A bad argument like any other, and the error that ``open`` would raise."""


def write_whole(path: PathLike, content: bytes) -> None:
    """Write beside `path` and then rename, so that a failure leaves an existing file as it was."""
    target = Path(path).expanduser().resolve()
    draft = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        draft.write_bytes(content)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
