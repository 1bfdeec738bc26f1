"""The ledger: who recommends what. No Qt."""
