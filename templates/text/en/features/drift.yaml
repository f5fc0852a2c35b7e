summary:
  drift:
    since:
      above:
        one: Since {when}, {outcome} has been higher than expected
        other: Since {when}, {outcome} have been higher than expected
      below:
        one: Since {when}, {outcome} has been lower than expected
        other: Since {when}, {outcome} have been lower than expected
    model: For reference, the pattern over the whole period.
    step:
      above: The last {rows} lie about {size} above the earlier pattern.
      below: The last {rows} lie about {size} below the earlier pattern.

findings:
  drift:
    sudden:
      above: The rows added since the baseline lie above what its model expected, by more than chance explains. The model may no longer describe the present. Check how they were recorded, and find out what has changed.
      below: The rows added since the baseline lie below what its model expected, by more than chance explains. The model may no longer describe the present. Check how they were recorded, and find out what has changed.
    lasting:
      above: Over recent runs, the new rows have tended to lie above what the model expected, and together that is more than chance explains. The fit now mixes two situations. Find out what changed, and allow for it.
      below: Over recent runs, the new rows have tended to lie below what the model expected, and together that is more than chance explains. The fit now mixes two situations. Find out what changed, and allow for it.
    scatter: The baseline’s model misses the rows added since by {factor} times as much as it should. The link may have changed, or the data become noisier. Check how they were recorded, and find out what has changed.
    standing: The baseline found that its new rows departed from the model, and no further row could be checked since. The warning stands until new rows fit the model again, or the model is changed. Find out what happened.

concerns:
  drift:
    lasting:
      above:
        problem: Over the last {runs} runs, {outcome} came in higher than expected.
      below:
        problem: Over the last {runs} runs, {outcome} came in lower than expected.
    sudden:
      above:
        problem: Since the last report, {outcome} came in higher than expected.
      below:
        problem: Since the last report, {outcome} came in lower than expected.
    standing:
      problem: The latest rows departed from the model, and none has been checked since.
    problem: The rows added since last time depart from the earlier model.
    next: Check how the latest figures were recorded, and find out what has changed.

common:
  findings:
    drift: drift in the new rows

plots:
  new_rows:
    title:
      plain: New rows against what the earlier model expected
      lasting_above: The latest figures have been running above what the model expected
      lasting_below: The latest figures have been running below what the model expected
      single_inside: The new row lies in its expected range
      single_above: The new row lies above its expected range
      single_below: The new row lies below its expected range
      inside: All {total} new rows lie in their expected range
      above:
        one: One of {total} new rows lies above its expected range
        other: "{count} of {total} new rows lie above their expected range"
      below:
        one: One of {total} new rows lies below its expected range
        other: "{count} of {total} new rows lie below their expected range"
      outside: "{count} of {total} new rows lie outside their expected range"
    key:
      since: Since the change
      average: Average
      earlier: Earlier
      new: New
      outside: New, out of range
    axis: Row
    miss_axis: "{label}: actual less expected"
    look: If nothing has changed, the points fall on both sides of what was expected, and new ones inside their bars.
    look_since: Zero is what the last report’s model expected. That model had partly adjusted to the change, so the step here can look a little smaller than it is.
    look_plain: If nothing has changed, new rows average what was expected.
