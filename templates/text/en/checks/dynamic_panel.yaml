findings:
  dynamic_panel:
    biases: The model has an earlier value of {response} beside a separate level for each {column}, with only about {periods} periods of each. That biases the estimates, however many groups there are (Nickell’s bias). Without the bias, the estimate for {name} would be roughly {after} instead of {before}. Leave out the earlier value or the separate levels, use more periods, or use a method for dynamic panels such as Arellano and Bond’s.
    shifts: The model has an earlier value of {response} beside a separate level for each {column}, with about {periods} periods of each. That biases the estimates a little (Nickell’s bias), which the intervals do not allow for. Without the bias, the estimate for {name} would be roughly {after} instead of {before}.
    spares: The model has an earlier value of {response} beside a separate level for each {column}, with only about {periods} periods of each. The coefficient of that earlier value is then too low (Nickell’s bias), but the bias in the answer is small beside its margin of error.

concerns:
  dynamic_panel:
    problem: With so few periods, using the earlier {outcome} as a predictor distorts the result.
    next: Have the analysis rerun without the earlier {outcome}, or on more periods.
    shifts:
      problem: Using the earlier {outcome} as a predictor shifts the estimate a little, which its interval does not allow for.

common:
  findings:
    dynamic_panel: lagged response beside fixed effects
