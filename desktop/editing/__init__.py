"""The dialogs in which an editor writes boards, evidence and prices. `actions` opens each."""
