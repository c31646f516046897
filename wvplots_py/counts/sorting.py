"""Splitting rows by group and sorting each group: the one costly step of every sweep."""

import numpy as np

from wvplots_py.arrays import CHUNK, Array, chunks, in_parallel, whole_run_chunks
from wvplots_py.counts.tally import Tally

_FEW_GROUPS = 4
_WORTH_HALVING = 1 << 21


def split(values: Array | None, codes: Array, groups: int) -> list[Array]:
    """Fresh arrays of each group's values, or of its row numbers if `values` is None.

    `codes` gives each row's group, or -1 to leave the row out.
    """
    pieces = chunks(len(codes), 4 * CHUNK)

    def by_radix_sort(piece: slice) -> list[Array]:
        rows = codes[piece].argsort(kind="stable")
        starts = codes[piece].take(rows).searchsorted(np.arange(groups, dtype=codes.dtype))
        picked = rows + piece.start if values is None else values[piece].take(rows)
        return np.split(picked, starts)[1:]

    if groups <= _FEW_GROUPS or not pieces:
        return _split_by_masks(values, codes, groups)
    parts = in_parallel(by_radix_sort, pieces, rows=len(codes))
    return in_parallel(np.concatenate, zip(*parts, strict=True), rows=len(codes))


def _split_by_masks(values: Array | None, codes: Array, groups: int) -> list[Array]:
    """`split` for a few groups. The cores share out the rows, since one group may have most."""
    pieces = chunks(len(codes), 4 * CHUNK)
    sizes = [
        [np.count_nonzero(codes[piece] == group) for group in range(groups)] for piece in pieces
    ]
    starts = np.cumsum([[0] * groups, *sizes], axis=0)
    results = [np.empty(size, np.int64 if values is None else values.dtype) for size in starts[-1]]

    def fill(index: int) -> None:
        piece = pieces[index]
        for group, result in enumerate(results):
            rows = np.flatnonzero(codes[piece] == group)
            part = result[starts[index, group] : starts[index + 1, group]]
            if values is None:
                np.add(rows, piece.start, out=part)
            else:
                values[piece].take(rows, out=part, mode="clip")  # "raise" would copy it once more

    in_parallel(fill, range(len(pieces)), rows=len(codes))
    return results


def sort_in_place(values: Array) -> None:
    """``values.sort()``; a long array in two halves at once, so a common class uses two cores."""
    if values.itemsize == 1 or len(values) < _WORTH_HALVING:
        values.sort(kind="stable" if values.itemsize == 1 else None)
        return
    middle = len(values) // 2
    values.partition(middle)
    in_parallel(np.ndarray.sort, [values[:middle], values[middle:]], rows=len(values))


def sort_rows(values: Array, rows: Array) -> Array:
    """Reorder the int64 row numbers `rows` in place by rising value; return the sorted values.

    ``np.sort`` is several times quicker than ``np.argsort``. So each row number is packed under
    the leading bits of its value and sorted with them, and near-equal values are settled after.
    """
    bits = len(values).bit_length()
    result = np.empty(len(rows), values.dtype)

    def pack(piece: slice) -> None:
        key = values.take(rows[piece]).astype(np.float64)
        key += 0.0  # makes -0.0 and 0.0 one key
        ordered = key.view(np.int64)
        ordered ^= (ordered >> 63) & np.iinfo(np.int64).max
        rows[piece] |= ordered >> bits << bits

    def unpack(piece: slice) -> None:
        rows[piece] &= (1 << bits) - 1
        near = values.take(rows[piece])
        if (near[1:] < near[:-1]).any():
            exact = near.argsort(kind="stable")
            rows[piece], near = rows[piece].take(exact), near.take(exact)
        result[piece] = near

    in_parallel(pack, chunks(len(rows)), rows=len(rows))
    sort_in_place(rows)
    in_parallel(unpack, whole_run_chunks(rows, ignore_bits=bits), rows=len(rows))
    return result


def tally_groups(
    scores: Array,
    codes: Array,
    groups: int,
    *,
    weights: Array | None = None,
    counts: Array | None = None,
    squares: Array | None = None,
    fourths: Array | None = None,
    clusters: Array | None = None,
    costs: Array | None = None,
    keep_rows: bool = False,
) -> list[Tally]:
    """A `Tally` of the scores of each group.

    A row stands for `counts` cases of `weights` each. For rows that summarise cases of unequal
    weight, `squares` and `fourths` are the sums of those powers of the weights. `clusters` is
    each row's cluster, as a code from 0, and `costs` is what an error on it costs.
    """

    if clusters is not None:  # small codes make the reads in sorted order miss the cache less
        clusters = clusters.astype(np.min_scalar_type(-1 - int(clusters.max(initial=0))))

    def plain(values: Array) -> Tally:
        sort_in_place(values)
        return Tally(values, cases=len(values))

    def weighed(rows: Array) -> Tally:
        values = sort_rows(scores, rows)
        kept = rows.copy() if keep_rows else None
        members = None if clusters is None else clusters.take(rows)
        prices = None if costs is None else costs.take(rows)
        if weights is None and counts is None:
            return Tally(values, len(values), rows=kept, clusters=members, costs=prices)
        cases = len(rows) if counts is None else int(counts.take(rows).sum())
        held = squared = None
        if weights is not None and counts is not None:
            held = counts.take(rows)
            squared = weights.take(rows) ** 2 * held if squares is None else squares.take(rows)
        fourth = None if fourths is None else fourths.take(rows)
        # The row numbers are not needed again, so the running total takes over their memory.
        running = rows if weights is None else rows.view(np.float64)
        for piece in chunks(len(rows)):
            factors = [by.take(rows[piece]) for by in (weights, counts) if by is not None]
            running[piece] = factors[0] if len(factors) == 1 else factors[0] * factors[1]
        np.cumsum(running, out=running)
        return Tally(values, cases, running, held, squared, kept, fourth, members, prices)

    if all(column is None for column in (weights, counts, clusters, costs)) and not keep_rows:
        return in_parallel(plain, split(scores, codes, groups), rows=len(codes))
    return in_parallel(weighed, split(None, codes, groups), rows=len(codes))
