"""The manual against the product."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from internals import RESULT_FUNCTIONS, ROW_FUNCTIONS
from support import ROOT, printed

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "example_reports/README.md"]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8"))


def first_cells(page):
    """The names in backticks in the first column of a page's tables."""
    text = re.sub(
        r"(?m)^\| Column \|.*\n(\|.*\n)+", "", (ROOT / "docs" / page).read_text("utf-8")
    )  # examples
    cells = re.findall(r"(?m)^\| (.*?) \|", text)
    return {name for cell in cells for name in re.findall(r"`(.*?)`", cell)}


@pytest.mark.skipif(not shutil.which("bash"), reason="the commands are written for bash")
@pytest.mark.parametrize(
    "page", [p for p in PAGES if blocks(p, "sh") + blocks(p, "python")], ids=lambda p: p.name
)
def test_commands_run(page, tmp_path):
    shutil.copytree(ROOT / "configs", tmp_path / "configs", ignore=shutil.ignore_patterns("*_report"))
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    already_inside_uv = 'uv() { shift; "$@"; }\n'
    scripts = [["bash", "-ec", already_inside_uv + block] for block in blocks(page, "sh")]
    if any("openssl" in script[-1] for script in scripts) and not shutil.which("openssl"):
        pytest.skip("needs openssl")
    for script in scripts + [[sys.executable, "-c", block] for block in blocks(page, "python")]:
        run = subprocess.run(
            script, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False
        )
        assert run.returncode == 0, script[-1] + run.stdout + run.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.quick
def test_the_config_page_lists_exactly_the_schemas_keys():
    schema = json.loads(printed("schema"))

    def keys(node, path):
        if "$ref" in node:
            node = schema["$defs"][node["$ref"].rpartition("/")[2]]
        inner = [*node.get("anyOf", []), *filter(None, [node.get("items")])]
        found = [key for option in inner for key in keys(option, path)]
        for values in [node.get("additionalProperties"), *node.get("patternProperties", {}).values()]:
            found += keys(values, [*path, "NAME"]) if isinstance(values, dict) and "$ref" in values else []
        for name, child in node.get("properties", {}).items():
            found += keys(child, [*path, name]) or [".".join([*path, name])]
        return found

    assert {name for name in first_cells("config.md") if not name.startswith("--")} == set(keys(schema, []))


def test_every_function_result_and_finding_is_documented():
    named = re.findall(r"`(\w+)", (ROOT / "docs/formulas.md").read_text("utf-8"))
    assert {*ROW_FUNCTIONS, *RESULT_FUNCTIONS} <= set(named)
    topics = [yaml.safe_load(path.read_bytes()) for path in ROOT.glob("templates/text/en/*/*.yaml")]
    worded = [topic.get("findings", {}) for topic in topics]
    worded += [yaml.safe_load(path.read_bytes()) for path in ROOT.glob("templates/text/en/findings.yaml")]
    codes = {code for findings in worded for code in findings} - {"little_power", "not_assessed"}
    assert set(json.loads(printed("schema", "results"))["properties"]) | codes <= first_cells("results.md")
