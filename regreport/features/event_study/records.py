"""What results.json holds of an event study."""

from dataclasses import dataclass

from regreport.results.answer import JointTest, Size


@dataclass(frozen=True)
class EventStudyPeriod:
    level: str
    is_before: bool  # the reference period
    difference: Size  # from the reference period, on the answer's scale; the interval is this period's alone


@dataclass(frozen=True)
class EventStudy:
    """A category of periods as the focus. With periods on both sides, the answer averages the later ones."""

    variable: str
    reference: str
    periods: list[EventStudyPeriod]  # in time order, without the reference
    before: JointTest | None  # are the differences before the reference all zero?
