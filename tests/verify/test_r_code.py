"""The report's R code, run by R on the same file, must give the report's intervals."""

import gzip
import html
import os
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing
from datetime import date, timedelta

import numpy as np
import pandas as pd
import pyreadstat
import pytest
import yaml
from support import ROOT

import regreport

pytestmark = [
    pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R"),
    pytest.mark.xdist_group("R"),
]

# The script's last statement prints, and so returns, the intervals.
RUN_ALL = """
for (folder in commandArgs(TRUE)) {
  setwd(folder)
  outcome <- tryCatch({
    capture.output(intervals <- suppressWarnings(source("fit.R", new.env(), encoding = "UTF-8"))$value)
    sprintf("%.17g", t(na.omit(intervals)))
  }, packageNotFoundError = function(e) paste("skip:", e$package),
     error = function(e) paste("error:", conditionMessage(e)))
  writeLines(outcome, "outcome.txt")
}
"""


def table():
    random, n = np.random.default_rng(5), 60
    made = pd.DataFrame(
        {
            "x": random.uniform(1, 9, n).round(2),
            "z": random.normal(0, 3, n).round(1),
            "w": random.integers(0, 5, n),
            "arm": random.choice(["b", "A", "c"], n),
            "sex": random.choice(["T", "F"], n),
            "dose": random.choice([2, 10, 100_000], n),
            "firm": random.integers(0, 12, n),
            "site": random.choice(["North", "South"], n),
            "key": [f"{number:03}" for number in range(n)],
            "day": [date(2025, 1, 1) + timedelta(int(days) * 3) for days in random.permutation(n)],
        }
    )
    made["y"] = (1500 + 90 * made.x + 80 * (made.arm == "b") + random.normal(0, 20 * made.x)).round(1)
    made["gappy"] = made.z.mask(random.random(n) < 0.2)
    made["zone"] = made.site.mask(random.random(n) < 0.2)
    return made


def text(change=lambda made: made, edit=lambda written: written, encoding="utf-8", **options):
    return "data.csv", lambda path: path.write_bytes(
        edit(change(table()).to_csv(index=False, **options)).encode(encoding)
    )


def spelt(**spellings):
    return text(lambda made: made.assign(**{name: made[name].map(how) for name, how in spellings.items()}))


def workbook(path):
    made = table().sort_values("site").assign(day=lambda made: pd.to_datetime(made.day))
    with pd.ExcelWriter(path) as writer:
        pd.concat([made, made[["x", "y"]].sum().to_frame().T.assign(key="Total")]).to_excel(
            writer, sheet_name='Q"1', startrow=2, index=False
        )
        sheet = writer.sheets['Q"1']
        sheet["A1"] = "Made-up sales"
        sheet.merge_cells(f"H4:H{3 + sum(made.site == 'North')}")


def stata(path):
    table().drop(columns="day").to_stata(path, value_labels={"w": dict(enumerate("edcba"))})


def spss(path):
    made = table()
    pyreadstat.write_sav(
        made.assign(gappy=made.gappy.fillna(99), zone=made.zone.fillna(""), note=made.zone.fillna("N/A")),
        path,
        variable_value_labels={"w": dict(enumerate("edcba")), "firm": {0: "None of these"}},
        missing_ranges={"gappy": [99]},
    )


def sas(path):
    """No Python library writes these."""
    made = table()
    made.assign(zone=made.zone.fillna("")).to_csv(path.with_suffix(".csv"), index=False)
    write = "d <- read.csv('data.csv'); d$day <- as.Date(d$day); haven::write_sas(d, 'data.sas7bdat')"
    subprocess.run(["Rscript", "-e", write], cwd=path.parent, check=True)


def sas_with_catalog(path):
    for packed in (ROOT / "tests/reading/files").glob("*.sas7b*.gz"):
        path.with_name(packed.stem).write_bytes(gzip.decompress(packed.read_bytes()))


def spreadsheet(path):
    table().to_excel(path, index=False, startrow=2, engine="odf")
    path.with_suffix(".csv").write_text("\n\n" + table().to_csv(index=False))


SPSS, SAS = ("data.sav", spss), ("data.sas7bdat", sas)
ODD_NAME, ODD_LEVEL = 'a "b", \\ + #c\'); stop(1); (', '"), stop(1), c("\\, ` + #'


def alike_by_firm(made):
    """Rows without a firm count as one more."""
    return made.assign(
        x=made.x + made.firm % 5,
        y=made.y + 300 * np.sin(made.firm * 7),
        firm=made.firm.mask(made.firm == 3).astype("Int64"),
    )


