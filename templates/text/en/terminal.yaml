# What follows page 1 in the terminal.
for_the_analyst: For the analyst
same: The same goes for {columns}.
similar: The report has similar notes on {columns}.
paste:
  intro: To set a key, paste its line into the config. Change the value as needed, and any word in CAPITALS.
  below: "Below line {line} ({heading}:), with the spaces in front:"
  in_braces: "In line {line}, right after the opening brace of {heading}:"
  at_end: "At the end, with the spaces in front:"
