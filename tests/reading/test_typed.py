import gzip
import hashlib
import shutil
import sys
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pyreadstat
import pytest

import regreport
from regreport import EnvironmentFailure, Refusal

TABLE = pa.table(
    {
        "money": pa.array([Decimal("0.30"), None, Decimal("123456789.07")], pa.decimal128(20, 2)),
        "count": pa.array([2**40, None, -3]),
        "small": pa.array([200, 100, None], pa.uint8()),
        "on": [True, None, False],
        "day": [date(1970, 1, 2), None, date(1969, 12, 31)],
        "moment": pa.array(
            [datetime(1970, 1, 1, 6, tzinfo=UTC), None, None], pa.timestamp("ns", "Asia/Seoul")
        ),
        "g": ["b ", None, "a"],
        "factor": pa.array(["10", "9", None]).dictionary_encode(),
        "nothing": pa.nulls(3),
        "lists": [[1], [2], []],
    }
)
EXPECTED = {
    "money": [0.3, None, 123456789.07],
    "count": [2**40, None, -3],
    "small": [200, 100, None],
    "on": [1, None, 0],
    "day": [1, None, -1],
    "moment": [0.625, None, None],
    "g": ["b", None, "a"],
    "factor": ["10", "9", None],
    "nothing": [None, None, None],
}


def assert_attachment_reads_back(read, result, columns):
    name, content = result.source.attachment()
    assert hashlib.sha256(content).hexdigest() == result.table.origin.sha256
    again = read(content, columns, name=name)
    assert (again.as_dict(), again.table.origin.sha256) == (result.as_dict(), result.table.origin.sha256)


def test_parquet_types(read, tmp_path):
    pq.write_table(TABLE, tmp_path / "data.parquet", row_group_size=2)
    result = read(None, list(EXPECTED), name="data.parquet", id="count")
    assert (result.as_dict(), result.rows) == (EXPECTED, [1, 2, 3])
    assert result.table.columns["factor"].levels == ("9", "10")
    assert [result.table.row_name(row) for row in (1, 2)] == ["2", "-3"]
    assert_attachment_reads_back(read, result, list(EXPECTED))
    assert "its type is list" in read.refusal(None, ["lists"], name="data.parquet")


def test_large_integers_stay_distinct_as_groups(read):
    frame = pd.DataFrame({"y": [1.0, 2.0], "g": [2**60, 2**60 + 1]})
    assert read(None, ["y"], frame=frame, by=["g"])["g"] == [str(2**60), str(2**60 + 1)]


def test_a_parquet_folder_with_partitions(read, tmp_path):
    for folder, values in {"site=a%20b": [1, 2], "site=c": [3.5], "_temporary": [9]}.items():
        (tmp_path / "set" / folder).mkdir(parents=True)
        pq.write_table(pa.table({"y": values}), tmp_path / "set" / folder / "part-0.parquet")
    (tmp_path / "set" / "_SUCCESS").touch()
    result = read(name="set", id="site")
    assert result.as_dict() == {"y": [1, 2, 3.5], "site": ["a b", "a b", "c"]}
    assert_attachment_reads_back(read, result, None)
    shutil.copytree(tmp_path / "set", tmp_path / "copy", copy_function=shutil.copy)
    assert read(name="copy").table.origin.sha256 == result.table.origin.sha256
    pq.write_table(pa.table({"z": [1]}), tmp_path / "set" / "site=c" / "part-1.parquet")
    assert "not the same in all files" in read.refusal(None, ["y"], name="set")


def test_broken_parquet_is_refused(read, tmp_path):
    pq.write_table(TABLE, tmp_path / "whole.parquet")
    assert "cut short" in read.refusal((tmp_path / "whole.parquet").read_bytes()[:-20], name="data.parquet")
    pq.write_table(TABLE.slice(0, 0), tmp_path / "data.parquet")
    assert "no rows" in read.refusal(name="data.parquet")
    (tmp_path / "folder").mkdir()
    assert "no Parquet files" in read.refusal(name="folder")


