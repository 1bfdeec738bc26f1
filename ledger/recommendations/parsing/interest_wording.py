"""The wording in which a page states a tie to a seller: a commission, a sponsor, a free sample or a common owner."""

from ledger.recommendations.parsing.text import any_of

GAP = r"[^.!?]{0,80}?"
_FEW_WORDS = r"(?:[\w'’%-]+ ){0,4}?"

# The subject matters: a tool that "lets reps earn commissions" discloses nothing.
_WE = r"(?:we|i)(?:['’](?:ll|re|ve|m))?"
_PUBLISHER = any_of(rf"{_WE}, (?:this|our) (?:web)?site, this blog, (?<!you )(?<!they )(?:may|might|could)")
_OURSELVES = any_of("us, me, (?:this|our|the) (?:web)?site, this blog, our (?:work|testing|journalism)")
_EARNS = any_of("earns?, receives?, gets?, makes?, collects?, paid, accept")
_COMMISSION = any_of(
    "commissions?(?! report), compensation, kickbacks?, (?:referral|affiliate|advertising) (?:fees?|revenue|income)"
)
_MONEY = any_of("money, revenue, income, payments?, fees?, portion, share, cut, percentage")
_TRADE = any_of(r"links?, purchases?, sales?, partners?, companies, brands, retailers, advertisers, affiliate\w*")
_PAYERS = any_of(
    "partners?, advertisers?, companies, brands?, vendors?, providers?, retailers?, shops?, makers?, manufacturers?"
)
_PIECE = any_of("post, article, review, guide, content, page, video")
_HERE = any_of(rf"here, (?:on|in) (?:this|our) (?:{_PIECE}|(?:web)?site|list\w*|rankings?)")
_SAMPLE = any_of("(?:review|test|press|pr) (?:units?|samples?|cop(?:y|ies)), free (?:products|samples)")
_GIVEN = any_of("provid(?:e|ed|ing), suppl(?:y|ied|ying), sen[dt], sending, loan(?:ed|ing), lent, gifted, given, gave")
_HOLDS = any_of("contains?, uses?, using, has, have, are, is, be, includes?, via, through, our, my, no")
_FREE = any_of("free of charge, for free(?! download), at no cost, free samples?")
_NOT_IN_A_LIST = r"(?!,\s\w+ and )"  # of a product's features
_NO_COST = "no (?:extra |additional |added )?(?:cost|charge) to you"

