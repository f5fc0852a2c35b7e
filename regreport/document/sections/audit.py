"""The audit record: what went in, how it was read, and how to get the same numbers again."""

from regreport.config import config_yaml
from regreport.document.blocks import Code, Entries, Heading
from regreport.document.r_code import r_code
from regreport.document.sections.criteria import criteria_table
from regreport.document.writer import Blocks, Writer


def section(w: Writer) -> Blocks:
    config = w.results.config
    yield w.paragraph("audit.intro")
    yield _identity(w)
    if config.data.exclude:
        rows = ([exclusion.id, exclusion.reason] for exclusion in config.data.exclude)
        yield w.table(w.say("audit.exclusions"), "row reason", rows)
    if w.results.criteria:
        yield criteria_table(w, caption=w.say("audit.criteria"))
    yield Heading(w.say("audit.config.title"))
    yield w.paragraph("audit.config.intro")
    yield Code(config_yaml(config, compact=True).rstrip())
    yield Heading(w.say("audit.r_code.title"))
    yield w.paragraph("audit.r_code.intro")
    yield Code(r_code(w.results).rstrip())


def _identity(w: Writer) -> Entries:
    provenance, predicted = w.results.provenance, w.results.predicted_file
    values = {
        "fingerprint": provenance.fingerprint,
        "run_time": provenance.run_time,
        "data": provenance.data_name,
        "data_hash": provenance.data_sha256,
        "reading": "; ".join(f"{key}: {_visible(value)}" for key, value in provenance.reading.items()),
        "config_hash": provenance.config_sha256,
        "config_file_hash": provenance.config_file_sha256,
        "predicted": predicted and predicted.name,
        "predicted_hash": predicted and predicted.sha256,
        "software": ", ".join(f"{name}\xa0{version}" for name, version in provenance.versions.items()),
    }
    return Entries([(w.say(f"audit.entries.{key}"), value) for key, value in values.items() if value])


def _visible(setting: str | int) -> str:
    """A delimiter or decimal mark goes in quotes, and a tab is spelt out."""
    return (
        f"“{setting}”".replace("\t", "\\t")
        if isinstance(setting, str) and len(setting) == 1
        else str(setting)
    )
