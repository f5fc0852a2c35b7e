"""The repairs that are more than a plain note."""

from regreport.findings import FindingKind

KINDS = (
    FindingKind("marker_kept"),
    FindingKind("hidden_rows", leaves_file_plain=True),
    FindingKind("partly_labelled", doubts_type=True),
    FindingKind("named_like_total"),  # these two are warnings in stored results, and configs accept them
    FindingKind("unlabelled_total"),
    FindingKind("leading_zeros", can_warn=False, doubts_type=True),
    FindingKind("encoding", can_warn=False, leaves_file_plain=True),
    FindingKind("appearance_unseen", can_warn=False, leaves_file_plain=True),
    FindingKind("title_rows", can_warn=False, leaves_file_plain=True),
    FindingKind("sheet_chosen", can_warn=False, leaves_file_plain=True),
    FindingKind("name_matched", can_warn=False, leaves_file_plain=True),
)
