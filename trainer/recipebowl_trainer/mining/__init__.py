"""Mines a corpus for what goes together and what takes another food's place."""
