"""What a reader needs for a decision, for the first page and the pull request."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from regreport.document import effects
from regreport.document.blocks import Bullets, Equation, Mark, Notice, Paragraph, Table
from regreport.document.conclusions import conclusions
from regreport.document.sections import calibration, changes, criteria, hypotheses, predictions
from regreport.document.writer import Blocks, Writer

MOST_EXTRAS = 4
LITTLE_POWER = "findings.little_power"


@dataclass(frozen=True)
class Allowance:
    """How much of each kind the page takes. Later sections hold the rest."""

    sentences: int
    findings: int
    criteria: int
    terms: int
    has_picture: bool = False
    has_extras: bool = False  # predictions and unknown samples
    lists_checks: bool = False
    merges_levels: bool = True  # one sentence for a category, not one for each level
    label_em: float = 40  # labels are cut before sentences are, so that the numbers stay
    text_em: float = 1000


def statements(w: Writer, allowance: Allowance, stands_alone: bool = True) -> Blocks:
    """Unless it stands alone, the hypotheses and changes are left to the headings that follow it."""
    results = w.results
    concerns = [finding for finding in results.findings if finding.level != "note"]
    shown = concerns[: allowance.findings]
    told = {finding.code for finding in shown}  # not to be said twice
    yield _question(w, is_loss_told="missing_rows" in told)
    if results.criteria:
        yield criteria.verdict(w)
        yield criteria.criteria_table(w, allowance.criteria)
    if serious := [w.notice(finding) for finding in shown if finding.level == "serious"]:
        yield from serious
        yield Paragraph("", lead=w.say("summary.qualified", count=len(serious)))
    yield Equation(effects.equation(w, allowance.terms))
    yield from _conclusions(w, allowance)
    if stands_alone and (count := len(results.hypotheses)):
        yield (
            hypotheses.answers(w)
            if count <= allowance.findings
            else w.paragraph("summary.hypotheses", count=count)
        )
    if "perfect_fit" not in told and (sentences := " ".join(_fit_sentences(w))):
        yield Paragraph(sentences)
    yield from _applications(w, allowance.has_extras)
    if results.changes and stands_alone:
        yield Paragraph(" ".join(changes.overview(w, results.changes, w.names.term)))
    yield from (w.notice(finding) for finding in shown if finding.level == "warning")
    if len(concerns) > len(shown):
        yield w.paragraph("summary.more_findings", count=len(concerns) - len(shown))
    if not concerns:
        yield _all_clear(w, names_topics=not allowance.lists_checks)
    if allowance.lists_checks and not results.model.perfect:
        yield _checks(w)
    yield effects.reading_note(w)


def _applications(w: Writer, has_extras: bool) -> Blocks:
    results = w.results
    if line := results.calibration:
        yield calibration.overview(w, line)
        if has_extras and 0 < len(line.unknowns) <= MOST_EXTRAS:
            yield replace(calibration.unknowns_table(w, line), caption="", note="", stacks=True)
    if has_extras and 0 < len(results.predictions) <= MOST_EXTRAS:
        yield Bullets([predictions.sentences(w, prediction) for prediction in results.predictions])
    if results.predicted_file and results.predicted_file.accuracy:
        yield predictions.accuracy_sentences(w, results.predicted_file.accuracy)


def _fit_sentences(w: Writer) -> Iterable[str]:
    fit, model = w.results.fit, w.results.model
    if model.perfect:
        yield w.say("summary.fit.perfect")
        return
    if fit.df_model:
        form = "uncentred" if not model.has_intercept else "weighted" if model.weights else "centred"
        yield w.say(f"summary.fit.{form if fit.r_squared < 1 else 'nearly_all'}", r_squared=fit.r_squared)
    if model.response.is_column and not model.weights:
        amount = w.names.difference(w.number(fit.sigma, 3), w.names.response_unit)
        if any(finding.code == "outlier" and finding.level != "note" for finding in w.results.findings):
            yield w.say("summary.fit.inflated_miss", amount=amount)
        elif fit.cv_rmse and any("cv_rmse" in criterion.values for criterion in w.results.criteria):
            yield w.say("summary.fit.relative_miss", amount=amount, share=fit.cv_rmse)
        else:
            yield w.say("summary.fit.miss", amount=amount)


def rows_sentence(w: Writer) -> str:
    rows = w.results.rows
    lost, missing = rows.read - rows.used, sum(d.count for d in rows.dropped if d.reason == "missing")
    form = "all" if not lost else "missing" if missing == lost else "some_missing" if missing else "chosen"
    if {dropped.reason for dropped in rows.dropped} == {"total_row"}:
        form = "totals"
    return w.say(f"summary.rows.{form}", read=rows.read, count=lost, share=lost / rows.read, missing=missing)


def _question(w: Writer, is_loss_told: bool) -> Paragraph:
    results = w.results
    predictors = tuple(variable.label for variable in w.names.predictors)
    asked = "summary.question.related" if results.fit.df_model else "summary.question.mean"
    shape = results.model.shape if results.fit.df_model else "mean"
    is_as_measured = results.model.response.is_column and w.names.spread(results.coefficients[-1].name)
    if shape in ("line", "origin_line") and not is_as_measured:  # a line in log(x) is a curve in x
        shape = "multiple"
    sentences = [w.say(f"summary.model.{shape}")]
    if results.model.response.transform or not results.model.response.is_column:
        sentences.append(w.say("summary.model.transformed"))
    if results.model.weights:
        sentences.append(w.say("summary.model.weighted", weights=w.names.term(results.model.weights)))
    is_all_told = is_loss_told and all(dropped.reason == "missing" for dropped in results.rows.dropped)
    return Paragraph(
        " ".join([*sentences, w.say("summary.rows.used") if is_all_told else rows_sentence(w)]),
        lead=w.say(asked, outcome=w.names.original_response, predictors=predictors),
    )


def _conclusions(w: Writer, allowance: Allowance) -> Blocks:
    told = criteria.effects_told(w, allowance.criteria)
    sentences, left_out = conclusions(w, allowance.sentences, allowance.merges_levels, told)
    if left_out:
        sentences.append(w.paragraph("summary.more_sentences", count=left_out))
    if sentences:
        yield Bullets(sentences)
    elif not w.results.fit.df_model:
        yield effects.intercept_sentence(w)


def _all_clear(w: Writer, names_topics: bool) -> Notice:
    verdicts = w.results.verdicts
    statuses = {verdict.status for verdict in verdicts.values()}
    if w.results.model.perfect or statuses == {"not_assessed"}:
        return Notice(w.mark("not_assessed"), w.say("summary.checks.none_possible"))
    sentences = [w.say("summary.checks.clear")]
    if any(s.key.startswith(LITTLE_POWER) for verdict in verdicts.values() for s in verdict.statements):
        sentences.append(w.say("summary.checks.few_rows"))
    for status in ("inconclusive", "not_assessed"):
        if names_topics and status in statuses:
            topics = tuple(w.say(f"trust.topics.{t}.name") for t, v in verdicts.items() if v.status == status)
            sentences.append(w.say(f"summary.checks.{status}", topics=topics))
    colour = "inconclusive" if "inconclusive" in statuses else "fine"
    return Notice(Mark(w.say("summary.checks.label"), colour), " ".join(sentences))


def _checks(w: Writer) -> Table:
    verdicts = w.results.verdicts
    head = [w.say(f"trust.topics.{topic}.title") for topic in verdicts]
    statuses = [verdict.status for verdict in verdicts.values()]
    notes = [w.say(f"summary.checks.key.{key}") for key in ("note", "inconclusive") if key in statuses]
    return Table("", head, [list(map(w.mark, statuses))], "l" * len(head), " ".join(notes), stacks=True)
