"""What an editor does to boards, evidence and prices. Each action takes the lock and writes whole, or refuses."""
