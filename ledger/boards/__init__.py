"""What measurements support: scoring, editing and importing. It cannot see the recommendations."""
