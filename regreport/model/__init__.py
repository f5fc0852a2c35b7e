"""From a table to a fitted model: the rows in use, the design, the solution and its covariance."""
