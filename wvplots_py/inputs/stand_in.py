"""What may be passed in place of a frame and the names of its columns."""

from collections.abc import Mapping
from typing import Any


class StandIn:
    """The base of what has read its columns already, as a sweep has."""


def stands_in(frame: Any) -> bool:
    """Whether `frame` is a `StandIn`, or a list or mapping that holds one."""
    items = frame.values() if isinstance(frame, Mapping) else frame
    if not isinstance(frame, Mapping | list | tuple):
        items = [frame]
    return any(isinstance(item, StandIn) for item in items)
