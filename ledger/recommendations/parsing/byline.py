"""Finds who wrote a page."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ledger.recommendations.parsing.dates import without_dates
from ledger.recommendations.parsing.layout import Layout, PassageSpan
from ledger.recommendations.parsing.markup import text_of
from ledger.recommendations.parsing.metadata import Metadata
from ledger.recommendations.parsing.text import any_of, as_seen, phrases, squashed
from ledger.recommendations.parsing.zones import Zone

_BY = any_of(
    r"by, authors?(?:\(s\))?, von, autor(?:in|a|ka)?, par, auteur, por, di, a cura di, autore, door, av, af, przez",
    "te(?:x|ks)t, words(?=:), texto de",
)
_DEED = any_of(
    "written, words, posted, published, review(?:ed)?, test(?:ed)?, guide, story, article, updated, geschrieben",
    "authored, recipe, interview, compiled, created, curated, researched, report(?:ed|ing), verfasst, getestet",
    "veröffentlicht, écrit, rédigé, publié, escrito, publicado, scritto, pubblicato, geschreven, skrive[nt]",
)
# "By", alone or after a few words that say what was done: "Posted in Kitchen by", "Written and tested by".
_CREDIT = re.compile(
    rf"(?:^|[|•·—–] ?)(?:(?:\w+ )?{_DEED} (?:(?:in|and|&) (?:\w+,? ){{1,3}}?)?|à \d\d?h\d\d )?{_BY}(?!\w) ?:? ?"
    r"|(?:^scritto |\| ?)da ",
    re.IGNORECASE,
)
# Whoever looked the text over is often credited first, and counts only if nobody is said to have written it.
_SECOND_READER = re.compile(r"\W*(?:\w+ )?(?:reviewed|updated) by", re.IGNORECASE)
_WRITTEN_BY = re.compile(r"(?:written|authored|posted) by\b|author:", re.IGNORECASE)
_BIOGRAPHY = re.compile(
    r"(?:\S+ ){1,3}has (?:spent|worked|written|covered) |(?:\S+ ){1,3}(?:is|was|has been) (?:an?|the) [^.]{0,50}?"
    r"(?:writer|editor|journalist|author of|blogger|marketer|contributor|reporter|head of|specialist|manager at)",
    re.IGNORECASE,
)
_SIGN_OFF = re.compile(r"(?:[—–~-]+|(?:\. ?){3}|…) ?")
_AUTHOR_ELEMENT = phrases("authors?, byline, autor, auteur, autore, writer, contributor")
_AUTHOR_PAGE = re.compile(r"/(?:authors?|autor(?:en|e)?|auteurs?|profile|contributors?|writers?|staff)(?:/|\b)")
_AUTHOR_BOX = phrases(
    "(?:about |meet )?the (?:author|writer), über d(?:en|ie) autor(?:in)?, à propos de l['’]auteur",
    "sobre (?:el|la|o|a) autora?",
)
_DEADLINE = phrases("expires, until, ends")
_READING_TIME = re.compile(r"\d+[- ]min(?:ute)?s?\.? (?:read|lesezeit|de lectur[ea])", re.IGNORECASE)
_JOB_TITLE = r"(?:(?:senior|staff|contributing|deputy|managing|associate|freelance) )?(?:writer|editor|reporter)"
_TITLE_BEFORE_A_NAME = re.compile(rf"^{_JOB_TITLE},? ", re.IGNORECASE)
_TITLE_LINE = re.compile(_JOB_TITLE, re.IGNORECASE)
_END_OF_NAMES = re.compile(r" ?[|•·(/:@]| [—–-](?: |$)|\d|(?<=\w{3})\.(?: |$)")
_BETWEEN_NAMES = re.compile(r" ?, (?:and )?| (?:and|&|und|et|y|e|en|och|og|i) ")
_PARTICLES = frozenset({"van", "von", "der", "den", "de", "del", "della", "di", "da", "dos", "la", "le", "al", "bin"})
_ROLE = phrases(
    "senior, former, contribut(?:or|ing), editor, writer, reporter, correspondent, freelancer?, founder, ceo, head",
    "director, manager, updated, published, posted, last, reviewed, edited, fact, redakteur(?:in)?, journaliste",
    "columnist, journalist, specialist, expert, strategist, analyst, consultant, engineer, officer, president, lead",
    "marketing, marketer, content, copywriter, seo, product, digital, chief, executive, associate, assistant, deputy",
    "sponsored, managing, editorial, co-founder, owner, intern, coordinator, certified, rédact(?:eur|rice), redactora?",
    "redattore",
)
_NOT_A_NAME = phrases(
    "admin, administrator, unknown, user, authors?, about, share, read, more, home, blog, news, reviews?, comments?",
    "follow, subscribe, best, top, guide, contents, min, our, your, this, view, all, posts?, https?, www, buy, photo",
    "images?, join, see, meet, learn, get, sign, log, contact, we, i, hi, hello, welcome, table, offer, free",
    r"facebook, twitter, linkedin, instagram, pinterest, youtube, e-?mail, print, save, copy, home, categor\w+, tags?",
    r"(?:mon|tues|wednes|thurs|fri|satur|sun)day, (?:mon|diens|donners|frei|sams|sonn)tag, mittwoch, key, quick, how",
    "what, why, sort, filter, back, listen, updates?, articles?",
    "disclosure, advertis(?:er|ement), summary, overview, introduction, links?, press release, pressemitteilung",
    "bluesky, mastodon, threads, tiktok, reddit, discord, whatsapp, telegram, flipboard, rss, website, newsletter",
)
_HONORIFIC = re.compile(r"^(?:(?:Dr|Prof|Mr|Mrs|Ms)\.? )+")
_TEAM = re.compile(
    r"(?:The )?(?:[\w.&-]+ ){1,3}(?:Team|Staff|Editors|Redaktion)|(?:Team|Redaktion|Redazione) [A-Z][\w.-]+"
)
_UNSPACED_NAME = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af ]{2,8}")
_LONGEST_BYLINE = 160
_MOST_WORDS_IN_A_NAME = 4


@dataclass(frozen=True, slots=True)
class Byline:
    name: str
    quote: PassageSpan | None = None


def find_byline(layout: Layout, metadata: Metadata, opening: list[int], closing: list[int]) -> Byline | None:
    """The credit shown by the headline, else the author in the metadata, else whoever the layout points to."""
    for names in _candidates(layout, metadata, opening, closing):
        if names:
            quotes = (layout.locate(name, [*opening, *closing]) for name in names)
            return Byline(", ".join(names), _spanning([quote for quote in quotes if quote]))
    site_names = {squashed(name) for name in metadata.site_names}
    for name, *_ in metadata.authors:
        quote = layout.locate(name, [*opening, *closing])
        stands_alone = quote and layout.passages[quote.passage].text.removeprefix("By ") == name
        is_a_name = len(name) < 60 and not _NOT_A_NAME.search(name) and not _ROLE.search(name)
        if is_a_name and (stands_alone or squashed(name) not in site_names):
            return Byline(name, quote)
    return None


def is_a_credit(line: str) -> bool:
    credit = _CREDIT.search(without_dates(line)) if len(line) <= _LONGEST_BYLINE else None
    return bool(credit and _names_in(credit.string[credit.end() :]))


def _candidates(layout: Layout, metadata: Metadata, opening: list[int], closing: list[int]) -> Iterator[list[str]]:
    site_names = {squashed(name) for name in metadata.site_names}
    people = [authors for authors in metadata.authors if squashed(authors[0]) not in site_names]
    declared = list(
        filter(
            None,
            (
                [
                    name
                    for author in authors
                    for name in _names_in(author)
                    if author == authors[0] or not _TEAM.fullmatch(name)
                ]
                for authors in people
            ),
        )
    )
    second_readers = [index for index in opening if _SECOND_READER.match(layout.passages[index].text)]
    bios = list(_with_a_biography(layout))

    def in_full(names: list[str]) -> list[str]:
        """The metadata knows where a name ends and a job title begins, and a biography knows the surname."""
        for known in (*declared, *bios) if names else ():
            if known[0].startswith(f"{names[0]} ") or (len(known) >= len(names) and known[0] in names[0]):
                return known if len(known) >= len(names) else [known[0], *names[1:]]
        return names

    yield from (in_full(_credited(layout, index)) for index in opening if index not in second_readers)
    # The metadata may name only the account that posted it.
    yield from (names for names in map(in_full, _in_an_author_box(layout)) if names in bios)
    # "Reviewed by" credits the author of a review, unless the page shows another.
    yield from (names for names in declared if not second_readers or layout.locate(names[0], [*opening, *closing]))
    yield from map(in_full, _in_author_elements(layout, [index for index in opening if index not in second_readers]))
    yield from (in_full(_credited(layout, index)) for index in second_readers)
    yield from declared
    yield from _beside_the_date(layout, opening)
    yield from _standing_alone(layout, opening)
    for index in closing:
        yield in_full(_credited(layout, index))
        text = layout.passages[index].text
        if (dash := _SIGN_OFF.match(text)) and _is_full_name(text[dash.end() :]):
            yield [text[dash.end() :]]
    for index, passage in enumerate(layout.passages):
        if passage.zone <= Zone.MARGIN and _WRITTEN_BY.match(passage.text):
            yield in_full(_credited(layout, index))
    yield from map(in_full, _in_author_elements(layout, closing))
    yield from _in_an_author_box(layout)
    yield from bios[:1] if len(bios) == 1 else ()


def _with_a_biography(layout: Layout) -> Iterator[list[str]]:
    """A name on a line of its own, with "Ida is an editor at…" below."""
    passages = layout.passages
    for index, passage in enumerate(passages):
        if passage.zone <= Zone.MARGIN and len(passage.text) < 40 and " " in passage.text:
            first, below = passage.text.split()[0], (each.text[:200] for each in passages[index + 1 : index + 3])
            is_told_of = any(text.startswith(first) and _BIOGRAPHY.match(text) for text in below)
            if is_told_of and _is_full_name(passage.text):
                yield [passage.text]


def _standing_alone(layout: Layout, opening: list[int]) -> Iterator[list[str]]:
    """A team's name, or one right below the headline that the page repeats below the article."""
    for place, index in enumerate(opening[1:6]):
        text = layout.passages[index].text
        if _TEAM.fullmatch(text) and not layout.passages[index].level and not _NOT_A_NAME.search(text):
            yield [text]
        elif place == 0 and not layout.passages[index].level and _is_full_name(text) and text.count(" ") == 1:
            later = [each for each in layout.passages[index + 10 :] if text in each.text]
            if 0 < len(later) <= 2 and later[0].text == text and not later[0].level and not text.isupper():
                yield [text]


