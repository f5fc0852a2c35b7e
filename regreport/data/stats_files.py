"""Stata, SPSS and SAS files, with their labels and declared missing values."""

import io
from dataclasses import replace
from pathlib import Path
from typing import Any

import pyarrow as pa

from regreport.data.grid import Grid, Header, repair
from regreport.data.text import tidy
from regreport.data.typed import Typed, array_of
from regreport.errors import EnvironmentFailure, Refusal


def open_stats_file(path: Path, content: bytes, encoding: str | None) -> Grid:
    try:
        import pyreadstat
    except ImportError:
        message = (
            f"Reading {path.name} needs an extra package. Install it: pip install 'regreport[stats-files]'"
        )
        raise EnvironmentFailure(message) from None
    file_format = path.suffix.lower()[1:].replace("zsav", "sav")
    read = getattr(pyreadstat, f"read_{file_format}")
    if content.startswith(b"<stata_dta>") and b"</stata_dta>" not in content[-64:]:
        # The value labels come last, and ReadStat would do without them.
        raise Refusal(f"{path.name} is cut short. Fetch it again.")
    catalog = _sas_catalog(path) if file_format == "sas7bdat" else None
    try:
        columns, _ = read(io.BytesIO(content), output_format="dict", encoding=encoding)
        # Declared missing values are listed only when they are not applied.
        _, about = read(io.BytesIO(content), output_format="dict", encoding=encoding, user_missing=True)
        if catalog:
            formats = pyreadstat.read_sas7bcat(catalog, output_format="dict", encoding=encoding)[
                1
            ].value_labels
            named = about.variable_to_label.items()
            about.variable_value_labels = {name: formats.get(sas_format, {}) for name, sas_format in named}
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, ValueError, OverflowError) as error:
        raise Refusal(
            f"{path.name} is cut short, damaged or not a .{file_format} file ({error}). "
            "If its text is at fault, set data.encoding."
        ) from None
    table = pa.table({name: array_of(values) for name, values in columns.items()})
    grid = Typed(path.name, file_format, table, content)
    grid.headers = [
        _described(header, name, about) for header, name in zip(grid.headers, columns, strict=True)
    ]
    return grid


def _sas_catalog(path: Path) -> Path | None:
    """SAS keeps value labels in a file of their own."""
    return next(
        filter(Path.is_file, (path.with_suffix(".sas7bcat"), path.with_name("formats.sas7bcat"))), None
    )


def _described(header: Header, name: str, about: Any) -> Header:
    value_labels = about.variable_value_labels.get(name, {})
    declares_missing = name in about.missing_ranges or name in about.missing_user_values
    return replace(
        header,
        label=tidy(about.column_names_to_labels.get(name) or "") or None,
        value_labels={value: tidy(label) for value, label in value_labels.items() if tidy(label)},
        repairs=(repair("declared_missing", column=header.name),) if declares_missing else (),
    )
