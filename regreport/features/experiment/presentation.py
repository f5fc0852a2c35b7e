"""An experiment in the report: its arms, and their balance."""

from regreport.features.experiment.records import Balance, Experiment
from regreport.report import amounts, numbers, phrases
from regreport.report.blocks import Table, minor
from regreport.report.names import shortened
from regreport.report.writer import UNDEFINED, Blocks, Writer
from regreport.results.answer import Size
from regreport.results.model import LOG_BASES

LONGEST_ARM = 24
MOST_ARMS_IN_BALANCE = 6  # as columns. With more, the table gives only the standardised difference.


def section(w: Writer) -> Blocks:
    if experiment := w.results.experiment:
        yield w.paragraph("experiment.intro", variable=phrases.variable(w, experiment.variable))
        yield arms_table(w, experiment, w.say("experiment.arms.caption"))
        yield minor(_balance_table(w, experiment) if experiment.balance else None)


def arms(w: Writer) -> Blocks:
    """For the pull-request summary."""
    if experiment := w.results.experiment:
        yield arms_table(w, experiment)


def arms_table(w: Writer, experiment: Experiment, caption: str = "") -> Table:
    """The mean of a single row would give that row away."""
    written, rows = _means(w, experiment), []
    for arm in experiment.arms:
        lost = f"{arm.lost:,} ({numbers.percent(arm.lost / (arm.lost + arm.rows))})" if arm.lost else "0"
        mean = written.value(arm.mean) if arm.rows > 1 else UNDEFINED
        rows.append([_arm(w, experiment, arm.level), f"{arm.rows:,}", lost, mean])
    response, kind = w.results.model.response, "mean"
    if response.event is not None:
        kind = "share"
    elif response.transform:
        kind = "typical"
    head = [
        w.names.with_unit(w.names.term(experiment.variable), w.names.unit(experiment.variable)),
        w.say("experiment.arms.rows"),
        w.say("experiment.arms.lost"),
        phrases.opening(w, w.say(f"experiment.arms.{kind}", outcome=phrases.outcome(w))),
    ]
    is_adjusted = bool(w.results.answer and w.results.answer.adjusted_for)
    return Table(caption, head, rows, "lrrr", w.say("experiment.arms.unadjusted") if is_adjusted else "")


def _means(w: Writer, experiment: Experiment) -> amounts.Amounts:
    """Rounded to the width of the answer's interval, as the means beside the answer are."""
    answer, reference = w.results.answer, experiment.arms[0].mean
    size, transform = Size(reference, None, None), w.results.model.response.transform
    if answer and answer.per_step.ci_low is not None and answer.per_step.ci_high is not None:
        factor = reference / 100 if transform in LOG_BASES else 1
        if transform is None or transform in LOG_BASES:
            size = Size(reference, factor * answer.per_step.ci_low, factor * answer.per_step.ci_high)
    return amounts.of_outcome(w, size)


def _arm(w: Writer, experiment: Experiment, level: str) -> str:
    return phrases.noun(w, experiment.variable, level) or shortened(level, LONGEST_ARM)


def _balance_table(w: Writer, experiment: Experiment) -> Table:
    shown = experiment.arms if len(experiment.arms) <= MOST_ARMS_IN_BALANCE else []
    head = [
        w.say("common.columns.variable"),
        *(_arm(w, experiment, arm.level) for arm in shown),
        w.say("experiment.balance.difference"),
    ]
    rows = [_balance_line(w, each, len(shown)) for each in experiment.balance]
    align = "l" + "r" * (len(head) - 1)
    return Table(w.say("experiment.balance.caption"), head, rows, align, w.say("experiment.balance.note"))


def _balance_line(w: Writer, balance: Balance, arms: int) -> list[str]:
    label = w.names.term(balance.variable)
    if balance.level is None:
        measured = w.say("data.lost.mean", variable=w.names.with_unit(label, w.names.unit(balance.variable)))
        means = [w.names.number(balance.variable, mean) for mean in balance.means]
    else:
        measured = w.say("data.lost.share", variable=label, level=balance.level)
        means = [numbers.percent(mean) for mean in balance.means]
    difference = balance.standardized_difference
    return [measured, *means[:arms], UNDEFINED if difference is None else f"{difference:.2f}"]
