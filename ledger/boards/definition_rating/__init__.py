"""Rates how well a board is defined, from Aaa to C. It is advice to the editor, and never touches a score."""
