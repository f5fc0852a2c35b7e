"""Page 1, which also opens report.md and the terminal's lines: enough for a decision, in plain words."""
