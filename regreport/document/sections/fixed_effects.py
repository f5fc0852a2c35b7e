"""What absorbed fixed effects do, and the periods of an event study."""

from regreport.document.blocks import Block, Calculation, Paragraph
from regreport.document.summary import amounts
from regreport.document.writer import UNDEFINED, Blocks, Writer
from regreport.results.answer import Answer, EventStudyPeriod, JointTest


def effect_names(w: Writer) -> tuple[str, ...]:
    return tuple(" × ".join(effect.labels) for effect in w.results.absorbed)


def lesson(w: Writer) -> Block:
    results = w.results
    fit, slopes = results.fit, len(results.coefficients)
    cost = fit.n - fit.df_resid - slopes
    counted = tuple(
        w.say("fixed_effects.levels", name=name, count=effect.levels)
        for name, effect in zip(effect_names(w), results.absorbed, strict=True)
    )
    worked: list[Calculation | Paragraph] = [
        w.paragraph("fixed_effects.lesson.here", effects=counted, cost=cost),
        w.work("n − k", "n - q - a", fit.df_resid, 12, n=fit.n, q=slopes, a=cost),
    ]
    meaning = [w.say("fixed_effects.lesson.meaning", names=effect_names(w))]
    if fit.within_r_squared is not None:
        sums = {"ssr": results.working.ss_slopes or 0.0, "sse": fit.ss_residual}
        worked.append(w.work("R^2_within", "ssr / (ssr + sse)", fit.within_r_squared, 4, **sums))
        meaning.append(w.say("fixed_effects.lesson.within", within=fit.within_r_squared, whole=fit.r_squared))
    if results.model.clusters:
        meaning.append(w.say("fixed_effects.lesson.clustered"))
    formulas = ["ŷ = α + b_1 x_1 + b_2 x_2 + …,\u2003k = q + a,\u2003R^2_within = {SSW // SSW + SSE}"]
    return w.lesson("fixed_effects.lesson", formulas, worked, meaning)


def event_study(w: Writer) -> Blocks:
    study, answer = w.results.event_study, w.results.answer
    if study is None or answer is None:
        return
    rows = [_period_row(w, answer, period) for period in study.periods]
    reference = [study.reference, w.say("fixed_effects.periods.reference"), "", ""]
    rows.insert(sum(period.is_before for period in study.periods), reference)
    caption = w.say("fixed_effects.periods.caption", reference=study.reference)
    yield w.table(caption, "period #difference #lower #upper", rows, w.say("fixed_effects.periods.note"))
    yield w.picture("event_study")
    if study.before:
        yield _test_before(w, study.before, study.reference)


def _period_row(w: Writer, answer: Answer, period: EventStudyPeriod) -> list[str]:
    size = period.difference
    sized, sign = amounts.of_difference(w, answer, size), "%" if answer.scale == "percent" else ""
    values = (size.estimate, size.ci_low, size.ci_high)
    return [
        period.level,
        *(UNDEFINED if value is None else sized.bare(value, signed=True) + sign for value in values),
    ]


def _test_before(w: Writer, test: JointTest, reference: str) -> Block | None:
    if test.f_statistic is None or test.p_value is None:
        return None
    sizes = {"f": test.f_statistic, "q": test.df, "df": test.df_denominator, "p": test.p_value}
    meaning = [
        w.say("fixed_effects.before.meaning", **sizes),
        w.say("fixed_effects.before.beyond" if test.significant else "fixed_effects.before.within"),
    ]
    worked = w.work("F", "form / q", test.f_statistic, form=test.f_statistic * test.df, q=test.df)
    return w.lesson("fixed_effects.before", ["F = b^T V^{−1} b / q"], [worked], meaning, reference=reference)
