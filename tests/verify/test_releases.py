"""Reports that earlier releases made, verified by this one."""

import copy
import json
from dataclasses import replace
from itertools import combinations

import pytest
from pypdf import PdfWriter
from support import ROOT, survey

from regreport import Refusal
from regreport.analysis import provenance
from regreport.config import validate_config
from regreport.pipeline import analyse
from regreport.results.plain import stored_form
from regreport.verify import rerun, software, verify
from regreport.verify.other_release import check_statistics
from regreport.verify.statistics import compare_statistics

FIRST = ROOT / "tests/releases/0.1.0"
REPORTS = sorted(str(path.parent.relative_to(FIRST)) for path in FIRST.rglob("report.pdf"))


def stored(report):
    return json.loads((FIRST / report / "results.json").read_bytes())


def inputs(report):
    results = stored(report)
    given = {"data": FIRST / "data" / results["provenance"]["data_name"]}
    if results["predicted_file"]:
        given["predict"] = FIRST / "data" / results["predicted_file"]["name"]
    if results["changes"]:
        given["baseline"] = FIRST / f"{report}_earlier/results.json"
    return given


def statuses(verification):
    return {check.subject: check.status for check in verification.checks}


def edited(report, folder, name, content):
    writer = PdfWriter(FIRST / report / "report.pdf", incremental=True)
    (file,) = (file for file in writer.attachment_list if file.name == name)
    file.pdf_object["/EF"]["/F"].set_data(content(file.content))
    writer.write(folder / "edited.pdf")
    return verify(folder / "edited.pdf", **inputs(report))


def forged(report, folder, change):
    """As by a forger who takes the fingerprint again."""
    results = stored(report)
    change(results)
    record = results["provenance"]
    unworded = [{k: v for k, v in finding.items() if k != "message"} for finding in results["findings"]]
    record["fingerprint"] = provenance.fingerprint(
        record["data_sha256"], record["config_sha256"], results | {"findings": unworded}
    )
    verification = edited(report, folder, "results.json", lambda _: json.dumps(results).encode())
    assert statuses(verification)["Fingerprint"] == "ok"
    return verification


def numbers(value, path=()):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from numbers(item, (*path, key))
    elif type(value) in (int, float):
        yield path


def nudge(results, path):
    *way, last = path
    for step in way:
        results = results[step]
    results[last] += 1 if type(results[last]) is int else 1e-3 * max(abs(results[last]), 1)


@pytest.mark.parametrize("report", REPORTS)
def test_the_data_and_every_statistic_are_confirmed(report):
    verification = verify(FIRST / report / "report.pdf", **inputs(report))
    due = dict.fromkeys(["Data", "Fingerprint", "Statistics"], "ok")
    due |= {"Version": "NOT CHECKED", "Software": "note"}
    assert statuses(verification) == due, verification.lines
    assert verification.exit_status == 4
    assert "clone of regreport 0.1.0" in verification.lines[-2] and "scipy==1.17.1" in verification.lines[-2]


@pytest.mark.parametrize(("report", "flag"), [("energy/Depot", "predict"), ("consumption", "baseline")])
def test_a_missing_input_is_asked_for(report, flag):
    verification = verify(FIRST / report / "report.pdf", **inputs(report) | {flag: None})
    assert (verification.exit_status, statuses(verification)["Statistics"]) == (4, "ok")
    assert f"--{flag}" in "".join(verification.lines)


def test_changed_data_is_a_mismatch(tmp_path):
    (tmp_path / "delivery.csv").write_text((FIRST / "data/delivery.csv").read_text().replace("142", "143"))
    assert verify(FIRST / "delivery/report.pdf", tmp_path / "delivery.csv").exit_status == 1


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("results.json", b'"passed": true', b'"passed": false'),
        ("results.json", b'"level": "note"', b'"level": "warning"'),
        ("results.json", b'"read": 640', b'"read": 641'),
        ("results.json", b'"covariance": "HC3",', b'"covariance": "HC3", "confidence": 0.9,'),
        ("results.json", b'"fit": {', b'"fit": [], "unfit": {'),
        ("config.yaml", b"HC3", b"HC1"),
    ],
)
def test_any_edit_of_the_record_is_a_mismatch(name, old, new, tmp_path):
    assert edited("pay_gap", tmp_path, name, lambda content: content.replace(old, new, 1)).exit_status == 1


