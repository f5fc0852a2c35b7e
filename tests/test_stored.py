"""The stored schema: what this release writes, and what earlier ones wrote."""

import json
import shutil
import subprocess
import sys
import tomllib
from dataclasses import asdict
from functools import cache

import jsonschema
import pydantic
import pytest
from internals import open_index, open_results, plain, stored_form
from pypdf import PdfReader
from support import ROOT, invoke, printed, refusal

import regreport

RELEASES = ROOT / "tests/releases"
FIRST_RELEASE = RELEASES / "0.1.0"
each_release = pytest.mark.parametrize("release", sorted(RELEASES.glob("[0-9]*")), ids=lambda path: path.name)


def frozen(name):
    paths = sorted(RELEASES.rglob(name))
    return pytest.mark.parametrize("path", paths, ids=lambda path: str(path.parent.relative_to(RELEASES)))


@cache
def validator(file):
    schema = json.loads(printed("schema", file))
    kind = jsonschema.validators.validator_for(schema)
    kind.check_schema(schema)
    return kind(schema)


def leaves(value, path=()):
    if isinstance(value, dict | list | tuple) and value:
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, (*path, key))
    elif not isinstance(value, dict | list | tuple):
        yield path, value


def lost(path, opened):
    written = json.loads(path.read_bytes())
    del written["schema_version"]
    written.get("watch", {}).pop("rows", None)  # hashes of the rows, which must not be passed on
    kept = dict(leaves(opened))
    return [(place, value) for place, value in leaves(written) if kept.get(place, "absent") != value]


@frozen("results.json")
def test_results_of_every_release_open_whole(path):
    results = open_results(path)
    assert lost(path, asdict(results) | {"config": results.config.model_dump()}) == []
    assert results.schema_version == 3 and "checksums" not in json.dumps(stored_form(results))
    validator("results").validate(stored_form(results, worded=True))


@frozen("index.json")
def test_an_index_of_every_release_opens_whole(path):
    index = open_index(path)
    assert lost(path, asdict(index)) == []
    validator("index").validate(plain(index))


def test_a_first_release_config_without_a_covariance_means_classical():
    path = FIRST_RELEASE / "delivery/results.json"
    assert "covariance" not in json.loads(path.read_bytes())["config"]["model"]
    assert open_results(path).config.model.covariance == "classical"


@each_release
@pytest.mark.quick
def test_stored_results_serve_diff_and_baseline(tmp_path, release):
    earlier, later = (release / name / "results.json" for name in ("consumption_earlier", "consumption"))
    diff = printed("diff", earlier, later)
    assert "167" in diff and "202" in diff

    results = regreport.run(
        ROOT / "configs/consumption.yaml", out=tmp_path, formats=["json"], baseline=earlier
    )
    assert results.changes.rows_used == (167, 202)
    assert results.changes.software_changed["regreport"][0] == release.name


def test_first_release_results_with_clustered_errors_serve_diff(tmp_path):
    results = json.loads((FIRST_RELEASE / "delivery/results.json").read_bytes())
    results["config"]["model"] |= {"covariance": "cluster", "cluster": "depot"}
    results["model"] |= {"covariance": "cluster", "clusters": 12}
    (tmp_path / "results.json").write_text(json.dumps(results))
    assert printed("diff", "results.json", "results.json", cwd=tmp_path)


