"""Passes over batches of rows. A statistic is a summary of one batch, and a merge of two summaries."""
