"""Runs stored tasks."""
