"""One module for each topic: its statistics, and the rule that weighs size and consequence."""
