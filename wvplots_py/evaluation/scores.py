"""Which scores a call names, and each one's own direction and threshold."""

from collections.abc import Hashable, Mapping
from typing import Any

from wvplots_py.counts.sample import Direction
from wvplots_py.inputs import options
from wvplots_py.inputs.columns import listing
from wvplots_py.sweep.sweep import Sweep

#: The name to show for each score, and its column.
Scores = Mapping[Hashable, Hashable]


def names_several(xvar: Any) -> bool:
    """Whether `xvar` is a list or mapping of scores. A tuple is one column's name."""
    return isinstance(xvar, list | Mapping)


def scores_of(xvar: Any) -> Scores:
    """The scores that `xvar` stands for."""
    if not names_several(xvar):
        return {xvar: xvar}
    names = options.several("xvar", list(xvar))
    return dict(xvar) if isinstance(xvar, Mapping) else {name: name for name in names}


def as_list(xvars: Any) -> Any:
    """`xvars` as several scores; as in R, one name is a list of one."""
    return xvars if xvars is None or names_several(xvars) else [xvars]


def pair_of(first: Any, second: Any) -> dict[Any, Any]:
    """Two scores under names that differ, even if their columns do not."""
    return {first: first, f"{second} (2)" if second == first else second: second}


def per_score(option: str, value: Any, scores: Scores, default: Any = None) -> dict[Hashable, Any]:
    """An option's value for each score. A mapping goes by name, or else by column."""
    if not isinstance(value, Mapping):
        return dict.fromkeys(scores, value)
    unknown = [key for key in value if key not in scores and key not in scores.values()]
    if unknown:
        raise ValueError(
            f"{option}= names {listing(unknown)}, but the scores are {listing(list(scores))}."
        )
    by_column = {key: own for key, own in value.items() if key not in scores}
    return {
        name: value.get(name, by_column.get(column, default)) for name, column in scores.items()
    }


def directions_of(direction: Any, scores: Scores) -> dict[Hashable, Direction]:
    """Each score's direction."""
    found = per_score("direction", direction, scores, "higher")
    return {
        name: options.one_of("direction", own, ("higher", "lower")) for name, own in found.items()
    }


def sweeps_in(frame: Any) -> dict[Hashable, Sweep]:
    """The sweeps that stand in for a frame: one, a list or a mapping. Otherwise none."""
    if isinstance(frame, Sweep):
        return {frame.names.score: frame}
    if isinstance(frame, list | tuple) and any(isinstance(item, Sweep) for item in frame):
        names = [item.names.score if isinstance(item, Sweep) else None for item in frame]
        if len(set(names)) < len(names):
            raise ValueError("Name these sweeps, as in {'train': sweep1, 'test': sweep2}.")
        frame = dict(zip(names, frame, strict=True))
    if not isinstance(frame, Mapping) or not any(isinstance(v, Sweep) for v in frame.values()):
        return {}
    if not all(isinstance(item, Sweep) for item in frame.values()):
        raise TypeError("Give only sweeps, as in {'train': sweep1, 'test': sweep2}, or none.")
    options.several("The mapping of sweeps", list(frame))
    return dict(frame)
