"""The Boards screen."""
