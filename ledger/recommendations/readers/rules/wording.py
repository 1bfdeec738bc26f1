"""The words by which reviewers rank, praise and dismiss. English is the fullest; structure carries the rest."""

import re

from ledger.recommendations.parsing.text import any_of, phrases

BEST = any_of(
    "best, beste[nrs]?, meilleure?s?, mejor(?:es)?, miglior[ei]?, melhor(?:es)?, najlepsz[aey], bästa?, bedste",
)
ARTICLE = any_of(
    "the, our, my, a, an, der, die, das, unsere?, le, la, les, notre, el, los, las, il, i, o, os, as, de, het"
)

# A label that gives a product its place: "Best for travel", "Budget pick", "Testsieger".
AWARD = re.compile(
    rf"(?:{ARTICLE} )?"
    + any_of(
        rf"(?:(?:overall|next|second|very)[ -])?{BEST}, (?:[\w'’-]+ ){{0,2}}(?:pick|choice|winner|favou?rite)",
        "runner[- ]up, also (?:great|good|excellent)",
        r"(?:budget|premium|upgrade|value|cheaper) (?:option|buy|alternative), most \w+, cheapest, easiest, fastest",
        "quietest, lightest, great (?:for|value), (?:highly )?recommended, (?:test|vergleichs|preis-leistungs-?)sieger",
        r"\w*-?tipp, (?:kauf)?empfehlung, favorit, auch gut, choix, coup de c(?:œ|oe)ur, elección, scelta, escolha",
        "keuze, testwinnaar, wybór, testvinnare",
    )
    + r"(?!\w)",
    re.IGNORECASE,
)
# These open like an award, but head a field or a piece of advice.
NOT_AN_AWARD = re.compile(
    rf"{BEST} (?:(?:suited )?for|suited to|features?|practices?|parts?|things?|of all|prices?|time|ways?)\W*$"
    r"|(?:highly )?recommended \w|most (?:import|peop|common|read)|.*\b(?:former|previous|old|past|deals?)\b",
    re.IGNORECASE,
)
ROUND_UP_TITLE = phrases(
    rf"{BEST}, top, alternati\w+, competitors, favou?rites?, picks, awards?, winners, recommend\w*, ranked, tested",
    r"(?:buy\w+|gift|shopping)(?:['’]s)? guide, compar\w+, vs, versus, worth, to buy, we love, must-haves?, essentials",
    r"tools, apps, gifts, which, \w*vergleich, im test, testsieger, empfehlung\w*, sélection, guide d['’]achat",
    r"quel(?:le)?s?, classifica, ranking, w teście, ^\d{1,3}\+?, \w+-test, getest, i test, welche[rs]?, welke",
    r"^(?:three|four|five|six|seven|eight|nine|ten|great) .{1,40} (?:for|that|you|we), under [$€£]\d+, for every",
    r"list of, should (?:try|buy|own), live without, (?:i|we) (?:use|swear by)",
    r"(?:qué|cuál|quale|qual|jak[aią]e?|vilke[nt]) .{1,40} (?:comprar|elegir|comprare|scegliere|wybrać|kupić|köpa)",
)
REVIEW_TITLE = phrases(
    r"review(?:ed)?, hands-on, rezension, critique, fahrbericht, praxistest, getestet, (?:im )?test",
    r"testbericht, avis, essai, análisis, reseña, recensione, análise, recenzja",
    "recensie, recension, erfahrungsbericht",
)
# A review's title need not say that it is one.
TRIAL_TITLE = re.compile(r"(?:(?:i|we)(?:['’]ve)? (?:tried|tested|used)|is|should you buy) (?:the )?", re.IGNORECASE)

# Headings under which products are named without being picked.
ASIDE = phrases(
    "(?:honou?rable|notable|special) mentions?, the competition, ^others?, also (?:tested|considered|tried), faqs?",
    r"(?:we|i) (?:also|\w+ also) (?:tested|considered|tried), what to look (?:for|forward), frequently asked, the rest",
    r"how (?:\w+ )?(?:we|i|to) (?:test|pick|cho+se|select|evaluat|rank)\w*",
    "(?:things|factors|features) to (?:consider|look), (?:former|previous|past) picks?, coming soon, related, sources",
    "^(?:about |meet )?(?:the|our) (?:authors?|experts?|team)$, references, außerdem getestet",
    "häufige fragen, so haben wir getestet, comment choisir, cómo elegir",
    "come scegliere",
)
WARNING_LABEL = phrases(
    r"avoid, skip, worst, (?:not|(?:do|would|can)(?: ?not|n?['’]t)) (?:recommend(?:ed)?|buy), nicht empfehlenswert",
    "finger weg, à éviter, a evitar, da evitare, afrader",
)
WITHDRAWN = phrases(
    "discontinued, no longer, shut down, recalled, (?:former|previous|old) (?:top )?pick, abgeschaltet, eingestellt"
)

