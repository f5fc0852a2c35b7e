"""What absorbing fixed effects does to the fit."""

from regreport.report.blocks import Block, Calculation, Paragraph
from regreport.report.writer import Writer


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
        meaning.append(w.say("fixed_effects.lesson.within"))
    if results.model.clusters:
        meaning.append(w.say("fixed_effects.lesson.clustered"))
    formulas = ["ŷ = α + b_1 x_1 + b_2 x_2 + …,\u2003k = q + a,\u2003R^2_within = {SSW // SSW + SSE}"]
    return w.lesson("fixed_effects.lesson", formulas, worked, meaning)
