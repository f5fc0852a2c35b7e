"""A file, query or DataFrame to typed columns, with source row numbers and repairs."""

from regreport.reading.source import Source, open_source, read_records

__all__ = ["Source", "open_source", "read_records"]
