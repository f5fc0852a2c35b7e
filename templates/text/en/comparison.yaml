# Other formulas beside the main model.
intro: Every model here was fitted to the same {n} rows. Where one model is another with terms removed, an F test with {errors} asks whether those terms add anything beyond chance.
main: Main model
caption: The models’ fit
note: Higher adjusted R² and lower AIC and BIC are better.
dash: A dash marks a measure that is undefined, or cannot be compared with the main model’s.
coefficients: The models’ coefficients
coefficients_note: In brackets are {errors}.
coefficients_dash: A dash marks a term that the model lacks.
equivalent: "This is the main model in another form: its fitted values are the same."
not_nested: Neither this nor the main model contains the other, so no F test applies; compare their AIC and BIC.
other_response: Its response differs from the main model’s, so their R², AIC and BIC cannot be compared.
untested: One of this and the main model contains the other, but the F test between them is undefined for this fit.

smaller:
  clear: This model leaves out terms that add to the fit beyond chance, so the test favours the main model (F = {f}, df = {q}; {p:p}).
  unclear: The terms that this model leaves out do not clearly improve the fit (F = {f}, df = {q}; {p:p}).

larger:
  clear: This model’s extra terms add to the fit beyond chance, so the test favours it over the main model (F = {f}, df = {q}; {p:p}).
  unclear: This model’s extra terms do not clearly improve the fit (F = {f}, df = {q}; {p:p}).
