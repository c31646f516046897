"""Every metric by name: those in the ``METRICS`` of any module in this folder."""

import pkgutil
from functools import cache
from importlib import import_module

from wvplots_py import metrics as _folder
from wvplots_py.inputs import options
from wvplots_py.metrics.metric import Metric, Need, Truth


@cache
def _registry() -> dict[Truth, dict[str, Metric]]:
    found: dict[Truth, dict[str, Metric]] = {"binary": {}, "classes": {}, "amounts": {}}
    for module in pkgutil.walk_packages(_folder.__path__, f"{_folder.__name__}."):
        for one in getattr(import_module(module.name), "METRICS", ()):
            found[one.truth][one.name] = one
    return found


def metrics(truth: Truth = "binary", *, needing: Need | None = None) -> dict[str, Metric]:
    """The metrics of one kind of truth by name, or only those that have some need."""
    known = _registry()[truth]
    return {name: one for name, one in known.items() if needing is None or needing in one.needs}


def usual_metrics(truth: Truth = "binary") -> list[Metric]:
    """The metrics that a table shows unless it is told which, in their order."""
    usual = [one for one in metrics(truth).values() if one.usual is not None]
    return sorted(usual, key=lambda one: one.usual or 0)


def metric(name: str, truth: Truth = "binary") -> Metric:
    """The metric of this name."""
    known = _registry()[truth]
    return known[options.one_of("metric", name, tuple(known))]
