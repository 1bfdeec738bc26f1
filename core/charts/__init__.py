"""The geometry of each chart, for any toolkit to paint."""
