"""Estimating what a recipe holds, from the weight of each line and the USDA's figures."""
