"""Choosing several dinners together, and keeping them by date."""
