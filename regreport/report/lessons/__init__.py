"""The working: each statistic in four steps, with this run's numbers."""
