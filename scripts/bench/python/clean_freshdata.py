"""FreshData's conservative strategy, from file to cleaned frame."""

from typing import Any

import freshdata  # type: ignore[import-not-found]
import pandas as pd
from timing import report_timings


def clean(path: str, options: dict[str, Any], saveAs: str | None = None) -> None:
    frame = freshdata.clean(
        pd.read_csv(path, dtype=str, keep_default_na=False, na_values=[""]),
        strategy="conservative",
        verbose=False,
        column_names=options["renameColumns"],
        strip_whitespace=options["trim"],
        normalize_sentinels=options["missingValues"],
        drop_empty_columns=options["dropEmptyColumns"],
        drop_empty_rows=options["dropEmptyRows"],
        fix_dtypes=options["cast"],
        drop_duplicates=options["dropDuplicates"],
        impute=options.get("impute"),
        outliers=options.get("outliers"),
    )
    if saveAs:
        pd.DataFrame(frame).to_parquet(saveAs, index=False)


if __name__ == "__main__":
    report_timings(clean)
