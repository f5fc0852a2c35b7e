"""Arrays in, numbers out. Nothing here reads a file or knows a word."""
