"""Many stored runs, followed over time."""
