"""Page templates, style sheets and the wording of every language."""
