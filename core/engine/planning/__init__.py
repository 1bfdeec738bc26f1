"""A test plan: what further testing would settle a board, and how likely that is."""
