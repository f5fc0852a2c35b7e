"""Valid jobs that combine regreport's features at random, on made-up tables. A seed decides everything.

A new feature gets a function in `FEATURES`, and a new source or repair an entry in `SOURCES` or `REPAIRS`.
"""

import random
import sqlite3
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import yaml

URL_VARIABLE = "REGREPORT_JOB_URL"
ENGLISH = {"site": ["North", "South"], "arm": ["control", "low", "high"], "member": ["no", "yes"]}
KOREAN = {"site": ["서울", "부산"], "arm": ["대조", "저용량", "고용량"], "member": ["아니오", "예"]}
KOREAN_NAMES = {"site": "지점", "x": "광고비", "y": "매출", "firm": "회사"}
AWKWARD_NAMES = {"site": "Sales area", "x": "Spend ($)", "y": "Net sales", "z": "z-score"}


@dataclass
class Job:
    """The table's columns go by short names here; `name` and `term` give their spelling in the source."""

    dice: random.Random
    layout: str  # cross-section, series or panel
    table: pd.DataFrame
    labels: dict
    names: dict
    settings: dict = field(default_factory=lambda: {"data": {}, "model": {}, "variables": {}, "report": {}})
    source: str = "csv"
    repairs: list = field(default_factory=list)
    terms: list = field(default_factory=list)
    absorbed: list = field(default_factory=list)
    response: str = "{y}"
    predicts_from_file: bool = False
    has_baseline: bool = False

    def chance(self, probability):
        return self.dice.random() < probability

    def name(self, column):
        return self.names.get(column, column)

    def term(self, template):
        spelt = {column: self.name(column) for column in self.table}
        quoted = {column: name if name.isidentifier() else f"`{name}`" for column, name in spelt.items()}
        return template.format(**quoted)

    def uses(self, text):
        return any(text in term for term in self.terms)

    @property
    def model(self):
        return self.settings["model"]

    @property
    def data(self):
        return self.settings["data"]


def generate(seed):
    dice = random.Random(seed)
    layout = dice.choice(["cross-section", "cross-section", "series", "panel", "panel"])
    labels, names = dice.choice([(ENGLISH, {}), (ENGLISH, AWKWARD_NAMES), (KOREAN, KOREAN_NAMES)])
    job = Job(dice, layout, _table(np.random.default_rng(seed), layout, labels), labels, names)
    for feature in FEATURES:
        feature(job)
    return job


# The tables


def _table(rng, layout, labels):
    table = {"cross-section": _cross_section, "series": _series, "panel": _panel}[layout](rng)
    n, firm = len(table), table.firm.to_numpy()
    table = table.assign(
        id=[f"R{number:04}" for number in range(n)],
        site=np.take(labels["site"], table.site),
        firm=[f"F{number:02}" for number in firm],
        x=(rng.lognormal(1, 0.5, n) * rng.uniform(0.7, 1.4, firm.max() + 1)[firm]).round(2),
        z=rng.normal(20, 6, n).round(1),
        arm=rng.permutation(np.resize(labels["arm"], n)),
        member=rng.permutation(np.resize(labels["member"], n)),
        w=rng.uniform(0.4, 5, n).round(2),
        copies=rng.integers(1, 4, n),
    )
    noise = rng.standard_t(rng.choice([4, 50]), n) * (table.x / 3) ** rng.integers(2)
    if layout == "series":
        noise = pd.Series(noise).ewm(alpha=rng.choice([0.4, 1])).mean()
    signal = rng.choice([0, 0.8]) * table.x + 0.1 * table.z + (table.arm == labels["arm"][2])
    firm_effect = rng.choice([0, 1.5]) * rng.normal(size=firm.max() + 1)[firm]
    table["y"] = (1000 * np.exp((signal + firm_effect + noise) / 15)).round(1)
    table["won"] = np.where(table.y > table.y.median(), *labels["member"][::-1])
    return table


