"""Streamed reading, peeks and extracts, with sizes so small that a few rows cross every boundary."""

import gzip
import pickle
import random
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime
from decimal import Decimal

import numpy as np
import odf.opendocument
import odf.table
import odf.text
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from internals import Data, Variable, cell_grid, column_table, delimited, look, open_source

USED = {"x": Variable(), "g": Variable(), "pay": Variable()}


@pytest.fixture
def tiny(monkeypatch):
    monkeypatch.setattr(delimited, "_FOOT", 128)
    monkeypatch.setattr(delimited, "_BLOCK", 1024)
    monkeypatch.setattr(delimited, "_ROWS_BETWEEN_BOOKMARKS", 16)
    monkeypatch.setattr(delimited, "HELD_BYTES", 0)
    monkeypatch.setattr(cell_grid, "BATCH_ROWS", 64)
    monkeypatch.setattr(cell_grid, "RAW_CELLS", 0)
    monkeypatch.setattr(column_table, "BATCH_ROWS", 32)
    monkeypatch.setattr(look, "HELD_BYTES", 0)
    monkeypatch.setattr(look, "_SMALL_TABLE", 0)


def untidy_file(seed):
    """The text, and by row number what it holds."""
    chance, header = random.Random(seed), "id,x,g,pay,note"
    lines, rows = [header], {}
    for number in range(700):
        if chance.random() < seed % 3 / 100:
            lines.append(chance.choice(["", ",,,,", header]))
        x, label, pay = (
            chance.randrange(1000) / 8,
            chance.choice(["a", "b", "z" * (number > 600)]),
            1000 + number,
        )
        note = chance.choice(['"two\nlines"', ' "padded"']) if chance.random() < seed % 2 / 50 else "plain"
        lines.append(f'r{number},{x},{label},"${pay:,}.00",{note}')
        rows[len(lines)] = (f"r{number}", x, label or None, pay)
    return chance.choice(["\n", "\r\n", "\r"]).join([*lines, "", "Source: made up"]), rows


def as_rows(table):
    labels = table.columns["g"]
    names = [labels.levels[code] if code >= 0 else None for code in labels.codes]
    cells = zip(
        table.ids.to_pylist(), table.columns["x"].values, names, table.columns["pay"].values, strict=True
    )
    return dict(zip(table.row_numbers.tolist(), cells, strict=True))


@pytest.mark.parametrize("seed", range(12))
def test_a_streamed_csv_gives_every_row_and_a_peek_any_of_them(tmp_path, tiny, seed):
    text, rows = untidy_file(seed)
    (tmp_path / "data.csv").write_bytes(text.encode())
    source = open_source(Data(path="data.csv"), tmp_path)
    batches = source.scan(USED, {}, "id")
    assert (batches.held, len(batches), len(batches.template)) == ((), len(rows), 0)
    assert as_rows(batches.whole()) == rows
    with ThreadPoolExecutor(3) as pool:
        again = pool.map(lambda part: [as_rows(batch) for batch in part.batches()], batches.parts)
    assert {number: row for part in again for batch in part for number, row in batch.items()} == rows
    wanted = np.array(random.Random(seed).sample(sorted(rows), 40))
    assert source.peek(["pay"], wanted)["pay"].values.tolist() == [rows[number][3] for number in wanted]
    assert "footnotes" in [found.code for found in batches.template.repairs]


def test_faults_far_down_a_streamed_csv(read, tiny):
    body = "".join(f"{n % 7}.5,{n % 5}\n" for n in range(1000))
    assert read(f"x,y\n{body}<0.5,1\n{body}").table.columns["x"].unreadable == {1000: "<0.5"}
    assert "row 1002 is ragged" in read.refusal(f"x,y\n{body}1,2,3\n{body}")
    assert "row 1002: a quotation" in read.refusal(f'x,y\n{body}1,"2\n{body}')
    assert "second table" in read.refusal(f"x,y\n{body}\nYearly,\nx,y\n{body}")
    assert len(read(f"x,y\n{body}\nYearly,\nx,y\n{body}", last_row=1001).rows) == 1000
    assert read(f"x,y\n{body}3497,2000\n", totals="drop").table.total_rows == 1


