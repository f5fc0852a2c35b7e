"""Make the tutorial's workbook again: `python configs/data/make_cafe.py`. Its figures are made up."""

from datetime import date
from pathlib import Path

import numpy as np
from openpyxl import Workbook
from openpyxl.styles import Font

MONTHS = 60
UNRECORDED = 3  # the month whose advertising is missing


def make(path: Path) -> None:
    rng = np.random.default_rng(4)
    months = np.arange(MONTHS)
    temperature = (13 - 10 * np.cos(2 * np.pi * months / 12) + rng.normal(0, 1, MONTHS)).round(1)
    advertising = rng.integers(10, 120, MONTHS) * 10
    noise = rng.normal(0, 600, MONTHS)
    sales = (18_000 + 50 * months + 420 * temperature + 1.8 * advertising + noise).round()

    book = Workbook()
    sheet = book.active
    sheet.title = "Monthly"
    sheet.append(["Harbour Café: monthly figures (made-up data)"])
    sheet.append([])
    sheet.append(["No.", "Month", "Ads ($)", "Temp", "Sales ($)"])
    for month in range(MONTHS):
        spent = "N/A" if month == UNRECORDED else advertising[month]
        first_day = date(2022 + month // 12, month % 12 + 1, 1)
        sheet.append([month + 1, first_day, spent, temperature[month], f"${sales[month]:,.0f}"])
        sheet.cell(sheet.max_row, 2).number_format = "mmm yyyy"
    sheet.append([None, "Total", np.delete(advertising, UNRECORDED).sum(), None, f"${sales.sum():,.0f}"])
    for cell in (*sheet[1], *sheet[3], *sheet[sheet.max_row]):
        cell.font = Font(bold=True)
    sheet.append([])
    sheet.append(["Temp is the month's average, in °C."])
    for column in "BCDE":
        sheet.column_dimensions[column].width = 12
    book.save(path)


if __name__ == "__main__":
    make(Path(__file__).with_name("cafe.xlsx"))
