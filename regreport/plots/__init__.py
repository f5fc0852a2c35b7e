"""The report's plots, drawn by matplotlib. Those of a check or a feature lie in its own folder."""