@pytest.mark.parametrize(
    ("report", "path", "named"),
    [
        ("pay_gap", ("coefficients", 1, "p_value"), "coefficients[sex[Male]].p_value"),
        ("pay_gap", ("effects", 0, "ci_high"), "effects[sex, Male"),
        ("pay_gap", ("influence", "rows", 3, "residual"), "influence.rows[E1"),
        ("pay_gap", ("checks", "lack_of_fit", "p_value"), "checks.lack_of_fit"),
        ("delivery", ("fit", "n"), "fit.n"),
        ("delivery", ("variables", 0, "spread", "mean"), "spread.mean"),
        ("calibration", ("calibration", "lod"), "calibration.lod"),
        ("consumption", ("changes", "r_squared", 0), "changes.r_squared"),
        ("energy/Depot", ("predicted_file", "accuracy", "rmse"), "accuracy.rmse"),
    ],
)
def test_a_forged_statistic_is_a_mismatch(report, path, named, tmp_path):
    verification = forged(report, tmp_path, lambda results: nudge(results, path))
    assert verification.exit_status == 1 and named in "".join(verification.lines)


def test_a_diagnostic_that_differs_in_late_digits_is_neither_confirmed_nor_a_mismatch(tmp_path):
    def less_exact(results):
        results["checks"]["reset"]["statistic"] *= 1 + 1e-6

    verification = forged("pay_gap", tmp_path, less_exact)
    assert verification.exit_status == 4 and "checks.reset.statistic" in "".join(verification.lines)


def test_a_dropped_coefficient_is_a_mismatch(tmp_path):
    assert forged("pay_gap", tmp_path, lambda results: results["coefficients"].pop(1)).exit_status == 1


def test_order_and_judgements_may_differ(tmp_path):
    def as_another_release(results):
        for part in ("effects", "sensitivity", "terms", "variables"):
            results[part].reverse()
        results["findings"][0] |= {"level": "serious", "code": "retired_code"}
        results["verdicts"]["normality"]["status"] = "warning"

    verification = forged("pay_gap", tmp_path, as_another_release)
    assert (verification.exit_status, statuses(verification)["Statistics"]) == (4, "ok")


@pytest.mark.parametrize("report", ["delivery", "calibration", "energy/Depot"])
def test_no_stored_statistic_escapes_the_comparison(report):
    original = stored(report)
    not_statistics = {"schema_version", "config", "provenance", "limits", "findings", "verdicts"}
    escaped = []
    for path in numbers(original):
        if not not_statistics.intersection(path) and path[:3:2] != ("criteria", "effects"):
            doctored = original | {path[0]: copy.deepcopy(original[path[0]])}
            nudge(doctored, path)
            found = compare_statistics(doctored, original, [path[0]])
            if not (found.differing or found.unmatched):
                escaped.append(path)
    assert escaped == []


def test_a_file_that_this_release_refuses_is_no_mismatch(monkeypatch):
    def refuse(loaded, baseline):
        raise Refusal("Say which of two readings is meant.")

    monkeypatch.setattr(rerun, "analyse", refuse)
    verification = verify(FIRST / "delivery/report.pdf", **inputs("delivery"))
    assert (verification.exit_status, statuses(verification)["Statistics"]) == (4, "NOT CHECKED")


def test_a_doubt_that_the_first_release_did_not_have_is_settled_as_it_recorded(tmp_path):
    table = survey(60)
    table.loc[[3, 9, 20], "x"] = -999
    table.to_csv(tmp_path / "coded.csv", index=False)
    config = {"data": {"path": tmp_path / "coded.csv"}, "model": {"formula": "y ~ x + g"}}
    results = analyse(validate_config(config | {"variables": {"x": {"missing": []}}}))
    recorded = replace(results, config=validate_config(config).config)
    checks = check_statistics(stored_form(recorded), recorded, rerun.Files(tmp_path / "coded.csv"))
    note, statistics = checks
    assert (note.status, statistics.status) == ("note", "ok") and "-999" in note.detail


def test_a_file_that_this_release_reads_otherwise_is_no_mismatch(monkeypatch):
    monkeypatch.setattr(
        rerun,
        "analyse",
        lambda loaded, baseline: analyse(loaded.with_settings(data={"where": "distance > 100"})),
    )
    verification = verify(FIRST / "delivery/report.pdf", **inputs("delivery"))
    assert verification.exit_status == 4 and "reads other values" in "".join(verification.lines)


def test_releases_are_ranked_by_their_numbers_and_then_their_stage(monkeypatch):
    def is_later(release, ours):
        monkeypatch.setattr(software, "versions", lambda: {"regreport": ours})
        return software.is_later_release(release)

    in_order = [
        "",
        "0.1.0",
        "0.2.0.dev3",
        "0.2.0a1",
        "0.2.0rc1",
        "0.2.0rc2",
        "0.2.0",
        "0.2.0.post1",
        "0.10.0",
    ]
    for earlier, later in combinations(in_order, 2):
        assert is_later(later, ours=earlier)
        assert not is_later(earlier, ours=later)
    assert not is_later("0.2.0+7", ours="0.2.0")
    assert not is_later("0.2.0", ours="0.2")
