import pytest

import regreport
from regreport import Refusal

pytestmark = pytest.mark.quick

MODEL = {"formula": "y ~ x"}


def criteria(count):
    return [{"name": f"c{number}", "require": "n > 1"} for number in range(count)]


SIZED = [
    ("title", 500, lambda size: {"title": "a" * size}),
    ("purpose", 5_000, lambda size: {"purpose": "a" * size}),
    ("variables.x.label", 500, lambda size: {"variables": {"x": {"label": "a" * size}}}),
    ("variables", 2_000, lambda size: {"variables": {"a" * size: {}}}),
    ("data.exclude.reason", 2_000, lambda size: {"data": {"exclude": [{"id": 1, "reason": "a" * size}]}}),
    ("predict.rows.title", 2_000, lambda size: {"predict": {"rows": [{"title": "a" * size}]}}),
    ("report.sign_off", 500, lambda size: {"report": {"sign_off": ["a" * size]}}),
    ("criteria", 100, lambda size: {"criteria": criteria(size)}),
    ("model.hypotheses", 100, lambda size: {"model": MODEL | {"hypotheses": ["x = 1"] * size}}),
    ("model.compare", 20, lambda size: {"model": MODEL | {"compare": dict.fromkeys(range(size), "y ~ 1")}}),
    ("data.exclude", 10_000, lambda size: {"data": {"exclude": [{"id": 1, "reason": "a"}] * size}}),
    ("predict.rows", 1_000, lambda size: {"predict": {"rows": [{"x": 1}] * size}}),
    (
        "calibration.unknowns",
        1_000,
        lambda size: {"calibration": {"unknowns": [{"name": "a", "signal": 1}] * size}},
    ),
]


@pytest.mark.parametrize(("key", "limit", "settings"), SIZED, ids=[case[0] for case in SIZED])
def test_a_limit_is_allowed_and_one_more_is_refused(key, limit, settings):
    with pytest.raises(Refusal, match=r"data\.path"):  # the config is taken, and only the data is lacking
        regreport.run({"model": MODEL} | settings(limit))
    with pytest.raises(Refusal) as caught:
        regreport.run({"model": MODEL} | settings(limit + 1))
    message = str(caught.value)
    assert f"({key})" in message
    assert f"the limit is {limit:,}" in message
    assert len(message) < 200
