"""What a user installs, and what we tell them to."""

import re
import tomllib

import pytest
from internals import SANS
from support import ROOT, command

SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))


def test_nothing_sends_anyone_to_an_index_for_regreport():
    patterns = ("*.md", "docs/*.md", "action/*", "regreport/**/*.py", "templates/**/*.yaml")
    from_an_index = re.compile(r"""(pip|pipx|tool) install (-\S+ )*['"]?regreport\b""")
    files = [file for pattern in patterns for file in ROOT.glob(pattern)]
    assert [file for file in files if from_an_index.search(file.read_text("utf-8"))] == []


def test_the_fonts_are_pinned():
    fonts = [each for each in SETTINGS["project"]["dependencies"] if each.startswith("noto-")]
    assert fonts and all("==" in font for font in fonts)


def test_every_package_is_shipped():
    folders = {file.parent for file in ROOT.glob("regreport/**/*.py")}
    assert [folder for folder in folders if not (folder / "__init__.py").exists()] == []


@pytest.mark.parametrize(("addition", "status"), [(b"", 0), (b"\0", 3)])
def test_a_font_is_checked_and_its_package_never_runs(tmp_path, addition, status):
    package = tmp_path / SANS.package
    package.mkdir()
    (package / "__init__.py").write_text("raise SystemExit(9)")
    (package / SANS.file).write_bytes(SANS.path.read_bytes() + addition)
    run = command("run", ROOT / "configs/delivery.yaml", "--format", "html", "--out", "out", cwd=tmp_path)
    assert (run.returncode, "missing or altered" in run.stderr) == (status, status == 3)
