"""The runtime gate, which every model passes before its answers count."""