def test_a_file_that_changes_after_it_was_hashed_is_refused(read, tmp_path):
    pq.write_table(pa.table({"y": [1, 2]}), tmp_path / "data.parquet")
    first = read(name="data.parquet")
    pq.write_table(pa.table({"y": [1.5, 2], "x": [3, 4]}), tmp_path / "data.parquet")
    with pytest.raises(Refusal, match="changed while"):
        first.again("y")


def test_a_dataframe(read):
    frame = pd.DataFrame(
        {
            "x": pd.array([1, None, 3], "Int64"),
            "mixed": [1.5, "2", None],
            "band": pd.cut([1, 5, np.nan], [0, 2, 9]),
            "month": pd.period_range("1970-01", periods=3, freq="M"),
            "wait": pd.to_timedelta([1, 2, None], "min"),
            7: [0.5, np.nan, -999],
        },
        index=pd.Index(["p", "q", "r"], name="who"),
    )
    before = frame.copy()
    result = read(frame=frame)
    assert result.as_dict() == {
        "who": ["p", "q", "r"],
        "x": [1, None, 3],
        "mixed": [1.5, 2, None],
        "band": ["(0.0, 2.0]", "(2.0, 9.0]", None],
        "month": [0, 31, 59],
        "wait": [60, 120, None],
        "7": [0.5, None, -999],
    }
    assert read(frame=frame, missing=["-999"])["7"] == [0.5, None, None]
    pd.testing.assert_frame_equal(frame, before)
    assert_attachment_reads_back(read, result, None)
    assert read(frame=before).table.origin.sha256 == result.table.origin.sha256
    assert read(frame=frame[:2]).table.origin.sha256 != result.table.origin.sha256


SURVEY = pd.DataFrame(
    {"wage": [10.5, 99, 12], "sex": [2, 1, 2], "mood": [1, 3, 5], "day": [date(1970, 1, 2)] * 3}
)
LABELS = {
    "column_labels": {"wage": "Hourly wage"},
    "variable_value_labels": {"sex": {1: "Woman", 2: "Man"}, "mood": {1: "Low", 5: "High"}},
}


@pytest.mark.parametrize("ending", ["dta", "sav"])
def test_variable_and_value_labels(read, tmp_path, ending):
    getattr(pyreadstat, f"write_{ending}")(SURVEY, tmp_path / f"data.{ending}", **LABELS)
    result = read(name=f"data.{ending}")
    assert result.as_dict() == {
        "wage": [10.5, 99, 12],
        "sex": ["Man", "Woman", "Man"],
        "mood": [1, 3, 5],
        "day": [1] * 3,
    }
    assert result.table.columns["wage"].label == "Hourly wage"
    assert result.table.columns["sex"].levels == ("Woman", "Man")
    assert result.codes == ["value_labels", "partly_labelled"]
    assert read(None, {"sex": {"type": "number"}}, name=f"data.{ending}")["sex"] == [2, 1, 2]
    assert "cut short" in read.refusal((tmp_path / f"data.{ending}").read_bytes()[:-30], name=f"cut.{ending}")


def test_sas_value_labels_come_from_the_catalog_beside_the_file(read, tmp_path):
    # Three made-up rows, written with the ReadStat library.
    files = {
        path.stem: gzip.decompress(path.read_bytes()) for path in Path(__file__).with_name("files").iterdir()
    }
    result = read(files["survey.sas7bdat"], name="survey.sas7bdat")
    assert result.as_dict() == {"wage": [10.5, None, 12], "sex": [2, 1, 2]}
    assert (result.table.columns["wage"].label, result.codes) == ("Hourly wage", ["declared_missing"])
    (tmp_path / "formats.sas7bcat").write_bytes(files["formats.sas7bcat"])
    assert read(name="survey.sas7bdat")["sex"] == ["Man", "Woman", "Man"]


def test_declared_missing_values(read, tmp_path):
    pyreadstat.write_sav(SURVEY, tmp_path / "data.sav", missing_ranges={"wage": [{"lo": 90, "hi": 99}]})
    stata = pd.DataFrame({"wage": [10.5, "a", 12.0]})
    pyreadstat.write_dta(stata, tmp_path / "data.dta", missing_user_values={"wage": ["a"]})
    for name in ("data.sav", "data.dta"):
        result = read(None, ["wage"], name=name)
        assert (result["wage"], result.codes) == ([10.5, None, 12], ["declared_missing"])


