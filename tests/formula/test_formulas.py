import shutil
import subprocess

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from internals import parse, spell
from support import column, fit, survey

from regreport import Refusal

TABLE = survey()
CODINGS = {
    "y ~ x:g + z": ["Intercept", "z", "x:g[a]", "x:g[b]", "x:g[c]"],
    "y ~ h + h:x": ["Intercept", "h[yes]", "h[no]:x", "h[yes]:x"],
    "y ~ g * h": ["Intercept", "g[b]", "g[c]", "h[yes]", "g[b]:h[yes]", "g[c]:h[yes]"],
    "y ~ 0 + x + h + g": ["x", "h[no]", "h[yes]", "g[b]", "g[c]"],
    "y ~ h + g:h - 1": ["h[no]", "h[yes]", "h[no]:g[b]", "h[yes]:g[b]", "h[no]:g[c]", "h[yes]:g[c]"],
    "y ~ (x + z) * h - z:h": ["Intercept", "x", "z", "h[yes]", "x:h[yes]"],
    "log(y) ~ I(x^2) + I(z > 5) + x + x": ["Intercept", "I(x**2)", "I(z > 5)[True]", "x"],
    "y ~ 1": ["Intercept"],
}


@pytest.mark.parametrize("formula", CODINGS)
def test_coefficient_names_and_order(formula):
    assert column(fit(TABLE, formula).coefficients, "name") == CODINGS[formula]


@pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")
def test_coding_agrees_with_r(tmp_path):
    formulas = [
        *CODINGS,
        "y ~ x:g + x:h",
        "y ~ g:h",
        "y ~ g:h:x + g",
        "y ~ 0 + x:h + g:z",
        "y ~ scale(x) * g * h",
    ]
    TABLE.to_csv(tmp_path / "d.csv")
    fits = "".join(
        f"cat(format(na.omit(coef(lm({formula}, d))), digits = 15), '\\n');" for formula in formulas
    )
    lines = subprocess.check_output(
        ["Rscript", "-e", f"d <- read.csv('d.csv'); {fits}"], cwd=tmp_path, text=True
    )
    for formula, line in zip(formulas, lines.splitlines(), strict=True):
        found = column(fit(TABLE, formula).coefficients, "estimate")
        assert found == pytest.approx(list(map(float, line.split())), rel=1e-9), formula


def test_dot_leaves_out_columns_with_another_role():
    model = {"weights": "1 / w", "covariance": "cluster", "cluster": "firm"}
    results = fit(TABLE, "log(y) ~ . - z", model, data={"order_by": "t"})
    assert results.model.formula == "log(y) ~ x + g + h"


def test_columns_may_be_named_like_functions():
    table = TABLE.rename(columns={"x": "C", "z": "log", "g": "I"})
    expected = column(fit(TABLE, "y ~ log(x) + I(z**2) + g").coefficients, "estimate")
    assert column(fit(table, "y ~ np.log(C) + I(log^2) + C(I)").coefficients, "estimate") == expected


def test_numeric_levels_sort_by_value_and_the_reference_can_be_chosen():
    table = TABLE.assign(dose=np.tile([10, 2, 0.5], 40))
    assert column(fit(table, "y ~ C(dose)").coefficients, "name")[1:] == ["C(dose)[2]", "C(dose)[10]"]
    chosen = fit(table, "y ~ C(dose) + dose:x", variables={"dose": {"type": "number"}})
    assert column(chosen.coefficients, "name")[1:3] == ["C(dose)[2]", "C(dose)[10]"]
    results = fit(table, "y ~ dose", variables={"dose": {"reference": "2.0"}})
    assert column(results.coefficients, "name")[1:] == ["dose[0.5]", "dose[10]"]


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("y ~ x + x**2", r"I\(x\*\*2\)"),
        ("y ~ x / z", r"I\(x / z\)"),
        ("y ~ 2 * x", r"I\(2 \* x\)"),
        ("y ~ x + len(z)", "no function 'len'"),
        ("y ~ __import__('os')", "no function"),
        ("y ~ net sales", "backticks"),
        ("y ~ log(x", "still open"),
        ("y = x", "response ~ predictors"),
        ("y ~ 'x'", "column name"),
        ("y ~ x + pi", "pi names no column"),
        ("y ~ C(pi)", "names no column"),
        ("y ~ ns(pi, 2)", "names no column"),
        ("y ~ x + cut(pi, [0, 1, 5])", "names no column"),
        ("y ~ y + x", "is the response"),
        ("y ~ 0", "neither"),
        ("y ~ xx", "Did you mean 'x'"),
        ("y ~ log(g)", "'g' holds labels"),
        ("g ~ x", "'g' holds labels"),
        ("y ~ log(C(x))", "makes a category"),
        ("y ~ I(firm == c(1, 2))", "a list only follows in"),
        ("y ~ I(x < [3])", "a list only follows in"),
        ("y ~ " + "(" * 51 + "x" + ")" * 51, "nested more than 50"),
        ("y ~ " + "*".join(f"v{i}" for i in range(40)), "2,000"),
    ],
)
def test_mistakes_are_named(formula, message):
    with pytest.raises(Refusal, match=message):
        fit(TABLE, formula)


