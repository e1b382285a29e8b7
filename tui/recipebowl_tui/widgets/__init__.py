"""One widget for each area of a screen."""
