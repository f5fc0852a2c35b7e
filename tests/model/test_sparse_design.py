"""A design with many levels, which is multiplied as a sparse matrix."""

import numpy as np
import pytest
import statsmodels.formula.api as smf
from internals import Coding
from support import column, fit, survey

TABLE = survey(2_500).assign(site=[f"s{row % 50:02}" for row in range(2_500)])


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("formula", ["y ~ site + x", "y ~ site * x", "y ~ site * h", "y ~ 0 + site + site:x"])
def test_the_sparse_product_gives_the_residuals_and_leverages_of_statsmodels(formula, weighted, monkeypatch):
    sparse_rows, sparse_matrix = [], Coding.sparse_matrix

    def counted(coding, frame, count):
        sparse_rows.append(count)
        return sparse_matrix(coding, frame, count)

    monkeypatch.setattr(Coding, "sparse_matrix", counted)
    results = fit(TABLE, formula, {"covariance": "HC3"} | ({"weights": "w"} if weighted else {}))
    assert len(TABLE) in sparse_rows

    reference = smf.wls(formula, TABLE, weights=TABLE.w if weighted else 1.0).fit(cov_type="HC3")
    names = [name.replace("[T.", "[") for name in reference.params.index]
    assert column(results.coefficients, "name") == names
    assert column(results.coefficients, "estimate") == pytest.approx(list(reference.params), rel=1e-8)
    assert column(results.coefficients, "std_error") == pytest.approx(list(reference.bse), rel=1e-8)
    assert results.fit.rmse == pytest.approx(np.sqrt(np.mean(reference.resid**2)), rel=1e-9)
