"""The scores that are left off an axis, so that the rest can be read.

Its constants are our own tuning.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from wvplots_py.counts.tally import Tally
from wvplots_py.geometry.scales import Scale, roundest
from wvplots_py.geometry.spans import Span, bulk, drawable, extent, full_span
from wvplots_py.geometry.ties import FEWEST_TIED, cases_outside

#: A tail is this share of a class. It is far if it is longer than this share of all between the
#: tails, and about a third of that length is then shown.
_TAIL, _FAR = 0.005, 2 / 3
#: A score with more values than this is a measurement, whose range says what is plausible.
_MOST_CATEGORIES = 25


def shown_span(tallies: Sequence[Tally], scale: Scale) -> Span:
    """The scores to show: all but wild outliers, and but the far end of a long, thin tail."""
    tallies = drawable(tallies)
    span = bulk(tallies) if scale.is_linear else full_span(tallies)
    if not tallies:
        return span
    inner = [t.values[t.index_at(np.array([_TAIL, 1 - _TAIL]) * t.total)] for t in tallies]
    body = scale.forward(np.clip([float(np.min(inner)), float(np.max(inner))], *span))
    reach = _FAR * np.ptp(body)
    is_far = (np.abs(scale.forward(span) - body) > reach) & (reach > 0)
    lows, highs = scale.inverse(body[:, None] + reach * np.array([[-0.5, -0.2], [0.2, 0.5]]))
    low = roundest(*lows.tolist()) if is_far[0] else span[0]
    return low, roundest(*highs.tolist()) if is_far[1] else span[1]


def left_off(tallies: Sequence[Tally], scale: Scale, span: Span) -> list[tuple[int, float]]:
    """How many cases lie below `span` and above it, each with a round score they lie beyond."""
    low, high = scale.padded(span, 1e-8)
    below, above = cases_outside(tallies, low, np.inf), cases_outside(tallies, -np.inf, high)
    if not below + above:
        return [(0, low), (0, high)]
    # The round score may lie anywhere near the end, between the scores on each side of it.
    outer, inner = scale.padded(span, 0.02), scale.spaced(span, 51)[[1, -2]]
    ranks = [(t, np.r_[t.rank(low), t.rank(high, "right")]) for t in tallies if len(t)]
    beside = [t.values.take(np.r_[at - 1, at], mode="clip") for t, at in ranks]
    scores = np.concatenate([*beside, outer, inner], dtype=float)
    shown = scores[(scores >= low) & (scores <= high)].tolist()
    under = math.nextafter(scores[scores < low].max(initial=outer[0]), high)
    over = math.nextafter(scores[scores > high].min(initial=outer[1]), low)
    return [(below, roundest(under, min(shown))), (above, roundest(max(shown), over))]


def without_special_codes(tallies: list[Tally]) -> list[Tally]:
    """The tallies without a special code at either end, such as -9999 among scorecard points.

    That is a repeated value, of a minority of each class, which lies further from the other scores
    than twice their range.
    """
    low, high = extent(tallies)
    is_measured = any(tally.cases and tally.distinct(_MOST_CATEGORIES) is None for tally in tallies)
    if not is_measured or (low >= 0 and high <= 1):  # a probability's 0 and 1 are no codes
        return tallies
    inner = [t.values[t.rank(low, "right") : t.rank(high)] for t in tallies]
    first = min((float(values[0]) for values in inner if len(values)), default=low)
    last = max((float(values[-1]) for values in inner if len(values)), default=high)

    def is_code(value: Any, gap: float) -> bool:
        repeats = [t.cases - cases_outside([t], value, value) for t in tallies]
        is_minority = all(count < t.cases / 2 for count, t in zip(repeats, tallies, strict=True))
        return gap > 2 * (last - first) and sum(repeats) >= FEWEST_TIED and is_minority

    below = low if is_code(low, first - low) else -np.inf
    above = high if is_code(high, high - last) else np.inf
    return tallies if np.isinf([below, above]).all() else [t.between(below, above) for t in tallies]
