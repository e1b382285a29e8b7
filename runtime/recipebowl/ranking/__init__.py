"""Ranking ingredients and recipes for a bowl."""
