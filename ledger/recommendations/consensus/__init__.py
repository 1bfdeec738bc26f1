"""What the rows say together: who agrees, who disagrees, and what changed. None of it enters a score."""
