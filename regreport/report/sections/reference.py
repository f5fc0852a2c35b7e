"""The closing sections: what the analysis does not show, and the record."""

from regreport.config.loading import config_excerpt
from regreport.features.criteria.presentation import criteria_table
from regreport.report import numbers
from regreport.report.blocks import Code, Entries, Paragraph, Table, Text
from regreport.report.r_code.script import R_SCRIPT, r_code
from regreport.report.tables import MOST_ENTRIES
from regreport.report.writer import Blocks, Writer, joined


def limits(w: Writer) -> Blocks:
    if w.results.calibration:  # the standards were prepared, so cause is not in question
        yield _limit(w, "standards")
    elif w.results.config.model.randomized:
        yield _limit(w, "randomized")
    elif w.results.fit.df_model:
        yield _limit(w, "cause", w.say("limits.only_covariation"))
        yield _confounder(w)
    if w.results.fit.df_model:
        yield _limit(w, "extrapolation")
    if not w.results.calibration:
        yield _limit(w, "sample")


def _limit(w: Writer, key: str, *more: str) -> Paragraph:
    text = w.say(f"limits.{key}.text", outcome=w.names.original_response)
    return Paragraph(joined(text, *more), w.say(f"limits.{key}.lead"))


def _confounder(w: Writer) -> Paragraph | None:
    """How strong something unmeasured would have to be to explain a clear answer away."""
    answer = w.results.answer
    if answer is None or (found := answer.robustness) is None:
        return None
    facts = {"focus": w.names.term(answer.variable), "outcome": w.names.response}
    sentences = [w.say("limits.confounder.needed", share=_rough_share(found.value), **facts)]
    if found.value_for_interval is not None:
        share = _rough_share(found.value_for_interval)
        sentences.append(w.say("limits.confounder.for_interval", share=share))
    if found.benchmark and found.times_benchmark is not None:
        times, benchmark = w.number(found.times_benchmark, 2), w.names.term(found.benchmark)
        key = f"limits.confounder.{found.against_benchmark}"
        sentences.append(w.say(key, times=times, benchmark=benchmark))
    return Paragraph(joined(*sentences), w.say("limits.confounder.lead"))


def _rough_share(share: float) -> str:
    """To two digits, or as many as keep it from reading 100%."""
    return numbers.number(100 * share, 2, limits=[100]) + "%"


def audit(w: Writer) -> Blocks:
    config = w.results.config
    yield w.paragraph("audit.intro")
    yield _identity(w)
    if config.data.exclude:
        yield _exclusions(w)
    if w.results.criteria:
        yield criteria_table(w, caption=w.say("audit.criteria"))
    yield _led(w, "audit.r_code")
    excerpt, is_cut = config_excerpt(config, MOST_ENTRIES)
    cut = w.say("audit.config.cut", shown=MOST_ENTRIES) if is_cut else ""
    yield _led(w, "audit.config", cut)
    yield Code(excerpt.rstrip(), is_minor=True, title=w.say("audit.config.title"))
    yield Code(r_code(w.results).rstrip(), folded=R_SCRIPT)


def _led(w: Writer, key: str, *more: str) -> Paragraph:
    text = joined(w.say(f"{key}.intro", name=R_SCRIPT), *more)
    return Paragraph(text, w.say("common.lead", title=w.say(f"{key}.title")))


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