def _credited(layout: Layout, index: int) -> list[str]:
    """The names after "By", which may be set on lines of their own."""
    passage = layout.passages[index]
    if len(passage.text) > _LONGEST_BYLINE or passage.level == 1:
        return []
    text = without_dates(passage.text)
    credit = _CREDIT.search(text)
    if not credit:
        return []
    if rest := text[credit.end() :]:
        names = _names_in(_TITLE_BEFORE_A_NAME.sub("", rest))
        # "By Friday, the kettle had boiled dry." is a sentence.
        is_sentence = text.endswith(".") and sum(word.islower() for word in rest.split()) > 3
        return [] if is_sentence and not any(" " in name for name in names) else names
    following = [passage.text[:_LONGEST_BYLINE] for passage in layout.passages[index + 1 : index + 4]]
    names = _names_in(following[0]) if following else []
    if len(following) == 3 and following[1] in ("|", ",", "&", "and"):
        names += [name for name in _names_in(following[2]) if " " in name]
    return names


def _in_author_elements(layout: Layout, indices: list[int]) -> Iterator[list[str]]:
    nearby = set(indices)
    for region in layout.regions:
        if region.start not in nearby or region.end - region.start > 4:
            continue
        if _AUTHOR_ELEMENT.search(region.names) or _AUTHOR_PAGE.search(region.element.get("href", "")):
            shown = layout.passages[region.start].text[:_LONGEST_BYLINE]
            own = as_seen(text_of(region.element, _LONGEST_BYLINE))
            if own and (own in shown or shown in own):
                text = min(own, shown, key=len)
                credit = _CREDIT.match(text)
                text = text[credit.end() :] if credit else text
                # A lone word is a name only if it is all that the element says: "Join the team" is not by Join.
                names = _names_in(text)
                yield names if names and (" " in names[0] or names[0] == text.rstrip(" ,|")) else []


