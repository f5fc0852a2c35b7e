comparison:
  # Other formulas beside the main model.
  intro: Every model here was fitted to the same {n} rows. Where one model is another with terms removed, an F test with {errors} asks whether those terms add anything beyond chance.
  cost:
    one: One row lacks a value that only a compared model needs; without the comparison, the main model would have up to {alone} rows.
    other: "{count} rows lack a value that only a compared model needs; without the comparison, the main model would have up to {alone} rows."
  main: Main model
  caption: The models side by side
  corner: Model
  response: Response
  answer: "The answer ({comparison})"
  fixed_effects: Fixed effects of {name}
  included: "Yes"
  left_out: "No"
  rows: Rows
  notes:
    answer: In square brackets are {confidence} intervals.
    errors: In round brackets are {errors}.
    dash: A dash marks what a model lacks, or what cannot be compared with the main model.
    fit: Higher adjusted R² and lower AIC and BIC are better.

  own_errors: It uses {own}, since a single row decides one of its coefficients.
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

common:
  sections:
    comparison: Model comparison
