"""Would another reasonable analysis of the same table give another conclusion? Its findings name which."""

from regreport.findings import FindingKind

KINDS = (
    FindingKind("fragile_conclusion", undermines="intervals", told_by="status", spares_predictions=True),
    FindingKind("outlier_group", spares_forecasts=True),
    FindingKind("between_groups", spares_predictions=True),
    FindingKind("shared_trend", spares_predictions=True),
    FindingKind("structural_break", spares_forecasts=True, plot="in_order"),
    FindingKind("seasonality", plot="in_order"),
    FindingKind("coded_category"),
    FindingKind("omitted_column", undermines="cause", rank=40, spares_predictions=True),
    FindingKind("means_differ", spares_predictions=True),
    FindingKind("limited_search", can_warn=False),
)
