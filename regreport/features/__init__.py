"""What a user can name. Each folder holds a feature's records, findings, computation and presentation."""
