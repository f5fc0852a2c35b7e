summary:
  calibration:
    sample: "{name} contains about {amount}"
    all: all {count} samples could be measured
    some: "{measured} of {count} samples could be measured"
    none:
      one: the sample lies outside the range that can be measured
      other: all {count} samples lie outside the range that can be measured
    bare: The calibration line gives no limits of detection or quantitation
    limits: The detection limit is {lod}, and the quantitation limit {loq}.
    span: The standards cover {span}.
    untested: Both lie below the standards ({span}), so no measurement confirms them.
    more: "Not shown: {count} more, in the section on calibration."
    status:
      below_lod: Not detected
      below_loq: Too low to quantify
      below_range: Below the standards
      above_range: Above the standards

calibration:
  # The line read backwards.
  worst:
    high: Read back through the line, the worst standard (nominal {nominal}) comes out {error} too high.
    low: Read back through the line, the worst standard (nominal {nominal}) comes out {error} too low.
    exact: Read back through the line, every standard comes out at its nominal value.

  back:
    title: Reading the line backwards
    question: If each standard were an unknown sample, how close to its true value would the line put it?
    legend: y is the signal and x the nominal value. E is the error of the value read back, in percent.
    here: The worst standard is row {row}.
    meaning: "R² cannot show this: it can be very near 1 while the lowest standards are far off in percent."

  standards:
    caption: The standards, read back as {predictor}
    cut: The table shows the {shown} largest errors among {total} standards; results.json has them all.

  limits:
    title: Limits of detection and quantitation
    question: What is the smallest amount that can be told from a blank, and the smallest that can be measured?
    legend: "Here σ is not the model’s error spread: it stands in for the noise of a blank. b₁ is the slope."
    meaning: Below the detection limit (LOD) of {lod}, a sample cannot reliably be told from a blank. Below the quantitation limit (LOQ) of {loq}, an amount is too uncertain to report as a number.
    extrapolated: Both lie below the lowest standard, so no measurement confirms them.
    undefined: The limits of detection and quantitation cannot be computed, because this fit gives no estimate of the noise.
    sigma:
      intercept: Here σ = {sigma} is the intercept’s standard error (the fit uses {errors}).
      residual: Here σ = {sigma} is the residual standard deviation of the line.
      given: Here σ = {sigma:exact} is the value given in the config.

  unknowns:
    caption: Unknown samples, read back as {predictor}
    note: Each interval allows for the uncertainty of the line, from {errors}, and for noise in the sample’s readings, which is taken to match that of the standards.
    status:
      quantified: Quantified
      below_lod: Below the LOD
      below_loq: Below the LOQ
      below_range: Below the standards
      above_range: Above the standards

findings:
  calibration_error:
    one: "One standard reads back more than {tolerance:percent} off: row {row}, nominally {nominal:exact}, by {error:percent}. Results near that level are unreliable, however high R² is. Check that standard, the weights and the range."
    other: "{count} standards read back more than {tolerance:percent} off; the worst is row {row}, nominally {nominal:exact}, by {error:percent}. Results near those levels are unreliable, however high R² is. Check those standards, the weights and the range."
  unknown_out_of_range:
    one: "{names} lies below the quantitation limit or outside the standards. Do not report its value as measured; measure it again within the range."
    other: "{names} lie below the quantitation limit or outside the standards. Do not report their values as measured; measure them again within the range."
  uncertain_slope: The slope is too uncertain to read the line backwards, so any interval for a sample is too narrow. Measure more standards over a wider range.

concerns:
  calibration_error:
    problem: Some standards read back far from their known values.
    next: Recalibrate before reporting results near those standards.
    problem_in_detail: The standard at {nominal:exact} reads back {error:percent} off.
  unknown_out_of_range:
    problem: Some samples lie outside the range that can be measured.
    next: Dilute or concentrate the samples out of range, and measure them again.
  uncertain_slope:
    problem: The line is too uncertain to read samples from.
    next: Measure more standards, over a wider range.

common:
  findings:
    calibration_error: calibration error
    unknown_out_of_range: sample out of range
    uncertain_slope: uncertain slope
  sections:
    calibration: Calibration

plots:
  samples:
    title:
      inside:
        one: The sample lies in the range that can be quantified
        other: "All {count} samples lie in the range that can be quantified"
      outside:
        one: The sample lies outside the range that can be quantified
        other: "All {count} samples lie outside the range that can be quantified"
      some:
        one: "One of {total} samples lies outside the range that can be quantified"
        other: "{count} of {total} samples lie outside the range that can be quantified"
    look: Dots are standards. Diamonds are samples, hollow if out of range.
  calibration:
    title:
      exact: Every standard reads back exactly
      largest: "The largest read-back error is {error}%, at a nominal {nominal}"
    axis: "Nominal {name}"
    error_axis: Error when read back from the line
    look: Errors should be small and on both sides of zero, at the low end too.
    cut: "Only the {count} largest errors are drawn."
  key:
    quantitation_limit: Quantitation limit
