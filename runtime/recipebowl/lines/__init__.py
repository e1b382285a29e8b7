"""Ingredient lines: what each says, how much it asks for, and scaling it."""
