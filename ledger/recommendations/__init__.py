"""Who recommends what: from a page to a decided row. It cannot see the boards."""
