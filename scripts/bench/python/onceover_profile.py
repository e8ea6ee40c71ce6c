"""onceover, from file to report, on the Polars reader that it is built for."""

from pathlib import Path

import onceover  # type: ignore[import-not-found]
import polars as pl
from timing import report_timings


def read(path: str, dates: bool) -> pl.DataFrame:
    suffix = Path(path).suffix
    if suffix == ".parquet":
        return pl.read_parquet(path)
    if suffix == ".arrow":
        return pl.read_ipc(path)
    return pl.read_csv(path, try_parse_dates=dates)


def profile(path: str, budget: str, dates: bool = True) -> object:
    return onceover.profile(read(path, dates), budget=budget)


if __name__ == "__main__":
    report_timings(profile)
