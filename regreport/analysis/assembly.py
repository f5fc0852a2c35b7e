"""Run every part of the analysis on one table, and gather the results."""

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from regreport.analysis import description, provenance
from regreport.analysis.estimates import fit_statistics, term_tests
from regreport.analysis.fitted_rows import FittedRows
from regreport.analysis.model_summary import absorbed_effects, show_working, summarise_model
from regreport.analysis.standardized import standardized_coefficients
from regreport.answer.answering import answer_questions, choose_questions
from regreport.answer.calibration import calibrate, calibration_findings
from regreport.answer.comparison import compare_models
from regreport.answer.conclusions import conclude
from regreport.answer.effects.estimation import read_effects
from regreport.answer.effects.grid import ReferenceGrid
from regreport.answer.predictions import predict_file, predict_listed, prediction_findings
from regreport.answer.records import coefficient_records
from regreport.answer.sensitivity import Treatments, other_treatments, scenarios
from regreport.answer.stakes import stakes_of
from regreport.checks.assessment import Assessment
from regreport.checks.auto import choose_estimator
from regreport.checks.bounds import impossible_predictions
from regreport.checks.evidence import Evidence
from regreport.checks.examination import examine, with_acceptances
from regreport.checks.fragility import fragile_conclusions
from regreport.checks.influence import summarise_influence
from regreport.checks.inquiry import Inquiry
from regreport.checks.notices import notices
from regreport.checks.treatments import further_treatments
from regreport.drawings import make_drawings
from regreport.drawings.new_rows import added_rows
from regreport.drawings.predicted import predicted
from regreport.engine.tasks import Later, start
from regreport.errors import blame
from regreport.model.batch import join
from regreport.model.fit import FittedBatch
from regreport.model.plan import Plan
from regreport.model.sample import settle, without_lone_unit
from regreport.model.study import Study, make_study
from regreport.model.unused import UnusedColumns
from regreport.monitoring.changes import changes_between
from regreport.monitoring.new_rows import Monitoring, monitor, start_watch
from regreport.reading.batches import Batches
from regreport.reading.table import Table
from regreport.results import Results
from regreport.results.checks import Topic
from regreport.results.data import Spread
from regreport.results.model import CovarianceReason
from regreport.results.plain import stored_form
from regreport.results.record import Provenance


@dataclass(frozen=True)
class Inputs:
    """Everything that the analysis reads. It opens no file by itself."""

    plan: Plan
    batches: Batches
    run_time: datetime
    unused: UnusedColumns = field(default_factory=UnusedColumns)
    listed_rows: Table | None = None
    prediction_file: Table | None = None
    baseline: Results | None = None
    config_file_sha256: str | None = None
    keeps_rows: bool = False


def analyse_inputs(inputs: Inputs, draw: bool = False) -> Results:
    """Whatever is started before a `result()` shares the passes that it makes."""
    plan = inputs.plan
    sample = start(settle(plan, inputs.batches)).result()
    plan = without_lone_unit(plan, sample)
    spreads = start(description.measure_spreads(sample, plan.formula.columns))
    with blame("model", "formula"):
        study = replace(start(make_study(plan.formula, plan, sample)).result(), unused=inputs.unused)
    evidence = Evidence(study)
    choice = start(choose_estimator(evidence))
    reason: CovarianceReason = "declared"
    if plan.config.model.covariance == "auto":
        study, reason = replace(study, estimator=choice.result().estimator), choice.result().reason
    watch = start(start_watch(study, choice))
    grid = ReferenceGrid(study)
    questions = start(choose_questions(grid))
    inquiry = Inquiry(study, evidence, start(stakes_of(grid, questions)))
    assessments = start(examine(inquiry))
    treatments = start(other_treatments(study, start(further_treatments(inquiry, choice))))
    answers, comparison = (
        start(answer_questions(questions, treatments)),
        start(compare_models(study, questions)),
    )
    marked_rows = start(_marked_rows(study, assessments)) if draw else None
    drawings = start(make_drawings(grid, evidence, marked_rows, questions)) if marked_rows else None
    measured = replace(
        _measured(grid, inquiry, reason, inputs, assessments, spreads, treatments),
        comparison=comparison.result(),
        watch=watch.result(),
        baseline=inputs.baseline,
    )
    monitoring = start(monitor(study, measured, inputs.baseline)).result() if inputs.baseline else None
    if monitoring:
        measured = _with_new_rows(measured, monitoring)
    results = conclude(grid, questions.result(), answers.result(), measured)
    results = _with_changes_and_fingerprint(results)
    if drawings is None:
        return results
    forecasts = predicted(results.prediction_columns) if results.prediction_columns else None
    added = added_rows(monitoring.scored, plan) if monitoring and monitoring.scored else None
    return replace(results, drawings=replace(drawings.result(), predicted=forecasts, added=added))


