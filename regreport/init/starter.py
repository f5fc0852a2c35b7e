"""The text of a starter config. Each stub in it works once its "# " is deleted."""

import textwrap
from collections.abc import Iterator
from itertools import islice

from regreport.config import config_line
from regreport.config.document import yaml_text
from regreport.config.placement import settings_named
from regreport.errors import listing, printable
from regreport.formula.syntax import Call, TextLiteral, spell
from regreport.init.proposal import Proposal
from regreport.init.survey import Survey
from regreport.reading.table import Numbers
from regreport.report.column_names import readable

GUESS = "CHECK THIS GUESS"
_REMARK_COLUMN = 30

_HEAD = """\
# A starter config. Check each guess, then give this file to `regreport run`.
# A line that starts with # does nothing. To use a setting, delete the # and the one space after it.
"""
_FOOT = """\
# report:
#   row_noun: row             # what one row is, such as month, customer or sale

# language: ko                # for a report in Korean
"""


def starter_text(survey: Survey, proposal: Proposal) -> str:
    title = config_line("title", survey.settings["path"].split(".")[0] or "Regression")
    sections = [_data(survey, proposal), _model(proposal), _variables(survey, proposal)]
    sections += [_goal(proposal), _criteria(proposal)]
    return "\n".join([_HEAD, f"{title}\n", *("\n".join(lines) + "\n" for lines in sections), _FOOT])


def _comment(text: str, indent: str = "  ") -> list[str]:
    """Further lines are marked, so that none that starts with a key is taken for a stub."""
    return textwrap.wrap(
        printable(text), 100, initial_indent=f"{indent}# ", subsequent_indent=f"{indent}# … "
    )


def _remarked(line: str, remark: str) -> str:
    return f"{line + ' ':<{_REMARK_COLUMN}}# {printable(remark)}"


def _data(survey: Survey, proposal: Proposal) -> Iterator[str]:
    yield "data:"
    for key, value in survey.settings.items():
        if key in survey.doubts:
            yield from _comment(f"{GUESS}. {survey.doubts[key]}")
        yield f"  {config_line(key, value)}"
    for name, expression in proposal.derive.items():
        yield f"  derive: {{{name}: {yaml_text(expression)}}}"
    if proposal.order_by:
        yield from _comment(f"{GUESS}. This column seems to give the order of the rows in time.")
        yield f"  {config_line('order_by', proposal.order_by)}"


def _model(proposal: Proposal) -> Iterator[str]:
    yield "model:"
    yield from _comment("What is to be explained goes left of ~, and what may explain it goes right.")
    if proposal.is_response_guessed:
        yield from _comment(f"{GUESS}. Both sides were picked by the columns' names and places.")
    elif proposal.predictors != [proposal.focus]:
        yield from _comment(
            f"{GUESS}. Keep on the right only what may be a cause, and nothing that is a result."
        )
    if proposal.level is not None:
        yield from _comment(f"{GUESS}. The column holds labels, so this explains the share of its commonest.")
    yield f"  {config_line('formula', proposal.formula)}"
    remark = "the column whose effect page 1 answers for"
    if proposal.focus:
        yield _remarked(f"  {config_line('focus', proposal.focus)}", remark)
    elif proposal.predictors:
        first = min(proposal.predictors, key=lambda name: name == proposal.order_by)
        yield _remarked(f"  # {config_line('focus', first)}", remark)
    if proposal.cluster and proposal.is_cluster_found:
        yield from _comment(f"{GUESS}. Rows with the same value here seem related, so they count as a group.")
        yield f"  {config_line('cluster', proposal.cluster)}"
    elif proposal.cluster:
        line = f"  # {config_line('cluster', proposal.cluster)}"
        yield _remarked(line, "if rows with the same value here are related")


def _variables(survey: Survey, proposal: Proposal) -> Iterator[str]:
    yield "variables:"
    yield from _comment("A label is what the report calls a column. Write your own words, and delete the #.")
    modelled = [proposal.response, *proposal.predictors]
    for name in dict.fromkeys([*modelled, *survey.source.names]):
        if name in survey.faults:
            yield from _comment(f"Not usable yet. {survey.faults[name]}")
            own = (each for each in settings_named(survey.faults[name]) if each[0][:2] == ("variables", name))
            for key, value in islice(own, 1):
                yield f"  # {yaml_text(name)}: {{{key[-1]}: {value}}}"
        else:
            yield from _variable(name, survey, proposal, name in modelled)


