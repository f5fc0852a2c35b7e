"""How a criterion that cannot be read, or is not met, is told."""

import pytest
from support import invoke, refusal, survey

import regreport

pytestmark = pytest.mark.quick


@pytest.fixture
def config(tmp_path):
    def config(criterion, more=""):
        table = survey(48).select_dtypes("number").iloc[:, :2].set_axis(["x", "y"], axis=1)
        table.assign(t=range(48), site=["a", "b"] * 24).to_csv(tmp_path / "data.csv", index=False)
        text = "data: {path: data.csv, order_by: t}\nmodel: {formula: y ~ t}\noutput: {formats: [json]}\n"
        (tmp_path / "job.yaml").write_text(f"{text}{more}\ncriteria:\n  - {criterion}\n", encoding="utf-8")
        return tmp_path / "job.yaml"

    return config


@pytest.mark.parametrize(
    ("criterion", "advice"),
    [
        ("name: A\n    require: rmse >= £300,000", "300000, not £300,000"),
        ("name: A\n    require: -1,200.5 < rmse", "-1200.5, not -1,200.5"),
        ("{name: A, require: rmse >= 300,000}", "A comma has cut a number in two"),
        ("{name: A, require: r_squared >= 80%}", "Write 80% as 0.8"),
        ("{name: A, require: rmse >= 300k}", "plain digits"),
    ],
)
def test_an_amount_written_as_in_a_letter_gets_its_plain_form(config, criterion, advice):
    assert advice in refusal("run", config(criterion))


@pytest.mark.parametrize(("more", "start"), [("", "Not met: Enough"), ("by: site", "a: Not met: Enough")])
def test_a_quiet_run_says_why_it_failed(config, more, start):
    done = invoke("run", config("{name: Enough, require: n >= 100}", more), "--quiet")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith(start)
    assert "required: at least 100" in done.stderr


def test_the_first_chart_shows_the_limit_that_a_forecast_misses(config):
    job = config("{name: Target, require: forecast.total.low >= 300000}", "predict: {periods: 6}")
    results = regreport.run(job)
    drawn = [list(line.get_xdata()) for line in results.figure("answer").axes[0].lines]
    assert [300000, 300000] in drawn
    assert [results.forecast.total.low, results.forecast.total.high] in drawn
    assert "forecast" in results.figure_names
