"""Which rows were lost, and what can those in use not estimate?"""

from regreport.findings import FindingKind

TOPIC = None  # it tests no assumption, and so gives no verdict
PLACE = 70

KINDS = (
    FindingKind("missing_rows", section="data", counts_lost_rows=True),
    FindingKind("uneven_loss", rank=40, section="data", spares_predictions=True, counts_lost_rows=True),
    FindingKind("unused_levels", section="data"),
    FindingKind("where_undecided", can_warn=False, section="data"),
    FindingKind("zero_weight", can_warn=False, section="data"),
    FindingKind("unmatched_label", can_warn=False, section="data"),
    FindingKind("date_as_days", can_warn=False, section="data"),
    FindingKind("order_gaps", can_warn=False),
    FindingKind("no_intercept", can_warn=False),
    FindingKind("binary_response", can_warn=False),
    FindingKind("aliased"),
    FindingKind("perfect_fit"),
    FindingKind("few_clusters", spares_predictions=True),
    FindingKind("single_cluster", undermines="intervals", spares_predictions=True),
    FindingKind("undefined_errors", spares_predictions=True),
)
