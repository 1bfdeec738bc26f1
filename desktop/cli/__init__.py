"""The `recledger` command. Imports wait until a command runs, so each pays only for its own."""