def _cross_section(rng):
    n, firms = rng.integers(110, 260), rng.integers(12, 30)
    shares = np.ones(firms)
    shares[0] = rng.choice([1, firms])  # one firm may dwarf the others
    day = pd.Timestamp("2021-01-01") + pd.to_timedelta(rng.integers(0, 1460, n), "D")
    firm = rng.choice(firms, n, p=shares / shares.sum())
    return pd.DataFrame({"site": rng.integers(2, size=n), "firm": firm, "day": day, "year": day.year})


def _series(rng):
    days = pd.date_range("2014-01-01", periods=rng.integers(60, 130), freq=rng.choice(["MS", "7D", "D"]))
    return pd.DataFrame({"site": 0, "firm": rng.integers(12, size=len(days)), "day": days, "year": days.year})


def _panel(rng):
    cells = [(firm, year) for firm in range(rng.integers(20, 36)) for year in range(2015, 2022)]
    table = pd.DataFrame(cells, columns=["firm", "year"])
    table = table[rng.random(len(table)) >= rng.choice([0, 0.08])].reset_index(drop=True)
    return table.assign(site=table.firm % 2, day=pd.to_datetime(table.year.astype(str) + "-07-01"))


# The features. Each may rely on the choices of those before it. A new one goes last.


def _structure(job):
    if job.layout == "series" and job.chance(0.7):
        job.data["order_by"] = "day"
    if job.layout == "panel" and job.chance(0.5):
        job.data.update(unit=job.name("firm"), order_by="year")
    if job.chance(0.4):
        job.data["id"] = "id"


def _groups(job):
    if job.layout != "series" and job.chance(0.25):
        job.settings["by"] = job.name("site")
        if job.chance(0.3):
            job.settings["group"] = job.labels["site"][1]


def _terms(job):
    of_x = ["{x}", "{x}", "log({x})", "poly({x}, 2)", "ns({x}, 3)", "{x} + max(0, {x} - 3)", "center({x})"]
    of_x += ["{x} * {arm}", "log({x}) * {z}", "{x} * {member}"]
    if "order_by" in job.data:
        of_x += ["lag({x}, 0:1)", "diff({x})"]
    others = ["{z}", "{arm}", "{member}", "{arm} * {member}", "I({z} > 20)", "cut({z}, [-inf, 17, 23, inf])"]
    if job.layout == "cross-section":
        others += ["quarter({day})", "{day}"]
    job.terms = [job.dice.choice(of_x), *job.dice.sample(others, job.dice.randint(0, 2))]
    job.response = job.dice.choice(["{y}", "{y}", "{y}", "log({y})", "log({y})", "sqrt({y})", "{won}"])
    if job.chance(0.15):
        job.data["derive"] = {"ratio": job.term("{z} / ({x} + 10)")}
        job.terms.append("ratio")
    if job.uses("{arm}") and job.chance(0.5):
        job.settings["variables"]["arm"] = {"reference": job.labels["arm"][0]}


def _fixed_effects(job):
    if job.layout != "series" and job.chance(0.4):
        job.absorbed = job.dice.choice([["{firm}"], ["{year}"], ["{firm}", "{year}"]])


def _formula(job):
    bar = " | " + " + ".join(job.absorbed) if job.absorbed else ""
    job.model["formula"] = job.term(f"{job.response} ~ {' + '.join(job.terms)}{bar}")
    if job.chance(0.15):
        job.model["compare"] = {"Simple": job.term(f"{job.response} ~ {{x}}")}
    if job.chance(0.15):
        job.model["confidence"] = 0.9


def _weights(job):
    kinds = [("w", "precision"), ("1 / {x}", "precision"), ("w", "sampling")]
    if "order_by" not in job.data:
        kinds.append(("copies", "frequency"))
    if job.chance(0.4):
        weights, kind = job.dice.choice(kinds)
        job.model.update(weights=job.term(weights), weights_are=kind)


