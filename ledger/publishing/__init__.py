"""The public build of ledger and boards: sealed snapshots, and a static site made from them."""
