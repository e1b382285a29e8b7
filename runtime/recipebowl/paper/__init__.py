"""Pages to print or to send to a phone, and the plan as a calendar file."""
