"""pandas, reading a workbook through openpyxl."""

import pandas as pd
from timing import report_timings


def read(path: str) -> object:
    return pd.read_excel(path, engine="openpyxl")


if __name__ == "__main__":
    report_timings(read)
