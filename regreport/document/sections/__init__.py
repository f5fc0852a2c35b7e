"""The report's sections. Each turns Results into blocks; report/outline.py puts them in order."""
