"""How a criterion that cannot be read, or is not met, is told."""

import numpy as np
import pytest
from matplotlib.text import Text
from support import fit, invoke, refusal, survey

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


def of_costs(*requirements, **settings):
    """Page 1 and its chart, where a job costs €20 for each m², likely 19.73 to 20.27."""
    area = np.repeat(np.arange(10.0, 410, 10), 2)
    table = {"area": area, "cost": 500 + 20 * area + np.tile([140, -140, -140, 140], 20)}
    variables = {"area": {"label": "Area", "unit": "m²"}, "cost": {"label": "Cost", "unit": "€"}}
    criteria = [{"name": f"Cheap {place}", "require": each} for place, each in enumerate(requirements)]
    results = fit(table, "cost ~ area", variables=variables, criteria=criteria, **settings)
    return repr(results), results


@pytest.mark.parametrize(
    ("require", "headline", "title", "step"),
    [
        (
            'effect_high("area") <= 15',
            "Limit missed: about €20.00 for each extra m² of area, but it should be at most €15",
            "higher than the limit allows",
            "Do not count on meeting the limit",
        ),
        (
            'effect("area") >= 25',
            "Limit missed: about €20.00 for each extra m² of area, but it should be at least €25",
            "lower than the limit allows",
            "Do not count on meeting the limit",
        ),
        (
            'effect_high("area") <= 20.1',
            "Limit missed: the high end of the likely range",
            "Part of the likely range misses",
            "Collect more data",
        ),
        ('abs(effect("area")) < 5', "ignoring its sign, is €20.00", "not within the limit", "Do not count"),
        ("n >= 100", "the number of rows is 80, but should be at least 100", "", "Improve the model"),
        ('p_value("area") > 0.5', "Criterion not met: “Cheap 0”", "", "Tell whoever set the criterion"),
    ],
)
def test_a_failure_leads_with_the_figure_against_its_limit(require, headline, title, step):
    page, results = of_costs(require)
    assert headline in page.splitlines()[0]
    assert f"Next: {step}" in page
    figure = results.figure("answer")
    assert title in figure.get_suptitle() + figure.axes[0].get_title("left")


@pytest.mark.parametrize(
    ("language", "headline", "axis", "limit"),
    [
        ("en", "Limit missed: about €20.00", "Change in cost for each extra m² of area (€)", "Limit +€15"),
        ("ko", "기준 미충족: Area 1 m²당 약 €20.00", "Area 1 m²당 Cost 변화(€)", "한계 +€15"),
    ],
)
def test_the_chart_gives_the_limit_and_the_slope_their_units(language, headline, axis, limit):
    page, results = of_costs('effect_high("area") <= 15', language=language)
    figure = results.figure("answer")
    texts = {" ".join(text.get_text().split()) for text in figure.findobj(Text)}
    assert page.startswith(headline)
    assert {axis, limit} <= texts


def test_several_failures_are_counted():
    page, _ = of_costs('effect("area") <= 15', 'effect("area") >= 25', "n > 5")
    assert page.startswith("2 of the 3 criteria are not met")
    assert "Tell whoever set the 2 criteria" in page
