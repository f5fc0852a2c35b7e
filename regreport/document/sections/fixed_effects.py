"""What absorbed fixed effects do, and the periods of an event study."""

from regreport.document.blocks import Block, Calculation, Paragraph
from regreport.document.sections import differences, estimate
from regreport.document.writer import Blocks, Writer


def lesson(w: Writer) -> Block:
    results = w.results
    fit, slopes = results.fit, len(results.coefficients)
    cost = fit.n - fit.df_resid - slopes
    names = tuple(" × ".join(effect.labels) for effect in results.absorbed)
    counted = tuple(
        w.say("fixed_effects.levels", name=name, count=effect.levels)
        for name, effect in zip(names, results.absorbed, strict=True)
    )
    worked: list[Calculation | Paragraph] = [
        w.paragraph("fixed_effects.lesson.here", effects=counted, cost=cost),
        w.work("n − k", "n - q - a", fit.df_resid, 12, n=fit.n, q=slopes, a=cost),
    ]
    meaning = [w.say("fixed_effects.lesson.meaning", names=names)]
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
    rows = [
        [period.level, *differences.size_cells(w, answer, period.difference, rounded_as=period.difference)]
        for period in study.periods
    ]
    reference = [study.reference, w.say("fixed_effects.periods.reference"), "", ""]
    rows.insert(sum(period.is_before for period in study.periods), reference)
    caption = w.say("fixed_effects.periods.caption", reference=study.reference)
    yield w.table(caption, "period #difference #lower #upper", rows, w.say("fixed_effects.periods.note"))
    yield w.picture("event_study")
    yield estimate.joint_test(w, "fixed_effects.before", study.before, reference=study.reference)
