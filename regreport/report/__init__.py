"""Results to one document: its sections, sentences and figures."""
