"""What people decide, and the rows that follow."""
