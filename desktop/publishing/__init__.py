"""The Publishing screen: the next publication, and the corrections that vendors have sent."""
