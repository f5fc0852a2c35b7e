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
