"""The stored schema: the records that all runs share, and how they are written, opened and migrated."""
