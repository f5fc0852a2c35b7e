"""The lessons that follow one estimate, the answer's: its standard error, its test and its interval."""

from dataclasses import dataclass, replace

from regreport.features.adoption.presentation import error_lesson
from regreport.findings import Fact
from regreport.report import amounts
from regreport.report.blocks import Block, Calculation, Paragraph
from regreport.report.lessons.least_squares import straight_line
from regreport.report.numbers import digits_to_resolve
from regreport.report.sections import differences
from regreport.report.tables import coefficient_label
from regreport.report.writer import Blocks, Writer
from regreport.results.answer import Answer
from regreport.results.model import Coefficient

WALD_F = "b^T V^{−1} b / q"


@dataclass(frozen=True)
class Subject:
    """A coefficient or a combination of several, with all that its lessons need. On the modelled scale."""

    introduction: Paragraph
    estimate: float
    std_error: float
    t: float
    p_value: float
    significant: bool | None
    df: float
    critical: float
    ci_low: float
    ci_high: float
    variance_factor: float

    @property
    def sandwich_sum(self) -> float:
        return (self.std_error / self.variance_factor) ** 2


def lessons(w: Writer) -> Blocks:
    answer, model = w.results.answer, w.results.model
    subject = _subject(w, answer)
    if subject is None:
        return
    adoption = answer and w.results.adoption_behind(answer)
    if answer and len(w.names.predictors) > 1:  # with one, it is the F test of the whole model
        yield _joint_test(w, answer)
    if adoption:
        yield subject.introduction
        yield error_lesson(w, adoption, subject.std_error)
    else:
        classical = w.results.working.classical_error(subject.variance_factor)
        yield _classical_error(w, subject, classical)
        if not model.is_classical:
            yield _robust_error(w, subject, classical)
    if answer and answer.adjustment:
        yield _pairwise_test(w, subject, answer)
    else:
        yield _t_test(w, subject)
        if curve := w.picture("t_density"):
            yield replace(curve, is_minor=True)
    yield _interval(w, subject, answer)


def _joint_test(w: Writer, answer: Answer) -> Block | None:
    test = answer.joint_test
    if test is None or test.f_statistic is None or test.p_value is None:
        return None
    sizes = {"f": w.number(test.f_statistic), "df": w.number(test.df_denominator, 3)}
    meaning = [
        w.say("chance.joint.meaning", q=test.df, p=test.p_value, **sizes),
        outcome_of_test(w, "chance.joint", test.significant),
    ]
    formula, worked = wald_f(w, test.f_statistic, test.df, test.df_denominator)
    return w.lesson("chance.joint", [formula], [worked], meaning, name=w.names.term(answer.variable))


def outcome_of_test(w: Writer, key: str, significant: bool | None, **facts: Fact) -> str:
    if significant is None:
        return w.say("chance.untested")
    return w.say(f"{key}.beyond" if significant else f"{key}.within", **facts)


def wald_f(w: Writer, f: float, q: int, df: float) -> tuple[str, Calculation]:
    """The formula of F, and its working. Hotelling's form shrinks it where few clusters carry the test."""
    if q == 1 or not w.results.model.is_bias_reduced:
        return f"F = {WALD_F}", w.work("F", "form / q", f, form=f * q, q=q)
    form = f * q * (df + q - 1) / df
    worked = w.work("F", "df / (df + q - 1) * form / q", f, df=df, form=form, q=q)
    return f"F = {{df // df + q − 1}} × {WALD_F}", worked


def _subject(w: Writer, answer: Answer | None) -> Subject | None:
    if answer is None:
        return _coefficient(w, len(w.results.coefficients) - 1)
    if answer.is_coefficient and not answer.adjustment:
        return _coefficient(w, answer.coefficient)
    return _combination(w, answer)


def _coefficient(w: Writer, place: int) -> Subject | None:
    c = w.results.coefficients[place]
    if c.std_error is None or c.t is None or c.p_value is None:
        return None
    if c.df is None or c.critical is None or c.ci_low is None or c.ci_high is None:
        return None
    introduction = w.paragraph(
        "chance.subject.coefficient" if w.results.fit.df_model else "chance.subject.mean",
        name=coefficient_label(w, c),
        estimate=w.resolved(c.estimate, c.ci_low, c.ci_high),
    )
    return Subject(
        introduction=introduction,
        estimate=c.estimate,
        std_error=c.std_error,
        t=c.t,
        p_value=c.p_value,
        significant=c.significant,
        df=c.df,
        critical=c.critical,
        ci_low=c.ci_low,
        ci_high=c.ci_high,
        variance_factor=w.results.working.inverse_diagonal[place],
    )


