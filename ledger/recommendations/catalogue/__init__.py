"""The names of products, categories, uses, jobs and reviewers."""
