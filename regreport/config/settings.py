"""Every key of the config. The descriptions become the JSON Schema that editors show."""

from datetime import date
from pathlib import PurePath, PureWindowsPath
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, model_validator

from regreport.config.estimators import ESTIMATORS, needs


def _any_case(choices: Any) -> BeforeValidator:
    spellings = {choice.casefold(): choice for choice in get_args(choices)}
    return BeforeValidator(lambda given: spellings.get(str(given).casefold(), given))


def _as_list(given: Any) -> Any:
    return [given] if isinstance(given, str | int | float) else given


def _as_text(given: Any) -> Any:
    """A config from Python may hold paths, dates and booleans where YAML holds their text."""
    return str(given) if isinstance(given, PurePath | date | bool) else given


Language = Literal["en", "ko"]
Format = Literal["html", "pdf", "docx", "md", "json"]
ColumnKind = Literal["number", "category", "date"]
Goal = Literal["effect", "forecast", "predict", "drivers"]
Paper = Literal["A4", "Letter"]
Text = Annotated[str, StringConstraints(min_length=1), BeforeValidator(_as_text)]
Reading = Annotated[float, Field(gt=-1e100, lt=1e100)]
if TYPE_CHECKING:
    Estimator = str
else:
    Estimator = Literal[("auto", *ESTIMATORS)]

CLUSTERED = tuple(name for name in ESTIMATORS if needs(name) in ("cluster", "clusters"))
PATH_KEYS = (("data", "path"), ("predict", "path"), ("report", "logo"), ("report", "templates"))


