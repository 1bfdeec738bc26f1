"""What an editor reads on the Boards screen: one board in any view, and all boards at a glance."""
