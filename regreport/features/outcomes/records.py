"""What results.json holds for the index of an experiment, or of several outcomes."""

from dataclasses import dataclass

from regreport.results.answer import Size


@dataclass(frozen=True)
class OneOutcome:
    """The report is that of one outcome in a list."""

    name: str
    among: int  # outcomes in the list
    may_be_chance: bool  # its answer is significant alone, but allowing for the others may undo that


@dataclass(frozen=True, kw_only=True)
class Lift:
    """One level of the focus against another, both in the outcome's own units and in percent."""

    level: str
    reference: str
    level_rows: int
    reference_rows: int
    level_mean: float  # these two: adjusted, as in answer.means
    reference_mean: float
    units: Size  # the one mean less the other; for yes/no, 0.032 is 3.2 percentage points
    percent: Size | None  # that, in percent of the reference's mean; null if the outcome has negative values
    p_value: float | None  # as in `contrasts`
    significant: bool | None
    is_answer: bool
