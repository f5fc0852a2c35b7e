"""The part of an earlier run that a later one is compared with, and that its PDF carries."""

from dataclasses import dataclass, field, replace

from regreport.features.drift.records import PassedOver, RowChanges, Stated, StoredKeys
from regreport.findings import Finding
from regreport.results.root import Results

ATTACHMENT = "baseline.json"
LEDGER = ".regreport-rows"  # hidden, so that uploads and patterns such as * pass it by


@dataclass(frozen=True)
class Baseline:
    """What a run is told of those before it. It is empty for a first run."""

    run: Results | None = None  # abridged
    ledger: bytes | None = field(default=None, repr=False)  # that run's private file
    passed_over: PassedOver | None = None
    stated_changes: RowChanges | None = None  # stand in for the private file
    stored_keys: StoredKeys | None = field(default=None, repr=False)  # and so do these, from 0.2.0

    def as_stated(self, stated: Stated) -> "Baseline":
        """For making a report again. One that was made without the private file is checked without it."""
        changes = stated.row_changes
        if changes is None or changes.added_runs is None:
            return Baseline(self.run, None, stated.passed_over)
        return Baseline(self.run, self.ledger, stated.passed_over, changes)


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
        reliability=None,
        changes=None,
        row_changes=None,
        baseline=None,
        ledger=None,
    )
