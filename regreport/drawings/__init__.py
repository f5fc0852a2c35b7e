"""The coordinates behind the plots."""

from regreport.answer.effects.axes import Space
from regreport.checks.influence import singled_out_rows
from regreport.drawings import diagnostics, teaching
from regreport.drawings.clouds import RowMarks
from regreport.drawings.effect_plots import effect_plots
from regreport.drawings.predicted import predicted
from regreport.formula.evaluate import Dates
from regreport.results import Results
from regreport.results.drawings import Drawings


def make_drawings(space: Space, results: Results) -> Drawings:
    study = space.study
    fit, sample = study.fit, study.sample
    named = {row: sample.row_name(row) for row in singled_out_rows(study)}
    marks = RowMarks(sample.table.row_numbers[sample.positions], named)
    has_residuals = not fit.is_perfect
    order = None if study.plan.hides_order else sample.frame.get(study.plan.order_by or "")
    split = teaching.split(study, marks)
    return Drawings(
        effects=effect_plots(space, marks, None),
        gap=None,
        predicted=predicted(results.prediction_columns) if results.prediction_columns else None,
        split=split,
        bells=teaching.bells(study) if has_residuals else None,
        t_density=teaching.t_density(study),
        f_density=teaching.f_density(study),
        residuals=diagnostics.residuals(study, marks) if has_residuals else None,
        scale_location=diagnostics.scale_location(study, marks) if has_residuals else None,
        quantiles=diagnostics.quantiles(study, marks) if has_residuals else None,
        leverage=diagnostics.leverage(study, marks) if has_residuals else None,
        cook_contours=diagnostics.cook_contours(study),
        in_order=diagnostics.in_order(study, marks) if has_residuals else None,
        order_is_date=isinstance(order, Dates),
        order_labels=diagnostics.order_labels(study),
    )
