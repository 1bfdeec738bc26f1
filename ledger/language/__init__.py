"""The one reader of "does this sentence recommend this product?". Its vocabulary is in resources/language."""