def test_streamed_parquet_parts_can_be_read_by_another_process(tmp_path, tiny, monkeypatch):
    columns = {"id": range(500), "x": np.arange(500) / 4, "g": list("ab" * 249 + "cd"), "pay": range(500)}
    pq.write_table(pa.table(columns), tmp_path / "data.parquet", row_group_size=100)
    monkeypatch.chdir(tmp_path)
    source = open_source(Data(path="data.parquet"), tmp_path.relative_to(tmp_path))
    batches = source.scan(USED, {}, "id")
    parts = pickle.loads(pickle.dumps(batches.parts))
    monkeypatch.chdir("/")
    tables = [table for part in parts for table in part.batches()]
    assert {table.columns["g"].levels for table in tables} == {("a", "b", "c", "d")}
    assert [row for table in tables for row in as_rows(table).values()][499] == ("499", 124.75, "d", 499)
    assert source.peek(["pay"], np.array([450, 3, 101, 3]))["pay"].values.tolist() == [449, 2, 100, 2]


def test_an_unused_column_is_typed_where_it_can_be_and_never_refused(exported, tmp_path):
    text = "y,day,open,money,case,mark,twice,twice\n" + "".join(
        f'{n},1{n + 3}/01/2026,0{n}/02/2026,"{n},200",{"AA" if n % 2 else "Aa"},{"u?"[n == 1]},1,2\n'
        for n in range(1, 5)
    )
    (path := tmp_path / "data.csv").write_text(text)
    rows = exported("y ~ 1", also=["day", "open", "money", "case", "mark"], path=str(path))
    assert [[row[name] for name in ("day", "money", "open", "case")] for row in rows[::3]] == [
        ["2026-01-14", "1200.0", "01/02/2026", "AA"],
        ["2026-01-17", "4200.0", "04/02/2026", "Aa"],
    ]


def test_an_extract_holds_nothing_of_other_rows_and_reads_back(read):
    text = "site;day;pay;job;note\nNA;01/02/2026;1.200;cook;fine\nNA;02/02/2026;1.300;cook;fine\n"
    text += "ZA;13/02/2026;950,5;Pilot;secret\nZA;14/02/2026;900;pilot;secret\nBW;15/02/2026;8;Pilot;\n"
    whole = read(text, ["day", "pay", "job"], by=["site"])
    name, content = whole.source.extract(np.array([2, 3]), whole.table).attachment()
    assert not any(word in content for word in (b"ilot", b"secret", b"ZA"))
    own = read(content, ["day", "pay", "job"], by=["site"], name=name)
    assert own.as_dict() == {column: values[:2] for column, values in whole.as_dict().items()}
    assert (own.rows, own["site"], own.table.origin.sha256) == (
        [2, 3],
        ["NA", "NA"],
        whole.table.origin.sha256,
    )
    assert "labels_merged" in set(whole.codes) - set(own.codes)
    assert own.source.extract(np.array([2, 3]), own.table).attachment() == (name, content)


def write_parts(folder, **parts):
    for name, values in parts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        pq.write_table(pa.table({"x": values}), folder / name)


@pytest.mark.parametrize(
    ("first", "second", "values"),
    [
        ([1], [Decimal("2.50")], [1, 2.5]),
        (pa.array([1], pa.int8()), [2.5], [1, 2.5]),
        (pa.array(["a"]).dictionary_encode(), pa.array(["b"], pa.large_string()), ["a", "b"]),
        (pa.nulls(1), [2], [None, 2]),
        (pa.array([], pa.string()), [2], [2]),
        ([date(1970, 1, 2)], [datetime(1970, 1, 3, 12)], [1, 2.5]),
    ],
)
def test_parts_may_store_one_kind_in_different_types(read, tmp_path, first, second, values):
    write_parts(tmp_path / "set", **{"a.parquet": first, "b.parquet": second})
    assert read(name="set")["x"] == values


def test_every_part_of_a_folder_is_read_and_no_marker(read, tmp_path, tiny):
    folder = tmp_path / "set"
    write_parts(folder, **{"k=1/a.parquet.gzip": [1], "k=2/000000_0": [2], "../elsewhere/c.snappy": [3]})
    (folder / "k=3").symlink_to(tmp_path / "elsewhere")
    for marker in ("_SUCCESS", "k=1_$folder$", ".a.parquet.crc", "README.md", "manifest"):
        (folder / marker).write_text("")
    result = read(name="set")
    assert result.as_dict() == {"x": [1, 2, 3], "k": [1, 2, 3]}
    name, content = result.source.attachment()
    assert read(content, name=name).as_dict() == result.as_dict()
    for name, target, cause in (("latest", "k=1", "twice"), ("k=4", "gone", "leads nowhere")):
        (folder / name).symlink_to(folder / target)
        assert cause in read.refusal(name="set")
        (folder / name).unlink()
    (folder / "2027.csv").write_text("x\n4\n")
    assert "2027.csv" in read.refusal(name="set")


