"""Several outcomes of one model, as in c(visits, spend) ~ arm."""
