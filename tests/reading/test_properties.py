import csv
import io
from datetime import date, timedelta

from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from regreport import Refusal

seeded = settings(
    max_examples=200,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],  # each example overwrites the one file
)

LABELS = ["north", "a, b", "x;y", 'say "hi"', "None", "São Paulo", "p|q"]
rows = st.lists(
    st.tuples(
        st.integers(-(10**9), 10**9).map(lambda cents: cents / 100),
        st.none() | st.floats(-1e12, 1e12),
        st.sampled_from(LABELS),
        st.integers(0, 30_000),
    ),
    min_size=1,
    max_size=12,
)
dialects = st.fixed_dictionaries(
    {
        "delimiter": st.sampled_from(",;\t|"),
        "lineterminator": st.sampled_from(["\n", "\r\n", "\r"]),
        "quoting": st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    }
)


@seeded
@given(
    rows=rows,
    dialect=dialects,
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    marks=st.sampled_from([("", "."), (",", "."), ("", ","), (".", ","), ("\u00a0", ",")]),
    date_format=st.sampled_from(["%Y-%m-%d", "%Y/%m/%d", "%Y. %m. %d.", "%d %b %Y"]),
    titles=st.sampled_from([[], [["Report"]], [["Report, final; v2"], []], [["Exported", "2026-01-05"], []]]),
    trailing=st.sampled_from([(0, 0), (1, 1), (0, 1), (1, 0)]),
    gaps=st.booleans(),
    missing=st.sampled_from(["", "NA", "#N/A", "."]),
)
def test_a_table_reads_back_the_same_in_any_dialect(
    read, rows, dialect, encoding, marks, date_format, titles, trailing, gaps, missing
):
    spelling = str.maketrans({",": marks[0], ".": marks[1]})
    out = io.StringIO()
    writer = csv.writer(out, **dialect)
    writer.writerows([*titles, ["Coût", "x", "place", "day"] + [""] * trailing[0]])
    for money, x, label, day in rows:
        x_text = missing if x is None else repr(x).translate(spelling)
        day_text = (date(1970, 1, 1) + timedelta(day)).strftime(date_format)
        writer.writerow([f"{money:,.2f}".translate(spelling), x_text, label, day_text] + [""] * trailing[1])
        writer.writerows([[]] * gaps)
    result = read(out.getvalue().encode(encoding), totals="keep")
    assert result.as_dict() == dict(
        zip(["Coût", "x", "place", "day"], map(list, zip(*rows, strict=True)), strict=True)
    )
    assert result.rows == [len(titles) + 2 + number * (1 + gaps) for number in range(len(rows))]


PIECES = [
    *',,,;\t\n\n\n\r"" .-()%$#*:/\0é가',
    "1",
    "20",
    "0",
    "345",
    "1e308",
    "x",
    "y",
    "X",
    "NA",
    "Total",
    "kg",
]
PIECES += [
    "2026-01-05",
    "1/2/26",
    "12:30",
    "inf",
    "Jan",
    "true",
    "Source:",
    "\u00a0",
    "\ufeff",
    "\u2028",
    "٣",
]
cells = st.lists(st.sampled_from(PIECES), max_size=4).map("".join)
tables = st.lists(st.tuples(cells, cells), max_size=8).map(
    lambda lines: "x;y\n" + "".join(f"{first};{second}\n" for first, second in lines)
)


@settings(seeded, max_examples=600)
@example(content='x;y\n,";\n1;\n,\n', kind=None)
@given(
    content=st.lists(st.sampled_from(PIECES), max_size=60).map("".join) | tables | st.text() | st.binary(),
    kind=st.sampled_from([None, None, "number", "category", "date"]),
)
def test_any_content_gives_a_table_or_a_refusal(read, content, kind):
    try:
        names = read(content, []).source.names
        result = read(None, {name: {"type": kind} for name in names}, id=next(iter(names), None))
    except Refusal as refusal:
        assert "data.csv" in str(refusal)
    else:
        assert result.rows == sorted(set(result.rows))
        assert all(len(result[name]) == len(result.rows) for name in names)
