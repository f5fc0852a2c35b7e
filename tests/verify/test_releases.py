"""Reports that earlier releases made, verified by this one."""

import copy
import json
from hashlib import sha256
from itertools import combinations

import pytest
from internals import compare_statistics, rerun, software
from pypdf import PdfWriter
from support import ROOT, statuses, survey, verify

import regreport
from regreport import Refusal

RELEASES = ROOT / "tests/releases"
REPORTS = sorted(path.parent.relative_to(RELEASES).as_posix() for path in RELEASES.rglob("report.pdf"))
# What this release says that it has changed, for the reports where that shows.
CHANGED = {
    **dict.fromkeys(["0.1.0/advertising_ko", "0.2.0/advertising_ko"], "effects[온라인 광고비, step, 1,"),
    **dict.fromkeys(["0.1.0/delivery", "0.1.0/delivery_ko"], "effects[distance, step, 1,"),
    **dict.fromkeys(["0.2.0/delivery", "0.2.0/delivery_ko"], "effects[distance, step, 1,"),
    "0.2.0/consumption": "how rows are told apart",
    "0.2.0/crossed_effects": "CR2 and CR3",
    "0.2.0/pay_gap": ".at.tenure",
    "0.2.0/roster/2026-12-31": "answer[arm,",  # another predictor has the largest share
    "0.2.0/sampling_weights": "averaged comparisons",
    "0.2.0/speed_limit": "CR2 and CR3",
    "0.2.0/subtotals": "the reading of the file",
    "0.2.0/tutoring": "the robust fit",  # its search starts from other rows, which shows in the 7th digit
    "0.2.0/zoned_dates": "dates with a time zone",
}


def stored(report):
    return json.loads((RELEASES / report / "results.json").read_bytes())


def inputs(report):
    results, release = stored(report), report.split("/")[0]
    given = {"data": RELEASES / release / "data" / results["provenance"]["data_name"]}
    if results["predicted_file"]:
        given["predict"] = RELEASES / release / "data" / results["predicted_file"]["name"]
    if results["changes"] and release == "0.1.0":  # later ones attach it
        given["baseline"] = RELEASES / f"{report}_earlier/results.json"
    return given


def with_attachments(report, folder, edits):
    writer = PdfWriter(RELEASES / report / "report.pdf", incremental=True)
    for file in writer.attachment_list:
        if file.name in edits:
            file.pdf_object["/EF"]["/F"].set_data(edits[file.name](file.content))
    writer.write(folder / "edited.pdf")
    return folder / "edited.pdf"


def edited(report, folder, name, content):
    return verify(with_attachments(report, folder, {name: content}), **inputs(report))


def digest(value):
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def fingerprinted(value):
    """The numbers to nine digits, and none of the sentences."""
    if isinstance(value, dict):
        return {key: fingerprinted(item) for key, item in value.items() if key not in ("message", "sentence")}
    if isinstance(value, list):
        return list(map(fingerprinted, value))
    return float(f"{value:.9g}") if isinstance(value, float) else value


def with_fingerprint(results):
    record = results["provenance"]
    content = {key: value for key, value in results.items() if key not in ("provenance", "config")}
    record["fingerprint"] = digest([record["data_sha256"], record["config_sha256"], fingerprinted(content)])
    return json.dumps(results).encode()


def forged(report, folder, change):
    """As by a forger who takes the fingerprint again."""
    results = stored(report)
    change(results)
    verification = edited(report, folder, "results.json", lambda _: with_fingerprint(results))
    assert statuses(verification)["Fingerprint"] == "ok"
    return verification


def as_made_by(release, results, config, data):
    """Verifies a report in which that release has these results from this config."""
    results["config"] = config
    results["provenance"] |= {"versions": {"regreport": release}, "config_sha256": digest(config)}
    edits = {
        "results.json": lambda _: with_fingerprint(results),
        "config.yaml": lambda _: json.dumps(config).encode(),
    }
    verification = verify(with_attachments(f"{release}/delivery", data.parent, edits), data)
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
def test_an_honest_report_is_confirmed_as_far_as_its_methods_stand(report):
    verification = verify(RELEASES / report / "report.pdf", **inputs(report))
    found, said = statuses(verification), "\n".join(verification.lines)
    assert verification.exit_status == 4, said
    assert [found[subject] for subject in ("Data", "Fingerprint", "Statistics")] == ["ok"] * 3
    if report in CHANGED:
        assert CHANGED[report] in said
    else:
        assert not found.keys() & {"Changed method", "Some statistics"}, said
    assert f"clone of regreport {report.split('/')[0]}" in said and " scipy==" in said


@pytest.mark.parametrize(
    ("report", "flag"), [("0.1.0/energy/Depot", "predict"), ("0.1.0/consumption", "baseline")]
)
def test_a_missing_input_is_asked_for(report, flag):
    verification = verify(RELEASES / report / "report.pdf", **inputs(report) | {flag: None})
    assert (verification.exit_status, statuses(verification)["Statistics"]) == (4, "ok")
    assert f"--{flag}" in "".join(verification.lines)


