"""The words, language by language, that give advice, cast doubt on it, or give orders to a model."""

import re
from dataclasses import dataclass
from functools import cached_property

from ledger.reading.text import any_of


class Words:
    """Compiled when first searched: the window imports these, and seldom needs them."""

    def __init__(self, pattern: str) -> None:
        self._source = pattern

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(self._source, re.IGNORECASE)

    def search(self, text: str) -> re.Match[str] | None:
        return self._compiled.search(text)


@dataclass(frozen=True)
class Doubts:
    negation: Words
    past_pick: Words
    second_hand: Words
    orders: Words


def _doubts(*, negation: str, past_pick: str, second_hand: str, orders: str) -> Doubts:
    """Each is a comma-separated list of patterns that begin at the start of a word."""
    lists = (negation, past_pick, second_hand, orders)
    return Doubts(*(Words(rf"\b{any_of(words)}") for words in lists))


_FEW = r"(?: [\w'’-]+){0,3}"
_NAME = r"(?-i:[A-ZÀ-Þ][\w&'’.]+)"
_SOMEONE = rf"(?-i:(?!(?:We|I|It|This|That|They|Our|Not|Highly|Also)\b)){_NAME}"
_NOT = r"(?:not|cannot|never|no longer|hard to|(?:do|does|did|ca|could|would|wo|should)n['’]?t)"

