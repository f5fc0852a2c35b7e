"""What results.json holds of a model in `model.compare`."""

from dataclasses import dataclass, field

from regreport.results.answer import Difference
from regreport.results.model import Coefficient, Relation, Response


@dataclass(frozen=True)
class ComparedModel:
    """Another formula on the same rows. Measures of fit are None if its response differs."""

    name: str
    formula: str
    relation: Relation
    parameters: int
    r_squared: float | None  # also None where only one of the two models has an intercept
    adj_r_squared: float | None
    aic: float | None
    bic: float | None
    f_statistic: float | None  # Wald test of the extra terms, under the declared covariance
    df: int | None
    p_value: float | None
    significant: bool | None
    coefficients: list[Coefficient]
    answers: list[Difference | None] = field(default_factory=list)  # each answer, as this model gives it
    response: Response | None = None
    absorbed: list[str] = field(default_factory=list)  # its fixed effects
    covariance: str | None = None  # the main model's, unless that is undefined here
    max_leverage: float | None = None
