"""The words by which reviewers rank, praise and dismiss, from resources/language. Each page is tried in every one."""

import re

from ledger.language.vocabulary import LANGUAGES, pattern, word_list, words

BEST, ARTICLE = pattern("best"), pattern("label_article")
AWARD = re.compile(rf"(?:{ARTICLE} )?(?:{pattern('before_best')}?{BEST}|{pattern('award')})(?!\w)", re.IGNORECASE)
NOT_AN_AWARD = re.compile(rf"{BEST} {pattern('field_after_best')}\W*$|{pattern('no_award')}", re.IGNORECASE)

ROUND_UP_TITLE = re.compile(rf"(?<!\w)(?:{BEST}|{pattern('round_up_title')})(?!\w)", re.IGNORECASE)
REVIEW_TITLE = words("review_title")
TRIAL_TITLE = words("trial_title", form="{}")
ASIDE = words("aside_heading")
WARNING_LABEL = words("warning_label")
WITHDRAWN = words("withdrawn")
PROS, CONS = pattern("pros"), pattern("cons")
PRICE = re.compile(r"[$€£¥] ?\d|\d ?(?:€|zł|kr\b|euros?\b|EUR\b|USD\b)")
SHOP_TALK = words("shop_talk")
FURNITURE = words("furniture")
TIP = words("tip")

SECTION_WORDS = word_list("section_words")
FUNCTION_WORDS = word_list("function_words")
ENGLISH_FUNCTION_WORDS = word_list("function_words", ("en",))
KINDS = sorted(word_list("bare_kinds"))
VARIANT_WORDS = word_list("sibling_words") | {"+"}

PRAISE = pattern("quality", ("en",))
PRAISE_ELSEWHERE = pattern("quality", LANGUAGES[1:])
