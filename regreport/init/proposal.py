"""A model for a surveyed table, with the groups and time order that a run of it would find."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from regreport.analysis.assembly import Agenda
from regreport.arrays import row_keys
from regreport.checks.auto import choose_estimator
from regreport.checks.dependence.candidates import Groups
from regreport.checks.structure import DetectedStructure, detect_structure
from regreport.column_roles.names import parts_in_a_year
from regreport.column_roles.times import Timeline
from regreport.config import validate_config
from regreport.config.settings import Variable
from regreport.engine.tasks import start
from regreport.errors import Refusal
from regreport.features.forecast.timeline import continue_series
from regreport.formula.syntax import Call, Chain, Name, Node, TextLiteral, spell
from regreport.init.columns import Columns
from regreport.init.survey import MOST_STRAY_TEXTS, Survey, has_only_stray_words
from regreport.model.plan import has_column, make_plan
from regreport.model.sample import settle
from regreport.model.study import Study, UnusedColumns, make_study
from regreport.model.time_order import in_time_order
from regreport.model.values import cells, is_missing, kind_of
from regreport.reading.table import Column, DataTable, Numbers

_PERIOD = "period"  # the name of a time that is made from a year and its month or quarter
_FEWEST_YEARS_FOR_SEASONS = 3
_SEASONS = {"month": (28, 31), "quarter": (89, 92)}  # the days from one date to the next


@dataclass
class Proposal:
    response: str
    focus: str | None
    predictors: list[str]
    variables: dict[str, Variable]
    ids: set[str]
    coded: list[str]  # the predictors whose numbers are taken for categories
    is_response_guessed: bool
    level: str | None = None  # whose share is explained, where the response holds labels
    focus_effect: str | None = None  # what a criterion calls the focus, or one of its comparisons
    is_share: bool = False  # the response has two values
    season: str | None = None  # a term
    cluster: str | None = None
    is_cluster_found: bool = False  # or else only possible
    order_by: str | None = None
    derive: dict[str, str] = field(default_factory=dict)
    unknown_ahead: list[str] | None = None  # the predictors but time, if a forecast can be made
    left_out: dict[str, str] = field(default_factory=dict)  # the other columns, each with the reason
    faults: list[str] = field(default_factory=list)  # of the columns that cannot be read

    @property
    def formula(self) -> str:
        return self.formula_without([])

    def formula_without(self, omitted: list[str]) -> str:
        response: Node = Name(self.response)
        if self.level is not None:
            response = Call("I", (Chain(("==",), (response, TextLiteral(self.level))),))
        kept = (name for name in self.predictors if name not in omitted)
        terms = [*(spell(Name(name)) for name in kept), *filter(None, [self.season])]
        return f"{spell(response)} ~ {' + '.join(terms) or 1}"


def propose(survey: Survey, named_response: str | None, named_focus: str | None) -> Proposal:
    columns, source = Columns(survey), survey.source
    focus = named_focus and source.resolve(named_focus)
    response = source.resolve(named_response) if named_response else columns.likely_response(focus)
    if response is None:
        raise _no_model(survey, "has no column of numbers that vary, which a regression needs")
    columns.check_response(response)
    if focus:
        columns.check_focus(focus, response)
    predictors = columns.predictors(response, focus)
    if not predictors and not named_response and _faults(survey):
        raise _no_model(survey, f"has no usable column to explain '{response}' with")
    variables = {name: _variable(survey, name, name in (response, *predictors)) for name in survey.columns}
    coded = [name for name in predictors if name in variables and columns.holds_codes(name)]
    variables |= {name: variables[name].model_copy(update={"type": "category"}) for name in coded}
    level = columns.commonest_level(response)
    proposal = Proposal(response, focus, predictors, variables, columns.ids, coded, not named_response, level)
    if not survey.faults.keys() & {response, focus}:  # or only a key in the config can get them read
        structure = _structure(survey, proposal)
        proposal.focus_effect = focus and _effect_of(focus, structure.study)
        proposal.is_share = structure.response.count == 2
        _declare_groups(proposal, structure)
        _declare_time(proposal, structure, survey)
    used = {response, *proposal.predictors, proposal.order_by, proposal.is_cluster_found and proposal.cluster}
    proposal.left_out = {name: columns.why_left_out(name) for name in source.names if name not in used}
    proposal.faults = list(survey.faults.values())
    return proposal


def _faults(survey: Survey) -> list[str]:
    unreadable = (
        f"Column '{name}' {survey.description(name)}: correct them, or name it with --response or --focus."
        for name, column in survey.columns.items()
        if isinstance(column, Numbers) and not has_only_stray_words(column)
    )
    return [*survey.faults.values(), *unreadable]


def _no_model(survey: Survey, problem: str) -> Refusal:
    return Refusal(" ".join([f"{survey.settings['path']} {problem}.", *_faults(survey)[:3]]))


def _variable(survey: Survey, name: str, is_wanted: bool) -> Variable:
    """Codes such as -999 are guessed to mean a missing value, and so is stray text in a column in use."""
    column, missing = survey.columns[name], []
    if isinstance(column, Numbers):
        stray = list(dict.fromkeys(column.unreadable.values())) if is_wanted else []
        missing = [*(f"{code:.7g}" for code in column.suspects), *stray[:MOST_STRAY_TEXTS]]
    unit = "%" if name in survey.percentages else None
    return Variable(type=kind_of(column), missing=missing or None, unit=unit)


def _structure(survey: Survey, proposal: Proposal) -> DetectedStructure:
    """Fits the model as a run would, and drops the last guessed predictor for as long as that is refused."""
    while True:
        model = {"formula": proposal.formula, "focus": [proposal.focus] if proposal.focus else []}
        config = validate_config(
            {"data": survey.settings, "variables": proposal.variables, "model": model}
        ).config
        try:
            plan = make_plan(config, survey.source)
            sample = start(settle(plan, plan.scan(survey.source))).result()
            study = start(make_study(plan.formula, plan, sample)).result()
            study = replace(study, unused=UnusedColumns(plan.unused(survey.source), survey.source.peek))
            agenda = start(Agenda.of(study)).result()
            return start(detect_structure(study, agenda.questions)).result()
        except Refusal:
            if proposal.predictors in ([], [proposal.focus]):
                raise
            proposal.predictors.pop()


def _effect_of(focus: str, study: Study) -> str:
    levels = next((each.levels for each in study.design.coding.categories if each.name == focus), ())
    return f"{focus}[{levels[1]}]" if len(levels) > 1 else focus


def _declare_groups(proposal: Proposal, structure: DetectedStructure) -> None:
    """Those that `auto` would allow for, if a label or an id names them and no row would be lost."""
    supported = [each for each in structure.supported.value if isinstance(each, Groups)]
    chosen = [structure.clustering.column] if structure.clustering else []
    if structure.has_all_rows and len(structure.supported.value) > 1:  # of a large table, this takes passes
        choice = start(choose_estimator(structure)).result()
        estimator = choice.for_dependence or choice.estimator
        chosen = [each.column for each in supported if each.estimator.value is estimator]
    unused = (each for each in structure.groupings if each.role == "unused")
    for column in (*chosen, *(each.column for each in supported), *unused):
        if column.holds_levels or column.name in proposal.ids:
            proposal.cluster = column.name
            proposal.is_cluster_found = column in chosen and column.is_complete
            return


def _declare_time(proposal: Proposal, structure: DetectedStructure, survey: Survey) -> None:
    """Of a panel, or of a series in even steps. Not one that some rows lack, as they would be lost."""
    study, timeline = structure.study, structure.followed_time
    if timeline is None:
        return
    if not (timeline.is_regular if timeline.is_series else _is_panel(structure, timeline)):
        return
    name, part = timeline.column.name, timeline.part
    times = survey.columns.get(name)
    if times is None or is_missing(times).any():
        return
    if part is None:
        proposal.order_by = name
    elif timeline.is_series and not part.labels and not has_column(survey.source, _PERIOD):
        year, number = spell(Name(name)), spell(Name(part.name))
        proposal.derive[_PERIOD] = f"{year} + ({number} - 1) / {parts_in_a_year(part.name)}"
        proposal.order_by, times = _PERIOD, Numbers(timeline.times)
    is_amount = structure.response.count > 2
    if proposal.order_by and timeline.is_series and is_amount and _can_be_continued(times, study):
        proposal.unknown_ahead = [
            each for each in proposal.predictors if each not in (name, part and part.name)
        ]
        proposal.season = _season(timeline) if name in proposal.predictors else None


def _is_panel(structure: DetectedStructure, timeline: Timeline) -> bool:
    """Some groups have at most one row at each time."""
    pairs = (row_keys([each.codes, timeline.times]) for each in structure.groupings)
    return any(len(np.unique(each)) == len(each) for each in pairs)


def _can_be_continued(times: Column, study: Study) -> bool:
    name = "time"
    table = DataTable(study.sample.table.origin, np.arange(len(cells(times))), {name: times})
    with suppress(Refusal):
        return bool(continue_series(replace(study.plan, order_by=name), in_time_order(table, name), 1))
    return False


def _season(timeline: Timeline) -> str | None:
    """For some years of monthly or quarterly dates."""
    if timeline.column.kind != "date" or np.ptp(timeline.times) < 365 * _FEWEST_YEARS_FOR_SEASONS - 92:
        return None
    step = np.median(np.diff(timeline.periods.distinct))
    parts = (part for part, (shortest, longest) in _SEASONS.items() if shortest <= step <= longest)
    return next((spell(Call(part, (Name(timeline.column.name),))) for part in parts), None)
