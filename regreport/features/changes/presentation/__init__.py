"""What differs from an earlier run: in a few sentences on page 1, and whole in its own section."""
