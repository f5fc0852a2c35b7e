"""What else was asked, in words under the lead: a further focus, or an experiment's other arms."""

from collections.abc import Iterator
from dataclasses import replace

from regreport.report import phrases
from regreport.report.page_one import answer as answers
from regreport.report.page_one import others
from regreport.report.writer import Writer, joined
from regreport.results.answer import Answer, Difference, Size

MOST_TOLD = 2


def sentences(w: Writer) -> list[tuple[Difference, str]]:
    """Empty if they are many, since a table serves those better."""
    lead = w.results.answer
    if lead is None or w.results.goal != "effect" or w.results.calibration:
        return []
    said: list[tuple[Difference, str]] = list(_other_arms(w, lead))
    for each in w.results.further_answers:
        said.append((each, answers.lead_of(w, _for_step_of(w, each, lead)).sentence))
    return said if len(said) <= MOST_TOLD else []


def _other_arms(w: Writer, lead: Answer) -> Iterator[tuple[Difference, str]]:
    """Each against the control. A lead that finds no difference has spoken for them all."""
    experiment = w.results.experiment
    if experiment is None or lead.status != "clear":
        return
    for pair in others.other_pairs(w):
        if (pair.variable, pair.reference) != (experiment.variable, experiment.arms[0].level):
            continue
        if pair.significant:
            statement = phrases.opening(w, answers.statement(w, pair))
            yield pair, joined(f"{statement}.", answers.likely_range(w, pair))
        elif not w.results.is_untested(pair):
            level, reference = (
                phrases.group(w, pair.variable, each) for each in (pair.level, pair.reference)
            )
            amount, likely = others.size_cells(w, pair)
            facts = {"level": level, "reference": reference, "amount": amount, "range": likely}
            yield pair, w.say("experiment.unclear_arm", **facts)


def _for_step_of(w: Writer, further: Answer, lead: Answer) -> Answer:
    """Slopes in one unit will be compared, so they share a step, if the data span it."""
    unit, spread = w.names.unit(further.variable), w.names.spread(further.variable)
    are_alike = unit and unit == w.names.unit(lead.variable) and further.kind == lead.kind == "step"
    if not (
        are_alike and further.scale == "units" and spread and spread.maximum - spread.minimum >= lead.step
    ):
        return further
    low, high = (None if end is None else lead.step * end for end in (further.ci_low, further.ci_high))
    return replace(further, step=lead.step, per_step=Size(lead.step * further.estimate, low, high))