def _covariance(job):
    kinds = ["auto", "auto", "auto", "HC0", "HC1", "HC2", "HC3"]
    if job.model.get("weights_are") != "sampling":
        kinds.append("classical")
    if job.layout != "series":
        kinds += ["cluster", "CR2", "CR2", "CR3"]
    elif "order_by" in job.data:
        kinds += ["HAC", "HAC", "AR", "AR"]
    kind = job.model["covariance"] = job.dice.choice(kinds)
    is_declared = kind == "auto" and job.layout != "series" and job.chance(0.3)
    if is_declared or kind in ("cluster", "CR2", "CR3"):
        job.model["cluster"] = job.name("firm")
    if kind == "cluster" and job.chance(0.25):
        job.model["cluster"] = [job.name("firm"), "year"]


def _rows(job):
    if job.chance(0.25):
        job.data["where"] = job.term(job.dice.choice(["{z} > 10", "{x} < 9 and {w} > 0.5"]))
    if "id" in job.data and "by" not in job.settings and job.chance(0.4):
        job.data["exclude"] = [{"id": "R0003", "reason": "Entered twice"}]
    if job.chance(0.35):
        for column in job.dice.sample(["x", "z", "arm", "y"], 2):
            job.table.loc[job.dice.sample(range(len(job.table)), 3), column] = None


def _question(job):
    focus = job.dice.choice([None, "x", "x", "arm", "member"])
    if focus and job.uses(f"{{{focus}}}") and not job.uses("diff("):
        job.model["focus"] = job.term(f"{{{focus}}}")
    if job.uses("{member}") and job.chance(0.3):
        level = f"member[{job.labels['member'][1]}]"
        job.model["hypotheses"] = [f'coef("{level}") = 0']
        job.settings["criteria"] = [{"name": "Small gap", "require": f'effect_high("{level}") < 500'}]
    elif not job.absorbed and job.chance(0.1):
        job.model["hypotheses"] = ['coef("Intercept") = 0']
    if job.chance(0.2):
        job.settings.setdefault("criteria", []).append({"name": "Fit", "require": "r_squared > 0.2"})


def _predictions(job):
    # A row to predict has no neighbours, and must name a level of each effect that the fit kept.
    if job.uses("lag(") or job.uses("diff(") or "{firm}" in job.absorbed or job.chance(0.65):
        return
    if job.chance(0.5):
        job.predicts_from_file = True
        job.settings["predict"] = {"path": "new.csv"}
        return
    row = {"x": 3.5, "z": 21, "arm": job.labels["arm"][1], "member": job.labels["member"][0]}
    row |= {"year": 2021, "day": "2022-05-17", "w": 2}
    needed = [*job.terms, *job.absorbed, "{x}", "{z}" * job.uses("ratio")]
    if job.model.get("weights") == "w":
        needed.append("{w}")
    given = {job.name(column): value for column, value in row.items() if f"{{{column}}}" in "".join(needed)}
    job.settings["predict"] = {"rows": [given]}


def _goal(job):
    if job.chance(0.2):
        job.settings["goal"] = "predict"


def _baseline(job):
    job.has_baseline = job.chance(0.25)
    if job.has_baseline:
        job.settings["baseline"] = "previous"
        job.settings.setdefault("criteria", []).append({"name": "No drift", "require": "new_rows.drift < 1"})


def _presentation(job):
    job.settings["language"] = job.dice.choice(["en", "ko"])
    job.settings["report"]["detail"] = job.dice.choice(["full", "brief"])
    if job.chance(0.4):
        job.settings["variables"][job.name("x")] = {"label": "Spend <b>$x$</b>", "unit": "$/h"}
    if "id" in job.data and job.chance(0.3):
        job.settings["report"]["row_details"] = True


def _source(job):
    job.source = job.dice.choice(["csv"] * 5 + ["xlsx"] * 2 + list(SOURCES))
    possible = [repair for repair, sources in REPAIRS.items() if job.source in sources]
    job.repairs = [repair for repair in possible if job.chance(0.25)]