@pytest.mark.parametrize("report", ["0.1.0/delivery", "0.2.0/delivery", "0.2.0/subtotals"])
def test_changed_data_is_a_mismatch(report, tmp_path):
    (tmp_path / "data.csv").write_bytes(inputs(report)["data"].read_bytes().replace(b"4", b"5", 1))
    assert verify(RELEASES / report / "report.pdf", tmp_path / "data.csv").exit_status == 1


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
    assert (
        edited("0.1.0/pay_gap", tmp_path, name, lambda content: content.replace(old, new, 1)).exit_status == 1
    )


@pytest.mark.parametrize(
    ("report", "path", "named"),
    [
        ("0.1.0/pay_gap", ("coefficients", 1, "p_value"), "coefficients[sex[Male]].p_value"),
        ("0.1.0/pay_gap", ("effects", 0, "ci_high"), "effects[sex, Male"),
        ("0.1.0/pay_gap", ("influence", "rows", 3, "residual"), "influence.rows[E1"),
        ("0.1.0/pay_gap", ("checks", "lack_of_fit", "p_value"), "checks.lack_of_fit"),
        ("0.1.0/delivery", ("fit", "n"), "fit.n"),
        ("0.1.0/delivery", ("variables", 0, "spread", "mean"), "spread.mean"),
        ("0.1.0/calibration", ("calibration", "lod"), "calibration.lod"),
        ("0.1.0/consumption", ("changes", "r_squared", 0), "changes.r_squared"),
        ("0.1.0/energy/Depot", ("predicted_file", "accuracy", "rmse"), "accuracy.rmse"),
        ("0.2.0/delivery", ("answer", "estimate"), "answer[distance"),
        ("0.2.0/pay_gap", ("rows", "read"), "rows.read"),
        ("0.2.0/delivery", ("predictions", 0, "pi_high"), "predictions[0].pi_high"),
        ("0.2.0/energy/Depot", ("coefficients", 1, "std_error"), "std_error"),
        ("0.2.0/pumping/2026-12-31", ("criteria", 0, "value"), "criteria[Steady"),
        # Beside a method that has changed:
        ("0.2.0/pumping/2026-12-31", ("new_rows", "rmse"), "new_rows.rmse"),
        ("0.2.0/crossed_effects", ("coefficients", 0, "estimate"), "coefficients[x].estimate"),
        ("0.2.0/crossed_effects", ("answer", "estimate"), "answer["),
        ("0.2.0/crossed_effects", ("checks", "reset", "p_value"), "checks.reset.p_value"),
        ("0.2.0/sampling_weights", ("fit", "r_squared"), "fit.r_squared"),
        ("0.2.0/sampling_weights", ("predictions", 0, "estimate"), "predictions[0].estimate"),
        ("0.2.0/before_after", ("coefficients", 2, "estimate"), "coefficients[period[before]].estimate"),
        ("0.2.0/speed_limit", ("coefficients", 1, "std_error"), "std_error"),
        ("0.2.0/tutoring", ("coefficients", 1, "std_error"), "std_error"),
    ],
)
def test_a_forged_statistic_is_a_mismatch(report, path, named, tmp_path):
    verification = forged(report, tmp_path, lambda results: nudge(results, path))
    assert verification.exit_status == 1 and named in "".join(verification.lines)


def test_a_diagnostic_that_differs_in_late_digits_is_neither_confirmed_nor_a_mismatch(tmp_path):
    def less_exact(results):
        results["checks"]["reset"]["statistic"] *= 1 + 1e-6

    verification = forged("0.1.0/pay_gap", tmp_path, less_exact)
    assert verification.exit_status == 4 and "checks.reset.statistic" in "".join(verification.lines)


@pytest.mark.parametrize(
    ("report", "factor", "status"),
    [("0.2.0/calibration", 1 + 1e-6, 4), ("0.2.0/calibration", 1.001, 1), ("0.2.0/delivery", 1 + 1e-6, 1)],
)
def test_a_p_value_is_held_to_the_digits_of_its_statistic(report, factor, status, tmp_path):
    def less_exact(results):
        results["coefficients"][1]["p_value"] *= factor  # 5e-38 in the calibration, 0.005 in the other

    verification = forged(report, tmp_path, less_exact)
    assert (verification.exit_status, "p_value" in "".join(verification.lines)) == (status, status == 1)


def test_the_rebuilding_command_holds_nothing_but_versions_of_our_software(tmp_path):
    versions = {"regreport": "0.2.0", "numpy": "2.1; echo hello", "stranger": "1.0", "scipy": "1.16.0"}
    verification = forged("0.2.0/delivery", tmp_path, lambda r: r["provenance"].update(versions=versions))
    (advice,) = (check.detail for check in verification.checks if check.subject == "Software")
    assert advice.endswith('".[stats-files]" scipy==1.16.0')


