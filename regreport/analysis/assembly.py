"""Run every part of the analysis on one table, and gather the results."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime

from regreport.analysis import description, provenance
from regreport.analysis.estimates import coefficient_records, fit_statistics, term_tests
from regreport.analysis.model_summary import show_working, summarise_model
from regreport.analysis.notices import notices
from regreport.analysis.standardized import standardized_coefficients
from regreport.answer.calibration import calibrate, calibration_findings
from regreport.answer.changes import changes_between
from regreport.answer.comparison import compare_models
from regreport.answer.criteria import judge_criteria
from regreport.answer.effects.axes import Space
from regreport.answer.effects.estimation import read_effects
from regreport.answer.hypotheses import assess_hypotheses
from regreport.answer.predictions import predict_file, predict_listed, prediction_findings
from regreport.answer.quantities import Quantities
from regreport.answer.sensitivity import fragile_conclusions, scenarios
from regreport.checks import RULES
from regreport.checks.influence import summarise_influence
from regreport.drawings import make_drawings
from regreport.errors import blame
from regreport.findings import LEVELS
from regreport.model.plan import Plan
from regreport.model.sample import settle
from regreport.model.study import Study, make_study
from regreport.reading.table import Table
from regreport.results import Results
from regreport.results.plain import plain, stored_form
from regreport.results.record import Provenance


@dataclass(frozen=True)
class Inputs:
    """Everything that has been read. The analysis itself opens no file."""

    plan: Plan
    table: Table
    run_time: datetime
    listed_rows: Table | None = None
    prediction_file: Table | None = None
    baseline: Results | None = None
    config_file_sha256: str | None = None


def analyse_inputs(inputs: Inputs, draw: bool = False) -> Results:
    sample = settle(inputs.plan, inputs.table)
    with blame("model", "formula"):
        space = Space(make_study(inputs.plan.formula, inputs.plan, sample))
    results = _judged(space.study, _measured(space, inputs), inputs.baseline)
    return replace(results, drawings=make_drawings(space, results)) if draw else results


def _measured(space: Space, inputs: Inputs) -> Results:
    study, config = space.study, inputs.plan.config.portable()
    listed = predict_listed(study, inputs.listed_rows)
    predicted_file, prediction_columns = predict_file(study, inputs.prediction_file)
    with blame("calibration"):
        calibration = calibrate(study, config.calibration) if config.calibration else None
    assessments = {topic: assess(study) for topic, assess in RULES.items()}
    readings = read_effects(space)
    sensitivity = scenarios(study, readings.combined)
    variables = description.describe_variables(study)
    findings = [
        *(calibration_findings(study, calibration) if calibration else ()),
        *(finding for assessment in assessments.values() for finding in assessment.findings),
        *fragile_conclusions(study, sensitivity),
        *notices(study),
        *prediction_findings(study, listed, predicted_file),
        *inputs.table.repairs,
    ]
    origin = inputs.table.origin
    return Results(
        config=config,
        rows=description.account_for_rows(study),
        variables=variables,
        correlations=description.correlations(study, variables),
        model=summarise_model(study),
        fit=fit_statistics(study),
        coefficients=coefficient_records(study.names, study.inference.coefficients, study.inference.alpha),
        aliased=study.aliased,
        standardized=standardized_coefficients(study),
        terms=term_tests(study),
        working=show_working(study),
        checks={
            name: check for assessment in assessments.values() for name, check in assessment.checks.items()
        },
        collinearity=study.inflation,
        influence=summarise_influence(study),
        verdicts={topic: assessment.verdict for topic, assessment in assessments.items()},
        effects=readings.effects,
        turning_points=readings.turning_points,
        unreadable=readings.unreadable,
        sensitivity=sensitivity,
        hypotheses=[],
        comparison=compare_models(study),
        predictions=listed,
        predicted_file=predicted_file,
        calibration=calibration,
        findings=sorted(findings, key=lambda finding: -LEVELS.index(finding.level)),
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
    )


def _judged(study: Study, measured: Results, baseline: Results | None) -> Results:
    """Add the parts that are drawn from the results themselves. Each sees only those before it."""
    stored, record = stored_form(measured), measured.provenance
    del stored["hypotheses"], stored["criteria"], stored["changes"]

    hypotheses = assess_hypotheses(study, Quantities(stored, study))
    stored["hypotheses"] = plain(hypotheses)
    criteria = judge_criteria(measured.config.criteria, Quantities(stored, study))
    stored["criteria"] = plain(criteria)
    changes = changes_between(baseline, replace(measured, criteria=criteria)) if baseline else None
    stored["changes"] = plain(changes)

    fingerprint = provenance.fingerprint(record.data_sha256, record.config_sha256, stored)
    record = replace(record, fingerprint=fingerprint)
    return replace(measured, hypotheses=hypotheses, criteria=criteria, changes=changes, provenance=record)
