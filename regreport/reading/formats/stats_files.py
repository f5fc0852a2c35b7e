"""Stata, SPSS and SAS files, with their labels and declared missing values."""

import io
import pickle
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import pyarrow as pa

from regreport.errors import Refusal
from regreport.reading.formats.typed import Typed, array_of
from regreport.reading.grid import Header, repair
from regreport.reading.text import tidy

_PERIODS = [f"{name}{width}" for name in ("MOYR", "QYR", "WKYR") for width in range(4, 11)]  # SPSS's formats


def open_stats_file(path: Path, content: bytes, encoding: str | None) -> Typed:
    """ReadStat crashes on some damaged files, so it runs in a process of its own."""
    if content.startswith(b"<stata_dta>") and b"</stata_dta>" not in content[-64:]:
        # The value labels come last, and ReadStat would do without them.
        raise Refusal(f"{path.name} is cut short. Fetch it again.")
    job = pickle.dumps((path, content, encoding))
    reader = subprocess.run([sys.executable, "-P", "-m", __name__], input=job, capture_output=True)
    if reader.returncode:
        reason = reader.stderr.decode(errors="replace").strip().rpartition("\n")[2] or "the reader crashed"
        raise Refusal(
            f"{path.name} is cut short, damaged or not a {path.suffix} file ({reason.split(': ', 1)[-1]}). "
            "If its text is at fault, set data.encoding."
        )
    grid: Typed = pickle.loads(reader.stdout)
    return grid


def _read(path: Path, content: bytes, encoding: str | None) -> Typed:
    import pyreadstat

    file_format = path.suffix.lower()[1:].replace("zsav", "sav")
    read = getattr(pyreadstat, f"read_{file_format}")
    columns, _ = read(
        io.BytesIO(content), output_format="dict", encoding=encoding, extra_date_formats=_PERIODS
    )
    # Declared missing values are listed only when they are not applied.
    _, about = read(io.BytesIO(content), output_format="dict", encoding=encoding, user_missing=True)
    catalogs = (path.with_suffix(".sas7bcat"), path.with_name("formats.sas7bcat"))  # SAS's value labels
    if file_format == "sas7bdat" and (catalog := next(filter(Path.is_file, catalogs), None)):
        formats = pyreadstat.read_sas7bcat(catalog, output_format="dict", encoding=encoding)[1].value_labels
        named = about.variable_to_label.items()
        about.variable_value_labels = {name: formats.get(sas_format, {}) for name, sas_format in named}
    arrays = {name: array_of(values) for name, values in columns.items()}
    for name, array in arrays.items():
        if about.readstat_variable_types[name] == "float" and array.type == pa.float64():  # Stata's default
            arrays[name] = array.cast(pa.float32())
    grid = Typed(path.name, file_format, pa.table(arrays), content)
    grid.headers = [_described(*pair, about) for pair in zip(grid.headers, columns, strict=True)]
    return grid


def _described(header: Header, name: str, about: Any) -> Header:
    value_labels = about.variable_value_labels.get(name, {})
    declares_missing = name in about.missing_ranges or name in about.missing_user_values
    return replace(
        header,
        label=tidy(about.column_names_to_labels.get(name) or "") or None,
        value_labels={value: tidy(label) for value, label in value_labels.items() if tidy(label)},
        repairs=(repair("declared_missing", column=header.name),) if declares_missing else (),
    )


if __name__ == "__main__":
    pickle.dump(_read(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
