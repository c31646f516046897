"""Figures to bytes that never vary, and bytes to a file that is never left half written."""

import gzip
import hashlib
import io
import os
import re
from collections.abc import Collection
from contextlib import nullcontext
from pathlib import Path
from typing import IO, Any

import matplotlib as mpl
from matplotlib.figure import Figure

from wvplots_py.canvas.opaque import opaque_colors

PathLike = str | os.PathLike[str]
Target = PathLike | IO[bytes]

_NO_DATE: dict[str, dict[str, None]] = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}
#: matplotlib salts the ids of clip paths, markers, hatches and images with a random number.
_SALTED_ID = re.compile(
    rb'(id="|href="#|url\(#)((?:[phm]|image|C[0-9a-f]+_[0-9a-f]+_)[0-9a-f]{10})(?=[")])'
)
_BACKENDS = {"pdf": "module://wvplots_py.canvas.truetype", "png": "module://wvplots_py.canvas.agg"}
#: For dense layers of points, which are the only pixels in a vector file.
_RASTER_DPI = 200


def render(figure: Figure, format: str, **options: Any) -> bytes:
    """The figure as a file's content. `options` go to ``savefig``."""
    if format == "svgz":
        return gzip.compress(render(figure, "svg", **options), mtime=0)
    is_postscript = format in ("eps", "ps")
    if format in _NO_DATE:
        options["metadata"] = _NO_DATE[format] | (options.get("metadata") or {})
    if format in _NO_DATE or is_postscript:
        options.setdefault("dpi", raster_dpi())
    # Whoever chose the pgf or cairo backend chose its way of drawing.
    if format in _BACKENDS and not re.search("pgf|cairo", type(figure.canvas).__module__):
        options.setdefault("backend", _BACKENDS[format])
    if format == "png":
        options.setdefault("pil_kwargs", {"compress_level": 3})  # a quarter quicker, a tenth larger
    buffer = io.BytesIO()
    with opaque_colors(figure) if is_postscript else nullcontext():
        figure.savefig(buffer, format=format, **options)
    content = buffer.getvalue()
    if is_postscript:
        return re.sub(rb"%%CreationDate: .*\n", b"", content, count=1)
    return _with_own_ids(content) if format == "svg" else content


def raster_dpi() -> float:
    """The resolution of the pixels inside a vector file."""
    chosen = mpl.rcParams["savefig.dpi"]
    return _RASTER_DPI if chosen == "figure" else chosen


def _with_own_ids(svg: bytes) -> bytes:
    """Ids that depend on the picture alone, so that two pictures in one page share none."""
    numbers: dict[bytes, int] = {}

    def renamed(prefix: bytes) -> bytes:
        return _SALTED_ID.sub(
            lambda found: (
                b"%s%s-%d" % (found[1], prefix, numbers.setdefault(found[2], len(numbers)))
            ),
            svg,
        )

    return renamed(b"wv" + hashlib.sha256(renamed(b"")).hexdigest()[:10].encode())


def format_of(
    target: Target, known: Collection[str], format: str | None = None, default: str = "png"
) -> str:
    """The format to write, once it is certain that the target makes sense.

    It is `format`, or else the suffix of the path or of the open file's name. An open file with no
    known suffix gets the `default`.
    """
    if isinstance(target, str | os.PathLike):
        path = Path(target).expanduser()
        name, suffix = repr(str(target)), path.suffix[1:]
        if not path.parent.is_dir():
            raise MissingFolderError(
                f"Cannot save {name}: the folder {str(path.parent)!r} does not exist. "
                "Create it first."
            )
    elif hasattr(target, "write") and not isinstance(target, io.TextIOBase):
        name, suffix = "the file", Path(str(getattr(target, "name", ""))).suffix[1:].lower()
        suffix = suffix if suffix in known else default
    else:
        raise TypeError(
            f"Save to a path or to a file opened in binary mode; got {type(target).__name__}."
        )
    format = (format or suffix).lower()
    if format not in known:
        raise ValueError(
            f"Cannot save {name}: the suffix {format!r} is not one of {', '.join(sorted(known))}."
        )
    return format


class MissingFolderError(FileNotFoundError, ValueError):
    """A bad argument like any other, and the error that ``open`` would raise."""


def write(target: Target, content: bytes) -> None:
    """Write to an open file or a path. A failure leaves the path's old content, or no file.

    The file is written in place, so its links, its permissions and its open handles all hold.
    """
    if not isinstance(target, str | os.PathLike):
        target.write(content)
        return
    path = Path(target).expanduser()
    if path.is_file() and os.access(path, os.R_OK):
        _overwrite(path, content)
        return
    is_new = not path.exists()
    try:
        path.write_bytes(content)
    except BaseException:
        if is_new:
            path.resolve().unlink(missing_ok=True)
        raise


def _overwrite(path: Path, content: bytes) -> None:
    """Cut the file only after writing, so that putting the old bytes back needs no new space."""
    size = path.stat().st_size
    with path.open("r+b", buffering=0) as file:
        old = file.read(len(content))
        file.seek(0)
        try:
            while file.tell() < len(content):
                file.write(content[file.tell() :])
        except BaseException:
            spoilt = file.tell()
            file.seek(0)
            file.write(old[:spoilt])
            file.truncate(size)
            raise
        file.truncate()
