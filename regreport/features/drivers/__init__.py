"""Which predictors matter most: R² split among them."""
