"""What the fit says about the question that was asked: effects, predictions, criteria and changes."""
