"""Made-up analyses of every kind that the pages must put into words."""

import json
import re
from dataclasses import replace
from functools import cache
from html import unescape
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from support import ROOT

import regreport

DELIVERY = pd.DataFrame({"distance": [100, 200, 300, 400, 500], "time": [28, 56, 76, 142, 198]})
DELIVERY_LABELS = {
    "distance": {"label": "Distance", "unit": "m"},
    "time": {"label": "Delivery time", "unit": "minutes"},
}
PAY_LABELS = {
    "wage": {"label": "Hourly wage", "unit": "$/h"},
    "education": {"label": "Education", "unit": "years"},
    "age": {"label": "Age", "unit": "years"},
    "sex": {"label": "Sex"},
}
HOSTILE = "<b>a|b $x$ @octocat #1 [l](http://e.org) `c` *e*"


def pay(seed=1, n=300):
    random = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "education": random.integers(8, 21, n).astype(float),
            "age": random.integers(20, 66, n),
            "sex": random.choice(["Female", "Male"], n),
            "region": random.choice(["East", "North", "South", "West"], n),
            "firm": random.integers(0, 30, n),
            "day": pd.date_range("2020-01-01", periods=n).strftime("%Y-%m-%d"),
            "noise": random.normal(size=n).round(3),
        }
    )
    gap = (table.sex == "Male") * (0.5 - 0.02 * table.education)
    curve = 0.09 * table.age - 0.001 * table.age**2
    table["wage"] = np.exp(0.2 + 0.06 * table.education + gap + curve + random.normal(0, 0.25, n)).round(2)
    return table


def line(x, y):
    return pd.DataFrame({"x": x, "y": y})


def _noise(n, seed=2):
    return np.random.default_rng(seed).normal(size=n)


def _standards():
    amount = np.repeat([1.0, 2, 5, 10, 50, 100], 3)
    return pd.DataFrame({"conc": amount, "signal": (20 + 150 * amount * (1 + 0.02 * _noise(18))).round(1)})


def _crowded():
    """More of everything than a page can hold."""
    random = np.random.default_rng(3)
    table = pd.DataFrame({f"x{i}": random.normal(size=400) for i in range(14)})
    table["g"] = [f"a level with a long name, number {i % 60}" for i in range(400)]
    table["y"] = np.exp(table.x0 + 0.3 * table.x1**2 + random.normal(0, 0.3, 400))
    table.loc[::4, "x2"] = np.nan
    long = "WIDE MEASURE 아주 긴 이름 " * 6
    return table, {
        "title": long * 3,
        "author": long,
        "purpose": long * 9,
        "variables": {name: {"label": f"{name} {long}", "unit": long[:30]} for name in table},
        "model": {"formula": "y ~ ."},
        "criteria": [
            {"name": f"{i} {long}", "require": f"r_squared > {i / 25}", "source": long} for i in range(25)
        ],
        "report": {"paper": "Letter"},
    }


def _pay(formula, model=(), **settings):
    used = {name: labels for name, labels in PAY_LABELS.items() if name in formula}
    return pay(), {"variables": used, "model": {"formula": formula, **dict(model)}, **settings}


def _line(x, y, formula="y ~ x"):
    return line(x, y), {"model": {"formula": formula}}


def _review():
    table, settings = _pay(
        "log(wage) ~ sex * education + age + I(age**2)",
        {
            "covariance": "HC3",
            "compare": {"Without age": "log(wage) ~ sex * education", "Plain": "wage ~ age"},
            "hypotheses": ['coef("education") = 0.05'],
        },
        title="Pay review",
        author="Pay review team",
        purpose="To measure the pay gap after allowing for education and age.",
        data={"exclude": [{"id": 7, "reason": "Left before the review"}]},
        criteria=[
            {"name": "Fit", "require": "r_squared >= 0.4", "source": "Review plan 4.2"},
            {"name": "Gap", "require": 'ci_high("sex[Male]") < 0.05', "source": "Pay policy"},
        ],
        predict={
            "rows": [
                {"sex": "Male", "education": 12, "age": 40},
                {"sex": "Female", "education": 25, "age": 40},
            ]
        },
        report={"sign_off": ["Prepared by", "Reviewed by"]},
    )
    table.loc[::9, "education"] = np.nan
    return table, settings


def _hostile():
    table = pay().assign(sex=lambda rows: rows.sex + HOSTILE)
    return table, {
        "title": HOSTILE,
        "author": HOSTILE,
        "purpose": HOSTILE,
        "variables": {"wage": {"label": HOSTILE, "unit": HOSTILE}},
        "model": {"formula": "wage ~ sex + age"},
        "criteria": [{"name": HOSTILE, "require": "r_squared > 0", "source": HOSTILE}],
        "report": {"sign_off": [HOSTILE]},
    }


