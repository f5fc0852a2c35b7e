# Derived columns, lags, bands, splines and frequency weights.
derived: Columns computed from the data
bands: A band includes its upper edge, and the first band its lower edge too.
spline: "{name} is a smooth curve: cubic pieces that meet at the knots {knots}, and a straight line beyond the first and last. Its coefficients mean nothing one by one, so read the curve in the plot."
repeated: The {listed} rows of the source are counted as often as {weights} says, as though each stood there that many times. All counts below are of these repeated rows.

names:
  lag: "{variable} {time} earlier"
  lead: "{variable} {time} later"
  diff: Change in {variable}
  diff_over: Change in {variable} over {time}
  year: Year
  quarter: Quarter
  month: Month
  weekday: Day of the week
  part_of: "{part} of {variable}"
  calendar: calendar {part}

units:
  period: {one: "{number} period", other: "{number} periods"}
  year: {one: "{number} year", other: "{number} years"}
  quarter: {one: "{number} quarter", other: "{number} quarters"}
  month: {one: "{number} month", other: "{number} months"}
  week: {one: "{number} week", other: "{number} weeks"}
  day: {one: "{number} day", other: "{number} days"}
  working_day: {one: "{number} working day", other: "{number} working days"}
  hour: {one: "{number} hour", other: "{number} hours"}
  minute: {one: "{number} minute", other: "{number} minutes"}

lags:
  run: "{first} to {last}"
  some: "{first} to {last}, with gaps"
  listed: "{first} and {last}"
  summed: in total over delays of {lags}
  passing: "{outcome} moves with {variable} for a time, with no clear difference in total"
  in_series: Lags, leads and differences go by {time}, in steps of {period}. A row is left out if a period that it needs has no row.
  in_panel: Lags, leads and differences go by {time} within each {unit}, in steps of {period}. A row is left out if a period that it needs has no row.

profile:
  caption: The difference that goes with {name}, by delay
  note: The limits are those of the running total. Its last value is the answer, the difference that goes with a change that lasts.
