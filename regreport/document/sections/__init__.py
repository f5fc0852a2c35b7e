"""The report's sections. Each turns Results into blocks; document/outline.py puts them in order."""
