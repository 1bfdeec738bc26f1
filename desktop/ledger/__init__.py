"""The Ledger screen."""
