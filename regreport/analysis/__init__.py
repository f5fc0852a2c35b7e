"""Runs the computations on one table, and gathers their results and judgements, in no language."""
