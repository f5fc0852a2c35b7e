"""The index of a run with several reports: a lead, one chart and one table."""
