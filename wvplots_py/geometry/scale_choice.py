"""Choosing the scale, and the stretch of it, on which every class of a score can be read."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import Any, get_args

import numpy as np

from wvplots_py.arrays import Array
from wvplots_py.counts.tally import Tally
from wvplots_py.geometry.density import Span, bulk, extent
from wvplots_py.geometry.scales import LINEAR, Scale, XScale, roundest
from wvplots_py.geometry.ties import find_lattice, mass_between, probe

#: The share of the axis that the middle half of a class needs: a tenth, with room for margins.
_READABLE = 0.11
#: An axis this many times too long for that still leaves a bare tenth.
LEEWAY = 1.065
#: What it is given where a choice of offsets allows.
_ROOMY = 0.14
#: The part of a linear axis at each end that one of thirty bins would take.
_SLIVER = 1 / 30
#: The quartiles of a smaller class say too little to choose an axis by.
_FEWEST_CASES = 15
#: A score with no more values than this is drawn value by value.
HANDFUL = 25
#: Probabilities may pass 0 and 1 by this much, through rounding.
_ROUNDING = 1e-6
_LARGEST_LOGIT_OFFSET = 0.01
#: An axis is bent around one class only if it has this share of the rows, and this many cases.
_MOST_ROWS, _MANY_CASES = 0.8, 500
#: The shares of a class that may be left off each end of the axis.
_TAILS = np.array([0, 1e-5, 1e-4, 3e-4, 1e-3, 3e-3, 1e-2])


def choose_scale(
    tallies: Sequence[Tally], xscale: XScale = "auto", name: Any = "score", *, graded: bool = False
) -> Scale:
    """The scale for the classes of one score, or of several that share an axis.

    ``"auto"`` is linear, unless the middle half of a class would then cover less than a tenth of
    the axis, and log-odds (for probabilities) or log (for a long tail) would do clearly better.
    For other scores, such as margins, the last resort is a log scale on both sides of most rows.
    `graded` says that the values are the codes of ordered grades.
    """
    if not isinstance(xscale, str) or xscale not in get_args(XScale):
        choices = ", ".join(map(repr, get_args(XScale)))
        raise ValueError(f"xscale must be one of {choices}; got {xscale!r}.")
    if xscale == "linear" or (xscale == "auto" and graded):
        return LINEAR
    tallies = _finite(tallies)
    span = _full_span(tallies)
    if xscale != "auto":
        _check_range(xscale, span, name, graded)
    if not tallies:
        return LINEAR
    middles = _middle_halves(tallies)
    if xscale != "auto":
        return _best(_scales(xscale, tallies, span), middles, span)

    linear = _coverage(LINEAR, middles, bulk(tallies))
    is_piled = _are_probabilities(span) and _crowds_both_ends(tallies)
    if linear >= _READABLE and not is_piled:
        return LINEAR
    scale = _best(_usual_scales(tallies, middles, span) or [LINEAR], middles, span)
    if not is_piled and _coverage(scale, middles, span) < min(1.5 * linear, _ROOMY):
        scale = LINEAR
    lows, highs = _tail_ends(tallies, span)
    options = scale, *_stronger_scales(scale, tallies, span)
    for wanted, option in product((_READABLE, _READABLE / LEEWAY), options):
        if _coverage(option, middles, (lows[-1], highs[-1])) >= wanted:
            return option
    return scale


def _usual_scales(tallies: Sequence[Tally], middles: Array, span: Span) -> list[Scale]:
    """Log-odds for probabilities, log for a long tail, and otherwise none."""
    if _are_probabilities(span):
        return _scales("logit", tallies, span)
    if span[0] < 0 or not _has_long_tail(tallies, span[0]):
        return []
    scales = _scales("log", tallies, span)
    if _coverage(_best(scales, middles, span), middles, span) < _READABLE:
        # Such as a local outlier factor, whose tail starts from 1 and not from 0.
        scales += _scales("log", tallies, span, _floor_of(tallies, span[0]))
    return scales


def _stronger_scales(scale: Scale, tallies: Sequence[Tally], span: Span) -> list[Scale]:
    """Last resorts for a narrow class of most rows beside a wide one, from the mildest."""
    if scale.kind == "logit":
        tops = [top for top in (0.03, 0.1, 0.3, 1.0) if top > scale.top_offset]
        return [replace(scale, top_offset=top) for top in tops] + _scales("log", tallies, span)
    largest = max(tallies, key=lambda tally: tally.total)
    is_most = largest.total >= _MOST_ROWS * sum(tally.total for tally in tallies)
    low, high = probe(largest)[[250, 750]].tolist()
    if _are_probabilities(span) or not is_most or largest.cases < _MANY_CASES or low == high:
        return []
    centre = roundest(low, high)
    return [Scale("symlog", (high - low) * times, origin=centre) for times in (4, 2, 1, 0.5, 0.2)]


def readable_span(tallies: Sequence[Tally], scale: Scale) -> Span:
    """The scores to show: all but wild outliers, and but thin tails that would crowd the rest.

    Tails are cut by at most 1% of a class on each side, and only if that gives each class's middle
    half a tenth of the axis, or three times the room.
    """
    tallies = _finite(tallies)
    span = bulk(tallies) if scale.is_linear else _full_span(tallies)
    longest = longest_axis(tallies, scale)
    if np.ptp(scale.forward(span)) <= longest:
        return span
    lows, highs = _tail_ends(tallies, span)
    lengths = scale.forward(highs) - scale.forward(lows)[:, None]
    losses = np.where(lengths <= longest, _TAILS + _TAILS[:, None], np.inf)
    if np.isinf(losses).all():
        helps = lengths[-1, -1] <= max(LEEWAY * longest, lengths[0, 0] / 3)
        return (float(lows[-1]), float(highs[-1])) if helps else span
    low, high = np.unravel_index(losses.argmin(), losses.shape)
    return float(lows[low]), float(highs[high])


def longest_axis(tallies: Sequence[Tally], scale: Scale) -> float:
    """The greatest length of axis, in its own units, on which every class is still readable."""
    middles = _middle_halves(_finite(tallies))
    return float(np.diff(scale.forward(middles)).min(initial=np.inf)) / _READABLE


def _tail_ends(tallies: Sequence[Tally], span: Span) -> tuple[Array, Array]:
    """The lowest and the highest scores that are left when each of `_TAILS` is cut off."""
    lows = np.min([t.values[t.index_at(_TAILS * t.total)] for t in tallies], axis=0)
    highs = np.max([t.values[t.index_at((1 - _TAILS) * t.total)] for t in tallies], axis=0)
    return lows.astype(float).clip(*span), highs.astype(float).clip(*span)


def _finite(tallies: Sequence[Tally]) -> list[Tally]:
    return [tally.finite for tally in tallies if len(tally.finite)]


def _full_span(tallies: Sequence[Tally]) -> Span:
    """The extremes of a sample; a theoretical distribution, which has no cases, has none."""
    return extent(tallies) if all(tally.cases for tally in tallies) else bulk(tallies)


def _are_probabilities(span: Span) -> bool:
    return span[0] >= -_ROUNDING and span[1] <= 1 + _ROUNDING


def _check_range(xscale: str, span: Span, name: Any, graded: bool) -> None:
    if graded:
        raise ValueError(f"xscale={xscale!r} needs numbers, but {name!r} holds grades.")
    found = f"but {name!r} runs from {span[0]:.8g} to {span[1]:.8g}"
    if xscale == "logit" and not _are_probabilities(span):
        other = "'log' or 'linear'" if span[0] >= 0 else "'linear'"
        raise ValueError(f"xscale='logit' needs scores from 0 to 1, {found}. Use {other}.")
    if xscale == "log" and span[0] < 0 and not _are_probabilities(span):
        raise ValueError(f"xscale='log' needs scores of at least 0, {found}. Use 'linear'.")


def _middle_halves(tallies: Sequence[Tally]) -> Array:
    """A row of two quartiles for each class, and for what is left of it beside a pile at 0 or 1."""
    rows = []
    for tally in tallies:
        if 0 < tally.cases < _FEWEST_CASES:
            continue
        values = probe(tally)
        rest = values[(values != 0) & (values != 1)]
        enough = len(rest) / len(values) * (tally.cases or np.inf) >= _FEWEST_CASES
        for part in (values, rest) if len(rest) and enough else (values,):
            rows.append(part[[len(part) // 4, 3 * len(part) // 4]])
    return np.array([row for row in rows if row[0] < row[1]]).reshape(-1, 2)


def _coverage(scale: Scale, middles: Array, span: Span) -> float:
    """The least share of the axis that a middle half covers."""
    if not len(middles) or span[0] == span[1]:
        return 1.0
    return float(np.diff(scale.forward(middles)).min() / np.diff(scale.forward(span))[0])


def _best(scales: list[Scale], middles: Array, span: Span) -> Scale:
    """The first scale that is roomy, or else nearly as roomy as any."""
    coverages = np.array([_coverage(scale, middles, span) for scale in scales])
    wanted = min(_ROOMY, max(0.8 * coverages.max(), min(coverages.max(), _READABLE)))
    return scales[int(np.argmax(coverages >= wanted))]


def _crowds_both_ends(tallies: Sequence[Tally]) -> bool:
    """Whether most probabilities other than 0 and 1 are close to one of them.

    The middle half of a class does not show this, if it reaches from one end to the other.
    """
    inside = sum(t.below(1) - t.below(0, "right") for t in tallies)
    middle = sum(mass_between(t, _SLIVER, 1 - _SLIVER) for t in tallies)
    cases, total = sum(t.cases or np.inf for t in tallies), sum(t.total for t in tallies)
    return bool(middle < inside / 2 and cases * inside / total >= 2 * _FEWEST_CASES)


def _has_long_tail(tallies: Sequence[Tally], lowest: float) -> bool:
    """Whether most rows lie at the foot of a range of many values, stray outliers aside."""
    if all(tally.distinct(HANDFUL) is not None for tally in tallies):
        return False
    top = max(probe(tally)[-5] for tally in tallies)
    foot = lowest + 0.3 * (top - lowest)
    return bool(sum(tally.below(foot) for tally in tallies) > sum(t.total for t in tallies) / 2)


def _floor_of(tallies: Sequence[Tally], lowest: float) -> float:
    """A round number at or just under the lowest score."""
    quartile = min(float(probe(tally)[250]) for tally in tallies)
    return roundest(lowest - (quartile - lowest) / 4, lowest)


def _scales(kind: Any, tallies: Sequence[Tally], span: Span, origin: float = 0.0) -> list[Scale]:
    """Scales of one kind, from the truest to the one that most compresses its ends."""
    probes = [probe(tally) for tally in tallies]
    lattice = find_lattice(tallies)
    step = 0.0 if lattice is None else lattice.step
    if kind == "log":
        offsets = _offsets([values - origin for values in probes], span[0] - origin, step, np.inf)
        return [Scale("log", offset, origin=origin) for offset in offsets]
    # Floating point has few numbers near 1, and each bin there must hold several of them.
    precision = max(np.finfo(np.result_type(t.values.dtype, np.float32)).eps for t in tallies)
    top_step = max(step, _power_below(100 * float(precision)))
    low = _offsets(probes, span[0], step, _LARGEST_LOGIT_OFFSET)
    high = _offsets([1 - values for values in probes], 1 - span[1], top_step, _LARGEST_LOGIT_OFFSET)
    pairs = sorted(product(range(len(low)), range(len(high))), key=sum)
    return [Scale("logit", low[i], high[j]) for i, j in pairs]


def _offsets(distances: list[Array], nearest: float, least: float, most: float) -> list[float]:
    """Rising offsets to try at one end, given each class's distances from it, and the `nearest`."""
    apart = [np.sort(values[values > 0]) for values in distances if (values > 0).any()]
    offsets = [nearest / 10] if nearest > 0 else []
    for share in (0.01, 0.1, 0.25, 0.5):
        offsets.append(min((values[int(share * len(values))] for values in apart), default=1.0))
    rounded = [max(min(_power_below(offset), most), least) for offset in offsets]
    return list(dict.fromkeys(rounded))


def _power_below(value: float) -> float:
    return float(f"1e{int(np.floor(np.log10(max(value, 1e-300)) + 1e-9))}")
