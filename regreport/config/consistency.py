"""Rules that involve more than one key, and the syntax of every expression."""

from collections.abc import Iterator

from regreport.config.estimators import needs
from regreport.config.settings import CLUSTERED, Config
from regreport.errors import ConfigKey, Refusal, blame, did_you_mean
from regreport.findings import WARNING_CODES
from regreport.formula.functions import RESULT_FUNCTIONS
from regreport.formula.parser import parse
from regreport.formula.syntax import is_condition
from regreport.formula.terms import parse_formula


def check_consistency(config: Config) -> None:
    for broken, key, message in _rules(config):
        if broken:
            raise Refusal(message, key)
    _check_syntax(config)


def _rules(config: Config) -> Iterator[tuple[object, ConfigKey, str]]:
    data, model = config.data, config.model
    covariance, needs_clusters = model.covariance, model.covariance in CLUSTERED
    yield data.path and data.sql, ("data", "sql"), "Give data.path or data.sql, not both."
    yield (
        model.cluster and not needs_clusters and covariance != "auto",
        ("model", "cluster"),
        f"{covariance} errors ignore clusters. Leave covariance out, or set it to cluster or CR2.",
    )
    yield (
        needs_clusters and not config.clusters,
        ("model", "covariance"),
        "Name the column that holds the clusters, as in cluster: firm.",
    )
    yield (
        needs(covariance) == "cluster" and len(model.clusters) > 1,
        ("model", "cluster"),
        f"{covariance} takes one column. For two, use covariance: cluster.",
    )
    yield (
        model.lags is not None and covariance != "HAC",
        ("model", "lags"),
        "This needs covariance: HAC beside it.",
    )
    yield (
        needs(covariance) == "order" and not data.order_by,
        ("model", "covariance"),
        f"{covariance} needs the time order: set data.order_by.",
    )
    yield model.weights_are and not model.weights, ("model", "weights_are"), "This needs weights: beside it."
    yield (
        model.weights_are == "sampling" and covariance == "classical",
        ("model", "covariance"),
        "Classical errors are wrong under sampling weights. Leave covariance out, or set it to HC1.",
    )
    for name in data.derive:
        is_usable = "`" not in name and name == name.strip() and name != "."
        yield not is_usable, ("data", "derive", name), "A formula could not name this column. Rename it."
    for index, acceptance in enumerate(config.accept):
        code = acceptance.finding
        unknown = f"No warning has the code '{code}'. {did_you_mean(code, WARNING_CODES)}"
        yield code not in WARNING_CODES, ("accept", index, "finding"), unknown
        yield not acceptance.reason.strip(), ("accept", index, "reason"), "Say why it may stand."
    yield (
        config.group and not config.by,
        ("group",),
        "This needs by: to name the column that holds the groups.",
    )
    yield (
        model.weights
        and model.weights_are != "frequency"
        and config.calibration
        and config.calibration.sigma == "residual",
        ("calibration", "sigma"),
        "The residual SD of a weighted fit is not in units of the signal. "
        "Use intercept, or give the SD of blank readings as a number.",
    )
    for name, variable in config.variables.items():
        for key, kind in (("reference", "category"), ("match_case", "category"), ("date_format", "date")):
            contradicts = getattr(variable, key) is not None and variable.type not in (None, kind)
            yield contradicts, ("variables", name, key), f"This is for type: {kind}, not {variable.type}."
    seen: set[str] = set()
    for index, criterion in enumerate(config.criteria):
        yield criterion.name in seen, ("criteria", index, "name"), f"'{criterion.name}' is repeated."
        seen.add(criterion.name)


def _check_syntax(config: Config) -> None:
    model = config.model
    formulas: dict[ConfigKey, str] = {("model", "formula"): model.formula}
    formulas |= {("model", "compare", name): formula for name, formula in model.compare.items()}
    for key, formula in formulas.items():
        with blame(*key):
            parse_formula(formula, others=["any column"])
    for key, text in ((("model", "weights"), model.weights), (("data", "where"), config.data.where)):
        with blame(*key):
            parse(text or "1")
    conditions: dict[ConfigKey, str] = {("model", "hypotheses", i): h for i, h in enumerate(model.hypotheses)}
    conditions |= {("criteria", i, "require"): c.require for i, c in enumerate(config.criteria)}
    for key, text in conditions.items():
        with blame(*key):
            if not is_condition(parse(text, RESULT_FUNCTIONS)):
                raise Refusal(f"'{text}' compares nothing. It needs one of = < <= > >=.")