def _with_new_rows(results: Results, monitoring: Monitoring) -> Results:
    drift = with_acceptances([monitoring.finding] if monitoring.finding else [], results.config)
    return replace(
        results,
        watch=monitoring.watch,
        row_changes=monitoring.row_changes,
        new_rows=monitoring.new_rows,
        findings=[*drift, *results.findings],
    )


async def _marked_rows(study: Study, assessments: Later[dict[Topic, Assessment]]) -> FittedBatch:
    marked = [each.marked_rows for each in (await assessments).values() if each.marked_rows]
    return study.fit.at(join(marked)) if marked else study.excerpt.take(slice(0, 0))


def _measured(
    grid: ReferenceGrid,
    inquiry: Inquiry,
    reason: CovarianceReason,
    inputs: Inputs,
    assessing: Later[dict[Topic, Assessment]],
    spreads: Later[dict[str, Spread]],
    treatments: Later[Treatments],
) -> Results:
    study, config = grid.study, inputs.plan.config.portable()
    correlations = start(description.correlations(study.sample, inputs.plan.formula.columns))
    standardized = start(standardized_coefficients(study))
    working = start(show_working(study))
    influence = start(summarise_influence(study))
    noticed = start(notices(inquiry))

    inference = study.inference
    listed = predict_listed(study, inputs.listed_rows)
    predicted_file, prediction_columns = predict_file(study, inputs.prediction_file)
    with blame("calibration"):
        calibration = calibrate(study, config.calibration) if config.calibration else None
    readings = read_effects(grid)
    assessments = assessing.result()
    sensitivity = scenarios(study, treatments.result(), readings.combined)
    findings = [
        *(calibration_findings(study, calibration) if calibration else ()),
        *(finding for assessment in assessments.values() for finding in assessment.findings),
        *fragile_conclusions(inquiry, treatments.result()),
        *noticed.result(),
        *prediction_findings(study, listed, predicted_file),
        *impossible_predictions(inquiry, listed, prediction_columns),
        *study.sample.table.repairs,
    ]
    origin = study.sample.table.origin
    return Results(
        config=config,
        rows=description.account_for_rows(study),
        variables=description.describe_variables(study, spreads.result()),
        correlations=correlations.result(),
        model=summarise_model(study, reason),
        fit=fit_statistics(study),
        coefficients=coefficient_records(study.names, inference.coefficients, inference.alpha),
        aliased=study.aliased,
        absorbed=absorbed_effects(study),
        standardized=standardized.result(),
        terms=term_tests(study),
        working=working.result(),
        checks={
            name: check for assessment in assessments.values() for name, check in assessment.checks.items()
        },
        collinearity=assessments["collinearity"].inflation,
        influence=influence.result(),
        verdicts={topic: assessment.verdict for topic, assessment in assessments.items()},
        effects=readings.effects,
        turning_points=readings.turning_points,
        unreadable=readings.unreadable,
        sensitivity=sensitivity,
        hypotheses=[],
        comparison=[],
        predictions=listed,
        predicted_file=predicted_file,
        calibration=calibration,
        findings=with_acceptances(findings, config),
        criteria=[],
        changes=None,
        provenance=Provenance(
            data_name=origin.name,
            data_sha256=origin.sha256,
            config_sha256=provenance.digest(config.as_dict()),
            config_file_sha256=inputs.config_file_sha256,
            reading=dict(origin.reading),
            versions=provenance.versions(),
            run_time=inputs.run_time.astimezone(UTC).isoformat().replace("+00:00", "Z"),
            fingerprint="",
        ),
        prediction_columns=prediction_columns,
        fitted_rows=FittedRows(study) if inputs.keeps_rows else None,
    )


def _with_changes_and_fingerprint(results: Results) -> Results:
    if results.baseline:
        results = replace(results, changes=changes_between(results.baseline, results))
    record = results.provenance
    fingerprint = provenance.fingerprint(record.data_sha256, record.config_sha256, stored_form(results))
    return replace(results, provenance=replace(record, fingerprint=fingerprint))