@pytest.mark.parametrize("path", ["lake", "lake/t", "lake/t/data", "lake/t/data/a.parquet"])
@pytest.mark.parametrize(
    ("mark", "name"), [("metadata/v1.metadata.json", "Iceberg"), ("_delta_log/0.json", "Delta")]
)
def test_a_table_that_keeps_its_history_is_refused_from_anywhere(read, tmp_path, path, mark, name):
    write_parts(tmp_path / "lake/t", **{"data/a.parquet": [1]})
    (tmp_path / "lake/t" / mark).parent.mkdir()
    (tmp_path / "lake/t" / mark).write_text("{}")
    assert name in read.refusal(name=path)


def test_an_arrow_stream(read, tmp_path):
    table = pa.table({"x": [1.5, 2]})
    with pa.ipc.new_stream(tmp_path / "data.arrows", table.schema) as writer:
        writer.write_table(table)
    assert read(name="data.arrows")["x"] == [1.5, 2]


def test_a_polars_frame_is_read_without_pandas(tmp_path):
    script = (
        "import sys, polars, regreport\n"
        "frame = polars.DataFrame({'y': [1.5, 2, 3, 2.5, 4], 'g': ['b', 'a', None, 'b', 'a']})\n"
        "results = regreport.run({'model': {'formula': 'y ~ g'}}, frame)\n"
        "level = results.coefficients[1]\n"
        "print(results.rows.used, level.name, round(level.estimate, 9), 'pandas' in sys.modules)"
    )
    run = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert run.stdout.split() == ["4", "g[b]", "-1.0", "False"], run.stderr


def packed_rows(path):
    with gzip.open(path, "wb", compresslevel=1) as file:
        file.writelines([b"x,y\n", *[b"1,2\n" * 2**20] * 30])


def stray_space(path):
    book = openpyxl.Workbook()
    for row in (["x", "y"], [1, 2], [2, 5], [3, 4]):
        book.active.append(row)
    book.active["Z1048576"] = " "
    book.save(path)


def stray_space_in_ods(path):
    book, sheet = odf.opendocument.OpenDocumentSpreadsheet(), odf.table.Table(name="Data")
    sheet.addElement(odf.table.TableRow(numberrowsrepeated=1_048_575))
    sheet.addElement(row := odf.table.TableRow())
    row.addElement(odf.table.TableCell(numbercolumnsrepeated=25))
    row.addElement(cell := odf.table.TableCell(valuetype="string"))
    cell.addElement(odf.text.P(text=" "))
    book.spreadsheet.addElement(sheet)
    book.save(str(path))


def packed_sheet(path):
    archive = zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
    with archive, archive.open("xl/sharedStrings.xml", "w") as part:
        part.writelines([b" " * 2**20] * 200)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on memory")
@pytest.mark.parametrize(
    ("name", "write", "cause"),
    [
        ("data.csv.gz", packed_rows, "100 times its size"),
        ("data.xlsx", stray_space, "row 1048576 and column 26"),
        ("data.ods", stray_space_in_ods, "row 1048576 and column 26"),
        ("data.xlsx", packed_sheet, "200 MB"),
        ("data.csv", lambda path: path.write_text("x,y\n1," + "2" * 20_000_000), "16 MB"),
        ("data.csv", lambda path: path.write_text(f"y,x\n1,a\n2,b\n3,{'c' * 100_000}\n"), "may have 500"),
    ],
    ids=["gz", "stray space", "in ODS", "workbook", "line", "level"],
)
def test_input_past_a_limit_is_refused_within_a_gigabyte(tmp_path, name, write, cause):
    write(tmp_path / name)
    (tmp_path / "config.yaml").write_text(f"data: {{path: {name}}}\nmodel: {{formula: y ~ x}}")
    capped = f"ulimit -d 1000000; exec '{sys.executable}' -m regreport run config.yaml --format json"
    run = subprocess.run(["sh", "-c", capped], cwd=tmp_path, capture_output=True, text=True)
    assert (run.returncode, cause in run.stderr) == (2, True), run.stderr


def test_only_a_name_in_use_is_limited(read):
    text = f"y,{'n' * 501}\n1,2\n"
    assert read(text, ["y"])["y"] == [1]
    assert "500 characters" in read.refusal(text)


@pytest.mark.parametrize("codes", [[10, None, 2, 10], [2**60, None, -5, 2**60], [None] * 4])
def test_stored_integers_as_labels(read, tmp_path, tiny, codes):
    pq.write_table(pa.table({"y": [1, 2, 3, 4], "g": pa.array(codes, pa.int64())}), tmp_path / "data.parquet")
    result = read(None, ["y"], name="data.parquet", by=["g"])
    assert result["g"] == [code and str(code) for code in codes]
    assert result.table.groupings["g"].levels == tuple(map(str, sorted(set(codes) - {None})))
