"""The RecipeBowl paper's experiments: its Tables 2 and 3, and its figures."""
