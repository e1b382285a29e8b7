"""The postings and vectors of collections of recipes, and the filters on them."""
