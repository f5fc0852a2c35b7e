"""From a table to a design: the only place where rows are dropped and terms are coded."""