def _combination(w: Writer, answer: Answer) -> Subject | None:
    modelled = answer.modelled
    if modelled.std_error is None or modelled.t is None or answer.p_value is None:
        return None
    margin = modelled.critical * modelled.std_error
    low, high = modelled.estimate - margin, modelled.estimate + margin
    introduction = w.paragraph(
        "chance.subject.combination",
        name=differences.label(w, answer, per_unit=True),
        estimate=w.resolved(modelled.estimate, low, high),
    )
    return Subject(
        introduction=introduction,
        estimate=modelled.estimate,
        std_error=modelled.std_error,
        t=modelled.t,
        p_value=answer.p_value,
        significant=answer.significant,
        df=answer.df,
        critical=modelled.critical,
        ci_low=low,
        ci_high=high,
        variance_factor=modelled.variance_factor,
    )


def _intercept_of_line(w: Writer) -> Coefficient | None:
    """A simple regression has just one more coefficient, which is then worked too."""
    if straight_line(w) and w.results.model.is_classical and not w.results.model.weights:
        return w.results.coefficients[0]
    return None


def _classical_error(w: Writer, subject: Subject, error: float) -> Block:
    model, mse = w.results.model, w.results.working.ms_residual
    line = straight_line(w)
    meaning = [w.say("chance.error.meaning" if model.is_classical else "chance.error.classical")]
    if model.is_classical and w.results.fit.df_model:
        meaning.append(w.say("chance.error.smaller"))
    if line is None:
        return w.lesson(
            "chance.general_error",
            ["b ~ N(β, σ^2 c),\u2003SE(b) = √(s^2 c)"],
            [
                subject.introduction,
                w.work("SE(b)", "sqrt(mse * c)", error, 5, mse=mse, c=subject.variance_factor),
            ],
            meaning,
            matrix="XᵀWX" if model.weights else "XᵀX",
        )
    formulas = [
        "b_1 = Σ {[w](x − x̄) // S_xx} y\u2003⇒\u2003"
        "Var(b_1) = {Σ [w](x − x̄)^2 // S_xx^2} σ^2 = {σ^2 // S_xx}",
        "SE(b_1) = √(s^2 / S_xx)",
    ]
    values = {"mse": mse, "sxx": line.sxx, "n": w.results.fit.n, "x": line.x_mean}
    worked: list[Calculation | Paragraph] = [
        subject.introduction,
        w.work("SE(b_1)", "sqrt(mse / sxx)", error, 5, **values),
    ]
    if not model.is_classical:  # the next lesson builds on it
        formulas[-1] += ",\u2003c = 1 / S_xx"
    intercept = _intercept_of_line(w)
    if intercept and intercept.std_error is not None:
        formulas[-1] += ",\u2003SE(b_0) = √(s^2 (1 / n + x̄^2 / S_xx))"
        worked.append(w.work("SE(b_0)", "sqrt(mse * (1 / n + x**2 / sxx))", intercept.std_error, 5, **values))
    return w.lesson("chance.error", formulas, worked, meaning)


def _robust_error(w: Writer, subject: Subject, classical: float) -> Block:
    """All that is particular to the estimator comes from its texts in estimators.yaml."""
    key, facts = f"estimators.{w.results.model.covariance}", w.results.model.covariance_facts
    worked = [w.given("SE(b)", subject.std_error, 5)]
    if w.wording.has(f"{key}.arithmetic"):
        parts = {"c": subject.variance_factor, "m": subject.sandwich_sum}
        worked = [
            w.given("M", subject.sandwich_sum),
            w.work("SE(b)", w.wording.notation(f"{key}.arithmetic"), subject.std_error, 5, **parts),
        ]
    meaning = [
        w.say("chance.robust.meaning", ratio=subject.std_error / classical),
        w.say(f"{key}.meaning", **facts),
    ]
    formulas = w.wording.notation(f"{key}.formula").splitlines()
    if len(w.results.config.model.clusters) == 2:
        formulas = w.wording.notation("chance.two_way.formula").splitlines()
        meaning[1:] = [w.say("chance.two_way.meaning", **facts)]
    if "highest_correlation" in facts:
        formulas[0] += " + W"
        meaning.append(w.say("chance.wandering", **facts))
    return w.lesson(key, formulas, worked, meaning, **facts)


