"""The part of an earlier run that a later one is compared with, and that its PDF carries."""

from dataclasses import replace

from regreport.findings import Finding
from regreport.results import Results

ATTACHMENT = "baseline.json"


def abridged(run: Results) -> Results:
    """Nothing about any one row, which 0.1.0 named by its id, and nothing of its own baseline.

    Abridging it again changes nothing.
    """
    return replace(
        run,
        correlations=None,
        standardized=[],
        working=replace(run.working, row=replace(run.working.row, name=""), all_rows=[]),
        checks={},
        collinearity=[],
        influence=replace(run.influence, rows=[]),
        verdicts={},
        effects=[] if run.watch else run.effects,  # from 0.1.0, they stand for the averaged comparisons
        sensitivity=[],
        hypotheses=[],
        comparison=[],
        predictions=[],
        predicted_file=None,
        calibration=None,
        findings=[Finding(each.code, each.level, accepted=each.accepted) for each in run.findings],
        changes=None,
        baseline=None,
    )