def _scale(job):
    if job.chance(0.85):
        return
    answers = ["Never", "Sometimes", "Often"]
    job.table["use"] = job.dice.choices([*answers, "often"], k=len(job.table))
    job.data["scales"] = [answers]
    job.model["formula"] = job.model["formula"].replace(" ~ ", " ~ use + ")
    for row in job.settings.get("predict", {}).get("rows", []):
        row["use"] = "Sometimes"


def _time_zone(job):
    if job.source in ("parquet", "pandas", "polars") and job.chance(0.5):
        job.table["day"] = job.table.day.dt.tz_localize(job.dice.choice(["Asia/Seoul", "America/New_York"]))


def _calendar_effects(job):
    is_monthly = job.layout == "series" and job.table.year.nunique() > 4
    if is_monthly and not ("predict" in job.settings or "hypotheses" in job.model) and job.chance(0.6):
        job.model["formula"] += " | year"


def _randomized(job):
    if "focus" in job.model and job.chance(0.4):
        job.model["randomized"] = True


def _forecast(job):
    if job.layout != "series" or "order_by" not in job.data or job.response == "{won}" or job.chance(0.4):
        return
    job.model["formula"] = job.model["formula"].removesuffix(" | year")
    job.model.pop("weights", None)
    job.model.pop("weights_are", None)
    row = {"x": 3.5, "z": 21, "arm": job.labels["arm"][1], "member": job.labels["member"][0], "use": "Often"}
    given = {job.name(column): value for column, value in row.items() if column in job.table}
    job.predicts_from_file = False
    job.settings["predict"] = {"periods": job.dice.choice([1, 6, 15]), "rows": [given]}
    job.settings.pop("goal", None)


def _staggered_adoption(job):
    is_free = "predict" not in job.settings and "Intercept" not in str(job.model.get("hypotheses"))
    if job.layout != "panel" or not is_free or job.chance(0.6):
        return
    starts = {firm: job.dice.choice([2017, 2018, 2020, 2030]) for firm in job.table.firm.unique()}
    job.table["policy"] = (job.table.year >= job.table.firm.map(starts)) * 1
    terms = job.model["formula"].partition(" | ")[0].replace(" ~ ", " ~ policy + ")
    job.model["formula"] = terms + job.term(job.dice.choice([" | {firm} + year", " + C(year) | {firm}"]))
    if job.chance(0.8):
        job.model["focus"] = "policy"


def _what_if(job):
    if job.uses("lag(") or job.uses("diff(") or job.chance(0.7):
        return
    entry = {"name": "More <i>spend</i>", "set": {job.name("x"): job.term("{x} * 1.05")}}
    if job.uses("{member}"):
        entry["set"]["member"] = job.labels["member"][1]
    if job.chance(0.5):
        entry["where"] = job.term("{z} > 18")
    job.model["what_if"] = [entry]


def _coordinates(job):
    """Places that x and the response both follow, so that `auto` may take regions of the map."""
    if job.layout == "cross-section" and job.chance(0.3):
        job.table["lon"] = job.table.x.rank(pct=True).round(3)
        job.table["lat"] = job.table.y.rank(pct=True).round(3)


def _outcomes(job):
    """What speaks of one response's units, or of its model, goes to that one."""
    if (
        job.model.get("compare")
        or job.settings.get("predict")
        or job.model.get("what_if")
        or not job.chance(0.2)
    ):
        return
    response, _, terms = job.model["formula"].partition(" ~ ")
    job.table["second"] = (job.table.y.fillna(0) / 100 + np.cos(np.arange(len(job.table)) ** 2) + 2).round(2)
    job.model["formula"] = f"c({response}, second) ~ {terms}"
    for criterion in job.settings.get("criteria", []):
        criterion["outcome"] = response


