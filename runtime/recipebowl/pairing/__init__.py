"""What goes together, and what can stand in for what."""
