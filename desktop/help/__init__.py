"""The Help menu, and the manual that it opens with no network."""
