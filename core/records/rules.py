"""The editions of the rating rules. A snapshot names the one that sealed it, and is verified under that one."""

FIRST_RULES = 1
RULES = 2

# What each later edition changed, as a changelog tells it.
RULE_CHANGES = {
    2: "bare values get wider bounds, origins that disagree need a wider margin, copies of one test count once, "
    "and an interval needs a width",
}