@pytest.mark.parametrize(("report", "status"), [("0.2.0/delivery", 1), ("0.2.0/subtotals", 4)])
def test_only_an_untidy_file_can_have_been_read_otherwise(report, status, tmp_path):
    def as_from_other_values(results):
        nudge(results, ("variables", 0, "spread", "mean"))
        nudge(results, ("coefficients", 1, "estimate"))

    assert forged(report, tmp_path, as_from_other_values).exit_status == status


@pytest.mark.parametrize(("key", "status"), [("estimate", 1), ("std_error", 4)])
def test_a_later_release_is_held_to_least_squares_alone(key, status, tmp_path):
    def as_later(results):
        results["provenance"]["versions"]["regreport"] = "99.0"
        nudge(results, ("coefficients", 1, key))
        return json.dumps(results).encode()

    later = edited("0.2.0/delivery", tmp_path, "results.json", lambda content: as_later(json.loads(content)))
    assert later.exit_status == status


@pytest.mark.parametrize("report", ["0.1.0/pay_gap", "0.2.0/pay_gap"])
def test_a_dropped_coefficient_is_a_mismatch(report, tmp_path):
    assert forged(report, tmp_path, lambda results: results["coefficients"].pop(1)).exit_status == 1


def test_order_and_judgements_may_differ(tmp_path):
    def as_another_release(results):
        for part in ("effects", "sensitivity", "terms", "variables"):
            results[part].reverse()
        results["findings"][0] |= {"level": "serious", "code": "retired_code"}
        results["verdicts"]["normality"]["status"] = "warning"

    verification = forged("0.1.0/pay_gap", tmp_path, as_another_release)
    assert (verification.exit_status, statuses(verification)["Statistics"]) == (4, "ok")


@pytest.mark.parametrize("report", ["0.1.0/delivery", "0.1.0/calibration", "0.1.0/energy/Depot"])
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
    def refuse(loaded, **_):
        raise Refusal("Say which of two readings is meant.")

    monkeypatch.setattr(rerun, "analyse", refuse)
    verification = verify(RELEASES / "0.1.0/delivery/report.pdf", **inputs("0.1.0/delivery"))
    assert (verification.exit_status, statuses(verification)["Statistics"]) == (4, "NOT CHECKED")


def test_a_doubt_that_the_first_release_did_not_have_is_settled_as_it_recorded(tmp_path):
    table = survey(60)
    table.loc[[3, 9, 20], "x"] = -999
    table.to_csv(tmp_path / "coded.csv", index=False)
    config = {"data": {"path": str(tmp_path / "coded.csv")}, "model": {"formula": "y ~ x + g"}}
    config["model"]["covariance"] = "classical"
    results = regreport.run(config | {"variables": {"x": {"missing": []}}})
    verification = as_made_by("0.1.0", results.to_dict(), config, tmp_path / "coded.csv")
    (note,) = (check for check in verification.checks if check.subject == "Reading")
    assert (note.status, statuses(verification)["Statistics"]) == ("note", "ok") and "-999" in note.detail


@pytest.mark.parametrize(("is_of_group", "status"), [(True, 4), (False, 1)])
def test_a_groups_attached_rows_do_not_tell_whether_their_dates_had_a_zone(is_of_group, status, tmp_path):
    table = survey(60).assign(day=[f"2024-{1 + row % 12:02}-01" for row in range(60)])
    table.to_feather(rows := tmp_path / "rows.arrow")
    data = {"path": str(rows), "derive": {"season": "month(day)"}}
    config = {"data": data, "model": {"formula": "y ~ x | season"}}
    results = regreport.run(config).to_dict()
    results["fit"]["sigma"] += 1
    if is_of_group:
        results["provenance"]["reading"]["rows_sha256"] = results["provenance"]["data_sha256"]
    verification = as_made_by("0.2.0", results, config, rows)
    assert verification.exit_status == status and "fit.sigma" in "".join(verification.lines)


def test_a_total_that_was_dropped_unasked_is_dropped_again(tmp_path):
    table = survey(30)[["g", "x", "y"]].round(2)
    table.loc[30] = ["", table.x.sum().round(2), table.y.sum().round(2)]
    table.to_csv(tmp_path / "summed.csv", index=False)
    config = {"data": {"path": str(tmp_path / "summed.csv")}, "model": {"formula": "y ~ x"}}
    results = regreport.run(config | {"data": config["data"] | {"totals": "drop"}})
    found = statuses(as_made_by("0.2.0", results.to_dict(), config, tmp_path / "summed.csv"))
    assert (found["Reading"], found["Statistics"], results.rows.used) == ("note", "ok", 30)


def test_a_file_that_this_release_reads_otherwise_is_no_mismatch(monkeypatch):
    analyse = rerun.analyse
    monkeypatch.setattr(
        rerun,
        "analyse",
        lambda loaded, **_: analyse(loaded.with_settings(data={"where": "distance > 100"})),
    )
    verification = verify(RELEASES / "0.1.0/delivery/report.pdf", **inputs("0.1.0/delivery"))
    assert verification.exit_status == 4 and "the reading of the file" in "".join(verification.lines)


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
