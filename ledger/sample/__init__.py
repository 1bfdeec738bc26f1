"""Builds and serves the sample workspace. Everything in it is invented."""
