"""The only way a page is fetched: policy, robots.txt, address checks and limits."""
