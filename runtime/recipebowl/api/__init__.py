"""The `RecipeBowl` class: a thin front, with a module for each group of its calls."""
