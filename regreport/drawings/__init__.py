"""The coordinates behind the plots."""

from regreport.answer.effects.axes import Space
from regreport.checks.influence import singled_out_rows
from regreport.drawings import diagnostics, teaching
from regreport.drawings.effect_plots import effect_plots
from regreport.formula.evaluate import Dates
from regreport.results.drawings import Drawings


def make_drawings(space: Space) -> Drawings:
    study = space.study
    fit, sample = study.fit, study.sample
    named = {row: sample.row_name(row) for row in singled_out_rows(study)}
    has_residuals = not fit.is_perfect
    order = None if study.plan.hides_order else sample.frame.get(study.plan.order_by or "")
    split = teaching.split(study, named)
    return Drawings(
        effects=effect_plots(space, named),
        observed_fitted=split.points if len(space.axes) > 1 and study.fit.df_model > 1 else None,
        split=split,
        bells=teaching.bells(study) if has_residuals else None,
        t_density=teaching.t_density(study),
        f_density=teaching.f_density(study),
        residuals=diagnostics.residuals(study, named) if has_residuals else None,
        scale_location=diagnostics.scale_location(study, named) if has_residuals else None,
        quantiles=diagnostics.quantiles(study, named) if has_residuals else None,
        leverage=diagnostics.leverage(study, named) if has_residuals else None,
        cook_contours=diagnostics.cook_contours(study),
        in_order=diagnostics.in_order(study, named) if has_residuals else None,
        order_is_date=isinstance(order, Dates),
        order_labels=diagnostics.order_labels(study),
    )
