"""The AI answers screen, and the panel that rates a board's definition."""
