"""Reading what cooks write: tokens, tagging, amounts and ingredient lines."""
