"""What another machine's last bits must not change."""

import numpy as np
import pytest
from internals import fit_robustly, width_em

pytestmark = pytest.mark.quick


@pytest.mark.parametrize("seed", range(5))
def test_the_robust_fit_does_not_amplify_rounding(seed):
    random = np.random.default_rng(seed)
    levels = np.eye(8)[random.integers(8, size=300)]
    q = np.linalg.qr(np.column_stack([levels, random.normal(size=300)]))[0]
    y = levels @ np.arange(8) + random.standard_t(4, 300)
    one, other = (
        fit_robustly(q * (1 + random.normal(0, 2e-16, q.shape)), y, np.arange(len(y))) for _ in range(2)
    )
    assert one.scale == pytest.approx(other.scale, rel=1e-12)
    assert one.residuals == pytest.approx(other.residuals, abs=1e-11)


def test_a_width_does_not_depend_on_how_python_adds():
    text = "1,234.56% of all the rows"
    assert len({width_em(text[cut:] + text[:cut]) for cut in range(len(text))}) == 1
