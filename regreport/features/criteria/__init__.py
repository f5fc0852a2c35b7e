"""Criteria and hypotheses: conditions on the results that the config states."""
