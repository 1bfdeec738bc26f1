"""The boards: what measurements support. No Qt, SQL, network, model or clock."""
