import re
from dataclasses import replace
from pathlib import Path
from typing import get_args

import pandas as pd
import pytest
from internals import Wording, Writer, blocks, markdown, outline, summary_markdown
from pypdf import PdfReader
from report.page_samples import sample, sample_file

import regreport
from regreport import Refusal

MANUAL = Path(__file__).parents[2] / "docs" / "templates.md"


def rendered(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, encoding="utf-8")
    return sample_file("html", "delivery", templates=folder)


def test_the_manuals_examples_work(tmp_path):
    examples = re.findall(r"(?s)```(\w+)\n(.*?)```", MANUAL.read_text(encoding="utf-8"))
    css, jinja = (next(text for kind, text in examples if kind == wanted) for wanted in ("css", "jinja"))
    text = next(text for _, text in examples if text.startswith("fit:"))
    html = rendered(tmp_path, {"custom.css": css, "report.html": jinja, "text/en/summary.yaml": text})
    assert "h2 { color: #7a1f3d }" in html
    assert "Confidential. R² is 0.952." in html
    assert "Our model explains 95.2% of delivery time." in html
    assert 'id="glossary"' not in html


def test_the_manuals_markdown_example_works(tmp_path):
    examples = re.findall(r"(?s)```jinja\n(.*?)```", MANUAL.read_text(encoding="utf-8"))
    (tmp_path / "report.md").write_text(next(text for text in examples if "blocks.md" in text))
    lines = sample_file("md", "delivery", templates=tmp_path).split("\n")
    assert lines[1].startswith("## Delivery time is about")
    assert lines[3].startswith("**Next:** Collect")


def test_a_users_markdown_template_is_escaped_too(tmp_path):
    (tmp_path / "report.md").write_text('# Ours {{ "*a* <b>" }}')
    assert "\n# Ours \\*a\\* &lt;b>\n" in sample_file("md", "delivery", templates=tmp_path)


def test_markdown_has_a_form_for_every_kind_of_block(tmp_path, monkeypatch):
    picture = blocks.Picture("data:,", None, "Pictured", "", 80, 50)
    missing = [picture, blocks.PicturePair([picture]), blocks.Entries([("a", "b")]), blocks.Code("```\nx")]
    missing.append(blocks.Equation("y = x"))
    document = outline.report(Writer(sample("review"), Wording("en")))
    examples = {type(block): block for section in document.sections for block in [*section.blocks, *missing]}
    assert set(examples) >= set(get_args(blocks.Block))
    (tmp_path / "report.md").write_text('{% import "blocks.md" as b %}{{ b.each(sections[0].blocks) }}')
    for block in examples.values():
        alone = replace(document, sections=[blocks.Section("one", 1, "One", [block])])
        monkeypatch.setattr(markdown, "digest", lambda _, alone=alone: alone)
        assert summary_markdown(sample("review"), Wording("en", tmp_path)).split("\n")[1], block


def test_a_page_that_only_knows_blocks_still_leads_with_the_answer(tmp_path):
    page = '{% import "blocks.html" as blocks %}{{ blocks.each(sections[0].blocks) }}'
    assert re.match(r"\s*<h3[^>]*>Delivery time is about", rendered(tmp_path, {"report.html": page}))


def test_a_users_template_is_escaped_too(tmp_path):
    assert rendered(tmp_path, {"report.html": '{{ "<b>" }}'}) == "&lt;b&gt;"


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("{% if %}", "Expected an expression"),
        ("{{ nothing }}", "'nothing' is undefined"),
        ("{{ 1 / 0 }}", "division by zero"),
        ("{{ say.__globals__ }}", "unsafe"),
        ("{{ sections.clear() }}", "unsafe"),
        ('{{ say("no.such") }}', "no.yaml has no text 'such'"),
        ('{% include "missing.html" %}', "no template 'missing.html'"),
    ],
)
def test_a_broken_template_is_refused_with_its_line(tmp_path, line, complaint):
    with pytest.raises(Refusal, match=rf"custom\.css, line 2: .*{re.escape(complaint)}"):
        rendered(tmp_path, {"custom.css": f"h1 {{ color: red }}\n{line}\n"})


@pytest.mark.parametrize("way", ["relative", "absolute", "link"])
def test_no_file_outside_the_folder_is_read(tmp_path, way):
    outside, folder = tmp_path / "outside.txt", tmp_path / "templates"
    outside.write_text("private")
    folder.mkdir()
    (folder / "link.txt").symlink_to(outside)
    name = {"relative": "../outside.txt", "absolute": outside.as_posix(), "link": "link.txt"}[way]
    with pytest.raises(Refusal, match="outside the templates folder"):
        rendered(folder, {"report.html": f'{{% include "{name}" %}}'})


def test_unchanged_copies_of_the_last_releases_templates_give_the_same_report(tmp_path):
    def pages(folder, **report):
        config = {"model": {"formula": "y ~ x"}, "report": {"detail": "brief", **report}}
        table = pd.DataFrame({"x": [1, 2, 3, 4, 5], "y": [28, 56, 76, 142, 198]})
        regreport.run(config, data=table, out=folder, formats=["html", "pdf"])
        drawn = (folder / "report.html").read_text("utf-8").count('<svg class="plot"')
        contents = PdfReader(folder / "report.pdf").pages[1].extract_text().partition("Data")[2]
        return drawn, contents[:300]

    drawn, contents = pages(tmp_path / "copies", templates=str(Path(__file__).parent / "templates_of_0_2_0"))
    assert drawn > 1
    assert "000" not in contents
    assert (drawn, contents) == pages(tmp_path / "packaged")
