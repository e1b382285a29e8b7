"""Training and measuring the CRF tagger."""
