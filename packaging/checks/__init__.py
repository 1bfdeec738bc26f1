"""Installs what was built, and uses it as a person would."""
