"""A group's files hold nothing of another group, and its report still verifies."""

import json
import shutil

import numpy as np
import pandas as pd
import pytest
import yaml
from pypdf import PdfReader, PdfWriter
from support import verify

import regreport

MARKS = {"Qnorth": "qnorth", "Qsouth": "qsouth"}  # every string that is a site's own holds its mark
PAY = {"Qnorth": 731_000, "Qsouth": 52_000}


def rows_of(site, seed):
    rng, mark, count = np.random.default_rng(seed), MARKS[site], 36
    table = pd.DataFrame(
        {
            "site": site,
            "who": [f"{mark}-person-{number}" for number in range(count)],
            "team": [f"{mark}-team", "Common", "Other"] * (count // 3),
            "shift": ["Day"] * (count - 2) + [f"{mark}-shift"] * 2,
            "remark": [f"{mark}-remark-{number % 4}" for number in range(count)],
            "x": rng.uniform(1, 9, count).round(2),
        }
    )
    return table.assign(y=(PAY[site] + 40 * table.x + rng.normal(0, 30, count)).round(2))


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sites")
    north, south = rows_of("Qnorth", 1), rows_of("Qsouth", 2)
    north.loc[0, "team"] = "QNORTH-TEAM"  # repairs that only the north needs
    north.loc[1, "team"] = "COMMON"
    pd.concat([north, south]).sample(frac=1, random_state=0).to_csv(folder / "data.csv", index=False)
    new = [
        {"site": site, "who": f"{mark}-new", "x": 3, "team": f"{mark}-team"} for site, mark in MARKS.items()
    ]
    pd.DataFrame(new).to_csv(folder / "new.csv", index=False)
    config = {
        "by": "site",
        "data": {
            "path": "data.csv",
            "id": "who",
            "where": 'shift not in ["qnorth-shift", "qsouth-shift"] and who != "qnorth-person-9"',
            "exclude": [{"id": f"{mark}-person-5", "reason": f"{mark}-reason"} for mark in MARKS.values()],
        },
        "variables": {"team": {"reference": "qnorth-team", "nouns": {"qsouth-team": "qsouth-people"}}},
        "model": {"formula": "y ~ x + team"},
        "predict": {
            "path": "new.csv",
            "rows": [
                *({"site": site, "x": 4, "team": f"{mark}-team"} for site, mark in MARKS.items()),
                {"x": 5, "team": "Common"},
            ],
        },
        "criteria": [{"name": "Small gap", "require": 'coef("team[qsouth-team]") < 1000'}],
        "report": {"embed_data": True, "row_details": True, "detail": "brief"},
    }
    (folder / "job.yaml").write_text(yaml.safe_dump(config))
    regreport.run(folder / "job.yaml", out=folder / "out")
    return folder


def contents(folder):
    """Every file, with the PDF's attachments and the text of its pages."""
    found = {path.name: path.read_bytes() for path in folder.iterdir()}
    pdf = PdfReader(folder / "report.pdf")
    found |= {f"attached {file.name}": file.content for file in pdf.attachment_list}
    found["pages"] = "".join(page.extract_text() for page in pdf.pages).encode()
    return found


def results_of(project, site):
    return json.loads((project / "out" / site / "results.json").read_bytes())


@pytest.mark.parametrize(("site", "other"), [("Qnorth", "Qsouth"), ("Qsouth", "Qnorth")])
def test_no_file_or_attachment_holds_a_string_or_value_of_another_group(project, site, other):
    found = contents(project / "out" / site)
    values = pd.read_csv(project / "data.csv", dtype=str).groupby("site").y.first()
    assert {"predictions.csv", "attached rows.arrow", "attached config.yaml"} <= set(found)
    del found[".regreport-rows"]  # hashes, of the group's own rows
    for name, content in found.items():
        assert MARKS[site].encode() in content.lower(), name
        assert MARKS[other].encode() not in content.lower(), name
        assert values[other].encode() not in content, name
    assert values[site].encode() in found["attached rows.arrow"]


def test_a_group_keeps_its_own_settings_and_repairs(project):
    north, south = results_of(project, "Qnorth"), results_of(project, "Qsouth")
    assert south["config"]["data"]["exclude"] == [{"id": "qsouth-person-5", "reason": "qsouth-reason"}]
    assert [prediction["at"]["x"] for prediction in south["predictions"]] == [4, 5]
    assert (north["rows"]["used"], south["rows"]["used"]) == (32, 33)
    of_north, of_south = ({f["code"]: f["level"] for f in each["findings"]} for each in (north, south))
    assert "labels_merged" in of_north
    assert "labels_merged" not in of_south
    assert "unmatched_label" not in of_north | of_south


def test_a_label_that_a_group_lacks_still_has_its_consequences(project):
    north, south = results_of(project, "Qnorth"), results_of(project, "Qsouth")
    assert (north["criteria"][0]["value"], north["criteria"][0]["passed"]) == (None, False)
    assert south["criteria"][0]["passed"]
    lost_reference = next(finding for finding in south["findings"] if finding["code"] == "unused_levels")
    assert lost_reference["level"] == "warning"


@pytest.mark.parametrize("data", ["renamed.csv", None])
def test_a_groups_report_verifies_against_the_whole_file_and_its_own_rows(project, data):
    shutil.copy(project / "data.csv", project / "renamed.csv")
    found = verify(project / "out/Qsouth/report.pdf", data and project / data, predict=project / "new.csv")
    assert found.exit_status == 0, found.lines


def test_changed_rows_do_not_verify(project, tmp_path):
    report = project / "out/Qsouth/report.pdf"
    changed = (project / "data.csv").read_text().replace("qnorth-remark-1", "qnorth-remark-2")
    (tmp_path / "data.csv").write_text(changed)
    assert verify(report, tmp_path / "data.csv").exit_status == 1

    writer = PdfWriter(clone_from=report)
    rows = next(file for file in writer.attachment_list if file.name == "rows.arrow")
    rows.content = rows.content.replace(b"qsouth-remark-1", b"qsouth-remark-2")
    writer.write(tmp_path / "changed.pdf")
    assert verify(tmp_path / "changed.pdf").exit_status == 1


def test_one_group_alone_gets_the_same_report(project, tmp_path):
    for name in ("data.csv", "new.csv"):
        shutil.copy(project / name, tmp_path)
    (tmp_path / "job.yaml").write_text((project / "job.yaml").read_text() + "group: Qsouth\n")
    alone = regreport.run(tmp_path / "job.yaml", formats=["json"])
    assert alone.provenance.fingerprint == results_of(project, "Qsouth")["provenance"]["fingerprint"]


def staff_file(folder, ids, leaver=None):
    """The first 36 rows are the north's."""
    table = pd.concat([rows_of("Qnorth", 1), rows_of("Qsouth", 2)]).assign(who=ids)
    table[table.who != leaver].to_csv(folder / "data.csv", index=False)
    return {"path": folder / "data.csv"}


@pytest.mark.parametrize("has_left", [False, True])
@pytest.mark.parametrize("declared", [{"id": "who"}, {}])
@pytest.mark.parametrize(
    "ids", [[f"E{n}X" for n in range(72)], list(range(770_001, 770_073))], ids=["text", "number"]
)
def test_an_id_anywhere_in_the_config_reaches_no_other_group(tmp_path, ids, declared, has_left):
    person, own = json.dumps(ids[3]), json.dumps(ids[40])
    settings = {
        "where": f"who not in [{person}, {own}] and who != {person}",
        "derive": {"unused": f"who == {person}"},
    }
    config = {
        "by": "site",
        "baseline": "previous",
        "variables": {"remark": {"reference": "qnorth-remark-1", "nouns": {"qnorth-remark-2": "people"}}},
        "model": {
            "formula": "y ~ x",
            "weights": "1 + (shift == 'qnorth-shift')",
            "compare": {"Alone": "y ~ x + I(team == 'qnorth-team' and log(x) > 0)"},
        },
    }
    for leaver, formats in ((None, ["json"]), (ids[3] if has_left else None, ["json", "md", "html"])):
        data = staff_file(tmp_path, ids, leaver) | declared | settings
        index = regreport.run(config | {"data": data}, out=tmp_path / "out", formats=formats)
    assert [group.rows_used for group in index.groups] == [35, 35]
    assert index.unmatched_labels_in == (["who"] if has_left and isinstance(ids[0], str) else [])
    text = "".join(path.read_text() for path in (tmp_path / "out/Qsouth").glob("re*"))
    assert str(ids[3]) not in text and "qnorth" not in text and str(ids[40]) in text
    assert results_of(tmp_path, "Qsouth")["changes"]["settings"] == []


def test_an_id_that_an_earlier_release_left_in_a_baseline_is_not_passed_on(tmp_path):
    ids = [f"E{n}X" for n in range(72)]
    data = staff_file(tmp_path, ids, "E3X") | {"id": "who", "where": 'who != "E3X"'}
    config = {"by": "site", "data": data, "model": {"formula": "y ~ x"}, "report": {"detail": "brief"}}
    regreport.run(config, out=tmp_path / "old", formats=["json"])
    earlier = tmp_path / "old/Qsouth/results.json"
    earlier.write_text(earlier.read_text().replace("(withheld)", "E3X"))
    regreport.run(config, out=tmp_path / "out", formats=["json", "pdf"], baseline=tmp_path / "old")
    found = contents(tmp_path / "out/Qsouth")
    assert "attached baseline.json" in found
    assert [name for name, content in found.items() if b"E3X" in content] == []
    assert verify(tmp_path / "out/Qsouth/report.pdf", data["path"]).exit_status == 0


@pytest.mark.parametrize(
    "settings",
    [
        {"variables": {"team": {"reference": "Comon"}}},
        {"criteria": [{"name": "Gap", "require": 'coef("team[Comon]") < 1'}]},
    ],
)
def test_a_misspelt_level_is_still_refused_by_name(tmp_path, settings):
    config = {"by": "site", "data": staff_file(tmp_path, range(72)), "model": {"formula": "y ~ x + team"}}
    with pytest.raises(regreport.Refusal, match="Comon"):
        regreport.run(config | settings)