STEPS = np.arange(1.0, 41)
SAMPLES = {
    "delivery": lambda: (DELIVERY, {"variables": DELIVERY_LABELS, "model": {"formula": "time ~ distance"}}),
    "review": _review,
    "multiple": lambda: _pay("wage ~ education + age + region + noise"),
    "log_log": lambda: _pay("log(wage) ~ log(education)"),
    "root": lambda: _pay("sqrt(wage) ~ education * age", predict={"rows": [{"education": 12, "age": 40}]}),
    "polynomial": lambda: _pay("wage ~ age + I(age**2)", report={"detail": "brief"}),
    "clustered": lambda: _pay(
        "log1p(wage) ~ region + I(age > 50)", {"covariance": "cluster", "cluster": "firm"}
    ),
    "hinge": lambda: _pay(
        "wage ~ max(45 - age, 0) + day",
        {"covariance": "HAC", "focus": "age"},
        data={"order_by": "day"},
        goal="predict",
        predict={"path": "next.csv"},
    ),
    "calibration": lambda: (
        _standards(),
        {
            "variables": {"conc": {"label": "Concentration", "unit": "ng/mL"}},
            "model": {"formula": "signal ~ conc", "weights": "1 / conc**2"},
            "calibration": {
                "unknowns": [{"name": "A", "signal": [1520, 1498]}, {"name": "B", "signal": [22]}]
            },
        },
    ),
    "no_intercept": lambda: _line(STEPS, 2 * STEPS + _noise(40), "y ~ 0 + x"),
    "mean_only": lambda: _line(STEPS, 5 + _noise(40), "y ~ 1"),
    "perfect": lambda: _line(STEPS, 0.1 * STEPS),
    "near_perfect": lambda: _line(STEPS, 3 + 2 * STEPS + 1e-6 * _noise(40)),
    "huge_offset": lambda: _line(1.7e12 + 1000 * STEPS, 1e9 + STEPS + _noise(40)),
    "three_rows": lambda: _line([1, 2, 4], [1, 3, 2]),
    "one_point_decides": lambda: _line([8] * 10 + [19], [*(7 + _noise(10)), 12.5]),
    "hostile": _hostile,
    "crowded": _crowded,
}


def _run(folder, table, settings, baseline=None, **options):
    table.to_csv(folder / "data.csv", index=False)
    config = settings | {"data": {"path": folder / "data.csv", **settings.get("data", {})}}
    if "path" in settings.get("predict", {}):
        config["predict"] = settings["predict"] | {"path": folder / "next.csv"}
        pay(seed=5, n=30).to_csv(folder / "next.csv", index=False)
    if baseline:
        options["baseline"] = folder / "old.json"
        options["baseline"].write_text(json.dumps(baseline.to_dict()))
    return regreport.run(config, **options)


def analysed(table, settings, baseline=None):
    with TemporaryDirectory() as folder:
        return _run(Path(folder), table, settings, baseline)


def reported(formats, table, settings, baseline=None):
    """The files of that run, as bytes by name."""
    with TemporaryDirectory() as folder:
        results = _run(Path(folder), table, settings, baseline, out=Path(folder, "out"), formats=formats)
        return {path.name: path.read_bytes() for path in results.files}


def _job(name, language):
    """The table, the settings and the baseline."""
    if name == "revised":
        table, settings = _pay(
            "wage ~ education + noise", criteria=[{"name": "Fit", "require": "r_squared > 0.2"}]
        )
        revised = table.assign(wage=table.wage + 9 * table.noise)
        return revised, settings | {"language": language}, analysed(table, settings)
    table, settings = SAMPLES[name]()
    return table, settings | {"language": language}, None


@cache
def sample(name, language="en"):
    return analysed(*_job(name, language))


def sample_file(kind, name, language="en", templates=None):
    """The text of that sample's html, md or json file."""
    table, settings, baseline = _job(name, language)
    if templates:
        settings["report"] = settings.get("report", {}) | {"templates": templates}
    files = reported([kind], table, settings, baseline)
    return files["results.json" if kind == "json" else f"report.{kind}"].decode()


NAMES = [*SAMPLES, "revised"]


@cache
def _without_drawings():
    """A folder of templates that leave the plots' frames empty, since drawing takes most of the time."""
    folder = TemporaryDirectory()
    packaged = (ROOT / "templates/blocks.html").read_text("utf-8")
    Path(folder.name, "blocks.html").write_text(packaged.replace("{{ p.uri }}", ""), "utf-8")
    return folder


def page_of(results, templates=None):
    """The report as a notebook shows it, less its fonts and what only helps to get about on a screen."""
    extras = replace(results.extras, templates=templates or Path(_without_drawings().name))
    frame = replace(results, extras=extras)._repr_html_()
    html = unescape(frame.partition('srcdoc="')[2].rpartition('"')[0])
    html = re.sub(r'<a class="(?:save|to-contents)".*?</a>|base64,[\w+/=]*', "", html)
    return re.sub(r'<span class="term"[^>]*>(.*?)</span>', r"\1", html)


@cache
def page(name, language="en"):
    return page_of(sample(name, language))
