"""Figures to bytes that never vary, and bytes to a file that is never left half written."""

import gzip
import hashlib
import io
import os
import re
import tempfile
from collections.abc import Collection
from contextlib import nullcontext
from pathlib import Path
from typing import IO, Any

import matplotlib as mpl
from matplotlib.backends.registry import backend_registry
from matplotlib.figure import Figure

from wvplots_py.canvas import internals
from wvplots_py.canvas.opaque import opaque_colors

PathLike = str | os.PathLike[str]
Target = PathLike | IO[bytes]

_NO_DATE: dict[str, dict[str, None]] = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}
_BACKENDS = {"pdf": "module://wvplots_py.canvas.truetype", "png": "module://wvplots_py.canvas.agg"}
_STANDARD_BACKENDS = "agg", "pdf", "svg"
#: For dense layers of points, which are the only pixels in a vector file.
_RASTER_DPI = 200


def save(figure: Figure, target: Target, format: str | None = None, **options: Any) -> None:
    """Write the figure to a path or an open file. `options` go to ``savefig``."""
    format = format_of(target, figure.canvas.get_supported_filetypes(), format)
    if format != "pgf":
        write(target, render(figure, format, **options))
    elif isinstance(target, str | os.PathLike):
        _save_pgf(figure, Path(target), **options)
    else:
        figure.savefig(target, format=format, **options)


def _save_pgf(figure: Figure, path: Path, **options: Any) -> None:
    """PGF code keeps its pixels in files beside it, which are named after it."""
    with tempfile.TemporaryDirectory() as folder:
        figure.savefig(Path(folder, path.name), format="pgf", **{"dpi": raster_dpi(), **options})
        for file in Path(folder).iterdir():
            write(path.with_name(file.name), file.read_bytes())


def render(figure: Figure, format: str, **options: Any) -> bytes:
    """The figure as a file's content. `options` go to ``savefig``."""
    if format == "svgz":
        return gzip.compress(render(figure, "svg", **options), mtime=0)
    is_postscript = format in ("eps", "ps")
    if format in _NO_DATE or is_postscript:
        options.setdefault("dpi", raster_dpi())
    backend = options.pop("backend", None) or _chosen_backend(figure, format)
    options["backend"] = backend or _BACKENDS.get(format)
    if backend is None or backend.lower() in _STANDARD_BACKENDS:  # others refuse these options
        if format in _NO_DATE:
            options["metadata"] = _NO_DATE[format] | (options.get("metadata") or {})
        if format == "png":  # a quarter quicker, and a tenth larger
            options.setdefault("pil_kwargs", {"compress_level": 3})
    buffer = io.BytesIO()
    with opaque_colors(figure) if is_postscript else nullcontext():
        figure.savefig(buffer, format=format, **options)
    content = buffer.getvalue()
    if is_postscript:
        return re.sub(rb"%%CreationDate: .*\n", b"", content, count=1)
    return _with_own_ids(content) if format == "svg" else content


def _chosen_backend(figure: Figure, format: str) -> str | None:
    """pgf or cairo, if the user draws with it and it writes `format`.

    A figure that pyplot has released no longer has the canvas of the user's backend.
    """
    in_use = f"{type(figure.canvas).__module__} {mpl.get_backend(auto_select=False)}"
    if found := re.search("pgf|cairo", in_use.lower()):
        canvas = backend_registry.load_backend_module(found[0]).FigureCanvas
        return found[0] if hasattr(canvas, f"print_{format}") else None
    return None


def raster_dpi() -> float:
    """The resolution of the pixels inside a vector file."""
    chosen = mpl.rcParams["savefig.dpi"]
    return _RASTER_DPI if chosen == "figure" else chosen


def _with_own_ids(svg: bytes) -> bytes:
    """Ids that depend on the picture alone, so that two pictures in one page share none."""
    numbers: dict[bytes, int] = {}

    def renamed(prefix: bytes) -> bytes:
        return internals.SALTED_SVG_ID.sub(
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
    """Write over a file and then truncate it, so that undoing a failure needs no new space."""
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
