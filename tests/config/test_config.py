import os
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from internals import config_excerpt, config_yaml, parse_config
from PIL import Image

import regreport
from regreport import Refusal

pytestmark = pytest.mark.quick

BASE = "data:\n  path: d.csv\nmodel:\n  formula: y ~ x\n"


def parsed(text):
    """The config as a run of that text records it."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "c.yaml")
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        Path(folder, "d.csv").write_text("x,y,g\n1,2,010\n2,3,a\n3,7,010\n4,8,a\n5,9,a\n")
        return regreport.run(path, formats=["json"]).config


@pytest.mark.parametrize(
    ("addition", "message"),
    [
        ("  covarience: HC3", r"line 5 \(model.covarience\).*Did you mean 'covariance'"),
        ("weights: w", r"line 5.*model\.weights"),
        ("variables:\n  type: {lable: Kind}", "line 6.*Did you mean 'label'"),
        ("  formula: y ~ z", "line 5.*repeated from line 4"),
        ("  cluster: firm\n  covariance: HC3", "line 5.*ignore clusters"),
        ("  covariance: cluster", "line 5.*cluster: firm"),
        ("  covariance: HAC", "line 5.*order_by"),
        ("  lags: 2", "line 5.*HAC"),
        ("  covariance: HC4", "line 5.*'HC4'.*HC3"),
        ("  confidence: 95", "line 5.*less than 1"),
        ("  weights: `n`", "line 5 with:\n  weights: n"),
        ("  hypotheses: coef('x') = 1", "line 5.*a list"),
        ("criteria:\n  - {name: a, require: r_squared}", "line 6.*compares nothing"),
        ("criteria:\n  - {name: a}", r"line 6 \(criteria.require\).*required"),
        ("title: &a x\nauthor: *a", "line 6.*aliases"),
        ("title: " + "[" * 60 + "]" * 60, "nested more than 50"),
        ("title: !!python/object/apply:os.getcwd []", "line 5.*one piece of text"),
        ("  weights: w\ncalibration: {sigma: residual}", "line 6.*weighted fit"),
        ("#" * 1_000_000, "over 1 MB"),
    ],
    ids=lambda value: value[:30],
)
def test_faults_carry_their_line_and_mend(addition, message, tmp_path):
    (tmp_path / "c.yaml").write_text(BASE + addition)
    with pytest.raises(Refusal, match=message):
        regreport.run(tmp_path / "c.yaml")


def test_text_stays_text_and_numbers_become_numbers():
    config = parsed(
        BASE + "  confidence: 9e-1\ntitle: NO\nauthor: on\nvariables:\n  g: {reference: 010}\n"
        "calibration:\n  sigma: 1e-3\n"
    )
    assert (config.title, config.author, config.variables["g"].reference) == ("NO", "on", "010")
    assert (config.model.confidence, config.calibration.sigma) == (0.9, 0.001)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_configs_as_windows_saves_them(encoding):
    assert parsed((BASE + "title: 매출\n").replace("\n", "\r\n").encode(encoding)).title == "매출"


def test_a_config_pasted_from_a_web_page():
    assert parsed(BASE.replace(" ", "\xa0")).data == parsed(BASE).data


def test_blank_values_mean_the_default():
    assert parsed(BASE + "  weights:\ntitle:\nreport:\ncriteria:\n") == parsed(BASE)
    assert parsed(BASE + "calibration:\n").calibration.sigma == "intercept"


def test_the_recorded_config_has_no_folders(tmp_path):
    (tmp_path / "d.csv").write_text("x,y\n1,2\n2,3\n3,7\n")
    Image.new("RGB", (8, 8)).save(tmp_path / "l.png")
    text = BASE.replace("d.csv", str(tmp_path / "d.csv"))
    config = parsed(text + f"report:\n  logo: {tmp_path / 'l.png'}\noutput:\n  dir: {tmp_path / 'out'}")
    assert (config.data.path, config.report.logo, config.output.dir) == ("d.csv", "l.png", None)


def test_a_windows_folder_is_left_out_of_the_record_too(tmp_path):
    path = r"C:\Users\me\d.csv" if os.name != "nt" else tmp_path / "d.csv"
    (tmp_path / path).write_text("x,y\n1,2\n2,3\n3,7\n")
    (tmp_path / "c.yaml").write_text(BASE.replace("d.csv", str(path)))
    assert regreport.run(tmp_path / "c.yaml", formats=["json"]).config.data.path == "d.csv"


@example("\x85")
@given(st.text(st.characters(exclude_categories=["Cs"]), min_size=1))
def test_the_recorded_config_reads_back_the_same(text):
    config = parse_config(BASE, "c.yaml", Path()).config.model_copy(update={"title": text})
    for written in (config_yaml(config), config_excerpt(config, 30)[0]):
        assert parse_config(written, "c.yaml", Path()).config == config


PIECES = [
    *BASE.splitlines(keepends=True),
    "by: ",
    "criteria:",
    "predict:",
    "rows: ",
    "variables:",
    "calibration: ",
]


@settings(max_examples=500)
@given(st.lists(st.sampled_from([*PIECES, *"\n -:[]{},?!&*|>'\"%#\t"]) | st.text(max_size=3), max_size=14))
def test_any_text_ends_in_a_config_or_a_refusal(pieces):
    try:
        assert parsed("".join(pieces)).model.formula
    except Refusal as refusal:
        assert str(refusal).startswith("c.yaml")
