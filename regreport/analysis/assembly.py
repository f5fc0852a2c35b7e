"""Run every part of the analysis on one table, and gather the results."""

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from regreport.analysis import description, provenance
from regreport.analysis.conclusions import conclude
from regreport.analysis.description import FittedRows
from regreport.analysis.estimates import (
    absorbed_effects,
    fit_statistics,
    show_working,
    standardized_coefficients,
    summarise_model,
    term_tests,
)
from regreport.analysis.plot_data import make_plot_data
from regreport.analysis.reliability import judge_reliability
from regreport.checks.auto import choose_estimator
from regreport.checks.context import make_context
from regreport.checks.diagnostics import Diagnostics, run_checks, with_acceptances
from regreport.checks.linearity.searches import impossible_predictions
from regreport.checks.rows.loss import uneven_loss
from regreport.checks.sensitivity.analyses import changed_models, patterns_of, retests
from regreport.checks.sensitivity.refits import fragile_conclusions, of_coefficients, refit, with_refits
from regreport.checks.structure import detect_structure
from regreport.config import Config
from regreport.config.settings import Goal
from regreport.contrasts.answer import Questions, answer_questions, choose_questions
from regreport.contrasts.coefficients import coefficient_records
from regreport.contrasts.effects import read_effects
from regreport.contrasts.goal import choose_goal
from regreport.contrasts.grid import ReferenceGrid
from regreport.contrasts.response import describe_response
from regreport.engine.tasks import Later, start
from regreport.errors import blame
from regreport.features.calibration.estimation import calibrate, calibration_findings
from regreport.features.changes.baseline import Baseline
from regreport.features.changes.diff import changes_between
from regreport.features.comparison.estimation import compare_models
from regreport.features.drift.ledger import make_ledger
from regreport.features.drift.scoring import Monitoring, added_rows, monitor, start_watch
from regreport.features.drivers.estimation import Shares, describe_drivers, split_r_squared
from regreport.features.experiment.estimation import describe_experiment, experiment_findings
from regreport.features.outcomes.lifts import as_part_of_index
from regreport.features.prediction.estimation import (
    predict_file,
    predict_listed,
    predicted,
    prediction_findings,
)
from regreport.features.validation.estimation import validate
from regreport.features.what_if.estimation import what_if_findings, what_ifs
from regreport.model.batch import join
from regreport.model.fit import FittedBatch
from regreport.model.plan import Plan
from regreport.model.sample import settle, without_lone_unit
from regreport.model.study import Study, UnusedColumns, make_study
from regreport.reading.table import Batches, DataTable
from regreport.results.model import CovarianceReason
from regreport.results.plain import stored_form
from regreport.results.provenance import Provenance
from regreport.results.root import Results

if TYPE_CHECKING:
    from regreport.features.forecast.estimation import Forecasting


@dataclass(frozen=True)
class Inputs:
    """Everything that the analysis reads. It opens no file by itself."""

    plan: Plan
    batches: Batches
    run_time: datetime
    unused: UnusedColumns = field(default_factory=UnusedColumns)
    listed_rows: DataTable | None = None
    prediction_file: DataTable | None = None
    baseline: Baseline = field(default_factory=Baseline)
    config_file_sha256: str | None = None
    keeps_rows: bool = False  # for a caller in Python, who may ask for residuals and any figure
    keeps_ledger: bool = False


def analyse_inputs(inputs: Inputs, draw: bool = False) -> Results:
    return _Analysis(inputs, draw).results()


@dataclass(frozen=True)
class Agenda:
    """What a run asks of its fit. None of it depends on the standard errors, so it is worked out once."""

    grid: ReferenceGrid
    goal: Goal
    shares: Shares | None

    @staticmethod
    async def of(study: Study) -> "Agenda":
        grid = await ReferenceGrid.of(study)
        goal = choose_goal(grid)
        return Agenda(grid, goal, split_r_squared(grid, goal))

    async def questions(self, study: Study) -> Questions:
        """Under this study's standard errors."""
        return await choose_questions(self.grid.under(study), self.shares.ranking if self.shares else [])


