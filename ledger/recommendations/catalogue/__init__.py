"""The names of products, jobs and reviewers."""