def _in_an_author_box(layout: Layout) -> Iterator[list[str]]:
    for index, label in enumerate(layout.passages):
        if len(label.text) < 30 and label.zone is not Zone.COMMENTS and _AUTHOR_BOX.fullmatch(label.text.rstrip(":")):
            for line in layout.passages[index + 1 : index + 3]:  # a job title may come first
                yield [name for name in _names_in(line.text[:_LONGEST_BYLINE])[:1] if " " in name]


def _beside_the_date(layout: Layout, opening: list[int]) -> Iterator[list[str]]:
    """A bare name counts only on or next to a line that gives the date, the reading time or a job title."""
    for index in opening:
        text = layout.passages[index].text
        if len(text) > _LONGEST_BYLINE:
            continue
        if _DEADLINE.search(text):
            continue
        dateless = "" if _TITLE_LINE.fullmatch(text) else _READING_TIME.sub("|", without_dates(text))
        if dateless == text:
            continue
        neighbours = [layout.passages[near] for near in (index - 1, index + 1) if near in opening]
        lines = [near.text for near in neighbours if near.level not in (1, 2) and near.zone <= Zone.MARGIN]
        for line in (*re.split(r"[|•·—–]", dateless), *lines):
            if _is_full_name(name := line.strip(" ,")):
                yield [name]


