"""Export: turns a training run into a bundle, checked against torch."""
