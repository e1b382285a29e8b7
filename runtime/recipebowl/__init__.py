"""An offline cooking recommender."""