FEATURES = (
    _structure,
    _groups,
    _terms,
    _fixed_effects,
    _formula,
    _weights,
    _covariance,
    _rows,
    _question,
    _predictions,
    _baseline,
    _presentation,
    _source,
    _scale,
    _time_zone,
    _calendar_effects,
    _randomized,
    _goal,
    _forecast,
    _staggered_adoption,
    _what_if,
    _coordinates,
    _outcomes,
)

# The sources

REPAIRS = {
    "title": ("csv", "xlsx"),
    "total": ("csv", "xlsx"),
    "empty rows": ("csv", "xlsx"),
    "footnote": ("csv", "xlsx"),
    "padded labels": ("csv", "xlsx", "parquet", "pandas", "polars"),
    "markers": ("csv", "xlsx"),
    "decimal comma": ("csv",),
    "legacy encoding": ("csv",),
    "second sheet": ("xlsx",),
}


def _sheet_rows(job, table):
    cells = table.astype(object).where(table.notna(), "N/A" if "markers" in job.repairs else None)
    cells["day"] = table.day.dt.date
    rows = [list(table.columns), *cells.to_numpy().tolist()]
    if "total" in job.repairs:
        sums = {job.name(column): round(table[job.name(column)].sum(), 2) for column in ("x", "z", "y")}
        label = "합계" if job.labels is KOREAN else "Total"
        rows.append([(sums | {"id": label}).get(column) for column in table])
    if "empty rows" in job.repairs:
        rows.insert(9, [None] * table.shape[1])
    if "footnote" in job.repairs:
        rows += [[], ["Source: made up"]]
    if "title" in job.repairs:
        rows = [["Quarterly figures"], [], *rows]
    return rows


def _csv(job, table, folder):
    is_european = "decimal comma" in job.repairs

    def spelt(cell):
        if isinstance(cell, float) and is_european:
            return str(cell).replace(".", ",")
        return "" if cell is None else str(cell)

    lines = [(";" if is_european else ",").join(map(spelt, row)) for row in _sheet_rows(job, table)]
    legacy = "cp949" if job.labels is KOREAN else "utf-16"
    encoding = legacy if "legacy encoding" in job.repairs else "utf-8"
    (folder / "data.csv").write_bytes("\r\n".join([*lines, ""]).encode(encoding))
    job.data["path"] = "data.csv"


def _xlsx(job, table, folder):
    book = openpyxl.Workbook()
    for row in _sheet_rows(job, table):
        book.active.append(row)
    if "second sheet" in job.repairs:
        book.create_sheet("Notes").append(["Made-up figures"])
    book.save(folder / "data.xlsx")
    job.data["path"] = "data.xlsx"


def _parquet(job, table, folder):
    table.to_parquet(folder / "data.parquet")
    job.data["path"] = "data.parquet"


def _sqlite(job, table, folder):
    with closing(sqlite3.connect(folder / "data.db")) as connection:
        table.to_sql("figures", connection, index=False, if_exists="replace")
    job.data["sql"] = {"url_env": URL_VARIABLE, "query": "select * from figures"}


def _pandas(job, table, folder):
    return table


def _polars(job, table, folder):
    import polars

    return polars.from_pandas(table)


SOURCES = {
    "csv": _csv,
    "xlsx": _xlsx,
    "parquet": _parquet,
    "sqlite": _sqlite,
    "pandas": _pandas,
    "polars": _polars,
}


def write(job, folder: Path, without_last=0):
    """Write `config.yaml` and its files. Returns the frame to pass as `data`, if the source is one."""
    table = job.table[["id", *job.table.columns.drop("id")]].rename(columns=job.names)
    if job.predicts_from_file:
        table.dropna().tail(8).to_csv(folder / "new.csv", index=False)
    table = table[: len(table) - without_last].copy()
    if "padded labels" in job.repairs:
        table.loc[::7, "arm"] += " "
    frame = SOURCES[job.source](job, table, folder)
    settings = {key: value for key, value in job.settings.items() if value}
    (folder / "config.yaml").write_text(yaml.safe_dump(settings, allow_unicode=True), "utf-8")
    return frame
