"""The rating method, as pure functions from records and an instant to a result."""
