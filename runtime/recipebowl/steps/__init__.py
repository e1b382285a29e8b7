"""A recipe as it is cooked: each step with its ingredients and its timers."""