_COMMISSIONS = (
    f"{_PUBLISHER} {_FEW_WORDS}{_EARNS} {_FEW_WORDS}{_COMMISSION}, qualifying purchases",
    f"{_PUBLISHER} {_FEW_WORDS}{_EARNS} (?:{_FEW_WORDS}{_MONEY}|from) {GAP}{_TRADE}, earns? (?:us|me) an?",
    f"{_WE} {_FEW_WORDS}{_EARNS} a (?:small|tiny) (?:cut|fee|share|percentage)",
    f"{_PUBLISHER} {_FEW_WORDS}(?:compensated|rewarded|paid (?:by|if|when|a (?:small )?fee|for purchases))",
    rf"(?:buy|bought|purchase|click|order)\w* {GAP}links?\b{GAP}"
    f"(?:earns?|revenue|fund|{_COMMISSION}|(?:we|us|me|may) {_FEW_WORDS}(?:paid|fee))",
    f"links {GAP}(?:earn|generate|bring|result in) {_FEW_WORDS}(?:{_COMMISSION}|{_MONEY} (?:for|to) {_OURSELVES})",
    f"commissions? {GAP}(?:(?:our|these|affiliate) links|(?:keep|support|fund)s? {_OURSELVES})",
    f"earns {_FEW_WORDS}{_COMMISSION}, (?:{_COMMISSION}|links?) {GAP}{_NO_COST}, paid for referrals",
    f"(?:funded|supported) (?:by|through) {_FEW_WORDS}(?:{_COMMISSION}|affiliate), money (?:through|from) affiliate",
    f"{_PAYERS} {_FEW_WORDS}(?:compensates?|pays? (?:us|me|this (?:web)?site|{_FEW_WORDS}referral fees?))",
    f"{_PAYERS} (?:may )?pay (?:for placement|{GAP}{_HERE})",
    f"(?:paid by|receives {_FEW_WORDS}{_MONEY} from) {GAP}{_HERE}",
    f"(?:compensation|commissions) {_FEW_WORDS}(?:impact|influence|affect), (?:us|me) an? {_FEW_WORDS}{_COMMISSION}",
)
_AFFILIATIONS = (
    rf"(?:purchases?|using|buying) {_FEW_WORDS}(?:our|these|my|affiliate) links {_FEW_WORDS}supports?",
    rf"affiliate links? {_FEW_WORDS}(?:supports? (?:{_OURSELVES}|the blog)|included), earns money {GAP}links",
    f"{_HOLDS} {_FEW_WORDS}(?:affiliated?|referral|sponsored|paid|moneti[sz]ed) links?{_NOT_IN_A_LIST}",
    r"^\W*(?:affiliate|paid) links?(?=\)| below| ahead), links (?:\w+ ){0,4}(?:are|be) (?:moneti[sz]ed|affiliated?)",
    "affiliate (?:commissions?|partnerships?|relationships?), amazon (?:services llc )?associates?",
    rf"(?:participa\w+|member|takes? part) (?:in|of) {GAP}affiliate, affiliate disclosure(?=: \w)",
    rf"(?:{_WE}|(?:this|our) (?:web)?site)(?: is| are| am)? an? (?:\w+ )?(?:affiliate|ambassador)",
    r"(?:we|i) (?:\w+ ){1,3}affiliate (?:partners|networks)",
)
_SPONSORS = (
    rf"(?:this|today['’]s) (?:\w+ )?{_PIECE} (?:is|was|has been) (?:not |kindly )?"
    + any_of(r"sponsored, paid for, brought to you by, made possible by, \w+ in (?:partnership|collaboration) with"),
    f"sponsor(?:ed|s|ing) this {_PIECE}, paid partnership, (?:this|the above) sponsored (?:list|{_PIECE})",
    f"partnered with {GAP}(?:coverage|this {_PIECE}|to bring you)",
    f"(?:listings|placements) are sponsored, this {_PIECE} (?:includes|contains) sponsored",
    r"(?:we|i) (?:\w+ ){1,3}(?:advertising|financial|commercial) (?:relationships?|partnerships?) with",
    f"disclosure: {GAP}(?:partner|sponsor|investor|client|employer|parent company|work(?:ed)? (?:for|at)|shares)s?",
    "an? (?:sponsor|advertiser) (?:of|on) (?:this|our), paid for (?:our|my) (?:travel|trip|flights?|hotel)",
    f"owned by our parent company, (?:disclosure|disclaimer)[:,] {GAP}is our (?:own )?(?:product|tool|app|service)",
)
_SAMPLES = (
    rf"thanks? (?:you )?to {GAP}for (?:the|an?|my) {_SAMPLE}, sent (?:this|these|the) {_FEW_WORDS}for review",
    rf"dank\w* {GAP}(?:rezensionsexemplar|testmuster|testgerät), merci {GAP}service de presse",
    f"{_SAMPLE} {GAP}(?:{_GIVEN}(?<!provide)|from {_PAYERS}), (?:{_GIVEN}|received?|accept) {_FEW_WORDS}{_SAMPLE}",
    f"(?:provided|supplied|loaned|lent|gifted|was sent) {GAP}for (?:this review|review|testing purposes)",
    f"{_GIVEN} (?:to )?(?:us|me) {GAP}(?:{_FREE}|for (?:testing|review)|to (?:test|review))",
    rf"(?:{_GIVEN}|received) {GAP}{_FREE} {GAP}(?:review|test\w*|manufacturer|maker)",
    f"(?:provided|supplied) (?:as samples|free by), {_PAYERS} {_GIVEN} {GAP}we (?:test|review)",
    "(?:lent|loaned|gifted) (?:us|me) (?:this|these|the|an?), gifted (?:to (?:us|me) )?by",
    "(?:we|i) (?:received|were sent|was sent) a complimentary",
    f"thanks to {GAP}for (?:sending|providing|supplying|lending) {_FEW_WORDS}(?:over|samples?|units?)",
    rf"(?:{_GIVEN}|received) {GAP}in (?:exchange|return) for {_FEW_WORDS}(?:review|honest \w+)",
)
_GERMAN = (
    rf"(?:kauf\w*|links?)\b{GAP}(?:erh[aä]lt|bekomm)\w* {GAP}(?:provision|kommission)",
    rf"erhalten {GAP}link {GAP}kommission",
    rf"erhält (?:ggf|gegebenenfalls|eventuell|dafür)\.? {_FEW_WORDS}provision, ^\W+(?:werbe|partner)-?links?",
    rf"(?:wir|ich|uns|mir) {GAP}(?:erh[aä]lt|bekomm|verdien|finanzier)\w* {GAP}(?:provision\w*|vergütung)",
    rf"(?:erh[aä]lt|bekomm|verdien|zahl|finanzier)\w* (?:wir|ich|uns|mir) {GAP}(?:provision\w*|vergütung)",
    rf"(?:wir|ich) {GAP}provision\w* {_FEW_WORDS}(?:erhalten?|bekommen?)",
    "umsatz beteiligt, qualifizierten (?:ver)?käufen",
    r"(?:sind|enth[aä]lt\w*|handelt|nutz\w+|verwende\w+) .{0,80}?(?:affiliate|provisions|partner|werbe)[- ]?links?",
    rf"(?:kostenlos|test(?:gerät|muster)|hersteller|uns|mir) {GAP}"
    "(?:(?:zur verfügung |bereit)gestellt|test überlassen)",
    rf"(?:beitrag|artikel) {GAP}(?:enthält werbung|in (?:kooperation|zusammenarbeit) mit|gesponsert)",
)
_FRENCH = (
    rf"liens? {_FEW_WORDS}(?:d['’]affiliation|affiliés?|sponsorisés?|rémunérés?), particip\w+ {GAP}d['’]affiliation",
    rf"(?:nous|je) {_FEW_WORDS}(?:touch|perc[eo]v|perçoi|recev|reço[iy]|rapport|vers)\w* {_FEW_WORDS}commission",
    rf"(?:peut|pourra\w*) (?:toucher|percevoir|recevoir) {_FEW_WORDS}commission, nous {_FEW_WORDS}rémunérés",
    f"rémunérée?s? {GAP}liens?, nous a été (?:prêté|offert|fourni)e?, réalisée? en partenariat avec",
    "(?:exemplaire|produit|modèle) (?:de test )?(?:prêté|fourni|offert) par",
)
_IBERIAN = (
    rf"(?:enlaces?|links?|ligações) {_FEW_WORDS}afilia\w+, (?:participa\w*|calidad) {GAP}(?:afilia\w+|associados)",
    rf"(?:(?:recib|gan|obten|percib|llev|receb|ganh)\w*(?:mos|o)|(?:puede|podría|pode)\w* \w+) {_FEW_WORDS}"
    r"(?:comisi[oó]n\w*|comiss\w+)",
    rf"compras adscritas, cedid[oa]s? {GAP}(?:prueba|análisis|teste|análise)",
    "(?:artículo|contenido|artigo) patrocinado",
)
_ITALIAN = (
    rf"(?:link|collegamenti) (?:di )?affilia\w+, (?:qualità|partecipa\w*) {GAP}affilia\w+",
    rf"(?:ricev|guadagn|percep)\w+ {_FEW_WORDS}commission[ei], commission[ei] per (?:noi|il (?:nostro )?sito)",
    "(?:ci|mi) è stat[oa] (?:fornit|inviat|prestat)[oa], realizzato in collaborazione con",
)
_DUTCH = (
    rf"(?:ontvang|krijg|verdien)\w* {GAP}commissie, (?:ontvang|krijg)\w* (?:wij|we|ik) {_FEW_WORDS}vergoeding",
    f"(?:fabrikant|ons|mij) {GAP}(?:ter beschikking|beschikbaar) gesteld",
)
_POLISH = (
    rf"link\w* (?:afiliacyjn|partnersk|sponsorowan)\w+, otrzym\w+ {GAP}prowizj\w+, powstał\w* (?:we|przy) współpracy z",
    r"do test\w+ (?:dostarczy|udostępni|wypożyczy)\w+",
)
_NORDIC = (
    r"(?:affiliate|annons|annonse|reklam|reklame)-?(?:länk|lenke|link)\w*, (?:betalt|reklam)[ -]?samarbete",
    f"(?:vi|jag|jeg) {_FEW_WORDS}(?:får?|tjänar?) {_FEW_WORDS}provis[ij]on",
)
# A sentence that has both links and a commission in it is about the page's own, whatever its verb.
_LINKS_THAT_PAY = (
    rf"(?:links?|enlaces?|länk\w+)\b{GAP}(?:provision(?:en)?|commissi(?:e|one|oni)|comisi[oó]n\w*|comiss\w+|prowizj\w+)",
    rf"liens?\b{GAP}(?:une|des|petite) commissions?",
)