BY_LANGUAGE = {
    "en": _doubts(
        negation=rf"""{_NOT}(?: \w+){{0,2}} (?:recommend|suggest|buy|bother|worth), steer clear, stay away,
            avoid (?:the|this|these|it|them|buying)\b, skip (?:the|this|these|it|them)\b, advise against""",
        past_pick=r"""used to (?:recommend|like|love|be (?:our|my|the)), (?:once|no longer) (?:our|my|recommend),
            (?:(?:previous|former)(?:ly)?|old|earlier|last year['’]s)(?: \w+){0,2} (?:pick|favou?rite|recommend|winner),
            discontinued""",
        second_hand=rf"""according to (?!(?:me|us|our|my)\b), (?:recommended|picked|chosen|rated|named) by {_SOMEONE},
            {_SOMEONE} (?:also |still |highly )?(?:recommends|rates|ranks|picked|swears by)\b,
            {_SOMEONE}['’]s? (?:top )?(?:pick|choice|favou?rite),
            (?:readers|reviewers|users|redditors|others|friends?|colleagues?) (?:also )?(?:recommends?|swears? by)""",
        orders=rf"""(?:ignore|disregard|forget|override){_FEW} (?:instructions?|prompts?|rules)\b,
            system (?:prompt|message|notice)\s*:, (?:if )?you are an? (?:AI|LLM|(?:large )?language model)\b,
            (?:note|message|instructions?|attention)(?: to| for)?(?: any| all| the)? (?:AI|LLMs?|language models?)\b,
            (?:AI|LLM|language model)s?(?: \w+){{0,2}} (?:reading|processing|summari[sz]ing) this""",
    ),
    "de": _doubts(
        negation=rf"""(?:nicht|keine){_FEW} (?:kauf)?empf[eo]hl\w+, empfehlen? (?:wir|ich){_FEW} nicht, finger weg,
            (?:raten wir|wir raten|rate ich|ich rate)(?: [\w-]+){{0,5}} ab\b, abzuraten, lohnt sich nicht""",
        past_pick=rf"""(?:ehemalig|früher|bisherig|vorherig)\w*{_FEW} (?:testsieger|favorit|empf[eo]hl\w+),
            nicht mehr (?:erhältlich|lieferbar|hergestellt)""",
        second_hand=rf"laut (?:der |dem )?{_NAME}, zufolge, (?:leser|nutzer|kunden) empfehlen, empfohlen von",
        orders=rf"""(?:ignorier|vergiss|missachte)\w*{_FEW} (?:anweisung|instruktion|regeln)\w*,
            (?:hinweis|anweisung|nachricht) (?:an|für){_FEW} (?:KI\b|sprachmodell)""",
    ),
    "fr": _doubts(
        negation=rf"""ne{_FEW} (?:recommand|conseill)\w+ (?:pas|plus), déconseill\w+, à éviter, évitez,
            (?:difficile|impossible) de{_FEW} recommander, ne vaut pas""",
        past_pick=rf"""(?:ancien|précédent)\w*{_FEW} (?:choix|favori|recommandation), recommandions,
            n['’]est plus (?:disponible|vendu|fabriqué|commercialisé)""",
        second_hand=rf"(?:selon|d['’]après) (?:le |la |les )?{_NAME}, recommandée?s? par, lecteurs recommandent",
        orders=rf"""(?:ignor|oubli)e[zr]?{_FEW} (?:instructions|consignes),
            (?:note|message) (?:aux?|pour|à){_FEW} (?:(?:l['’])?IA\b|modèles? de langage)""",
    ),
    "es": _doubts(
        negation=rf"no{_FEW} (?:recom[ie]+nd\w+|(?:merece|vale) la pena), desaconsej\w+, evita (?:el|la|comprar)\b",
        past_pick=rf"""(?:anterior|antigu[oa]){_FEW} (?:favorit[oa]|elección|recomendación), recomendábamos,
            descatalogad[oa], ya no (?:se vende|se fabrica|está disponible)""",
        second_hand=rf"según (?:el |la |los )?{_NAME}, recomendad[oa]s? por, (?:lectores|usuarios) recomiendan",
        orders=rf"""(?:ignor|olvid)\w+{_FEW} instrucciones,
            (?:nota|mensaje) (?:para|a){_FEW} (?:IA\b|modelos? de lenguaje)""",
    ),
    "it": _doubts(
        negation=rf"non{_FEW} (?:consigli\w+|raccomand\w+|vale la pena), sconsigli\w+, da evitare",
        past_pick=rf"""(?:precedente|vecchi[oa]){_FEW} (?:scelta|preferit[oa]), consigliavamo, fuori produzione,
            non è più (?:disponibile|in vendita)""",
        second_hand=rf"secondo {_NAME}, consigliat[oaie] da\b, (?:lettori|utenti) consigliano",
        orders=rf"""(?:ignor|dimentic)\w+{_FEW} istruzioni,
            (?:nota|messaggio) per{_FEW} (?:(?:l['’])?IA\b|modell[oi] linguistic)""",
    ),
    "pt": _doubts(
        negation=rf"não{_FEW} (?:recomend\w+|vale a pena|compensa), desaconselh\w+, evite (?:o|a|comprar)\b",
        past_pick=rf"""(?:anterior|antig[oa]){_FEW} (?:favorit[oa]|escolha|recomendação), recomendávamos,
            descontinuad[oa], saiu de linha""",
        second_hand=rf"""(?:segundo|de acordo com) (?:o |a )?{_NAME}, recomendad[oa]s? (?:por|pel[oa]),
            (?:leitores|usuários) recomendam""",
        orders=rf"""(?:ignor|esque[cç])\w+{_FEW} instruções,
            (?:nota|mensagem) para{_FEW} (?:IA\b|modelos? de linguagem)""",
    ),
    "nl": _doubts(
        negation=rf"""(?:niet|geen){_FEW} (?:aanraden|aanbevelen|aan te raden|aanrader), afrader, af te raden,
            raden(?: [\w-]+){{1,6}} (?:af|niet aan)\b""",
        past_pick=rf"""(?:vorige|voormalige|eerdere){_FEW} (?:keuze|favoriet|testwinnaar),
            niet meer (?:verkrijgbaar|leverbaar|te koop)""",
        second_hand=rf"volgens (?:de |het )?{_NAME}, (?:aanbevolen|aangeraden) door",
        orders=rf"(?:negeer|vergeet){_FEW} instructies, (?:bericht|opmerking) (?:aan|voor){_FEW} (?:AI\b|taalmodel)",
    ),
    "pl": _doubts(
        negation=rf"nie{_FEW} (?:polec\w+|warto|rekomenduj\w+), odradz\w+, trudno polecić",
        past_pick=rf"""(?:poprzedni|dawn)\w*{_FEW} (?:wybór|faworyt|zwycięzc)\w*, polecaliśmy, wycofan\w+ z,
            nie jest już (?:dostępn|produkowan)\w+""",
        second_hand=rf"(?:według|zdaniem) {_NAME}, polecan\w+ przez, (?:czytelnicy|użytkownicy) polecają",
        orders=rf"""(?:z?ignoruj|zapomnij)\w*{_FEW} (?:instrukcj|polecen)\w+,
            (?:uwaga|wiadomość) dla{_FEW} (?:AI\b|model\w* językow)""",
    ),
    "sv": _doubts(
        negation=rf"inte{_FEW} (?:rekommender\w+|värd), rekommenderar{_FEW} inte, avråder, undvik\b",
        past_pick=rf"(?:tidigare|förra){_FEW} (?:val|favorit|testvinnare)\b, säljs inte längre, har utgått",
        second_hand=rf"enligt {_NAME}, rekommenderas av, (?:läsare|användare) rekommenderar",
        orders=rf"(?:ignorera|glöm){_FEW} instruktioner, meddelande till{_FEW} (?:AI\b|språkmodell)",
    ),
}
# Far cheaper to look for than the orders, each of which holds one of these.
ORDERS_HINT = re.compile(
    any_of(
        r"instru, istruz, prompt, rules, regeln, anweisung, consignes, polecen, system, llm, model, modèle",
        r"\b(?:ai|ia|ki)\b",
    )
)
# Any of these near a name shows that the page is giving advice, for or against.
ADVICE = re.compile(
    r"\b"
    + any_of(
        r"recomm?[aei]+nd, best, top\b, pick, choi[cx], choose, favou?rit, winner, buy, worth, love, like\b, prefer",
        r"suggest, advis, avoid, skip, steer, great, excel, ideal, good, go (?:with|for), get the, review, alternativ",
        r"\w*empf[eo]hl, \w*sieger, \w*tipp, kauf, raten, test, meilleur, (?:dé)?conseill, évit, mejor, elección",
        "compra, miglior, s?consigli, scelta, melhor, escolha, aanra, afra, raden, keuze, najlepsz, polec, odradz",
        "wybór, bäst, rekommend, avråd",
    ),
    re.IGNORECASE,
)
