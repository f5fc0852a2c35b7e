"""The history of a model: for each group the news, charts of what it rests on, and a line for each run."""