def _t_ratio(w: Writer, subject: Subject) -> Calculation:
    return w.work("t", "b / se", subject.t, b=subject.estimate, se=subject.std_error)


def _t_test(w: Writer, subject: Subject) -> Block:
    model = w.results.model
    t, critical = w.apart(abs(subject.t), subject.critical)
    meaning = [
        w.say("chance.t.meaning", t=t, df=subject.df, p=subject.p_value),
        outcome_of_test(w, "chance.t", subject.significant, critical=critical),
    ]
    meaning.append(w.say("chance.t.exact" if model.is_classical else "chance.t.approximate"))
    meaning.append(_what_no_test_shows(w))
    worked = [_t_ratio(w, subject)]
    intercept = _intercept_of_line(w)
    if intercept and intercept.t is not None and intercept.std_error:
        worked.append(w.work("t(b_0)", "b / se", intercept.t, b=intercept.estimate, se=intercept.std_error))
    degrees = w.wording.notation(f"estimators.{model.covariance}.degrees")
    if w.results.answer and w.results.adoption_behind(w.results.answer):
        degrees = "G_effective − 1"
    formula = f"H_0: β = 0,\u2003H_1: β ≠ 0,\u2003t = {{b − 0 // SE(b)}},\u2003df = {degrees}"
    return w.lesson("chance.t", [formula], worked, meaning)


def _what_no_test_shows(w: Writer) -> str:
    if not w.results.fit.df_model:
        return ""
    return w.say("chance.t.limits_randomised" if w.results.experiment else "chance.t.limits")


def _pairwise_test(w: Writer, subject: Subject, answer: Answer) -> Block:
    t, critical = w.apart(subject.t, subject.critical, 3)
    meaning = [
        w.say("chance.pairs.meaning", t=t, critical=critical, p=subject.p_value),
        outcome_of_test(w, "chance.pairs", subject.significant),
        w.say(f"chance.pairs.{answer.adjustment}"),
        _what_no_test_shows(w),
    ]
    threshold = "q / √2" if answer.adjustment == "tukey" else "t(α / m)"
    return w.lesson(
        "chance.pairs",
        [f"t = {{b // SE(b)}},\u2003t_crit = {threshold}"],
        [_t_ratio(w, subject), w.given("t_crit", subject.critical)],
        meaning,
        name=w.names.term(answer.variable),
    )


def _interval(w: Writer, subject: Subject, answer: Answer | None) -> Block:
    values = {"b": subject.estimate, "t": subject.critical, "se": subject.std_error}
    worked = _ends(w, "b", subject.ci_low, subject.ci_high, values)
    intercept = _intercept_of_line(w)
    if intercept and intercept.std_error and intercept.ci_low is not None and intercept.ci_high is not None:
        values |= {"b": intercept.estimate, "se": intercept.std_error}
        worked += _ends(w, "b_0", intercept.ci_low, intercept.ci_high, values)
    meaning = [w.say("chance.interval.meaning")]
    if not (answer and answer.adjustment):  # the test of the pairs has said how often theirs hold
        meaning.append(w.say("chance.interval.coverage"))
    if answer and answer.scale == "percent":
        percents = amounts.range_of(w, differences.sized_per_unit(w, answer).ends(signed=True))
        outcome, comparison = w.names.original_response, differences.label(w, answer, per_unit=True)
        meaning.append(w.say("chance.interval.percent", outcome=outcome, name=comparison, interval=percents))
    return w.lesson("chance.interval", ["b ± t_crit × SE(b)"], worked, meaning)


def _ends(w: Writer, symbol: str, low: float, high: float, values: dict[str, float]) -> list[Calculation]:
    digits = digits_to_resolve(values["b"], high - low, 5)
    return [
        w.work(f"min {symbol}", "b - t * se", low, digits, **values),
        w.work(f"max {symbol}", "b + t * se", high, digits, **values),
    ]
