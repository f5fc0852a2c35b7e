"""Rules that involve more than one key, and the syntax of every expression."""

from regreport.config.estimators import needs
from regreport.config.settings import CLUSTERED, Config
from regreport.errors import Refusal, blame, did_you_mean
from regreport.findings import warning_codes
from regreport.formula.functions import RESULT_FUNCTIONS
from regreport.formula.parser import parse
from regreport.formula.syntax import is_condition
from regreport.formula.terms import parse_formula
from regreport.text import loose_form


def check_consistency(config: Config) -> None:
    if config.data.path and config.data.sql:
        raise Refusal("Give data.path or data.sql, not both.", ("data", "sql"))
    if config.group and not config.by:
        raise Refusal("This needs by: to name the column that holds the groups.", ("group",))
    _check_covariance(config)
    _check_weights(config)
    _check_columns(config)
    _check_judgements(config)
    _check_syntax(config)


def _check_covariance(config: Config) -> None:
    model, covariance = config.model, config.model.covariance
    if model.cluster and covariance not in ("auto", *CLUSTERED):
        message = f"{covariance} errors ignore clusters. Leave covariance out, or set it to cluster or CR2."
        raise Refusal(message, ("model", "cluster"))
    if covariance in CLUSTERED and not config.clusters:
        message = "Name the column that holds the clusters, as in cluster: firm."
        raise Refusal(message, ("model", "covariance"))
    if needs(covariance) == "cluster" and len(model.clusters) > 1:
        message = f"{covariance} takes one column. For two, use covariance: cluster."
        raise Refusal(message, ("model", "cluster"))
    if model.lags is not None and covariance != "HAC":
        raise Refusal("This needs covariance: HAC beside it.", ("model", "lags"))
    if needs(covariance) == "order" and not config.data.order_by:
        raise Refusal(f"{covariance} needs the time order: set data.order_by.", ("model", "covariance"))


def _check_weights(config: Config) -> None:
    model, calibration = config.model, config.calibration
    if model.weights_are and not model.weights:
        raise Refusal("This needs weights: beside it.", ("model", "weights_are"))
    if model.weights_are == "sampling" and model.covariance == "classical":
        message = "Classical errors are wrong under sampling weights. Leave covariance out, or set it to HC1."
        raise Refusal(message, ("model", "covariance"))
    if model.weights and model.weights_are != "frequency" and calibration and calibration.sigma == "residual":
        raise Refusal(
            "The residual SD of a weighted fit is not in units of the signal. "
            "Use intercept, or give the SD of blank readings as a number.",
            ("calibration", "sigma"),
        )


def _check_columns(config: Config) -> None:
    for index, scale in enumerate(config.data.scales):
        if len(set(map(loose_form, scale))) < len(scale):
            raise Refusal("A label stands twice in this list. Keep one.", ("data", "scales", index))
    for name in config.data.derive:
        if "`" in name or name != name.strip() or name == ".":
            raise Refusal("A formula could not name this column. Rename it.", ("data", "derive", name))
    for name, variable in config.variables.items():
        for key, kind in (("reference", "category"), ("match_case", "category"), ("date_format", "date")):
            if getattr(variable, key) is not None and variable.type not in (None, kind):
                raise Refusal(f"This is for type: {kind}, not {variable.type}.", ("variables", name, key))


def _check_judgements(config: Config) -> None:
    for index, acceptance in enumerate(config.accept):
        code = acceptance.finding
        if code not in warning_codes():
            message = f"No warning has the code '{code}'. {did_you_mean(code, warning_codes())}"
            raise Refusal(message, ("accept", index, "finding"))
        if not acceptance.reason.strip():
            raise Refusal("Say why it may stand.", ("accept", index, "reason"))
    names = [criterion.name for criterion in config.criteria]
    for index, name in enumerate(names):
        if name in names[:index]:
            raise Refusal(f"'{name}' is repeated.", ("criteria", index, "name"))


def _check_syntax(config: Config) -> None:
    model = config.model
    with blame("model", "formula"):
        parse_formula(model.formula, others=["any column"])
    for name, formula in model.compare.items():
        with blame("model", "compare", name):
            parse_formula(formula, others=["any column"])
    if model.weights:
        with blame("model", "weights"):
            parse(model.weights)
    if config.data.where:
        with blame("data", "where"):
            parse(config.data.where)
    for index, hypothesis in enumerate(model.hypotheses):
        with blame("model", "hypotheses", index):
            _check_condition(hypothesis)
    for index, criterion in enumerate(config.criteria):
        with blame("criteria", index, "require"):
            _check_condition(criterion.require)


def _check_condition(text: str) -> None:
    if not is_condition(parse(text, RESULT_FUNCTIONS)):
        raise Refusal(f"'{text}' compares nothing. It needs one of = < <= > >=.")
