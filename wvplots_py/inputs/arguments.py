"""Arrays in place of column names: a call's arguments become a frame and names, once for all."""

from collections.abc import Hashable, Iterator, Mapping, MutableMapping, Set, Sized, ValuesView
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count
from numbers import Number
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd
from pandas.api.types import is_hashable

from wvplots_py.inputs.columns import as_lazy, check_names, column_names, listing
from wvplots_py.inputs.labels import MAX_GROUPS
from wvplots_py.inputs.series import check_shape, columns_of
from wvplots_py.inputs.stand_in import stands_in

#: Every parameter that takes a column, and what to call an array that is given to it.
_PLAIN_NAMES = {
    "xvar": "x",
    "xvars": "score",
    "xvar1": "score 1",
    "xvar2": "score 2",
    "yvar": "y",
    "zvar": "z",
    "meas_vars": "variable",
    "truth_var": "truth",
    "truth_var1": "truth",
    "truth_var2": "truth",
    "cost_var": "cost",
    "feature": "feature",
    "cvar": "group",
    "groupvar": "group",
    "group_var": "group",
    "condvar": "category",
    "refinevar": "group",
}
_LISTS = ("xvars", "meas_vars", "feature")
#: Likewise the shared options that take a column.
COLUMN_OPTIONS = {
    "by": "segment",
    "folds": "fold",
    "weights": "weight",
    "counts": "count",
    "cluster": "cluster",
    "cost_fp": "false positive cost",
    "cost_fn": "false negative cost",
}
#: The shared options that take a number as well as a column.
COSTS = ("cost_fp", "cost_fn")


class ClassColumns(dict[Hashable, Any]):
    """One model's scores, a column for each class, under the names that they came with."""


class NumberedColumns(ClassColumns):
    """The columns of a matrix, which have only their positions for names."""


