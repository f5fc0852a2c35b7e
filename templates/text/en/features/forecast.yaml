forecast:
  # The coming periods of a series.
  headline:
    last: "{subject} forecast at about {amount} {span}"
    total: "{subject} forecast to total about {amount} {span}"
    average: "{subject} forecast to average about {amount} {span}"
    flow: "{subject} forecast to average about {amount} {each} {span}"
  span:
    one_period: for {first}
    periods: from {first} to {last}
    weeks: for the weeks of {first} to {last}
  each:
    period: a period
    year: a year
    quarter: a quarter
    month: a month
    week: a week
    day: a day
    working_day: a working day
    hour: an hour
    minute: a minute
  single:
    period: forecasts of single periods
    year: yearly forecasts
    quarter: quarterly forecasts
    month: monthly forecasts
    week: weekly forecasts
    day: daily forecasts
    working_day: daily forecasts
    hour: hourly forecasts
    minute: forecasts of single minutes
  time:
    numbered: "{name} {number}"
    year: "{year}"
    quarter: Q{quarter} {year}
    month: "{month} {year}"
    day: "{day} {month} {year}"
    moment: "{day} {month} {year}, {clock}"
    weekday: "{weekday} {day} {month}"
  likely: Likely between {low} and {high}.
  total: The total {span} comes to about {amount} ({low} to {high}).
  earlier:
    year_before: a year before
    just_before:
      one: in the latest period
      other: in the last {duration}
    above: The forecast is {percent} higher than {when}.
    below: The forecast is {percent} lower than {when}.
    level: The forecast is about the same as {when}.
    despite_rise: The longer trend is upward, but the forecast gives most weight to the latest figures.
    despite_fall: The longer trend is downward, but the forecast gives most weight to the latest figures.
    plain: The figure {when} was {amount}.
    latest: The latest figure, for {time}, is {amount}.
    average: The average {when} was {amount}.
  miss: In tests on past data, {period} were off by {amount} on average.
  given: The forecast assumes the values given for {names}.
  given_are_certain: The ranges, and the tests on past periods, take those values as known. If they are themselves guesses, the forecast is less certain than it looks.
  intro: The forecast continues the pattern in the formula from where the series now stands. It allows for a departure from that pattern to last, and for the slope and the seasons to change, as far as they have done in the past. So it is not the fitted equation drawn further, and its ranges usually widen with time.
  table:
    caption: Forecast of {outcome}
    period: Period
    estimate: Forecast
    likely: Likely range
    interval: "{confidence} prediction interval"
    total: Total of all {count}
    average: Average of all {count}
    ends: The first and the last {shown} of {total} periods. All are in predictions.csv.
    first: The table shows the first {shown} of {total} periods.
    file: The unrounded figures are in predictions.csv.
    medians:
      total: Each figure is as likely to be exceeded as not. Misses upwards can be larger than misses downwards, so the total can be more than the sum of the periods.
      average: Each figure is as likely to be exceeded as not. Misses upwards can be larger than misses downwards, so the average can be more than that of the periods.
    sum: A total is forecast as a whole, so these rounded figures may not add up to it exactly.
  criteria:
    total: the forecast total
    average: the forecast average
    period: the forecast for {time}
    estimate: "{figure}"
    low: the low end of {figure}
    high: the high end of {figure}
  past_totals:
    one: Made in the same way at one point in the past, the forecast of the total over {duration} was off by {amount}.
    other: Made in the same way at {count} points in the past, forecasts of the total over {duration} were off by {amount} on average.
  revision:
    same:
      one: The forecast for the one period that both runs cover is still {new}.
      other: The forecast for the {count} periods that both runs cover still averages {new}.
    moved:
      one: The forecast for the one period that both runs cover went from {old} to {new}.
      other: The average forecast for the {count} periods that both runs cover went from {old} to {new}.
  since:
    miss:
      one: In the one period that has come in since, the earlier forecast was off by {amount}.
      other: In the {count} periods that have come in since, the earlier forecast was off by {amount} on average.
    inside:
      all: {one: It fell inside its range., other: All fell inside their ranges.}
      some: "{inside} of them fell inside the range."
      none: {one: It fell outside its range., other: All fell outside their ranges.}
  lesson:
    title: A forecast and its range
    question: Where will the series be in a coming period, and how far from that could it land?
    legend: "f is what the formula gives for that period. c is the part of the past departures from the formula that is expected to last. Both are averages over many least-squares fits, which differ in how long a departure lasts and in how much of the trend and the seasons they believe. A fit counts for more the better it foresaw each past period from those before. SE covers the surprises still to come, the uncertainty of the coefficients and the disagreement between the fits."
    here: "For {response} in the first period, {time}:"
    plain: So expect about {amount}, and likely between {low} and {high}.
    converted: Converted back, that is about {amount}, and likely between {low} and {high}.
    caution: The range allows for surprises like those in the history. It does not allow for anything new, such as a change of price, law or competitor.

findings:
  forecast_last_period:
    low: The last period’s value, {actual}, is far below the {expected} that the periods before it led one to expect, and the forecast starts from there. If that period is incomplete or a one-off, exclude it. If the fall is real, the ranges may be too narrow.
    high: The last period’s value, {actual}, is far above the {expected} that the periods before it led one to expect, and the forecast starts from there. If that period is a mistake or a one-off, correct it or exclude it. If the rise is real, the ranges may be too narrow.
  forecast_untested:
    at_all: The history is too short to try the forecast on its own past, so nobody can say how far off it tends to be. Add earlier periods, or simplify the formula.
    so_far:
      one: The forecast looks {asked} periods ahead, but the history is only long enough to try it one period ahead. The later periods may be further off. Add earlier periods, or forecast fewer.
      other: The forecast looks {asked} periods ahead, but the history is only long enough to try it {count} periods ahead. The later periods may be further off. Add earlier periods, or forecast fewer.
  forecast_below_zero: The forecast or its range goes below zero, which the series has never done. If it cannot, model its logarithm, or its square root if some values are zero.
  forecast_held_constant: Every coming period has the same value of {names}, which has followed the season or a trend so far. Give a row of values for each period, or leave it out of the formula.

concerns:
  forecast_last_period:
    next: If the latest figure is incomplete or a one-off, forecast again without it.
    low:
      problem: The latest figure is unusually low, and the forecast starts from there.
    high:
      problem: The latest figure is unusually high, and the forecast starts from there.
  forecast_untested:
    problem: The history is too short to test a forecast this far ahead.
    next: Treat the later periods as a rough guess until there is more history.
  forecast_below_zero:
    problem: The forecast goes below zero, which the series has never done.
    next: If it cannot be negative, forecast it on a logarithmic scale.
  forecast_held_constant:
    problem: The forecast holds {names} at one value throughout, though so far that has moved with the season or a trend.
    next: Unless it will really stay there, give each period its own value of {names}, or forecast without it.

common:
  findings:
    forecast_last_period: an unusual latest period
    forecast_untested: an untested forecast
    forecast_below_zero: a forecast below zero
    forecast_held_constant: a predictor held constant
  sections:
    forecast: The forecast

plots:
  forecast:
    title:
      plain: "{outcome} so far, and the forecast to {last}"
    look: About half of the coming values should fall in the inner band, and {confidence:percent} in the two together.
    key:
      past: Actual
      estimate: Forecast
      inner: 50% range
      outer: "{confidence} range"
    gaps: The line is dotted across periods that were left out.
