"""The sections that every report has. Each turns Results into blocks; outline.py puts them in order."""
