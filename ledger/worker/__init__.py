"""Runs stored jobs."""
