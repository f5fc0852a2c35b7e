"""What the reports of a run show together: a line for each, and Holm's adjustment over the outcomes."""

from collections.abc import Sequence
from dataclasses import fields, replace

from regreport.config.outcomes import outcomes_of
from regreport.contrasts.multiplicity import holm
from regreport.features.changes.counterparts import StoredContrast
from regreport.features.outcomes.records import Lift
from regreport.findings import standing
from regreport.formula.responses import responses_of
from regreport.formula.syntax import title
from regreport.results.answer import Answer
from regreport.results.index import BriefAnswer, Entry, ListedLift, Part, Verdict
from regreport.results.root import Results


def entry_of(part: Part, folder: str, results: Results) -> Entry:
    """As it stands before the other reports are known, and without its sentences."""
    answer = None
    if results.answer:
        answer = BriefAnswer(**{key.name: getattr(results.answer, key.name) for key in fields(BriefAnswer)})
    return Entry(
        **part._asdict(),
        folder=folder,
        status=results.status,
        rows_used=results.rows.used,
        r_squared=results.fit.r_squared,
        failed_criteria=[criterion.name for criterion in results.criteria if not criterion.passed],
        warnings=list(dict.fromkeys(finding.code for finding in results.findings if finding.level != "note")),
        serious=list(dict.fromkeys(finding.code for finding in standing(results.findings, "serious"))),
        fingerprint=results.provenance.fingerprint,
        answer=answer,
        accuracy=results.predicted_file.accuracy if results.predicted_file else None,
        forecast=results.forecast.total if results.forecast else None,
        mae=results.validation.mae if results.validation else None,
        top_driver=results.drivers[0].variable if results.drivers else None,
        is_relaxed=bool(results.changes and results.changes.relaxations),
        passed_over=results.passed_over,
        results=results,
    )


def side_by_side(entries: Sequence[Entry], alpha: float) -> list[Entry]:
    """With their verdicts and lifts, and the answers of groups for one step."""
    tested = {each.part: p for each in entries if each.outcome and (p := each.tested_p_value) is not None}
    adjusted = dict(zip(tested, holm(list(tested.values())), strict=True))
    answers = {each.part: each.results.answer for each in entries if each.results and each.results.answer}
    by_size = sorted(entries, key=lambda each: each.rows_used or 0)
    largest = {each.outcome: answers[each.part] for each in by_size if each.part in answers}

    def judged(entry: Entry) -> Entry:
        if not entry.results or not (answer := answers.get(entry.part)):
            return entry
        p_value = adjusted.get(entry.part)
        return replace(
            entry,
            holm_p_value=p_value,
            is_lost_to_holm=_is_lost(p_value, alpha),
            verdict=_verdict(answer.status, p_value, alpha),
            lifts=[_listed(lift, answer, p_value, len(tested), alpha) for lift in entry.results.lifts],
            comparable_answer=_for_step_of(answer, largest[entry.outcome]),
        )

    return list(map(judged, entries))


def _is_lost(holm_p_value: float | None, alpha: float) -> bool:
    return holm_p_value is not None and holm_p_value >= alpha


def _verdict(status: Verdict, holm_p_value: float | None, alpha: float) -> Verdict:
    return "clear_alone" if status == "clear" and _is_lost(holm_p_value, alpha) else status


def _listed(lift: Lift, answer: Answer, of_answer: float | None, tested: int, alpha: float) -> ListedLift:
    """Holm's steps rank the outcomes by their clearest pairs, so any other pair gets Bonferroni's bound."""
    p_value, status = of_answer, answer.status
    if not lift.is_answer:
        if of_answer is not None and lift.p_value is not None:
            p_value = min(1.0, max(of_answer, tested * answer.candidates * lift.p_value))
        if lift.significant is False and status in ("clear", "fragile"):
            status = "unclear"
    return ListedLift(
        **vars(lift),
        holm_p_value=p_value,
        is_lost_to_holm=_is_lost(p_value, alpha),
        verdict=_verdict(status, p_value, alpha),
    )


def _for_step_of(answer: Answer, other: Answer) -> Answer:
    own = StoredContrast.of(answer)
    if own.meaning != StoredContrast.of(other).meaning or answer.step == other.step:
        return answer
    per_step = own.for_step(other.step)
    return replace(answer, step=other.step, period=other.period, parts=other.parts, per_step=per_step)


def clear_by_chance(groups: Sequence[Entry], alpha: float) -> float | None:
    """α·m, the number of m tests that come out significant if nothing is real."""
    answered = sum(group.answer is not None for group in groups)
    return alpha * answered if answered else None


def exceeds_chance(groups: Sequence[Entry], alpha: float) -> bool | None:
    """Simes' (1986) test that no group has a link: it fails if p₍ᵢ₎ < i·α/m for any i of the m, in order."""
    exact = [0.0 for group in groups if group.verdict == "clear" and group.tested_p_value is None]
    p_values = sorted([*exact, *(p for group in groups if (p := group.tested_p_value) is not None)])
    if not p_values:
        return None
    return any(p < place * alpha / len(p_values) for place, p in enumerate(p_values, 1))


def dropped_outcomes(results: Results) -> list[str]:
    """Those of the baseline that this run lacks. Their criteria go with them, and Holm's bar is lower."""
    changed = results.changes.settings if results.changes and results.config.outcome else []
    earlier = [change.old for change in changed if change.key == "model.formula" and change.old]
    names = [title(response) for formula in earlier for response in responses_of(formula)]
    return [name for name in names if name not in outcomes_of(results.config)]