@each_release
def test_every_stored_run_has_a_history(tmp_path, release):
    done = invoke("history", release, "--out", tmp_path, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    history = json.loads((tmp_path / "history.json").read_bytes())
    assert (len(history["runs"]), history["skipped"]) == (len(list(release.rglob("results.json"))), [])


def test_a_watch_that_an_earlier_release_began_carries_its_drift_sums_on(tmp_path, monkeypatch):
    runs = shutil.copytree(RELEASES / "0.2.0/pumping", tmp_path / "runs")
    last = json.loads((runs / "2026-12-31/results.json").read_bytes())
    data = tmp_path / "pumping.csv"
    data.write_text((RELEASES / "0.2.0/data/pumping.csv").read_text() + "2027-01-01,350,180\n")
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1801353600")
    config = last["config"] | {"data": last["config"]["data"] | {"path": data}}
    found = regreport.run(config, out=runs / "{date}", formats=["json"], baseline="previous")
    assert (found.passed_over, found.new_rows.n, found.status) == (None, 1, "failed")
    assert found.watch.above.runs == last["watch"]["above"]["runs"] + 1


def test_an_earlier_releases_hashes_are_not_passed_on(tmp_path):
    path = RELEASES / "0.2.0/roster/2026-12-30/results.json"
    earlier, later = (
        json.loads(each.read_bytes()) for each in sorted(path.parents[1].glob("*/results.json"))
    )
    config = later["config"] | {"data": {"path": RELEASES / "0.2.0/data/firms.csv", "id": "id"}}
    found = regreport.run(config, out=tmp_path, formats=["json", "pdf"], baseline=path)
    assert asdict(found.new_rows) == pytest.approx(later["new_rows"])
    attached = {file.name: file.content for file in PdfReader(tmp_path / "report.pdf").attachment_list}
    assert "baseline.json" in attached
    for hashes in (earlier["watch"]["rows"][key].encode() for key in ("keys", "checksums")):
        assert not any(hashes[:20] in content for content in attached.values())
    assert invoke("verify", "report.pdf", "--data", config["data"]["path"], cwd=tmp_path).returncode == 0


@each_release
def test_a_stored_index_serves_as_the_baseline_of_groups(tmp_path, release):
    baseline = shutil.copytree(release / "energy", tmp_path / "old")
    regreport.run(ROOT / "configs/energy.yaml", out=tmp_path / "new", formats=["json"], baseline=baseline)
    old, new = (json.loads((tmp_path / run / "Depot/results.json").read_bytes()) for run in ("old", "new"))
    assert new["changes"]["baseline_fingerprint"] == old["provenance"]["fingerprint"]


@pytest.mark.parametrize("config", sorted(ROOT.glob("configs/*.yaml")), ids=lambda path: path.stem)
def test_what_is_written_fits_the_schema_and_opens_unchanged(config, tmp_path):
    regreport.run(config, out=tmp_path, formats=["json"])
    for path in tmp_path.rglob("*.json"):
        written = json.loads(path.read_bytes())
        validator(path.stem).validate(written)
        opened = open_index(path) if path.stem == "index" else open_results(path)
        assert plain(opened, worded=True) == written
        wording_keys = [
            value for _, value in leaves(written) if str(value).startswith(("findings.", "repairs."))
        ]
        assert wording_keys == []
        assert all(finding["message"] for finding in written.get("findings", []))


@pytest.mark.parametrize("file", ["results", "index"])
def test_the_published_schema_is_current(file):
    locked = tomllib.loads((ROOT / "uv.lock").read_text("utf-8"))["package"]
    if ("pydantic", pydantic.VERSION) not in [(each["name"], each.get("version")) for each in locked]:
        pytest.skip("another pydantic may spell the same schema differently")
    published = json.loads((ROOT / f"docs/{file}.schema.json").read_bytes())
    assert published == json.loads(printed("schema", file)), "run example_reports/make.py"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"schema_version": 1', '"schema_version": 99', "from a newer regreport"),
        ('"schema_version": 1', '"schema_version": "1"', "another structure"),
        ('"schema_version": 1', '"schema_version": 0', "is not a results.json"),
        ('"schema_version": 1,', "", "lacks 'schema_version'"),
        ('"df_resid": 3', '"df_resid": "three"', "fit.df_resid"),
        ('"confidence": 0.95', '"confidence": NaN', "model.confidence"),
        ('"fit": {', '"fit" {', "not valid JSON"),
    ],
)
def test_a_damaged_file_is_refused_with_the_place(old, new, message, tmp_path):
    text = (FIRST_RELEASE / "delivery/results.json").read_text("utf-8")
    assert old in text
    (tmp_path / "results.json").write_text(text.replace(old, new), "utf-8")
    assert message in refusal("diff", "results.json", "results.json", cwd=tmp_path)


def test_writing_builds_no_validator(tmp_path):
    script = (
        "import sys, regreport; regreport.run(sys.argv[1], out=sys.argv[2], formats=['json']);"
        f"from {open_results.__module__} import _validators; print(len(_validators))"
    )
    line = [sys.executable, "-c", script, ROOT / "configs/delivery.yaml", tmp_path]
    assert subprocess.run(line, capture_output=True, text=True, check=True).stdout == "0\n"
