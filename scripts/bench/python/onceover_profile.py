"""onceover, from file to report, on the Polars reader that it is built for."""

from pathlib import Path

import onceover
import polars as pl
from timing import report_timings


def read(path: str) -> pl.DataFrame:
    suffix = Path(path).suffix
    if suffix == ".parquet":
        return pl.read_parquet(path)
    if suffix == ".arrow":
        return pl.read_ipc(path)
    return pl.read_csv(path, try_parse_dates=True)


def profile(path: str, budget: str) -> object:
    return onceover.profile(read(path), budget=budget)


if __name__ == "__main__":
    report_timings(profile)
