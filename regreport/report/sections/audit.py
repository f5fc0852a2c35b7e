"""The audit record: what went in, how it was read, and how to get the same numbers again."""

from regreport.config.loading import config_excerpt
from regreport.features.criteria.presentation import criteria_table
from regreport.report.blocks import Code, Entries, Heading, Table
from regreport.report.columns import Text
from regreport.report.r_code.script import r_code
from regreport.report.tables import MOST_ENTRIES
from regreport.report.writer import Blocks, Writer


def section(w: Writer) -> Blocks:
    config = w.results.config
    yield w.paragraph("audit.intro")
    yield _identity(w)
    if config.data.exclude:
        yield _exclusions(w)
    if w.results.criteria:
        yield criteria_table(w, caption=w.say("audit.criteria"))
    yield Heading(w.say("audit.config.title"))
    yield w.paragraph("audit.config.intro")
    excerpt, is_cut = config_excerpt(config, MOST_ENTRIES)
    if is_cut:
        yield w.paragraph("audit.config.cut", shown=MOST_ENTRIES)
    yield Code(excerpt.rstrip())
    yield Heading(w.say("audit.r_code.title"))
    yield w.paragraph("audit.r_code.intro")
    yield Code(r_code(w.results).rstrip())


def _exclusions(w: Writer) -> Table:
    exclusions, caption = w.results.config.data.exclude, w.say("audit.exclusions")
    if len(exclusions) <= MOST_ENTRIES:
        columns = [Text("row"), Text("reason")]
        return w.table(caption, columns, ([each.id, each.reason] for each in exclusions))
    ids_by_reason: dict[str, list[str]] = {}
    for exclusion in exclusions:
        ids_by_reason.setdefault(exclusion.reason, []).append(exclusion.id)
    commonest = sorted(ids_by_reason, key=lambda reason: -len(ids_by_reason[reason]))[:MOST_ENTRIES]
    rows = ([w.wording.listing(tuple(ids_by_reason[reason]), 3), reason] for reason in commonest)
    note = w.say("audit.exclusions_by_reason", total=len(exclusions))
    columns = [Text("row"), Text("reason")]
    return w.table(caption, columns, rows, note, w.shortlisted(len(commonest), len(ids_by_reason)))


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
    if isinstance(setting, str) and len(setting) == 1:
        return f"“{setting}”".replace("\t", "\\t")
    return str(setting)
