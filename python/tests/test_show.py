import json
from datetime import date, datetime

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import tabsight


def sent_pieces(widget):
    pieces = []
    widget.send = lambda message, buffers: pieces.append((message, bytes(buffers[0])))
    widget._receive(widget, {"kind": "send-table", "view": "a"}, [])
    return pieces


def sent_table(source):
    return pa.ipc.open_stream(b"".join(data for _, data in sent_pieces(tabsight.show(source)))).read_all()


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame, pa.table, lambda data: pa.table(data).to_reader()])
def test_a_table_crosses_as_arrow(make):
    data = {"n": [1.5, None, 3.0], "s": ["a", "b", None]}
    assert sent_table(make(data)).to_pydict() == data


def test_an_index_is_a_column_unless_it_only_numbers_the_rows():
    frame = pd.DataFrame({"key": [7, 8, 9], "x": [1, 2, 3]})
    assert sent_table(frame[frame.x != 2]).column_names == ["key", "x"]
    assert sent_table(frame.set_index("key")).to_pydict() == {"key": [7, 8, 9], "x": [1, 2, 3]}
    assert sent_table(frame.set_axis(["a", "b", "c"]))["index"].to_pylist() == ["a", "b", "c"]


@pytest.mark.parametrize(
    "values",
    [
        [1, "two"],
        [1.5, True],
        [date(2020, 1, 1), 7],
        [datetime(2020, 1, 1, 5), 7],
        [date(2020, 1, 1), datetime(2020, 1, 1, 5)],
    ],
)
def test_a_column_of_mixed_types_crosses_as_text(values):
    frame = pd.DataFrame({"x": [*values, None]}, dtype=object)
    assert sent_table(frame)["x"].to_pylist() == [*map(str, values), None]


@pytest.mark.parametrize(
    ("series", "values"),
    [
        (pd.Series([1, 2.5, None], dtype=object), [1.0, 2.5, None]),
        (pd.Series([[1], [2, 3], None]), [[1], [2, 3], None]),
        (pd.Series([date(2020, 1, 1), None]), [date(2020, 1, 1), None]),
        (pd.Series([1, 0], dtype="Sparse[int]"), [1, 0]),
        (pd.Series(["2020-02", None], dtype="period[M]"), [datetime(2020, 2, 1), None]),
        (pd.cut(pd.Series([1, 3, None]), [0, 2.5, 5]), ["(0.0, 2.5]", "(2.5, 5.0]", None]),
        (pl.Series([1, 2]), [1, 2]),
    ],
)
def test_a_series_crosses_as_one_column_with_its_values(series, values):
    assert [column.to_pylist() for column in sent_table(series).columns] == [values]


def test_a_table_past_the_limit_is_refused_before_it_is_sent(tmp_path):
    (tmp_path / "t.csv").write_text("a\n" * 1000)
    for source in (tmp_path / "t.csv", pa.table({"a": range(1000)})):
        with pytest.raises(ValueError, match="more than 1,000 bytes"):
            tabsight.show(source, limits={"maxBytes": 1000})


def test_names_may_be_numbers_or_repeat():
    assert sent_table(pd.DataFrame([[1, 2, 3]], columns=[0, "a", "a"])).column_names == ["0", "a", "a"]


def test_a_file_crosses_as_it_is_in_pieces(tmp_path):
    content = b"a,b\n" + b"1,2\n" * 2**21
    (tmp_path / "t.csv").write_bytes(content)
    pieces = sent_pieces(tabsight.show(tmp_path / "t.csv"))
    assert [message["isLast"] for message, _ in pieces] == [False, False, True]
    assert b"".join(data for _, data in pieces) == content


def test_the_table_is_not_in_the_state_that_a_notebook_saves():
    state = tabsight.show(pa.table({"x": ["confidential"]})).get_state()
    assert not any(isinstance(value, bytes | memoryview) for value in state.values())
    assert "confidential" not in repr(state)


def test_a_report_comes_back_in_pieces_that_may_split_a_letter():
    widget = tabsight.show(pa.table({"x": [1]}))
    text = json.dumps({"a": "é"}, ensure_ascii=False).encode()
    widget._receive(widget, {"kind": "report", "view": "a", "isLast": False}, [memoryview(text[:8])])
    assert widget.report is None
    widget._receive(widget, {"kind": "report", "view": "a", "isLast": True}, [memoryview(text[8:])])
    assert widget.report == {"a": "é"}


def test_anything_else_is_refused_by_name():
    with pytest.raises(TypeError, match="cannot show a list"):
        tabsight.show([1, 2])
