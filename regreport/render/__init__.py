"""A document to HTML, PDF, Markdown or terminal text, and results to their data files."""
