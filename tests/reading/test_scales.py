"""data.scales reads answers in words as 1, 2, 3."""

import numpy as np
import pandas as pd
import pyreadstat
import pytest

import regreport
from regreport import Refusal

OFTEN = ["Never", "Rarely", "Sometimes", "Often"]
AGREE = ["반대", "보통", "찬성"]


def survey():
    random = np.random.default_rng(6)
    places = pd.DataFrame({"use": random.integers(1, 5, 80), "view": random.integers(1, 4, 80)})
    places["y"] = (places.use - places.view + random.normal(size=80)).round(2)
    places["site"] = np.where(places.use == 1, "a", random.choice(["a", "b"], 80))
    words = places.assign(use=np.take(OFTEN, places.use - 1), view=np.take(AGREE, places.view - 1))
    return places, words


def config(formula="y ~ use + view", **keys):
    return {"data": {"scales": [OFTEN, AGREE]}, "model": {"formula": formula}, **keys}


def estimates(results):
    return [coefficient.estimate for coefficient in results.coefficients]


@pytest.mark.parametrize("formula", ["y ~ use + view", "use ~ y", "y ~ C(use)", "y ~ I(use + view)"])
def test_words_give_the_fit_of_their_places_in_any_case(formula):
    places, words = survey()
    words.loc[::3, "use"] = words.use[::3].str.upper() + " "
    expected = estimates(regreport.run(config(formula), data=places))
    assert estimates(regreport.run(config(formula), data=words)) == pytest.approx(expected)


def test_a_group_that_lacks_an_answer_keeps_the_places():
    places, words = survey()
    expected = estimates(regreport.run(config(), data=places[places.site == "b"]))
    assert estimates(regreport.run(config(by="site", group="b"), data=words)) == pytest.approx(expected)


def test_rows_to_predict_take_the_fitted_scale(tmp_path):
    places, words = survey()
    (tmp_path / "new.csv").write_text("use,view\noften,보통\n", encoding="utf-8")
    predict = {
        "rows": [{"use": "Often", "view": "보통"}, {"use": 4, "view": 2}],
        "path": str(tmp_path / "new.csv"),
    }
    results = regreport.run(config(predict=predict), data=words)
    expected = np.dot(estimates(regreport.run(config(), data=places)), [1, 4, 2])
    predicted = [*results.predictions, *results.predicted_file.first_rows]
    assert [each.estimate for each in predicted] == pytest.approx([expected] * 3)
    with pytest.raises(Refusal, match="'Always' in column 'use'"):
        regreport.run(config(predict={"rows": [{"use": "Always", "view": "보통"}]}), data=words)


def test_the_export_holds_the_places(tmp_path):
    places, words = survey()
    regreport.export(config(), tmp_path / "clean.csv", words)
    assert pd.read_csv(tmp_path / "clean.csv").use.tolist() == places.use.tolist()


def test_a_stray_answer_is_named_and_listing_it_as_missing_mends_it(read):
    cells = ["Never", "Often", "Don't know", "Rarely", "NA", ""]
    result = read.column(cells, scales=[OFTEN])
    assert (result["x"][0], "Don't know" in result.messages) == ("Never", True)
    result = read.column(cells, scales=[OFTEN], missing=["Don't know", "NA"])
    assert (result["x"], result.codes) == ([1, 4, None, 2, None, None], ["scale"])


def test_two_lists_that_number_a_column_differently_are_refused(read):
    scales = [OFTEN, ["Never", "Sometimes", "Often"]]
    assert "several lists" in read.refusal("x,y\nNever,1\nOften,2\n", scales=scales)
    assert read.column(["Never", "Often", "Sometimes"], scales=scales)["x"] == [1, 3, 2]


def test_plain_numbers_are_no_labels_of_a_scale(read):
    scales = [[0, 1, 2, "3+"]]
    assert read.column([0, 1, 1], scales=scales)["x"] == [0, 1, 1]
    assert read.column([0, "3+", 1], scales=scales)["x"] == [1, 4, 2]


def test_value_labels_are_read_on_the_scale(read, tmp_path):
    labels = {"x": {10: "Often", 20: "Never"}}
    pyreadstat.write_sav(
        pd.DataFrame({"x": [10, 20, None]}), tmp_path / "data.sav", variable_value_labels=labels
    )
    assert read(name="data.sav", scales=[OFTEN])["x"] == [4, 1, None]


def test_a_label_twice_in_a_list_is_refused():
    with pytest.raises(Refusal, match="twice"):
        regreport.run({**config(), "data": {"scales": [["No", "no"]]}}, data=survey()[1])
