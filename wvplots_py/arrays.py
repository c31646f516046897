"""Working through long arrays in cache-sized pieces, on several cores."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
T = TypeVar("T")
R = TypeVar("R")

CHUNK = 1 << 15
_WORTH_THREADS = 200_000
_MAX_THREADS = 4
#: Sums and differences of larger numbers would overflow.
HUGE = 1e300


def is_boundless(values: Array) -> Array:
    """Which floats no axis can hold: infinity, and the largest floats, which stand for it.

    ``np.nan_to_num`` makes those, and the largest float32 keeps its value in a float64 column.
    """
    size = np.abs(values, dtype=np.float64)
    return (size >= HUGE) | (size == float(np.finfo(np.float32).max))


def chunks(length: int, size: int = CHUNK) -> list[slice]:
    """Consecutive slices that cover ``range(length)``."""
    return [slice(start, min(start + size, length)) for start in range(0, length, size)]


def whole_run_chunks(ordered: Array, ignore_bits: int = 0) -> list[slice]:
    """Like `chunks` for a sorted array, but never cutting through a run of equal values.

    With `ignore_bits`, integers that differ only in those lowest bits count as equal.
    """
    marks = ordered[::CHUNK]
    if ignore_bits:
        marks = marks >> ignore_bits << ignore_bits
    starts = np.unique(ordered.searchsorted(marks)).tolist()
    return [slice(*ends) for ends in pairwise([*starts, len(ordered)])]


def run_edges(ordered: Array) -> Array:
    """Where each run of equal values starts, followed by the array's length."""
    changes = np.ones(len(ordered) + 1, bool)
    np.not_equal(ordered[1:], ordered[:-1], out=changes[1:-1])
    return np.flatnonzero(changes)


def run_values(ordered: Array) -> Array:
    """The distinct values of a sorted array."""
    return ordered[run_edges(ordered)[:-1]]


def distinct(*arrays: Array) -> Array:
    """The rising distinct values of the arrays. On integers, ``np.unique`` is many times slower."""
    return run_values(np.sort(np.concatenate(arrays)))


def in_parallel(work: Callable[[T], R], items: Iterable[T], *, rows: int) -> list[R]:
    """Map `work` over `items`, on threads when there are enough `rows` to repay them."""
    if rows < _WORTH_THREADS:
        return [work(item) for item in items]
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MAX_THREADS)) as pool:
        try:
            # Before any work is queued, which must not be done twice: some is done in place.
            pool.submit(int)
        except RuntimeError:  # this Python has no threads, as in a browser
            return [work(item) for item in items]
        return list(pool.map(work, items))


@contextmanager
def meanwhile(work: Callable[[], object], *, rows: int) -> Iterator[None]:
    """Let `work` fill a cache on another thread during the block, if there are enough `rows`.

    It may fail or never run, so whatever reads that cache must be able to fill it too.
    """
    with ThreadPoolExecutor(1) as pool:
        if rows >= _WORTH_THREADS:
            with suppress(RuntimeError):  # this Python has no threads
                pool.submit(work)
        yield


def dot(left: Any, right: Any) -> float:
    """The sum of products in float64, without BLAS, whose threads would fight with ours."""
    return float(np.multiply(left, right, dtype=np.float64).sum())


def ratio(top: Any, bottom: Any) -> Any:
    """`top / bottom` for numbers or arrays, where 0 / 0 is NaN and raises no warning."""
    with np.errstate(divide="ignore", invalid="ignore"):
        result = np.divide(top, bottom)
    return result if np.ndim(result) else float(result)