PROS = any_of(
    "pros?, (?:what|why) (?:we|i) (?:like|love|picked|chose|recommend)d?(?: it| them)?, reasons to buy, the good",
    r"strengths, advantages, benefits, highs, we like, why it['’]?s? [\w ]{1,30}, vorteile, avantages, (?:les )?plus",
    "points forts, on aime, ventajas, a favor, lo mejor, vantaggi, prós, vantagens, voordelen, pluspunten, zalety",
    "fördelar",
)
CONS = any_of(
    r"cons?, what (?:we|i) (?:don['’]t like|dislike), reasons to avoid, the bad, weaknesses, disadvantages, drawbacks",
    r"flaws\b.*, lows, limitations, nachteile, [ck]ontras?, inconvénients, (?:les )?moins, points faibles, desventajas",
    "svantaggi, contro, nadelen, minpunten, wady, nackdelar",
)
PRICE = re.compile(r"[$€£¥] ?\d|\d ?(?:€|zł|kr\b|euros?\b|EUR\b|USD\b)")
SHOP_TALK = phrases(
    "buy, shop, (?:see|check|view) (?:at|on|it|prices?|deals?|details|more), visit, read, learn more, courtesy, credit",
    "photo, image, foto, kaufen, zum angebot, acheter, voir, comprar, jump to, go to, sign up, get started, try",
)
# The ordinary furniture of a review, which is capitalised in a heading but names nothing.
SECTION_WORDS = frozenset(
    """pros cons pro con features feature key pricing price prices plans plan cost costs specs specifications spec
    verdict final thoughts conclusion summary overview introduction intro bottom line takeaways takeaway faq faqs
    questions methodology design performance quality value rating ratings score review reviews comparison table
    contents guide buying tips notes note details quick answer top picks pick list options option support ease use
    battery life size weight warranty availability benefits drawbacks limitations integrations security and of
    customer user users testing results test criteria considerations alternatives alternative editor bonus update
    disclosure author about step product products name model brand type free yes no total overall budget premium
    sound capacity speed noise level material materials durability comfort safety maintenance compatibility
    fazit preis vorteile nachteile prix avis precio conclusión conclusioni prezzo produkt modell""".split()  # noqa: SIM905
)
ENGLISH_FUNCTION_WORDS = frozenset(
    """a an the this that these those our my your their its his her we i you they it he she there here what which who
    whom why how when where is are was were be been do does did can could should would will may might must have has
    had for to of in on at by with without from about into over under than as and or but so if while because not no
    also more most other another some any all each every both very too just only even still then though although
    after before during until
    """.split()  # noqa: SIM905
)
# Whatever else it holds, a name holds none of these.
FURNITURE = phrases(
    r"pricing, ratings?, pros, cons, drawbacks, downsides, verdict, conclusion, takeaways, faqs?",
    r"specs, specifications",
    r"(?:wrapping|summing) (?:it |things )?up, final (?:thoughts|words?), bottom line, edited, https?, www",
)
# A name does not open with one of these, nor does a reason run on through one.
FUNCTION_WORDS = ENGLISH_FUNCTION_WORDS | frozenset(
    """der die das den dem ein eine einen und oder für mit von im ist sind wie was wer wo warum welche welcher welches
    le la les un une des du et ou pour avec est quel quelle comment pourquoi el los las una y para con por es qué cómo
    il lo gli per che è come het een voor met van en hoe wat""".split()  # noqa: SIM905
)
# A numbered heading that opens with one of these is a tip.
ADVICE = phrases(
    "use, check, choose, consider, keep, make, look, get, set, know, find, think, avoid, start, add, ask, compare",
    r"take, create, pick, decide, define, determine, identify, be, don['’]t, always, never, clean, plan, test",
)
# Nouns that need another word before them to name a kind of product.
KINDS = ("software", "tool", "app", "platform", "service", "solution", "system", "provider", "builder", "product")
# What tells one model from its siblings.
VARIANT_WORDS = frozenset({"pro", "plus", "max", "mini", "ultra", "lite", "air", "se", "xl", "ii", "iii", "+", "go"})

PRAISE = any_of(
    "excellent, great, good, superb, outstanding, impressive, fantastic, exceptional, solid, strong, powerful",
    "reliable, durable, sturdy, comfortable, light(?:weight)?, compact, quiet, fast, quick, easy, simple, intuitive",
    "affordable, inexpensive, cheap, generous, accurate, precise, clear, crisp, sharp, bright, smooth, secure",
    "flexible, versatile, responsive, efficient, consistent, robust, rich, clean, stable, roomy",
    "long(?:-lasting|(?= (?:battery|life|warranty|range|cord|cable)))",
    "spacious, portable, handy, customi[sz]able, unlimited, waterproof, user-friendly, well-(?:built|made|designed)",
    "quietly, quickly, evenly",
)
PRAISE_ELSEWHERE = any_of(
    r"(?:gut|hervorragend|leise|schnell|günstig|einfach|stark|robust|zuverlässig|leicht)(?:e[mnrs]?)?",
    r"excel+ente?s?, bonne?s?, rapides?, silencieu\w+, [ei]fficac[ei]s?, f[aá]cil\w*, buen[oa]?s?, rápid[oa]s?",
    r"silen[cz]ios[oa], ottim[oaie], veloce, uitstekende?, goede?, snelle?, stille?, świetn\w+, dobr[aey], cich[aey]",
)
