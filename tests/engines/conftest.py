import importlib.util
import os

import duckdb
import pandas as pd
import polars as pl
import pytest

ROW_GROUP = 100_000


def installed(package, extra):
    if importlib.util.find_spec(package) is None:
        assert not os.environ.get("WVPLOTS_TEST_ALL"), f"{package} is not installed"
        pytest.skip(f"needs the {extra} extra")


@pytest.fixture(
    scope="package",
    params=[
        pytest.param(name, marks=pytest.mark.xdist_group(name))
        for name in ("polars", "duckdb", "dask", "spark")
    ],
)
def engine(request):
    return request.param


@pytest.fixture(scope="package")
def scan(engine):
    """A function from a Parquet file to a lazy frame."""
    if engine == "polars":
        yield pl.scan_parquet
    elif engine == "duckdb":
        yield duckdb.connect().read_parquet
    elif engine == "dask":
        installed("dask", "dask")
        import dask.dataframe
        from dask.distributed import Client, LocalCluster

        options = {
            "n_workers": 2,
            "threads_per_worker": 1,
            "host": "127.0.0.1",
            "dashboard_address": "127.0.0.1:0",
        }
        with LocalCluster(**options) as cluster, Client(cluster):
            yield lambda path: dask.dataframe.read_parquet(path, split_row_groups=True)
    else:
        installed("pyspark", "spark")
        from benchmarks.engines import local_spark

        with local_spark() as session:
            yield session.read.parquet


@pytest.fixture
def lazy(scan, tmp_path):
    """A function from columns to a lazy frame. polars writes the file, as it keeps NaN."""

    def through_parquet(columns):
        path = str(tmp_path / f"{len(list(tmp_path.iterdir()))}.parquet")
        frame = (
            pl.from_pandas(columns) if isinstance(columns, pd.DataFrame) else pl.DataFrame(columns)
        )
        frame.write_parquet(path, row_group_size=ROW_GROUP)
        return scan(path)

    return through_parquet


def pytest_itemcollected(item):
    for ignored in (
        "ignore:Left out",
        "ignore:PySpark does not yet fully support pandas",
        "ignore::ResourceWarning",  # sockets that PySpark leaves to the collector
    ):
        item.add_marker(pytest.mark.filterwarnings(ignored))
