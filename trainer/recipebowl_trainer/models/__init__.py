"""The networks: the paper's model, the default one, and the recipe encoder."""
