"""The manual against the product."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from internals import RESULT_FUNCTIONS, ROW_FUNCTIONS
from support import ROOT, invoke, printed

from regreport import thresholds

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "example_reports/README.md"]
GUIDES = ("tutorial", "quick-start-ko", "compare", "experiment", "predict", "forecast", "monitor", "warnings")
# Their commands are regreport's alone, so that they work in any shell.
WALKS = [page for page in PAGES if page.stem in GUIDES or page == ROOT / "README.md"]


def text_of(page):
    return (ROOT / "docs" / page).read_text("utf-8")


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8"))


def first_cells(page):
    """The names in backticks in the first column of a page's tables."""
    text = re.sub(r"(?m)^\| Column \|.*\n(\|.*\n)+", "", text_of(page))  # examples
    cells = re.findall(r"(?m)^\| (.*?) \|", text)
    return {name for cell in cells for name in re.findall(r"`(.*?)`", cell)}


@pytest.fixture
def clone(tmp_path):
    shutil.copytree(ROOT / "configs", tmp_path / "configs", ignore=shutil.ignore_patterns("*_report"))
    for written_by_init in tmp_path.glob("configs/data/*.yaml"):
        written_by_init.unlink()
    return tmp_path


def follow(command, claim, folder):
    """`claim` is the comment above the command's block."""
    program, *arguments = shlex.split(command)
    assert program == "regreport"
    cheaply = ["--format", "md,json"] if arguments[0] == "run" else []
    done = invoke(*arguments, *cheaply, cwd=folder)
    assert done.returncode == (1 if claim == "exit status 1" else 0), command + done.stdout + done.stderr
    if "warn" in claim:
        results = json.loads((folder / arguments[1].replace(".yaml", "_report/results.json")).read_bytes())
        warned = [each["code"] for each in results["findings"] if each["level"] != "note"]
        assert claim == (f"warns of {', '.join(warned)}" if warned else "no warning")


@pytest.mark.parametrize("page", WALKS, ids=lambda page: page.name)
def test_a_reader_can_follow_the_guide(page, clone):
    """Each config is saved under the name in its first line, and is run."""
    steps = re.findall(r"(?ms)^(?:<!-- ([^\n]*) -->\n)?```(sh|yaml)\n(.*?)^```", page.read_text("utf-8"))
    unused = None
    for claim, language, block in steps:
        if language == "yaml":
            assert unused is None
            unused = re.match(r"# (\S+\.yaml)\n", block)[1]
            (clone / unused).write_text(block, "utf-8")
            continue
        assert unused is None or f"run {unused}" in block
        unused = None
        for command in block.splitlines():
            follow(command, claim, clone)
    assert steps and unused is None


def test_the_tutorial_quotes_the_formula_that_init_writes(clone):
    tutorial = ROOT / "docs/tutorial.md"
    follow(blocks(tutorial, "sh")[0], "", clone)
    assert blocks(tutorial, "text")[0] in (clone / "configs/data/cafe.yaml").read_text("utf-8")


@pytest.mark.skipif(not shutil.which("bash"), reason="the commands are written for bash")
@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if page not in WALKS and blocks(page, "sh") + blocks(page, "python")],
    ids=lambda page: page.name,
)
def test_commands_run(page, clone):
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    scripts = [["bash", "-ec", block] for block in blocks(page, "sh")]
    if any("openssl" in script[-1] for script in scripts) and not shutil.which("openssl"):
        pytest.skip("needs openssl")
    for script in scripts + [[sys.executable, "-c", block] for block in blocks(page, "python")]:
        run = subprocess.run(script, cwd=clone, env=environment, capture_output=True, text=True, check=False)
        assert run.returncode == 0, script[-1] + run.stdout + run.stderr


def anchors(page):
    """As GitHub makes them."""
    prose = re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))
    headings = re.findall(r"(?m)^#+ (.*)", prose)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    def leads_somewhere(link):
        file, _, anchor = link.partition("#")
        target = page.parent / (file or page.name)
        return target.exists() and (not anchor or anchor in anchors(target))

    links = re.findall(r"""(?:\]\(|src=")(?!https?:)([^)"]+)""", page.read_text("utf-8"))
    assert [link for link in links if not leads_somewhere(link)] == []


def test_the_readme_links_to_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in readme] == []


def test_the_thresholds_are_those_in_use():
    rows = re.findall(r"(?m)^\| .* \| (.*) \| `(\w+)` \|$", text_of("thresholds.md"))
    assert len(rows) == text_of("thresholds.md").count("` |") > 50
    stated = [(name, float(value.rstrip("%")) / (100 if "%" in value else 1)) for value, name in rows]
    assert stated == [(name, pytest.approx(getattr(thresholds, name), rel=1e-4)) for _, name in rows]


def verdicts(language):
    wording = (ROOT / f"templates/text/{language}/summary.yaml").read_bytes()
    texts = yaml.load(wording, yaml.BaseLoader)["rely"]
    return {text for key, text in texts.items() if key not in ("title", "accepted")}


def explained(page, header):
    tables = re.findall(rf"(?m)^\| {header} \|.*\n.*\n((?:\|.*\n)+)", text_of(page))
    cells = re.findall(r"(?m)^\| (.*?) \|", "".join(tables))
    return {verdict for cell in cells for verdict in cell.split("<br>")}


def test_every_verdict_is_explained_in_its_own_words():
    assert explained("page-one.md", "Verdict") == verdicts("en")
    assert set() < explained("quick-start-ko.md", "판정") <= verdicts("ko")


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
    named = re.findall(r"`(\w+)", text_of("formulas.md"))
    assert {*ROW_FUNCTIONS, *RESULT_FUNCTIONS} <= set(named)
    topics = [yaml.safe_load(path.read_bytes()) for path in ROOT.glob("templates/text/en/*/*.yaml")]
    worded = [topic.get("findings", {}) for topic in topics]
    worded += [yaml.safe_load(path.read_bytes()) for path in ROOT.glob("templates/text/en/findings.yaml")]
    codes = {code for findings in worded for code in findings} - {"little_power", "not_assessed"}
    assert set(json.loads(printed("schema", "results"))["properties"]) <= first_cells("results.md")
    assert codes <= first_cells("warnings.md")
