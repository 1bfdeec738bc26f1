"""Statistics that know nothing of boards."""
