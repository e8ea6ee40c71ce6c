"""A table's first look, in a notebook. The analysis runs in the browser; this package only carries the table there."""

from ._table_bytes import Source
from ._widget import Options, ReportWidget, show

__all__ = ["Options", "ReportWidget", "Source", "show"]
