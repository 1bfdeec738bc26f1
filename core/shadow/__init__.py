"""The second calculator. It shares no code with the first, and takes another route to each number."""
