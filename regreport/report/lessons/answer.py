"""How the answer comes from the coefficients."""

from regreport.report import amounts
from regreport.report.blocks import Block, Calculation, Paragraph
from regreport.report.formulas import MOST_WORKED_TERMS
from regreport.report.sections.differences import UNDOING, as_percentage, label
from regreport.report.tables import coefficient_label
from regreport.report.writer import Writer
from regreport.results.answer import Answer


def lesson(w: Writer) -> Block | None:
    """Nothing, where the answer simply is a line of the coefficient table."""
    answer = w.results.answer
    if answer is None or w.results.adoption_behind(answer):
        return None
    is_plain = answer.scale == "units" and answer.kind not in ("one_percent", "difference_in_differences")
    if answer.is_coefficient and is_plain:
        return None
    modelled = answer.modelled
    formula = "Δ = Σ a_j b_j"
    worked = _weighted_sum(w, answer)
    difference = w.resolved(modelled.estimate, 0, modelled.std_error)
    meaning = [w.say("model.answer.meaning", difference=difference)]
    if answer.kind == "difference_in_differences":
        worked += _four_groups(w, answer)
        meaning.append(w.say("model.answer.differences"))
    elif answer.kind == "one_percent":
        meaning.append(w.say("model.answer.one_percent"))
    elif answer.averaged_over:
        meaning.append(w.say("model.answer.averaged"))
    if answer.scale == "percent":
        notation, arithmetic = UNDOING[str(w.results.model.response.transform)]
        formula += f",\u2003P = 100 × ({notation} − 1)"
        worked.append(w.work("P", f"100 * ({arithmetic} - 1)", answer.estimate, 3, d=modelled.estimate))
        meaning.append(as_percentage(w, answer))
    if answer.step != 1:
        amount = amounts.of_difference(w, answer).estimate(signed=True)
        meaning.append(w.say("model.answer.per_step", comparison=label(w, answer), amount=amount))
    return w.lesson("model.answer", [formula], worked, meaning)


def _four_groups(w: Writer, answer: Answer) -> list[Calculation | Paragraph]:
    """The same difference in differences from the groups' means, if those are on the modelled scale."""
    if len(answer.means) != 4 or w.results.model.response.transform:
        return []
    groups = answer.means[::-1]
    described = "; ".join(w.names.point(group.levels) for group in groups)
    means = {f"m{place}": group.adjusted for place, group in enumerate(groups)}
    return [
        w.paragraph("model.answer.groups", groups=described),
        w.work("Δ", "(m0 - m1) - (m2 - m3)", answer.modelled.estimate, 6, **means),
    ]


def _weighted_sum(w: Writer, answer: Answer) -> list[Calculation | Paragraph]:
    used = [place for place, weight in enumerate(answer.weights) if weight]
    names = tuple(coefficient_label(w, w.results.coefficients[place]) for place in used)
    listed = w.wording.listing(names, MOST_WORKED_TERMS)
    here = w.paragraph("model.answer.here", comparison=label(w, answer, per_unit=True), names=listed)
    if not 0 < len(used) <= MOST_WORKED_TERMS:
        return [here, w.given("Δ", answer.modelled.estimate)]
    values = {}
    for place in used:
        values[f"a{place}"] = answer.weights[place]
        values[f"b{place}"] = w.results.coefficients[place].estimate
    pattern = " + ".join(f"a{place} * b{place}" for place in used)
    return [here, w.work("Δ", pattern, answer.modelled.estimate, 6, **values)]
