"""The model bundle: its files, its graphs and the inputs that they take."""