class _Analysis:
    """Starts every computation before it collects any, so that they all share their passes."""

    def __init__(self, inputs: Inputs, draw: bool) -> None:
        self._inputs = inputs
        sample = start(settle(inputs.plan, inputs.batches)).result()
        plan = without_lone_unit(inputs.plan, sample)
        self._descriptives = start(description.descriptive_statistics(sample, plan.formula.columns))
        with blame("model", "formula"):
            study = replace(start(make_study(plan.formula, plan, sample)).result(), unused=inputs.unused)

        self._forecasting = _forecast(study, inputs) if plan.config.predict.periods else None
        agenda = start(Agenda.of(study)).result()
        structure = start(detect_structure(study, agenda.questions)).result()
        choice = start(choose_estimator(structure))
        self._reason: CovarianceReason = "declared"
        if plan.config.model.covariance == "auto":
            study = replace(study, estimator=choice.result().estimator)
            self._reason = choice.result().reason
        self._study = study

        self._watch = start(start_watch(study, choice))
        self._ledger = start(make_ledger(plan, sample)) if inputs.keeps_ledger else None
        self._grid, self._goal, shares = agenda.grid.under(study), agenda.goal, agenda.shares
        self._validation = start(validate(study)) if self._goal == "predict" else None
        self._questions = start(agenda.questions(study))
        self._context = start(make_context(self._grid, structure, self._questions))
        changed = start(changed_models(self._context))
        self._diagnostics = start(
            run_checks(study, self._context, start(patterns_of(self._context, changed)))
        )
        self._refits = start(refit(study, self._context, choice))
        self._analyses = start(with_refits(self._context, self._refits, changed))
        self._answers = start(
            answer_questions(self._questions, start(retests(self._questions, self._analyses)))
        )
        self._drivers = shares and start(
            describe_drivers(self._grid, shares, self._questions, self._analyses)
        )
        self._what_ifs = start(what_ifs(self._grid, self._questions))
        self._comparison = start(compare_models(study, self._questions))
        self._uneven_loss = start(uneven_loss(study, self._questions))
        self._experiment = start(describe_experiment(self._grid, self._questions))
        self._plot_data = None
        if draw:
            marked_rows = start(_marked_rows(study, self._diagnostics))
            self._plot_data = start(
                make_plot_data(self._grid, structure, marked_rows, self._questions, inputs.keeps_rows)
            )
        self._correlations = start(description.correlations(sample, plan.formula.columns))
        self._standardized = start(standardized_coefficients(study))
        self._working = start(show_working(study))

    def results(self) -> Results:
        measured, baseline = self._measured(), self._inputs.baseline
        if self._forecasting:
            measured = _with_forecast(measured, self._forecasting)
        ledger = self._ledger.result() if self._ledger else None
        monitoring = None
        if baseline.run:
            monitoring = start(monitor(self._study, measured, baseline, ledger)).result()
            measured = _with_new_rows(measured, monitoring)
        results = conclude(self._grid, self._questions.result(), self._answers.result(), measured)
        results = start(as_part_of_index(results, self._questions.result().lead)).result()
        results = _finished(results)
        if ledger:
            results = replace(results, ledger=ledger.packed(results.provenance.fingerprint))
        if self._plot_data is None:
            return results
        plot_data = self._plot_data.result()
        if results.prediction_columns and not results.forecast:
            plot_data = replace(plot_data, predicted=predicted(results.prediction_columns))
        if monitoring and monitoring.scored:
            plot_data = replace(plot_data, added=added_rows(monitoring.scored, self._study.plan))
        return replace(results, plot_data=plot_data)

    def _measured(self) -> Results:
        """All but what is drawn from the results themselves: the answer's status, criteria and changes."""
        inputs, study = self._inputs, self._study
        config = inputs.plan.config.portable()
        inference = study.inferred.result()
        rows, file = (None, None) if self._forecasting else (inputs.listed_rows, inputs.prediction_file)
        listed = start(predict_listed(study, rows)).result()
        predicted_file, prediction_columns = start(predict_file(study, file)).result()
        with blame("calibration"):
            calibration = start(calibrate(study, config.calibration)).result() if config.calibration else None
        readings = start(read_effects(self._grid)).result()
        diagnostics, context = self._diagnostics.result(), self._context.result()
        sensitivity = of_coefficients(study, self._refits.result(), readings.combined)
        findings = [
            *(calibration_findings(study, calibration) if calibration else ()),
            *diagnostics.assumption_findings,
            *fragile_conclusions(self._analyses.result()),
            *diagnostics.data_findings,
            *self._uneven_loss.result(),
            *experiment_findings(study, self._experiment.result()),
            *prediction_findings(study, listed, predicted_file),
            *impossible_predictions(context, listed, prediction_columns),
            *what_if_findings(study, self._what_ifs.result()),
            *study.sample.table.repairs,
        ]
        return Results(
            config=config,
            goal=self._goal,
            drivers=self._drivers.result() if self._drivers else [],
            rows=description.account_for_rows(study),
            variables=description.describe_variables(study, self._descriptives.result()),
            correlations=self._correlations.result(),
            model=summarise_model(study, self._reason),
            fit=fit_statistics(study),
            coefficients=coefficient_records(study.names, inference.coefficients, inference.alpha),
            aliased=study.aliased,
            experiment=self._experiment.result(),
            absorbed=absorbed_effects(study),
            standardized=self._standardized.result(),
            terms=term_tests(study),
            working=self._working.result(),
            checks=diagnostics.checks,
            verdicts=diagnostics.verdicts,
            **diagnostics.records,
            effects=readings.effects,
            turning_points=readings.turning_points,
            unreadable=readings.unreadable,
            sensitivity=sensitivity,
            hypotheses=[],
            comparison=self._comparison.result(),
            what_if=self._what_ifs.result(),
            predictions=listed,
            predicted_file=predicted_file,
            validation=self._validation.result() if self._validation else None,
            calibration=calibration,
            findings=with_acceptances(findings, config),
            criteria=[],
            changes=None,
            provenance=_provenance(inputs, config),
            watch=self._watch.result(),
            passed_over=inputs.baseline.passed_over,
            baseline=inputs.baseline.run,
            prediction_columns=prediction_columns,
            fitted_rows=FittedRows(study) if inputs.keeps_rows else None,
        )