def _is_full_name(text: str) -> bool:
    if _UNSPACED_NAME.fullmatch(text):
        return True
    return len(text) < 40 and " " in text and not text[0].islower() and _names_in(text) == [text]


def _names_in(credit: str) -> list[str]:
    """The names that a credit opens with, without the job titles and dates that follow."""
    credit = _HONORIFIC.sub("", without_dates(credit))
    if (
        (team := _TEAM.match(credit))
        and not credit[team.end() :].strip(" |•·,")
        and team[0].count(" ") < 2 + credit.startswith("The ")
    ):
        return [team[0]]
    names: list[str] = []
    for part in _BETWEEN_NAMES.split(_END_OF_NAMES.split(credit, maxsplit=1)[0]):
        words: list[str] = []
        for word in part.split():
            if _ROLE.fullmatch(word) or (word[0].islower() and word not in _PARTICLES) or not word[0].isalpha():
                break
            words.append(word)
        while words and (words[-1] in _PARTICLES or words[-1] == "Lesezeit"):
            words.pop()
        name = " ".join(words).rstrip(",")
        is_plausible = name != "The" and 0 < len(words) <= _MOST_WORDS_IN_A_NAME and not _NOT_A_NAME.search(name)
        is_job_title = _ROLE.search(part) or _TEAM.fullmatch(part) or len(words) < 2
        if not is_plausible or (names and is_job_title):
            break
        names.append(name)
    return names


def _spanning(quotes: Sequence[PassageSpan]) -> PassageSpan | None:
    """One quote over the names that share the first one's passage."""
    if not quotes:
        return None
    together = [quote for quote in quotes if quote.passage == quotes[0].passage]
    return PassageSpan(quotes[0].passage, min(quote.start for quote in together), max(quote.end for quote in together))