def _variable(name: str, survey: Survey, proposal: Proposal, is_modelled: bool) -> Iterator[str]:
    variable, remark = proposal.variables[name], survey.description(name)
    kind = f"type: {variable.type}"
    if reason := proposal.left_out.get(name):
        remark = f"left out, as {reason}" if remark in reason else f"{remark}; left out, as {reason}"
    if name in survey.type_in_doubt:
        kind, remark = f"# {kind}", f"{remark}; choose, as it may be a category"
    if not (is_modelled or variable.missing or variable.unit or name in survey.type_in_doubt):
        yield _remarked(f"  {yaml_text(name)}: {{{kind}}}", remark)
        return
    yield _remarked(f"  {yaml_text(name)}:", remark)
    if name in proposal.coded:
        yield from _comment(
            f"{GUESS}. The numbers seem to stand for categories. If not, write number.", "    "
        )
    yield f"    {kind}"
    if variable.missing:
        column = survey.columns[name]
        has_words = isinstance(column, Numbers) and column.unreadable
        mend = (
            "If one means zero or another amount, write that in the file" if has_words else "If not, write []"
        )
        yield from _comment(
            f"{GUESS}. These seem to mean a missing value, so their rows are left out. {mend}.", "    "
        )
        yield f"    missing: [{', '.join(map(yaml_text, variable.missing))}]"
    if variable.unit:
        yield _remarked(f"    {config_line('unit', variable.unit)}", "so that 5% in the sheet is 5, not 0.05")
    if is_modelled:
        guess = readable(name, variable.type == "number")
        yield f"    # {config_line('label', guess.label)}"
        if variable.type == "number" and not variable.unit:
            stub = f"    # {config_line('unit', guess.unit) if guess.unit else 'unit:'}"
            yield stub if guess.unit else _remarked(stub, "if it has one, such as kg, hours or $")


def _goal(proposal: Proposal) -> Iterator[str]:
    goal = "effect" if proposal.focus or len(proposal.predictors) < 2 else "drivers"
    if proposal.unknown_ahead is None:
        yield _remarked(f"# goal: {goal}", "what page 1 leads with: effect, drivers or predict")
        return
    if unknown := proposal.unknown_ahead:
        yield from _comment(
            f"A forecast would need the coming values of {listing(unknown, most=20)}. To forecast without "
            "them, use the three settings below, delete any line with focus or effect_high, and change "
            "the formula to",
            "",
        )
        yield f"# …     {printable(yaml_text(proposal.formula_without(unknown)))}"
        yield from _comment(
            "If you know them, keep the formula. Put them in a table with a row for each coming period, "
            "and name it under periods, as path: plan.xlsx",
            "",
        )
    yield _remarked("# goal: forecast", "what page 1 leads with; or else effect, drivers or predict")
    yield "# predict:"
    yield _remarked("#   periods: 12", "how far ahead to forecast")


def _criteria(proposal: Proposal) -> Iterator[str]:
    yield _remarked("# criteria:", "one that fails is shown on page 1, and makes the exit status 1")
    yield "#   - {name: Fit, require: r_squared >= 0.8}"
    if proposal.focus_effect:
        yield from _limit_on(proposal.focus_effect, proposal)
    if proposal.unknown_ahead is not None:
        yield from _comment("A limit on a forecast is written like this: forecast.total.low >= 300000", "")


def _limit_on(effect: str, proposal: Proposal) -> Iterator[str]:
    high, low = (spell(Call(f"effect_{end}", (TextLiteral(effect),))) for end in ("high", "low"))
    limit, size = (0.1, "10 percentage points") if proposal.is_share else (10, "10")
    step = f"for each 1 more of {effect}" if effect == proposal.focus else f"for {effect}"
    yield f"#   - {{name: Limit on the effect, require: {yaml_text(f'{high} <= {limit}')}}}"
    yield from _comment(
        f"That one is met if {proposal.response} is at most {size} higher {step}, even at the high end of "
        f"the likely range. Put your own limit in place of {limit}. For a minimum, write {low} >= {limit}",
        "",
    )