def fanning_out(made):
    return made.assign(y=made.x + made.z * made.x**2)[["x", "y", "site"]]


def drifting(made):
    swing = np.sin(made.day.rank() / 3)
    return made.assign(x=(made.x + 3 * swing + 3).round(2), y=made.y + 400 * np.sin(made.day.rank() / 3 + 1))


def with_ties_and_a_gap(made):
    days = drifting(made).day.where(made.day.rank() % 9 > 0, made.day - timedelta(3))
    return drifting(made).assign(day=days.mask(made.index == 4))


def with_ties_in_every_column(made):
    rows = with_ties_and_a_gap(made)
    return rows.assign(x=rows.x // rows.x.std(), y=rows.y // rows.y.std())


def on_a_map(made):
    """One place is unknown."""
    east, north = made.index.to_numpy() % 10 + made.z / 100, made.index.to_numpy() // 10 + made.x / 100
    slope = east + 2 * north
    return made.assign(
        lon=east.mask(made.index == 7),
        lat=north,
        x=made.x / 3 + slope,
        y=made.y + 900 * np.sin(east / 2 - north),
    )


def two_against_two(made):
    school = made.index % 4
    return made.assign(x=school // 2, y=made.y + 400 * (school % 2), school=[f"s{each}" for each in school])


def by_year_and_month(made):
    months = pd.Period("2014-12") + made.day.rank().astype(int)
    return drifting(made).assign(
        year=[each.year for each in months], month=[each.strftime("%b") for each in months], day=None
    )[made.day.rank() <= 48]


CSV = text()
STAGES = {"North": "Before", "South": "After"}
REFERENCE = "{variables: {w: {reference: 2}}, model: {covariance: classical}}"
ODD_FIRMS = text(lambda made: made.assign(odd=made.firm % 2, half=np.where(made.firm % 2, "odd", "even")))
CASES = {
    "line": ("y ~ x", "", CSV),
    "no intercept": ("y ~ 0 + arm + x", "model: {confidence: 0.9}", CSV),
    "intercept alone": ("y ~ 1", "", CSV),
    "dot": ("y ~ . - key - gappy - zone", "", CSV),
    "interactions": ("log(y) ~ arm * x * sex + z", "variables: {arm: {reference: c}}", CSV),
    "nested slopes": ("y ~ arm + arm:x", "", CSV),
    "empty cell": ("y ~ arm * sex", "data: {where: not (arm == 'b' and sex == 'F')}", CSV),
    "aliased": ("y ~ x + z + I(x - 2 * z) + w", "", CSV),
    "far from zero": ("y ~ I(x + 1e8)", "", CSV),
    "arithmetic": ("y / (x + 1) ~ I(-x**2 / (z - 20)) + I(2**-z) + I((x - z)**3) + sqrt(abs(z))", "", CSV),
    "hinges": ("y ~ max(x - 5, 0) + min(x, z, 2) + I(2 < x <= 6)", "", CSV),
    "conditions": ("y ~ I(arm in ['A', 'c']) * x + I(w not in [1, 2]) + I(arm >= 'c')", "", CSV),
    "centred on the rows used": ("y ~ center(x) * scale(z) + gappy:w", "data: {where: x > 2}", CSV),
    "numeric levels": ("y ~ C(dose) + x", "variables: {dose: {reference: 10}}", CSV),
    "number and factor": ("y ~ C(w) + x:w", "variables: {w: {reference: 2}}", CSV),
    "weights": ("y ~ x + arm", "model: {weights: 1 / x**2}", CSV),
    **{
        f"fixed effects, {name}": ("y ~ x + z * sex | firm + arm", f"model: {{{model}}}", CSV)
        for name, model in {
            "classical": "covariance: classical, weights: 1 / x",
            "HC3": "covariance: HC3",
            "clustered": "covariance: cluster, cluster: firm",
            "two-way": "covariance: cluster, cluster: [firm, arm]",
        }.items()
    },
    "nested fixed effects, CR2": ("y ~ x + z | firm", "model: {covariance: CR2, cluster: firm}", CSV),
    "crossed fixed effects with singletons": (
        "y ~ x + dose | firm:arm + dose",
        "model: {covariance: HC1}",
        CSV,
    ),
    "two-way clusters": ("y ~ x + z + w", "model: {covariance: cluster, cluster: [firm, arm]}", CSV),
    "zero weights": ("y ~ x", "model: {weights: w, covariance: HC1}", CSV),
    **{kind: ("y ~ x * sex", f"model: {{covariance: {kind}}}", CSV) for kind in ("HC0", "HC2", "HC3")},
    "clusters": ("y ~ x", "model: {covariance: cluster, cluster: firm, weights: w}", CSV),
    "a lone unit": ("y ~ x", "data: {unit: site}\nby: site\ngroup: South", text(fanning_out)),
    "missing clusters": ("y ~ x", "model: {covariance: cluster, cluster: gappy}", CSV),
    "CR2": ("y ~ x + arm + C(firm)", "model: {covariance: CR2, cluster: firm, weights: x}", CSV),
    "CR3": ("y ~ x + arm + I(2 * x)", "model: {covariance: CR3, cluster: firm, weights: x}", CSV),
    "AR": ("y ~ x + day", "model: {covariance: AR, weights: x}\ndata: {order_by: day}", text(drifting)),
    "found groups": ("y ~ x + gappy", "", text(alike_by_firm)),
    "found dates": ("y ~ x", "", text(drifting)),
    "found dates in order": ("y ~ x", "", text(lambda made: drifting(made).sort_values("day"))),
    "found months": ("y ~ x", "", text(by_year_and_month)),
    "found dates with ties": ("y ~ x", "", text(with_ties_and_a_gap)),
    "found dates with more ties": ("y ~ x", "", text(with_ties_in_every_column)),
    "found regions": ("y ~ x + gappy", "model: {focus: x}", text(on_a_map)),
    "found regions beside effects": ("y ~ x | arm", "model: {weights: x}", text(on_a_map)),
    "found four groups": ("y ~ x", "", text(two_against_two)),
    "HAC": ("y ~ x + day", "model: {covariance: HAC, weights: x}\ndata: {order_by: day}", CSV),
    "rows of a compared model": ("y ~ x", "model: {compare: {More: y ~ x + gappy}}", CSV),
    "undecided": ("y ~ x", "data: {where: \"zone not in ['south'] or gappy > 1\"}", CSV),
    "dates": ("y ~ day + I(day >= '2025-04-01')", "data: {where: day > '2025-01-20'}", CSV),
    "a flag as the condition": ("y ~ x", "data: {where: sex}", spelt(sex={"T": 1, "F": 0})),
    "scaled condition": (
        "y ~ x",
        "data: {where: scale(w) < 0.5, id: arm, exclude: [{id: b, reason: a}]}",
        CSV,
    ),
    "one level": ("y ~ site * x + arm", "by: site\ngroup: South", CSV),
    "one level, nested": ("y ~ arm + site:x", "by: site\ngroup: South", CSV),
    "excluded rows": ("y ~ x", "data: {exclude: [{id: 2, reason: a}, {id: 17, reason: b}]}", CSV),
    "excluded ids": ("y ~ x", 'data: {id: key, exclude: [{id: 010, reason: "a\\nstop(1)"}]}', CSV),
    "group": ("y ~ x + arm", "by: site\ngroup: South", CSV),
    "other spellings": ("Y ~ X", "model: {weights: W}\ndata: {where: SITE == 'north'}", CSV),
    "European": ("y ~ x + gappy", "", text(sep=";", decimal=",", encoding="cp1252")),
    "tabs in UTF-16": ("y ~ x", "", text(sep="\t", encoding="utf-16")),
    "byte-order mark": ("y ~ x", "", text(encoding="utf-8-sig")),
    "Korean": (
        "`값(원)` ~ x + 지역",
        "",
        text(
            lambda made: made.rename(columns={"y": "값(원)", "site": "지역"}).replace({"North": "서울"}),
            encoding="cp949",
        ),
    ),
    "titles, gaps and notes": (
        "y ~ x",
        "data: {exclude: [{id: 20, reason: a}]}",
        text(edit=lambda csv: "Sales\n\n" + csv.replace("\n", "\n\n", 4) + "\nSource: made up\n"),
    ),
    "separator after each row": (
        "y ~ x",
        "",
        text(edit=lambda csv: csv.replace("\n", ",\n").replace(",\n", "\n", 1)),
    ),
    "money": (
        "y ~ x + z",
        "",
        spelt(y="${:,.2f}".format, x="{}%".format, z=lambda z: f"({-z})" if z < 0 else z),
    ),
    "other minus signs": ("y ~ z", "", text(edit=lambda csv: csv.replace(",-1", ",−1").replace(",-", ",－"))),
    "untidy labels": ("y ~ site + x", "", text(edit=lambda csv: csv.replace(",North,", ',"north ",', 5))),
    "true and false": ("y ~ sex + x", "", spelt(sex={"T": "true", "F": "False"})),
    "wide letters": ("y ~ site", "", text(edit=lambda csv: csv.replace(",North,", ",Ｎｏｒｔｈ,", 2))),
    "wide digits": ("y ~ x", "", spelt(y=lambda y: str(y).replace("7", "７"))),
    "labels like formulas": ("y ~ arm", "", spelt(arm={"A": "=1+1 ", "b": "'b", "c": "-c"}, x="${}".format)),
    "dates with and without a time": (
        "y ~ day",
        "",
        spelt(day=lambda day: f"{day}{' 18:30' * (day.day % 2)}"),
    ),
    "time zones": ("y ~ day", "", spelt(day=lambda day: f"{day}T06:00:00+0{day.day % 9}:00")),
    "the calendar of each zone": (
        "y ~ day + month(copy) + I(day >= '2025-04-01')",
        "data: {where: day > '2025-01-10 00:00-05:00' and weekday(day) < 7, derive: {copy: day}}",
        spelt(day=lambda day: f"{day}T00:00:00{'+-'[day.day % 2]}0{day.day % 9}:30"),
    ),
    "zoned Parquet": (
        "y ~ day + weekday(day)",
        "",
        (
            "data.parquet",
            lambda path: (
                table()
                .assign(day=pd.to_datetime(table().day).dt.tz_localize("Europe/Berlin"))
                .to_parquet(path)
            ),
        ),
    ),
    "a scale": ("y ~ arm + C(site)", "data: {scales: [[c, a, b], [South, North]]}", CSV),
    "day first": ("y ~ day", "", spelt(day="{:%d/%m/%Y}".format)),
    "month names": ("y ~ day", "", spelt(day="{:%d %B %Y}".format)),
    "Korean dates": ("y ~ day", "", spelt(day=lambda day: f"{day.year}년 {day.month}월 {day.day}일")),
    "dates in digits": ("y ~ day", "", spelt(day="{:%Y%m%d}".format)),
    "serial dates": ("y ~ day", "", spelt(day=lambda day: (day - date(1899, 12, 30)).days)),
    "HAC by labels": (
        "y ~ x",
        "model: {covariance: HAC}\ndata: {order_by: day}",
        spelt(day=lambda day: f"day {day.toordinal() % 100} of {day.toordinal() // 100 - 5400}"),
    ),
    "months": ("y ~ day", "variables: {day: {date_format: '%b-%y'}}", spelt(day="{:%b-%y}".format)),
    "declared markers": ("y ~ gappy + zone", "data: {missing: ['-999']}", text(na_rep="-999.0")),
    "Namibia": ("y ~ arm + gappy", "", spelt(arm={"A": "NA", "b": "ZA", "c": "BW"})),
    "text stays text": (
        f"y ~ `{ODD_NAME}` + `if` + d + days",
        "",
        text(
            lambda made: made.replace({"b": ODD_LEVEL}).rename(
                columns={"arm": ODD_NAME, "x": "if", "z": "d", "day": "days"}
            )
        ),
    ),
    "gzip": (
        "y ~ x",
        "",
        ("data.csv.gz", lambda path: path.write_bytes(gzip.compress(table().to_csv().encode()))),
    ),
    "workbook": ("y ~ x + site + day", "data: {exclude: [{id: 9, reason: a}]}", ("data.xlsx", workbook)),
    "Stata": ("y ~ x + w + arm", "data: {exclude: [{id: 9, reason: a}]}", ("data.dta", stata)),
    "SPSS": ("y ~ x + w + arm + gappy + firm + day", "data: {exclude: [{id: 9, reason: a}]}", SPSS),
    "SPSS, blank labels": ("y ~ x", "data: {where: zone != 'North'}", SPSS),
    "SPSS, marked labels": ("y ~ x", "model: {covariance: cluster, cluster: note}", SPSS),
    "SPSS, labelled group": ("y ~ x", "by: w\ngroup: c", SPSS),
    "SPSS, numeric id": ("y ~ x", "data: {id: dose, exclude: [{id: 10, reason: a}]}", SPSS),
    "SAS": ("y ~ x + zone + gappy + day + C(dose)", "data: {where: day > '2025-01-20'}", SAS),
    "SAS, catalog": ("wage ~ 1", "by: sex\ngroup: Man", ("survey.sas7bdat", sas_with_catalog)),
    "ODS": ("y ~ x + day + zone", "data: {exclude: [{id: 9, reason: a}]}", ("data.ods", spreadsheet)),
    "Parquet": ("y ~ x + arm + day", "", ("data.parquet", lambda path: table().to_parquet(path))),
}


def panel(time):
    """Six firms with gaps, in no order. `time` spells the number of a period."""

    def change(made):
        made = made.assign(
            firm=made.index % 6, t=[time(row // 6) for row in made.index], until=made.day.shift()
        )
        return made.drop([8, 21, 22, 40]).sample(frac=1, random_state=1)

    return text(change)


CLOCKS = {
    "years": lambda count: 1990 + 2 * count,
    "months": lambda count: (pd.Timestamp("2023-09-30") + pd.offsets.MonthEnd(count)).date(),
    "working days": lambda count: np.busday_offset("2025-01-01", count),
    "weeks": lambda count: date(2025, 1, 3) + timedelta(7 * count - (count == 4)),
    "hours": lambda count: pd.Timestamp("2025-01-01 20:00") + pd.Timedelta(hours=count),
    "zoned months": lambda count: pd.Timestamp(2023, count + 1, 1, tz="Europe/Berlin"),
    "zoned hours": lambda count: (
        pd.Timestamp("2025-10-25 22:00", tz="Europe/Berlin") + pd.Timedelta(hours=count)
    ),
    "terms": lambda count: f"{2020 + count // 2}H{count % 2 + 1}",
    "week labels": lambda count: (date(2020, 12, 1) + timedelta(7 * count)).strftime("%G week %V"),
    "waves": lambda count: f"wave {count + 1}",
}
IN_PANEL = "data: {unit: firm, order_by: t"
YEARLY = panel(CLOCKS["years"])
CASES |= {
    **{
        f"lags in {name}": ("y ~ lag(x, 0:2) + lead(z)", IN_PANEL + "}", panel(time))
        for name, time in CLOCKS.items()
    },
    "derived": (
        "growth ~ lag(arm) + big + band + lag(log(x))",
        IN_PANEL + ", where: lead(w) >= 0, id: key, exclude: [{id: '030', reason: a}], derive: "
        "{growth: 100 * diff(log(y)), big: x > 5, band: 'cut(z, [-inf, 0, inf])'}}",
        YEARLY,
    ),
    "a lag only in a comparison": ("y ~ x", IN_PANEL + "}\nmodel: {compare: {other: y ~ lag(x)}}", YEARLY),
    "derived groupings": (
        "y ~ x + third | pair",
        "data: {derive: {pair: 'min(firm, 5)', third: 'min(w, 2)'}}\nvariables: {third: {reference: 1}}",
        CSV,
    ),
    "calendar": (
        'y ~ month(day) + I(weekday(day) >= "Sat") + sin(2 * pi * x / 9) + cos(x)',
        "data: {where: 'quarter(day) in [1, 2] and year(day) == 2025'}",
        CSV,
    ),
    "splines": ("y ~ ns(x, 3) * sex + ns(log(w + 1), 1) + ns(gappy, df = 4) + poly(z, 2)", "", CSV),
    "days between dates": (
        "y ~ I(day - until) + until + stay",
        "data: {derive: {stay: abs(until - day)}}",
        YEARLY,
    ),
    "two times": ("y ~ when * sex", "", text(lambda made: made.assign(when=made.site.map(STAGES)))),
    "a reference beside fixed effects": ("y ~ odd:C(w) | firm + w", REFERENCE, ODD_FIRMS),
    "a reference beside labels": ("y ~ x * arm + half:w | firm + w", REFERENCE, ODD_FIRMS),
    "a reference beside dummies": ("y ~ C(firm) + w + w:odd", REFERENCE, ODD_FIRMS),
    "a reference that is not needed": ("y ~ x:w", REFERENCE, CSV),
    "a reference and arithmetic": ("y ~ w + I(x * w)", REFERENCE, CSV),
    "a reference inside arithmetic": ("y ~ C(10 * w)", REFERENCE, CSV),
    "frequencies": ("y ~ x + arm", "model: {weights: w, weights_are: frequency, covariance: HC1}", CSV),
    "sampling weights": ("y ~ x + arm", "model: {weights: w, weights_are: sampling}", CSV),
}


def prepare(folder, formula, more, file):
    name, write = file
    write(folder / name)
    settings = yaml.load(more, yaml.BaseLoader) or {}
    settings["data"] = settings.get("data", {}) | {"path": folder / name}
    settings["model"] = settings.get("model", {}) | {"formula": formula}
    return with_script(settings, folder)


RECORD_ALONE = """{% extends "base.html" %}{% import "blocks.html" as blocks %}{% block main %}
{% for section in sections if section.name == "audit" %}{{ blocks.each(section.blocks) }}{% endfor %}
{% endblock %}"""


def r_code(results):
    *_, listing = re.findall(r"(?s)<pre.*?</pre>", results.files[0].read_text("utf-8"))
    return html.unescape(re.sub(r"<[^>]+>", "", listing))


def with_script(config, folder, frame=None):
    """Saves the R code of the report, from a page that has only the record and so draws no plot."""
    (folder / "templates").mkdir()
    (folder / "templates/report.html").write_text(RECORD_ALONE)
    report = config.get("report", {}) | {"templates": folder / "templates"}
    results = regreport.run(config | {"report": report}, frame, out=folder / "out", formats=["html"])
    (folder / "fit.R").write_text(script := r_code(results), "utf-8")
    if "clean.csv" in script:
        regreport.export(config, folder / "clean.csv", frame, re.findall(r"--also (\w+)", script))
    return results


def run_in_r(*folders):
    subprocess.run(["Rscript", "-e", RUN_ALL, *folders], env=os.environ | {"LC_ALL": "C.UTF-8"}, check=True)
    return [(folder / "outcome.txt").read_text("utf-8") for folder in folders]


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    folders = [tmp_path_factory.mktemp("r") for _ in CASES]
    results = [prepare(folder, *case) for folder, case in zip(folders, CASES.values(), strict=True)]
    return dict(zip(CASES, zip(results, run_in_r(*folders), strict=True), strict=True))


def assert_same_intervals(results, outcome):
    if outcome.startswith("skip"):
        pytest.skip(f"R lacks the package {outcome.split()[1]}")
    assert not outcome.startswith("error"), f"{outcome}\n{r_code(results)}"
    ours = [end for coefficient in results.coefficients for end in (coefficient.ci_low, coefficient.ci_high)]
    assert list(map(float, outcome.split())) == pytest.approx(ours, rel=1e-7), r_code(results)


@pytest.mark.parametrize("case", CASES)
def test_r_gives_the_same_intervals(outcomes, case):
    assert_same_intervals(*outcomes[case])


@pytest.mark.parametrize("source", ["query", "DataFrame"])
def test_r_gives_the_same_intervals_from_an_export(tmp_path, monkeypatch, source):
    made = table().assign(tall=lambda made: made.z > 0, day=lambda made: pd.to_datetime(made.day))
    data = {"exclude": [{"id": 9, "reason": "a"}]}
    if source == "query":
        with closing(sqlite3.connect(tmp_path / "shop.db")) as connection:
            made.to_sql("sales", connection)
            made = pd.read_sql("select * from sales", connection)
        monkeypatch.setenv("SALES_URL", f"sqlite:///{tmp_path}/shop.db")
        data["sql"] = {"url_env": "SALES_URL", "query": "select * from sales"}
    config = {"data": data, "model": {"formula": "y ~ x + gappy + zone + day + tall"}}
    results = with_script(config, tmp_path, None if source == "query" else made)
    assert_same_intervals(results, *run_in_r(tmp_path))


@pytest.mark.parametrize(
    "case", ["line", "dates", "Korean", "tabs in UTF-16", "dates with and without a time"]
)
def test_r_reads_a_clean_file_itself(outcomes, case):
    assert "clean.csv" not in r_code(outcomes[case][0])


@pytest.mark.parametrize(
    ("case", "reason"),
    [
        ("a lone unit", "uneven_spread"),
        ("found groups", "groups"),
        ("found dates", "serial_correlation"),
        ("found months", "serial_correlation"),
        ("found dates with ties", "serial_correlation"),
        ("found dates with more ties", "serial_correlation"),
        ("found regions", "regions"),
        ("found regions beside effects", "regions"),
        ("found four groups", "groups"),
    ],
)
def test_the_cases_of_auto_go_by_what_they_are_named_for(outcomes, case, reason):
    assert outcomes[case][0].model.covariance_reason == reason


def test_r_stops_on_other_rows(tmp_path):
    prepare(tmp_path, "y ~ x", "", CSV)
    table()[:-1].to_csv(tmp_path / "data.csv")
    assert "nrow(d) == 60" in run_in_r(tmp_path)[0]
