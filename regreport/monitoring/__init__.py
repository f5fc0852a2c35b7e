"""One run against earlier ones: what changed, how the new rows fared, and the history of many."""
