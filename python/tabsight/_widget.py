"""The kernel's end of the widget. The browser's end is ts/view/widget.ts."""

import json
import os
from pathlib import Path
from typing import Any, Literal, TypedDict, Unpack

import anywidget
import traitlets

from ._table_bytes import Source, table_bytes

# Notebook servers and their proxies drop a message of more than about 10 MB.
PIECE_BYTES = 4 * 2**20
# The most that the element takes on any device. A larger table is refused before it is read and sent.
MOST_BYTES = 2 * 2**30


class Options(TypedDict, total=False):
    """The options of `profile`, under the same names."""

    budget: Literal["quick", "standard", "deep"]
    target: str
    detectors: list[str]
    hints: dict[str, Any]
    read: dict[str, Any]
    redact: bool
    deadlineSeconds: float
    limits: dict[str, int]
    workers: int


class ReportWidget(anywidget.AnyWidget):
    """Shows a table's report. `report` or `error` is set once the browser has finished."""

    _esm = Path(__file__).with_name("widget.js")
    _name = traitlets.Unicode().tag(sync=True)
    _options = traitlets.Dict().tag(sync=True)

    report: "traitlets.Instance[dict[str, Any] | None]" = traitlets.Instance(dict, allow_none=True)
    error: "traitlets.Instance[dict[str, str] | None]" = traitlets.Instance(dict, allow_none=True)

    def __init__(self, source: Source, options: Options) -> None:
        # Not a synced trait, which would be saved into the notebook with the widget's state.
        self._table = table_bytes(source, options.get("limits", {}).get("maxBytes", MOST_BYTES))
        self._report_pieces: dict[str, list[bytes]] = {}
        name = Path(source).name if isinstance(source, str | os.PathLike) else ""
        super().__init__(_name=name, _options=dict(options))
        self.on_msg(self._receive)

    def _receive(self, _widget: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        if message["kind"] == "send-table":
            self._send_table(message["view"])
        elif message["kind"] == "error":
            self.report, self.error = None, message["error"]
        else:
            self._report_pieces.setdefault(message["view"], []).append(bytes(buffers[0]))
            if message["isLast"]:
                self.error, self.report = None, json.loads(b"".join(self._report_pieces.pop(message["view"])))

    def _send_table(self, view: str) -> None:
        size = len(self._table)
        # An empty file is still sent, for the reader to say so.
        for start in range(0, size or 1, PIECE_BYTES):
            end = start + PIECE_BYTES
            self.send({"view": view, "isLast": end >= size}, [self._table[start:end]])


def show(source: Source, **options: Unpack[Options]) -> ReportWidget:
    """Profile a pandas or Polars DataFrame, any table with the Arrow stream interface, or the file at a path."""
    return ReportWidget(source, options)
