"""Numbers to judgements, in no language."""
