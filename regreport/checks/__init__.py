"""A folder for each topic, with its computation and its presentation; and beside them what they share."""
