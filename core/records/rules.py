"""The editions of the rating rules. A snapshot names the one that sealed it, and is verified under that one."""

FIRST_RULES, SECOND_RULES = 1, 2
RULES = 3

# What each later edition changed, as a changelog tells it.
RULE_CHANGES = {
    2: "bare values get wider bounds, origins that disagree need a wider margin, copies of one test count once, "
    "and an interval needs a width",
    3: "a baseline leads only with the highest score, and observations repeated several times over are one test",
}