def column_options(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """The shared options among `arguments` that are given a column."""
    return {
        name: value
        for name, value in arguments.items()
        if name in COLUMN_OPTIONS
        and value is not None
        and not (name in COSTS and isinstance(value, Number))
    }


def name_columns(function: str, arguments: MutableMapping[str, Any]) -> None:
    """Change `arguments` so that every column is given by its name in the frame.

    If any column is an array, the frame becomes a mapping of the columns in use. Nothing is copied.
    A frame that `stands_in` for its columns too, as a sweep does, is left alone.
    """
    own = [name for name in arguments if name in _PLAIN_NAMES]
    for name in COSTS:
        if getattr(arguments.get(name), "shape", None) == ():
            arguments[name] = arguments[name].item()
    shared = list(column_options(arguments))
    if "frame1" in arguments:
        frames = {f"frame{i}": [f"xvar{i}", f"truth_var{i}"] for i in (1, 2)}
    elif "frame" in arguments and own:
        frames = {"frame": own}
    else:
        return
    readers = {
        parameter: _Reader(function, arguments, arguments[parameter], columns, shared)
        for parameter, columns in frames.items()
        if not stands_in(arguments[parameter])
    }
    # A shared option names one column in both frames, so no array may take either frame's names.
    in_use = {name for reader in readers.values() for name in reader.names}
    for parameter, reader in readers.items():
        arguments[parameter], named = reader.finish(in_use)
        arguments.update(named)


@dataclass(eq=False)
class _Array:
    """Values that stand where a name would."""

    parameter: str
    values: Any
    choices: list[Hashable]  #: what to call them, from the best name to the plainest


class _Reader:
    """Sorts the column arguments that belong to one frame into names and arrays."""

    def __init__(
        self,
        function: str,
        arguments: Mapping[str, Any],
        frame: Any,
        own: list[str],
        shared: list[str],
    ) -> None:
        self.function, self.frame, self.is_classifier = function, frame, "direction" in arguments
        classes = arguments.get("classes")
        self.n_classes = len(classes) if isinstance(classes, Sized) else None
        self.names: list[Hashable] = []
        self.arrays: list[_Array] = []
        #: The right call with arrays, for messages.
        self.call = f"{function}({', '.join(map(self._example, own))})"
        if _is_one_column(frame):
            raise TypeError(
                f"{function}'s first argument is a table, or a mapping of names to arrays; got "
                f"{type(frame).__name__}. Give arrays by keyword: {self.call}."
            )
        # Shared options come first, so that their arrays get the same names in both frames.
        given = [name for name in (*shared, *own) if arguments[name] is not None]
        self.found = {name: self._read(name, arguments[name]) for name in given}
        if frame is None and (self.names or not self.arrays):
            problem = f"to find {listing(self.names)} in" if self.names else "and no arrays"
            raise TypeError(
                f"{function} got no frame {problem}. Pass a frame and the names of its columns, "
                f"or only arrays: {self.call}."
            )

    def finish(self, in_use: Set[Hashable]) -> tuple[Any, dict[str, Any]]:
        """The frame, and the arguments as names in it. No array gets a name that is `in_use`."""
        if not self.arrays:
            return self.frame, self.found
        columns = self._named_columns()
        names: dict[_Array, Hashable] = {}
        for array in self.arrays:
            numbered = (f"{array.choices[-1]} {i}" for i in count(2))
            choices = chain(array.choices, numbered)
            names[array] = next(name for name in choices if name not in {*in_use, *columns})
            columns[names[array]] = array.values

        def named(found: Any) -> Any:
            if isinstance(found, dict):
                return type(found)({key: named(item) for key, item in found.items()})
            if isinstance(found, list):
                return [named(item) for item in found]
            return names[found] if isinstance(found, _Array) else found

        return columns, named(self.found)

    def _named_columns(self) -> dict[Hashable, Any]:
        """The frame's columns that are in use, once the arrays are known to fit them."""
        if self.frame is not None and as_lazy(self.frame) is not None:
            raise TypeError(
                f"{self.arrays[0].parameter} is an array, which cannot be matched to the rows of a "
                "lazy frame. Add it as a column in the engine and pass its name, or give only "
                f"arrays: {self.call}."
            )
        columns: dict[Hashable, Any] = {}
        if self.names:
            check_names(self.frame, self.names)
            columns = {name: self.frame[name] for name in self.names}
        lengths = [(f"column {name!r}", len(values)) for name, values in columns.items()]
        lengths += [(array.parameter, len(array.values)) for array in self.arrays]
        if len({length for _, length in lengths}) > 1:
            found = ", ".join(f"{subject} has {length:,}" for subject, length in lengths)
            raise ValueError(
                f"The columns must be equally long, but {found} values. Take them all from the "
                f"same rows: {self.call}."
            )
        return columns

    def _read(self, parameter: str, value: Any) -> Any:
        """`value` as a name or an `_Array`, or as a list or a dict of these."""
        plain, takes_models = self._plain_name(parameter), self._takes_models(parameter)
        if not takes_models and parameter not in (*_LISTS, "by", "folds"):
            if isinstance(value, list) and self._are_names(value):
                raise TypeError(f"{parameter} takes one column, but got the list {value!r}.")
            return self._column(parameter, self._as_matrix(value), plain)
        read = self._model if takes_models else self._column
        if isinstance(value, Mapping):
            found = {key: read(parameter, value[key], plain, key) for key in value}
            return found if takes_models else list(found.values())
        value = list(value) if isinstance(value, Iterator | Set | ValuesView) else value
        value = self._as_matrix(value)
        members, is_frame = self._members(value), nw.dependencies.is_into_dataframe(value)
        # A matrix of scores is one model, and so is a frame whose columns are numbered like one.
        is_several = not _width(value) or is_frame or parameter == "meas_vars"
        if is_frame and takes_models:
            is_several = all(isinstance(name, str) for name in column_names(value))
        if members is None or not is_several:
            one = read(parameter, value, plain)
            return [one] if parameter in _LISTS and not isinstance(one, ClassColumns) else one
        found = {
            f"{plain} {i}": read(parameter, item, f"{plain} {i}", key if is_frame else None)
            for i, (key, item) in enumerate(members, 1)
        }
        has_matrices = any(isinstance(item, ClassColumns) for item in found.values())
        return found if has_matrices else list(found.values())

    def _model(self, parameter: str, value: Any, plain: str, key: Any = None) -> Any:
        """One model's column, or its column for each class."""
        value = self._as_matrix(value)
        members = self._members(value)
        if not members or _width(value) == 1:  # a matrix of one column, as Keras gives
            return self._column(parameter, value, plain, key)
        if len(members) > MAX_GROUPS:
            raise ValueError(
                f"{parameter} has {len(members):,} columns, and the limit for classes is "
                f"{MAX_GROUPS}. If each row is a class, transpose it."
            )
        is_numbered = [label for label, _ in members] == list(range(len(members)))
        kind = NumberedColumns if is_numbered and not isinstance(value, Mapping) else ClassColumns
        plain = plain if key is None else str(key)
        return kind((k, self._column(parameter, one, plain, f"{plain} {k}")) for k, one in members)

    def _members(self, value: Any) -> list[tuple[Hashable, Any]] | None:
        """The columns in `value`, each with its name or position; None if it is itself one."""
        if self._is_name(value):
            return None
        if isinstance(value, Mapping):  # or else one column, as DataFrame.to_dict() writes it
            is_one = all(isinstance(item, Number | None) for item in value.values())
            return None if is_one else list(value.items())
        if nw.dependencies.is_into_dataframe(value):
            check_names(value, column_names(value))
            return [(name, value[name]) for name in column_names(value)]
        if getattr(value, "ndim", 1) != 1:
            return list(enumerate(columns_of(value))) if value.ndim == 2 else None
        if isinstance(value, list | tuple):
            if not all(map(self._is_name, value[:MAX_GROUPS])):
                return list(enumerate(value))
            return [(name, name) for name in value] if self._are_names(value) else None
        if isinstance(value, pd.Index | pd.Series | np.ndarray) and value.dtype.kind in "OUi":
            are_names = self._are_names(value, misspelt=isinstance(value, pd.Index))
            return [(name, name) for name in value.tolist()] if are_names else None
        return None

    def _as_matrix(self, value: Any) -> Any:
        """A list of rows as a matrix, in which a masked entry is None; anything else as it is."""
        first = value[0] if isinstance(value, list | tuple) and value else None
        if not (isinstance(first, list) or (isinstance(first, np.ndarray) and first.ndim == 1)):
            return value
        if len(value) <= len(value[0]) != self.n_classes:  # a list of columns
            return value
        return np.array([[None if item is np.ma.masked else item for item in row] for row in value])

    def _column(self, parameter: str, value: Any, plain: str, key: Any = None) -> Any:
        if self._is_name(value):
            self._check_name(parameter, value)
            self.names.append(value)
            return value
        check_shape(parameter, value)
        own = getattr(value, "name", None) if key is None else key
        self.arrays.append(_Array(parameter, value, [plain] if own in (None, "") else [own, plain]))
        return self.arrays[-1]

    def _check_name(self, parameter: str, value: Any) -> None:
        """Refuse what other libraries take in a column's place, such as ``folds=5``."""
        if isinstance(value, str) or (is_hashable(value) and value in self._known):
            return
        if parameter == "folds":
            raise TypeError(
                f"folds is a column that holds each row's fold; got {value!r}. From a splitter, "
                "fill one in: for i, (_, test) in enumerate(cv.split(X, y)): fold[test] = i."
            )
        if not isinstance(value, Number | bytes):
            raise TypeError(
                f"{parameter} must be a column's name or an array of its values; got "
                f"{type(value).__name__}."
            )

    def _is_name(self, value: Any) -> bool:
        if isinstance(value, tuple):
            return is_hashable(value[:MAX_GROUPS]) and value in self._known
        return isinstance(value, str | bytes) or (
            isinstance(value, Hashable) and not hasattr(value, "__len__")
        )

    def _are_names(self, items: Any, misspelt: bool = True) -> bool:
        """Whether single items name columns, perhaps `misspelt`, or are a value for each row."""
        if not len(items):
            return self.frame is not None and self._rows != 0
        if self.frame is None or len(items) > max(MAX_GROUPS, len(self._known)):
            return False
        if not all(map(is_hashable, items)):
            return False
        known, distinct = set(items) <= set(self._known), len(set(items)) == len(items)
        if len(items) == self._rows:
            return known and distinct
        return known or (misspelt and distinct and not all(isinstance(i, Number) for i in items))

    @cached_property
    def _known(self) -> list[Hashable]:
        return [] if self.frame is None else column_names(self.frame)

    @cached_property
    def _rows(self) -> int | None:
        if as_lazy(self.frame) is not None:
            return None
        if isinstance(self.frame, Mapping):
            return len(next(iter(self.frame.values()), []))
        return len(self.frame)

    def _takes_models(self, parameter: str) -> bool:
        return self.is_classifier and parameter in ("xvar", "xvars")

    def _plain_name(self, parameter: str) -> str:
        names = _PLAIN_NAMES | COLUMN_OPTIONS
        return "score" if self._takes_models(parameter) else names[parameter]

    def _example(self, parameter: str) -> str:
        name = self._plain_name(parameter).replace(" ", "")
        if parameter in _LISTS:
            return f"{parameter}=[{name}1, {name}2]"
        return f"{parameter}={name}"


def _width(value: Any) -> int:
    """The number of columns of a matrix or a frame; otherwise 0."""
    shape: Any = getattr(value, "shape", ())
    return shape[1] if len(shape) == 2 else 0


def _is_one_column(frame: Any) -> bool:
    """Whether what was given as the frame is an array, as in scikit-learn's ``(y, scores)``."""
    is_table = isinstance(frame, Mapping) or nw.dependencies.is_into_dataframe(frame)
    if is_table or as_lazy(frame) is not None:
        return False
    return isinstance(frame, list | tuple) or hasattr(frame, "__array__")