def test_a_tagged_missing_value_in_a_column_of_stata_dates(read, tmp_path):
    stata = pd.DataFrame({"day": [3653.0, "a", 3654.0], "code": ["a", "b", "a"]})
    options = {"missing_user_values": {"day": ["a"]}, "variable_format": {"day": "%tdDD/NN/CCYY"}}
    pyreadstat.write_dta(stata, tmp_path / "data.dta", **options)
    result = read(name="data.dta")
    assert result.table.columns["day"].is_date
    assert result.as_dict() == {"day": [0, None, 1], "code": ["a", "b", "a"]}


def test_a_missing_extra_says_how_to_install_it(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyreadstat", None)
    with pytest.raises(EnvironmentFailure, match="pip install pyreadstat"):
        read(b"<stata_dta>", name="data.dta")


def test_a_marker_matches_its_32_bit_form(read):
    frame = pd.DataFrame({"x": np.array([1.5, -99.9], np.float32)})
    assert read(frame=frame, missing=["-99.9"])["x"] == [1.5, None]


def test_a_file_that_crashes_its_reader_is_refused(read, tmp_path):
    pyreadstat.write_sav(SURVEY, tmp_path / "whole.sav")
    content = bytearray((tmp_path / "whole.sav").read_bytes())
    content[180] = 0xFF  # the width of the first variable
    assert "damaged" in read.refusal(bytes(content), name="data.sav")


def test_a_far_date_in_sparks_old_timestamp_type_does_not_wrap(read, tmp_path):
    table = pa.table({"until": [datetime(9999, 12, 31)]})
    pq.write_table(table, tmp_path / "data.parquet", use_deprecated_int96_timestamps=True, store_schema=False)
    assert read(name="data.parquet")["until"] == [(date(9999, 12, 31) - date(1970, 1, 1)).days]


def test_pandas_types_in_parquet_read_as_in_the_frame(read, tmp_path):
    frame = pd.DataFrame(
        {
            "grade": pd.Categorical([10, 2, None]),
            "kind": pd.Categorical(["b", "a", "b"]),
            "month": pd.period_range("1970-01", periods=3, freq="M"),
            "quarter": pd.period_range("1970-01", periods=3, freq="Q"),
            "band": pd.arrays.IntervalArray.from_breaks([0, 2, 9, 11]),
        }
    )
    frame.to_parquet(tmp_path / "data.parquet")
    result = read(name="data.parquet")
    assert (result["grade"], result["month"]) == (["10", "2", None], [0, 31, 59])
    assert result.as_dict() == read(frame=frame).as_dict()


def test_a_float_among_texts_keeps_its_size(read):
    frame = pd.DataFrame({"x": [1.234, "2,5", "3,75"]})
    column = read(frame=frame).table.columns["x"]
    assert (column.values[1], column.unreadable) == (2.5, {0: "1.2340"})


@pytest.mark.parametrize("ending", ["parquet", "dta"])
def test_a_32_bit_float_equals_the_number_that_its_user_sees(tmp_path, ending):
    frame = pd.DataFrame({"y": [1, 3, 2, 5, 4, 9.0], "dose": np.array([17.3, 0.1, 2.2] * 2, np.float32)})
    (frame.to_parquet if ending == "parquet" else frame.to_stata)(path := tmp_path / f"data.{ending}")
    config = {"data": {"path": str(path), "where": "dose != 17.3"}, "model": {"formula": "y ~ dose"}}
    results = regreport.run(config | {"variables": {"dose": {"type": "category"}}})
    assert [found.name for found in results.coefficients] == ["Intercept", "dose[2.2]"]
    assert regreport.run(config).rows.used == 4


def test_spss_months_are_dates(read, tmp_path):
    seconds = (date(1970, 2, 1) - date(1582, 10, 14)).days * 86_400.0
    pyreadstat.write_sav(
        pd.DataFrame({"m": [seconds]}), tmp_path / "data.sav", variable_format={"m": "MOYR8"}
    )
    assert read(name="data.sav")["m"] == [31]
