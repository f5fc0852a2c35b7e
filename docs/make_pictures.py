"""Make the manual's pictures again: `python docs/make_pictures.py`. It needs openpyxl and pdftoppm."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from datetime import datetime
from html import escape
from pathlib import Path

from openpyxl import load_workbook
from openpyxl.cell import Cell
from PIL import Image, ImageOps
from weasyprint import HTML

DOCS = Path(__file__).resolve().parent
FIXED_TIME = "1798675200"  # the date of the examples
FOOTER_SHARE = 0.06  # of a page's height
MARGIN = 24  # pixels
SHEET_STYLE = """
table { border-collapse: collapse; font: 11pt sans-serif }
td, th { border: 1px solid #ccc; padding: 2px 14px; text-align: right; white-space: nowrap }
th { background: #eee; color: #555; font-weight: normal; text-align: center }
td[colspan] { text-align: left }
"""


def save_first_page(pdf: Path, name: str) -> None:
    """Without its footer and its empty foot."""
    subprocess.run(["pdftoppm", "-png", "-r", "110", "-singlefile", pdf, pdf.with_suffix("")], check=True)
    page = Image.open(pdf.with_suffix(".png"))
    body = page.crop((0, 0, page.width, round(page.height * (1 - FOOTER_SHARE))))
    printed = body.crop(ImageOps.invert(body).getbbox())
    framed = ImageOps.expand(ImageOps.expand(printed, MARGIN, "white"), 1, "silver")
    framed.save(DOCS / "pictures" / f"{name}.png", optimize=True)


def run(command: str, folder: Path) -> None:
    done = subprocess.run(
        [sys.executable, "-m", *shlex.split(command)], cwd=folder, stdout=subprocess.DEVNULL
    )
    if done.returncode > 1:  # 1 is a criterion that is not met
        sys.exit(f"Failed: {command}")


def follow(page: str, folder: Path) -> None:
    """Do as the page says. Each picture after a run shows that run's report."""
    step = r'(?ms)^```(yaml|sh)\n(.*?)^```|^<img src="pictures/(\w+)\.png"'
    report = None
    for language, block, picture in re.findall(step, (DOCS / page).read_text("utf-8")):
        if language == "yaml":
            (folder / block.split()[1]).write_text(block, "utf-8")
        elif language == "sh":
            run(block, folder)
            report = folder / block.split()[-1].replace(".yaml", "_report/report.pdf")
        elif report:
            save_first_page(report, picture)


def as_html(cells: tuple[Cell, ...]) -> str:
    def shown(cell: Cell) -> str:
        text = f"{cell.value:%b %Y}" if isinstance(cell.value, datetime) else escape(str(cell.value or ""))
        return f"<b>{text}</b>" if cell.font.bold else text

    if any(cell.value for cell in cells[1:]):
        return "".join(f"<td>{shown(cell)}" for cell in cells)
    return f'<td colspan="{len(cells)}">{shown(cells[0])}'


def draw_workbook(folder: Path) -> None:
    sheet = load_workbook(folder / "configs/data/cafe.xlsx").active
    rows = [f"<tr><th>{cells[0].row}{as_html(cells)}" for cells in sheet.rows]
    table = ["<tr><th><th>A<th>B<th>C<th>D<th>E", *rows[:8], "<tr><th>…" + "<td>…" * 5, *rows[-4:]]
    HTML(string=f"<style>{SHEET_STYLE}</style><table>{''.join(table)}</table>").write_pdf(
        folder / "sheet.pdf"
    )
    save_first_page(folder / "sheet.pdf", "workbook")


if __name__ == "__main__":
    os.environ["SOURCE_DATE_EPOCH"] = FIXED_TIME
    with tempfile.TemporaryDirectory() as scratch:
        clone = Path(scratch)
        shutil.copytree(DOCS.parent / "configs", clone / "configs")
        for written_by_init in clone.glob("configs/data/*.yaml"):
            written_by_init.unlink()
        draw_workbook(clone)
        follow("tutorial.md", clone)
        follow("quick-start-ko.md", clone)
        run("regreport run configs/pay_gap.yaml", clone)
        save_first_page(clone / "configs/pay_gap_report/report.pdf", "page")
