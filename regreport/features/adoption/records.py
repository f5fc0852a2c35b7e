"""What results.json holds of a staggered adoption."""

from dataclasses import dataclass

from regreport.features.event_study.records import EventStudyPeriod
from regreport.results.answer import Difference, JointTest, Size


@dataclass(frozen=True)
class Uncompared:
    """The treated rows that are left out of the average."""

    no_untreated_period: int  # their unit is never seen untreated
    no_untreated_unit: int  # in their period, or with their values of the controls

    @property
    def count(self) -> int:
        return self.no_untreated_period + self.no_untreated_unit


@dataclass(frozen=True, kw_only=True)
class Adoption:
    """The imputation estimate, which stands wherever this comparison is given. The coefficients stay."""

    difference: Difference
    by_formula: Size  # the same comparison from the coefficients
    treated: str  # the condition that a treated row meets
    never_adopting: str | None  # unless this holds in every row of its unit
    is_reversed: bool  # the units adopt the reference level, so the difference has the other sign
    in_relative_time: bool  # the focus counts the periods since adoption
    unit: list[str]  # the columns of the unit effect
    time: str
    cluster: list[str]  # the columns by which the jackknife leaves rows out
    is_by_region: bool  # those are two coordinates, and the clusters the quarters of the map
    clusters: int
    units: int
    adopters: int  # the units that are treated in some period
    untreated_rows: int
    rows_after_ending: int  # among those: of units whose treatment has ended
    compared_rows: int
    uncompared: Uncompared
    observed: float  # the mean of the compared rows, on the modelled scale
    imputed: float  # the mean that the fit of the untreated rows gives them
    periods: list[EventStudyPeriod]  # by time since adoption
    before: JointTest | None  # are the differences before adoption all zero?
