"""A household's pantry and profile, and what follows from them: cooking, buying, scaling."""
