"""A config that lacks quotes or backticks is refused with its corrected lines, and pasting those runs."""

import re

import numpy as np
import pandas as pd
import pytest
from support import refusal

import regreport

pytestmark = pytest.mark.quick

NUMBERS = ["Sale price ($)", "Year sold", "% garden", "2nd floor", "# of rooms", "Owner's age", "price-usd"]
NUMBERS += ["Area [m²]", "Ratio: a", "매출 (원)", "2020", "x", "y"]
RNG = np.random.default_rng(0)
TABLE = pd.DataFrame(RNG.uniform(1, 9, (40, len(NUMBERS))).round(2), columns=NUMBERS)
TABLE["Shop name"] = [f"s{row % 10}" for row in range(40)]
DATA = "data:\n  path: data.csv\n"
PLAIN = "model:\n  formula: y ~ x + `Year sold`\n"


@pytest.fixture
def refused(tmp_path):
    TABLE.to_csv(tmp_path / "data.csv", index=False)

    def message(text):
        (tmp_path / "c.yaml").write_text(text, encoding="utf-8")
        return refusal("run", tmp_path / "c.yaml", "--format", "json")

    return message


@pytest.fixture
def pasted(tmp_path, refused):
    def config(text):
        lines, message = text.split("\n"), refused(text)
        advice = re.findall(r"Replace lines? (\d+)(?: to (\d+))? with:\n(.*)", message)
        assert advice, message
        for first, last, line in reversed(advice):
            lines[int(first) - 1 : int(last or first)] = [line]
        (tmp_path / "c.yaml").write_text("\n".join(lines), encoding="utf-8")
        return regreport.run(tmp_path / "c.yaml", formats=["json"]).config

    return config


@pytest.mark.parametrize("name", NUMBERS[:-2])
@pytest.mark.parametrize("pattern", ["{} ~ x", "y ~ x + {}"])
def test_a_name_on_either_side(pasted, name, pattern):
    config = pasted(f"{DATA}model:\n  formula: {pattern.format(name)}\n")
    assert config.model.formula == pattern.format(f"`{name}`")


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("`Sale price ($)` ~ `Owner's age`  # mine", "`Sale price ($)` ~ `Owner's age`"),
        ("`Sale price ($)` ~ Year sold + `# of rooms`", "`Sale price ($)` ~ `Year sold` + `# of rooms`"),
        ("log(sale price($)) ~ poly(Year sold, 2)", "log(`Sale price ($)`) ~ poly(`Year sold`, 2)"),
        ('"Sale price ($)" ~ "x"', "`Sale price ($)` ~ x"),
        ("[Year sold] ~ x", "`Year sold` ~ x"),
        ("y ~ Area [m2] + I(Year sold > 2020 - 2015)", "y ~ `Area [m2]` + I(`Year sold` > 2020 - 2015)"),
        (">\n    y ~ Year sold\n    + x | Shop name", "y ~ `Year sold` + x | `Shop name`"),
    ],
)
def test_a_formula_as_people_type_it(pasted, written, meant):
    assert pasted(f"model:\n  formula: {written}\n{DATA}").model.formula == meant


@pytest.mark.parametrize(
    ("lines", "key", "meant"),
    [
        ("focus: `Year sold`", "focus", ["Year sold"]),
        ("focus: [`Year sold`, x]", "focus", ["Year sold", "x"]),
        ("cluster: `Shop name`", "cluster", "Shop name"),
        ("cluster: '`Shop name`'", "cluster", "Shop name"),
        ("weights: 1 / % garden", "weights", "1 / `% garden`"),
        ("hypotheses: [coef(Year sold) = 0]", "hypotheses", ["coef(`Year sold`) = 0"]),
        (
            "compare: {a: `y` ~ poly(% garden, 2), b: y ~ x}",
            "compare",
            {"a": "`y` ~ poly(`% garden`, 2)", "b": "y ~ x"},
        ),
    ],
)
def test_the_models_other_settings(pasted, lines, key, meant):
    assert getattr(pasted(f"{DATA}{PLAIN}  {lines}\n").model, key) == meant


def test_one_message_mends_every_line(pasted):
    config = pasted(
        f'{DATA}  where: Year sold > 2 and Shop name != "Year sold"\n'
        "  derive:\n    per room: Sale price ($) / # of rooms\n"
        "model: {formula: `per room` ~ Year sold, what_if: [{name: Up, set: {`Year sold`: Year sold + 1}}]}\n"
        "variables:\n  `Year sold`: {label: year}\n  % garden:\n    unit: %\n"
        " criteria:\n  - {name: Rises, require: coef(Year sold) > 0}\n"
    )
    assert config.data.where == '`Year sold` > 2 and `Shop name` != "Year sold"'
    assert config.data.derive == {"per room": "`Sale price ($)` / `# of rooms`"}
    assert config.model.what_if[0].set == {"Year sold": "`Year sold` + 1"}
    assert (config.variables["Year sold"].label, config.variables["% garden"].unit) == ("year", "%")


@pytest.mark.parametrize("formula", ["y ~ x y", "y ~ log(x", "y ~ z", "y ~ Yearsld"])
def test_other_faults_keep_their_own_message(refused, formula):
    assert "Replace" not in refused(f"{DATA}model:\n  formula: {formula}\n")


def test_python_is_told_too():
    with pytest.raises(regreport.Refusal, match="formula: y ~ `Year sold`"):
        regreport.run({"model": {"formula": "y ~ Year sold"}}, TABLE)
