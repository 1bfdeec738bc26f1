"""Turns blocks into checked proposals."""