class ConfigSection(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        coerce_numbers_to_str=True,
        defer_build=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _blank_means_default(cls, given: Any) -> Any:
        if given is None:
            return {}
        if not isinstance(given, dict):
            return given
        return {
            key: value for key, value in given.items() if value is not None or key not in cls.model_fields
        }


class Sql(ConfigSection):
    url_env: Text = Field(
        pattern=r"^[A-Za-z_]\w*$", description="Environment variable that holds the database URL."
    )
    query: Text = Field(description="One statement that only reads.")
    timeout: float = Field(3600, gt=0, le=1e6, description="Seconds after which the query is cancelled.")


class Exclusion(ConfigSection):
    id: Text = Field(description="The row's value in the id column, or its row number without one.")
    reason: Text = Field(description="Why the row is left out; printed in the report.")


class Data(ConfigSection):
    path: Text | None = Field(None, description="The data file, relative to the config.")
    sql: Sql | None = Field(None, description="A query to run instead of reading a file.")
    sheet: Text | None = Field(None, description="The workbook sheet to read.")
    encoding: Text | None = Field(None, description="Text encoding, such as cp949.")
    delimiter: Text | None = Field(None, description="The character between cells.")
    decimal: Literal[".", ","] | None = Field(None, description="The decimal mark.")
    header_row: int | None = Field(None, ge=1, description="The row that holds the column names.")
    first_row: int | None = Field(None, ge=2, description="The first row of data, below the header.")
    last_row: int | None = Field(None, ge=2, description="The last row of the table.")
    missing: list[str] | None = Field(None, description="Markers of a missing value; replaces the defaults.")
    flags: list[Text] = Field([], description="Marks after a number, such as p or (e), to ignore.")
    totals: Literal["drop", "keep"] | None = Field(
        None, description="What to do with a row that may be a total."
    )
    scales: list[Annotated[list[Text], Field(min_length=2)]] = Field(
        [], description="Lists of answers in words, lowest first, to read as 1, 2, 3."
    )
    id: Text | None = Field(None, description="Column that identifies rows.")
    order_by: Text | None = Field(None, description="Column that gives the time order.")
    unit: Text | None = Field(None, description="Column that names what is observed repeatedly.")
    derive: dict[Text, Text] = Field({}, description="New columns by name, each an expression, in order.")
    where: Text | None = Field(None, description="Condition that a row must meet to be used.")
    exclude: list[Exclusion] = Field([], description="Single rows to leave out, each with its reason.")


class Variable(ConfigSection):
    label: Text | None = Field(None, description="The name used in sentences and plots.")
    unit: Text | None = Field(None, description="The unit of measurement.")
    nouns: dict[Text, Text] = Field({}, description="What page 1 calls the rows of each level, such as men.")
    verb: Text | None = Field(None, description="For the response: what those rows do, such as are paid.")
    type: ColumnKind | None = Field(None, description="How to read the column.")
    reference: Text | None = Field(None, description="The level that the others are compared with.")
    match_case: bool | None = Field(None, description="Whether labels that differ in case are different.")
    date_format: Text | None = Field(None, description="How dates are written, such as %d/%m/%Y.")
    missing: Annotated[list[str] | None, BeforeValidator(_as_list)] = Field(
        None, description="This column's own codes for a missing value; [] says that every value is real."
    )


class WhatIfEntry(ConfigSection):
    name: Text = Field(description="What page 1 calls it, such as Close the gap.")
    set: dict[Text, Text] = Field(
        min_length=1,
        description="New values by column: a level, a number, or an expression like price * 1.05.",
    )
    where: Text | None = Field(None, description="Condition that picks the rows to change; without it, all.")


class Model(ConfigSection):
    formula: Text = Field(description="The model, such as log(wage) ~ sex * education.")
    focus: Annotated[list[Text], BeforeValidator(_as_list)] = Field(
        [], description="What the question is about: a variable, a term such as after:treated, or a list."
    )
    randomized: bool = Field(False, description="Whether the focus was assigned by lot, as in an experiment.")
    weights: Text | None = Field(None, description="A column or an expression.")
    weights_are: Literal["precision", "frequency", "sampling"] | None = Field(
        None, description="Inverse variances (the default), counts of like rows, or survey weights."
    )
    covariance: Annotated[Estimator, _any_case(Estimator)] = Field(
        "auto", description="The kind of standard errors; auto chooses by what the data shows."
    )
    cluster: Text | Annotated[list[Text], Field(min_length=1, max_length=2)] | None = Field(
        None, description="Column that names the clusters, or a list of two."
    )
    lags: int | None = Field(None, ge=0, description="Lags for HAC errors.")
    confidence: float = Field(0.95, ge=0.5, lt=1, description="Level of every interval.")
    compare: dict[Text, Text] = Field({}, description="Other formulas to fit on the same rows, by name.")
    hypotheses: list[Text] = Field([], description="Linear equations in the coefficients, to test.")
    what_if: list[WhatIfEntry] = Field([], description="Other values for some rows, to cost the change.")

    @property
    def clusters(self) -> list[str]:
        if isinstance(self.cluster, str):
            return [self.cluster]
        return list(dict.fromkeys(self.cluster or []))


class Predict(ConfigSection):
    rows: list[dict[Text, Text]] = Field([], description="Predictor values to predict at.")
    path: Text | None = Field(None, description="A file of rows to predict; writes predictions.csv.")
    periods: int | None = Field(
        None, ge=1, le=400, description="How many periods of data.order_by to forecast."
    )


class Unknown(ConfigSection):
    name: Text = Field(description="The sample's name.")
    signal: Annotated[list[Reading], BeforeValidator(_as_list)] = Field(
        min_length=1, description="Its replicate readings."
    )


class Calibration(ConfigSection):
    unknowns: list[Unknown] = Field([], description="Samples to read off the line.")
    sigma: Literal["intercept", "residual"] | Annotated[float, Field(gt=0, lt=1e100)] = Field(
        "intercept", description="The σ of the detection and quantitation limits."
    )


class Acceptance(ConfigSection):
    finding: Text = Field(description="The finding's code, such as curvature.")
    reason: Text = Field(description="Why it may stand; printed beside it in the report.")


class Criterion(ConfigSection):
    name: Text = Field(description="The criterion's name.")
    require: Text = Field(description="The condition, such as r_squared >= 0.8.")
    source: Text | None = Field(None, description="Where the limit comes from.")
    outcome: Text | None = Field(None, description="Of several outcomes, the only one that must meet it.")


class RowNoun(ConfigSection):
    one: Text = Field(description="Such as employee.")
    other: Text = Field(description="Such as employees.")


class Report(ConfigSection):
    detail: Literal["full", "brief", "summary"] = Field(
        "full",
        description="summary is page 1 alone; brief adds the results and the record; full adds the working.",
    )
    paper: Annotated[Paper, _any_case(Paper)] = Field("A4", description="The PDF's page size.")
    logo: Text | None = Field(None, description="An image for the first page.")
    templates: Text | None = Field(None, description="Folder whose files replace the packaged templates.")
    row_noun: Text | RowNoun | None = Field(None, description="What a row is, such as employee.")
    sign_off: list[Text] = Field([], description="Roles that get a signature line.")
    row_details: bool = Field(False, description="Name rows by data.id, beside their values and residuals.")
    embed_data: bool = Field(
        False, description="Attach the source to the PDF; with `by`, the group's own rows."
    )


class Output(ConfigSection):
    dir: Text | None = Field(None, description="Where to write; {date} becomes the day of the run.")
    formats: list[Annotated[Format, _any_case(Format)]] = Field(
        ["html", "pdf", "md", "json"], min_length=1, description="The files to write."
    )


class Config(ConfigSection):
    """A regreport analysis."""

    title: Text | None = Field(None, description="The report's title.")
    author: Text | None = Field(None, description="Who is responsible for the analysis.")
    purpose: Text | None = Field(None, description="Why the analysis was run.")
    language: Annotated[Language, _any_case(Language)] = Field("en", description="The report's language.")
    goal: Annotated[Goal | None, _any_case(Goal)] = Field(None, description="What page 1 leads with.")
    data: Data = Field(Data(), description="Where the rows come from, and which to use.")
    variables: dict[Text, Variable] = Field({}, description="Labels, units and types, by column.")
    model: Model = Field(description="What to fit.")
    predict: Predict = Field(Predict(), description="New rows to predict.")
    calibration: Calibration | None = Field(None, description="Read a straight line backwards.")
    by: Text | None = Field(None, description="Column whose groups each get their own report.")
    group: Text | None = Field(None, description="Report on this group of `by` alone.")
    outcome: Text | None = Field(None, description="Report on this one of the formula's outcomes alone.")
    criteria: list[Criterion] = Field([], description="Conditions that decide the exit status.")
    accept: list[Acceptance] = Field([], description="Findings that may stand, each with its reason.")
    baseline: Text | None = Field(
        None, description="The run to compare with: previous, or the path of a results.json."
    )
    report: Report = Field(Report(), description="How the report looks.")
    output: Output = Field(Output(), description="What is written where.")

    @model_validator(mode="before")
    @classmethod
    def _bare_calibration_turns_it_on(cls, given: Any) -> Any:
        is_bare = isinstance(given, dict) and given.get("calibration", {}) is None
        return given | {"calibration": {}} if is_bare else given

    @property
    def clusters(self) -> list[str]:
        """The units are the clusters, unless others are named or the standard errors take none."""
        takes_clusters = self.model.covariance in ("auto", *CLUSTERED)
        return self.model.clusters or ([self.data.unit] if self.data.unit and takes_clusters else [])

    @property
    def predicts(self) -> bool:
        """Whether the model is used for values of single rows, whatever page 1 leads with."""
        return bool(self.predict != Predict() or self.calibration or self.goal == "predict")

    @property
    def shows_ids(self) -> bool:
        """Whether fitted rows go by their ids. A calibration's rows are standards, each listed on request."""
        return bool(self.data.id) and (self.report.row_details or self.calibration is not None)

    def as_dict(self) -> dict[str, Any]:
        """The settings that differ from the defaults: a config that means the same."""
        return self.model_dump(exclude_defaults=True)

    def portable(self) -> Self:
        """The config as reports record it: no folder names, and nothing about where runs are kept."""
        settings = self.as_dict()
        settings.pop("output", None)
        settings.pop("baseline", None)
        for section, key in PATH_KEYS:
            if path := settings.get(section, {}).get(key):
                settings[section][key] = PureWindowsPath(path).name or "."  # splits on both slashes
        return self.model_validate(settings)
