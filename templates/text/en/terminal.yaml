# What follows page 1 in the terminal.
for_the_analyst: For the analyst
same: The same goes for {columns}.
similar: The report has similar notes on {columns}.