def _provenance(inputs: Inputs, config: Config) -> Provenance:
    origin = inputs.batches.template.origin
    return Provenance(
        data_name=origin.name,
        data_sha256=origin.sha256,
        config_sha256=provenance.digest(config.as_dict()),
        config_file_sha256=inputs.config_file_sha256,
        reading=dict(origin.reading),
        versions=provenance.versions(),
        run_time=inputs.run_time.astimezone(UTC).isoformat().replace("+00:00", "Z"),
        fingerprint="",
    )


def _forecast(study: Study, inputs: Inputs) -> "Forecasting":
    from regreport.features.forecast.estimation import make_forecast  # scipy.linalg is slow to import

    earlier = inputs.baseline.run
    is_same_response = earlier and earlier.model.response.inner == describe_response(study.design).inner
    baseline = earlier.forecast if earlier and is_same_response else None
    return start(
        make_forecast(study, inputs.batches, inputs.listed_rows, inputs.prediction_file, baseline)
    ).result()


def _with_forecast(results: Results, made: "Forecasting") -> Results:
    return replace(
        results,
        forecast=made.forecast,
        validation=made.validation,
        predicted_file=made.file,
        prediction_columns=made.columns,
        findings=[*with_acceptances(made.findings, results.config), *results.findings],
    )


def _with_new_rows(results: Results, monitoring: Monitoring) -> Results:
    drift = with_acceptances([monitoring.finding] if monitoring.finding else [], results.config)
    return replace(
        results,
        watch=monitoring.watch,
        row_changes=monitoring.row_changes,
        new_rows=monitoring.new_rows,
        findings=[*drift, *results.findings],
    )


async def _marked_rows(study: Study, diagnostics: Later[Diagnostics]) -> FittedBatch:
    marked = (await diagnostics).marked_rows
    return study.fit.at(join(marked)) if marked else study.excerpt.take(slice(0, 0))


def _finished(results: Results) -> Results:
    """With the changes, the verdict that allows for them, and the fingerprint over all of it."""
    if results.baseline:
        results = replace(results, changes=changes_between(results.baseline, results))
    results = replace(results, reliability=judge_reliability(results))
    record = results.provenance
    fingerprint = provenance.fingerprint(record.data_sha256, record.config_sha256, stored_form(results))
    return replace(results, provenance=replace(record, fingerprint=fingerprint))