def test_input_just_inside_the_limits_is_taken():
    with pytest.raises(Refusal, match="no column 'v0'"):  # so the formula itself was taken
        fit(TABLE, "y ~ " + " + ".join(f"v{i}" for i in range(1999)))
    assert fit(TABLE, "y ~ I(" + "1 + (" * 49 + "x" + ")" * 50).fit.df_model == 1


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ("2 < x <= 5", TABLE.x.between(2, 5)),
        ('g in ["a", "C"] and not h = "yes"', (TABLE.g != "b") & (TABLE.h == "no")),
        ('g not in ["a"] or -x**2 > -9', (TABLE.g != "a") | (TABLE.x < 3)),
        ("x > 3 and log(x - 3) > 0", TABLE.x > 4),
        ("max(x, z, 4) > 2**3**1", TABLE[["x", "z"]].max(axis=1) > 8),
    ],
)
def test_conditions(where, expected):
    assert fit(TABLE, "y ~ x", data={"where": where}).fit.n == expected.sum()


WORDS = ["y", "x", "z", "g", "h", ".", "0", "1", "2", "0.5", "1e200", '"a"', "`x`"]
atoms = st.sampled_from(WORDS)
expressions = st.recursive(
    atoms,
    lambda inner: (
        st.builds("{} {} {}".format, inner, st.sampled_from([*"+-*/^:<", "==", "and", "or"]), inner)
        | st.builds(
            "{}({})".format, st.sampled_from(["", "-", "not ", "I", "C", "log", "exp", "scale", "abs"]), inner
        )
        | st.builds("max({}, {})".format, inner, inner)
        | st.builds("{} in [{}]".format, inner, inner)
    ),
    max_leaves=6,
)


@settings(max_examples=300)
@given(expressions)
def test_spelling_parses_back_to_the_same_tree(text):
    tree = parse(text)
    assert parse(spell(tree)) == tree


@settings(max_examples=400)
@given(
    st.text(max_size=12) | expressions,
    st.sampled_from(["y ~ {}", "y ~ x + I({})", "I({}) ~ z", "where", "weights"]),
)
def test_any_text_ends_in_a_result_or_a_refusal(text, place):
    formula = place.format(text) if "~" in place else "y ~ x"
    model, data = ({place: text} if place == key else {} for key in ("weights", "where"))
    try:
        results = fit(TABLE[:30], formula, model, data=data)
    except Refusal as refusal:
        assert str(refusal)
    else:
        assert 0 <= results.fit.r_squared <= 1


@pytest.mark.parametrize(
    ("term", "hint", "terms"),
    [
        ("(a + b + c)^2", "(a + b + c) * (a + b + c)", "a + b + c + a:b + a:c + b:c"),
        ("a / b", "a + a:b", "a + a:b"),
    ],
)
def test_rs_shorthands_are_refused_with_their_long_form(term, hint, terms):
    table = TABLE.rename(columns={"x": "a", "z": "b", "w": "c"})
    with pytest.raises(Refusal) as refusal:
        fit(table, f"y ~ {term}")
    assert hint in str(refusal.value)
    assert fit(table, f"y ~ {hint}").model.formula == f"y ~ {terms}"
