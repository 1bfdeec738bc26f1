"""The built-in reader, which needs no model, key or network.

outline -> structure, prose (what rules see) -> candidates -> features, series -> trees -> weighing -> picks, verdict;
then awards, categories, uses and reasons fill each claim.
"""
