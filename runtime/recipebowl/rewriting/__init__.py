"""Rewriting a recipe: adding a food, replacing one, and fitting a diet."""
