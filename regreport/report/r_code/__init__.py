"""R code that repeats the fit from the data file, for an auditor to run."""
