"""Training: corpus preparation, models, evaluation and figures."""
