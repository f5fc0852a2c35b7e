"""What a config is refused for: a wrong type, a limit, or keys that contradict each other."""

import re
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from regreport.config.estimators import needs
from regreport.config.outcomes import check_outcomes
from regreport.config.settings import CLUSTERED, Config
from regreport.errors import ConfigKey, Refusal, blame, did_you_mean
from regreport.findings import warning_codes
from regreport.formula.functions import RESULT_FUNCTIONS
from regreport.formula.parser import PLAIN_NUMBERS, parse
from regreport.formula.responses import responses_of, with_response
from regreport.formula.syntax import is_condition
from regreport.formula.terms import parse_formula
from regreport.text import loose_form

_SHAPES = {
    "model_type": "This needs keys under it, each as 'key: value'.",
    "dict_type": "This needs keys under it, each as 'key: value'.",
    "list_type": "This needs a list, like [first, second].",
    "string_type": "This needs one piece of text. Put it in single quotes if it holds ': ' or brackets.",
    "string_too_short": "This needs a value.",
    "string_pattern_mismatch": "This needs the name of an environment variable, not the URL itself.",
}

# Both go by the name of the setting. One that is not named here has the usual limit.
_USUAL_CHARACTERS = 2_000
_MOST_CHARACTERS = {
    **dict.fromkeys(("title", "author", "label", "unit", "name", "sign_off"), 500),
    **dict.fromkeys(("purpose", "path", "dir", "logo", "templates"), 5_000),
    **dict.fromkeys(("formula", "compare", "where", "hypotheses", "query"), 100_000),
}
_USUAL_ITEMS = 1_000
_MOST_ITEMS = {
    "compare": 20,
    "what_if": 10,  # page 1 names each
    "sign_off": 20,
    "criteria": 100,
    "hypotheses": 100,
    "exclude": 10_000,
    "variables": 10_000,
}


def complaint(error: ValidationError) -> Refusal:
    # A misspelt key also makes the right one missing; the misspelling is the cause.
    first = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
    key, kind, given = first["loc"], first["type"], first["input"]
    if kind == "extra_forbidden" and given is None and re.match(r"[0-9]{3}\b", str(key[-1])):
        # Between braces, YAML ends a value at the comma of 300,000.
        return Refusal(f"A comma has cut a number in two. {PLAIN_NUMBERS}, such as 300000.", key[:-1])
    if kind == "extra_forbidden":
        return Refusal(f"There is no such key. {_mend_key(key)}", key)
    if kind == "missing":
        return Refusal("This key is required." + (" Add model.formula." if key == ("model",) else ""), key)
    if given is None:
        return Refusal("This needs a value.", key)
    if kind in _SHAPES:
        return Refusal(_SHAPES[kind], key)
    if key[:2] == ("calibration", "sigma"):
        return Refusal(f"'{given}' is not intercept, residual or a positive number.", key[:2])
    rule = first["msg"].replace("Input", "It", 1)
    return Refusal(f"'{given}' is not valid. {rule}.", key)


def _mend_key(key: ConfigKey) -> str:
    name = str(key[-1])
    homes = [f"{top}.{name}" for top in Config.model_fields if name in keys_under((top,))]
    if name in Config.model_fields:
        homes.append(f"{name} at the top level")
    if homes and name.casefold() not in keys_under(key[:-1]):
        return f"Did you mean {' or '.join(homes)}? Check the indentation."
    return did_you_mean(name, keys_under(key[:-1]))


def keys_under(key: ConfigKey) -> list[str]:
    section: type[BaseModel] | None = Config
    if key[:1] == ("variables",):  # a column may be named like a key
        key = key[:1]
    for part in key:
        if section and part in section.model_fields:
            section = _section_in(section.model_fields[str(part)].annotation)
    return list(section.model_fields) if section else []


def _section_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_section_in, get_args(annotation))), None)


def check_limits(value: Any, key: ConfigKey = (), setting: str = "") -> None:
    if isinstance(value, BaseModel):
        for name, inner in value:
            check_limits(inner, (*key, name), name)
    elif isinstance(value, str):
        _check_length(value, _MOST_CHARACTERS.get(setting, _USUAL_CHARACTERS), key)
    elif isinstance(value, list):
        _check_count(len(value), setting, key)
        for index, item in enumerate(value):
            check_limits(item, (*key, index), setting)
    elif isinstance(value, dict):
        _check_count(len(value), setting, key)
        for name, item in value.items():
            _check_length(name, _USUAL_CHARACTERS, key)
            check_limits(item, (*key, name), setting)


def _check_length(text: str, most: int, key: ConfigKey) -> None:
    if len(text) > most:
        raise Refusal(f"The text '{text[:20]}…' has {len(text):,} characters; the limit is {most:,}.", key)


def _check_count(count: int, setting: str, key: ConfigKey) -> None:
    most = _MOST_ITEMS.get(setting, _USUAL_ITEMS)
    if count > most:
        advice = {"exclude": " Use data.where.", "rows": " Put the rows in a file, as predict.path."}
        raise Refusal(f"This has {count:,} entries; the limit is {most:,}.{advice.get(setting, '')}", key)


def check_consistency(config: Config) -> None:
    if config.data.path and config.data.sql:
        raise Refusal("Give data.path or data.sql, not both.", ("data", "sql"))
    if config.group and not config.by:
        raise Refusal("This needs by: to name the column that holds the groups.", ("group",))
    if config.goal == "forecast" and not config.predict.periods:
        raise Refusal("A forecast needs to know how far: add predict: {periods: 12}, say.", ("goal",))
    _check_covariance(config)
    _check_weights(config)
    _check_columns(config)
    _check_judgements(config)
    _check_what_ifs(config)
    check_outcomes(config)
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


def _check_what_ifs(config: Config) -> None:
    names = [entry.name for entry in config.model.what_if]
    for index, entry in enumerate(config.model.what_if):
        if entry.name in names[:index]:
            raise Refusal(f"'{entry.name}' is repeated.", ("model", "what_if", index, "name"))
        if entry.where:
            with blame("model", "what_if", index, "where"):
                parse(entry.where)


def _check_syntax(config: Config) -> None:
    model = config.model
    with blame("model", "formula"):
        check_formula(model.formula)
    for name, formula in model.compare.items():
        with blame("model", "compare", name):
            check_formula(formula)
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


def check_formula(text: str) -> None:
    for response in responses_of(text):
        parse_formula(with_response(text, response), others=["any column"])


def _check_condition(text: str) -> None:
    if not is_condition(parse(text, RESULT_FUNCTIONS)):
        raise Refusal(f"'{text}' compares nothing. It needs one of = < <= > >=.")
