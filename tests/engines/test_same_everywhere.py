"""The same rows give the same numbers, intervals and labels, whatever holds them."""

import datetime
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wvplots_py as wv
from tests.support import pair_wins

DAY = datetime.timedelta(days=1)
#: Each truth's spellings of the negative class, of the positive one and of a gap; and its target.
TRUTHS = [
    ([False], [True], [None], None),
    ([0], [1], [None], None),
    ([-1.0], [1.0], [None, np.nan], None),
    (["FALSE", "0"], ["true ", "1"], ["#N/A", "NA", None], None),
    (["no", "No"], ["yes", " YES"], ["", "null", None], "yes"),
    (["3.1", "3.9"], ["3.10"], ["N/A"], "3.10"),
]
SEGMENTS = [
    pa.array(["3.1", "3.10", "3.9", "10"]),
    pa.array(["b", "Ä", "a", None]),
    pa.array([10, 9, None]),
    pa.array([0.1, 0.25, np.nan], pa.float32()),
    pa.array([True, False, None]),
    pa.array([datetime.date(2024, 10, 1), datetime.date(2024, 2, 1), None]),
    pa.array([datetime.datetime(2024, 10, 1), datetime.datetime(2024, 2, 1)]),
]
SCORES = {
    "float64": lambda z: pa.array(z),
    "float32": lambda z: pa.array(z.astype("float32")),
    "ties": lambda z: pa.array((2 * z).astype("int16"), mask=z > 2),
    "big": lambda z: pa.array((9 * z).astype("int64") + 2**60),
    "odd": lambda z: pa.array(
        np.select([z > 1.5, z < -1.5, abs(z) < 0.1], [np.inf, -np.inf, np.nan], z)
    ),
}


@st.composite
def cases(draw):
    """A table, the options to read it with, and its AUC by counting pairs."""
    rng = np.random.default_rng(draw(st.integers(0, 1000)))
    n = draw(st.integers(60, 120))
    *spellings, target = draw(st.sampled_from(TRUTHS))
    kind = rng.choice(3, n, p=[0.5, 0.45, 0.05])
    groups = draw(st.sampled_from(SEGMENTS))
    columns = {
        "x": SCORES[draw(st.sampled_from(list(SCORES)))](rng.normal(kind == 1)),
        "y": pa.array([spellings[k][rng.integers(len(spellings[k]))] for k in kind]),
        "weights": rng.lognormal(0, 1, n),
        "counts": rng.integers(0, 4, n),
        "by": groups.take(rng.integers(len(groups), size=n)),
    }
    roles = [role for role in ("weights", "counts", "by") if draw(st.booleans())]
    options = {role: role for role in roles}
    options |= {"truth_target": target, "direction": draw(st.sampled_from(["higher", "lower"]))}

    used = kind < 2
    for name in {"x", *roles} & {"x", "by"}:
        used &= ~np.asarray(columns[name].is_null(nan_is_null=True))
    mass = np.prod([np.ones(n), *(columns[role] for role in roles if role != "by")], axis=0)[used]
    y = kind[used] == 1
    wins = pair_wins(columns["x"].filter(used), y)
    auc = np.average(wins, weights=np.outer(mass[y], mass[~y]))
    table = pa.table(columns)
    if order := draw(st.sampled_from([None, "x", "y"])):
        table = table.sort_by(order)
    return table, options, auc if options["direction"] == "higher" else 1 - auc


def results(frame, options):
    """Everything that must agree: what must be identical, and the numbers."""
    sweep = wv.threshold_sweep(frame, "x", "y", **options)
    labels = [sweep.names.positive, sweep.names.negative, *sweep.segments]
    exact = [[(type(label), str(label)) for label in labels], sweep.n_missing]
    numbers = []
    for part in (sweep, *sweep.segments.values()):
        exact += [part.n_positive, part.n_negative]
        if part.has_both_classes:
            table = part.table()
            exact.append(table["threshold"].tolist())
            numbers += [
                part.auc,
                *part.auc_interval(),
                *table["sensitivity"],
                *table["specificity"],
            ]
    return exact, numbers


def check(case, readers):
    table, options, auc = case
    exact, numbers = results(table, options)
    assert numbers[0] == pytest.approx(auc)
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder) / "rows.parquet")
        pq.write_table(table, path, row_group_size=40)
        for read in readers:
            found = results(read(path), options)
            assert found[0] == exact
            assert found[1] == pytest.approx(numbers, abs=1e-9, nan_ok=True)


@given(cases())
def test_in_memory(case):
    table = case[0]
    check(
        case,
        [
            lambda path: table.to_pandas(),
            lambda path: table.to_pandas(types_mapper=pd.ArrowDtype),
            lambda path: table.to_pydict() | {"x": table["x"], "by": table["by"]},
            lambda path: pl.from_arrow(table),
            pd.read_parquet,
            lambda path: pd.read_parquet(path, dtype_backend="pyarrow"),
            lambda path: pd.read_parquet(path, dtype_backend="numpy_nullable"),
            pl.read_parquet,
            pq.read_table,
            lambda path: pq.read_table(path, read_dictionary=["y"]),
        ],
    )


def test_on_each_engine(engine, scan):
    @settings(max_examples={"spark": 5, "dask": 8}.get(engine, 40))
    @given(cases())
    def agree(case):
        check(case, [scan])

    agree()