IN_ENGLISH = (*_COMMISSIONS, *_AFFILIATIONS, *_SPONSORS, *_SAMPLES)
IN_OTHER_LANGUAGES = (*_GERMAN, *_FRENCH, *_IBERIAN, *_ITALIAN, *_DUTCH, *_POLISH, *_NORDIC, *_LINKS_THAT_PAY)
# Far cheaper to look for than the ties, each of which holds one of these.
STEMS = (
    "af+ili, com+is, compensat, sponsor, provis, prowiz, vergüt, partner, associa, qualif, link, länk, lenke, lien",
    "ambassador, small, tiny, kommission, manufacturer, we test, to you",
    "sample, free, paid, pay, review, referral, sale, gestellt, money",
    "fee, advertis, earn, commercial, collab",
    "no cost, unit, cop[yi], gifted, testing, to test, umsatz, nous a, reward, revenue, disclosure, purchase",
    "kickback, brought to, made possible, parent company, lent , loaned, complimentary, thanks to, honest, überlassen",
    "werbung, kooperation, zusammenarbeit, gesponsert, rémunér, partenariat, prêté, fourni, offert, adscritas, cedid",
    "patrocin, è stat, vergoeding, gesteld, współprac, do test, samarbete",
    "rezension, testmuster, testgerät, presse",
)
