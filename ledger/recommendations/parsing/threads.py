"""Reads a forum thread post by post, and tells a reader's comment whose it is."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from ledger.recommendations.parsing.dates import date_of_element, dates_in
from ledger.recommendations.parsing.layout import Layout, Region
from ledger.recommendations.parsing.markup import Element, text_of
from ledger.recommendations.parsing.metadata import Metadata
from ledger.recommendations.parsing.text import as_seen, phrases
from ledger.recommendations.parsing.zones import Zone, names_of

_POST = "(?:post|message|msg|comment|reply|topic|answer|entry)"
_BODY = re.compile(
    rf"{_POST} ?(?:body|text|content|message|msg|copy)(?:,|$| \d)|user ?content|usertext body|\b(?:cooked|commtext)\b"
)
_WHOLE_POST = re.compile(rf"(?:^|, )(?:\w+ )?(?:{_POST}|op)(?: \d+| item)?(?:,|$)")
_USER_NAME = phrases(r"\w*user ?name, (?:author|poster|member|user|display|nick) ?(?:name|link), creator, hnuser, fn")
_USER = phrases("authors?, poster, user, member, byline")
_PROFILE = re.compile(r"(?:^|/)(?:u|users?|members?|memberlist|profiles?|people)(?:/|\.php|-\d)|action=profile")
_NOT_THE_POSTER = phrases(r"avatar, edit(?:ed|or)?, reactions?\w*, likes?, thanked, mention, quote")
_NO_NAME = re.compile(r"^[#@]|\d:\d\d|\d \w+ ago|^(?:\d\d?|author|advertisement|member)$", re.IGNORECASE)
_QUOTE = re.compile(r"(?<!select to )(?<!select )quote(?! container)|onebox")
_SIGNATURE = re.compile(r"signature|(?:^|, )sig(?:,|$| ?\d)")
_CONTROLS = phrases("actions?, controls, buttons, reactions?, meta, footer, last edit, edited, thanked by")
_PROFILE_DATE = re.compile(r"join|regist|since|dabei|inscri|member|edit|last", re.IGNORECASE)
_FORUM_ADDRESS = re.compile(
    r"forum|communit|discuss|thread|[/?]topic|viewtopic|/questions?/|/comments/|/t/|//(?:bbs|boards?|ask)\.", re.I
)
_LONGEST_NAME = 40
_LONGEST_HEADER_LINE = 120
_DEEPEST_POST = 12
# Characters of prose outside the posts. More than that is an article, and the posts are its comments.
_MOST_BESIDE_A_FORUM, _MOST_BESIDE_BARE_POSTS = 1500, 300


@dataclass(frozen=True, slots=True)
class _Post:
    whole: Region
    body: Region
    poster: str | None
    posted: str | None
    header: frozenset[int]  # the passages that only name the poster or the time


def find_thread(layout: Layout, metadata: Metadata, url: str, language: str) -> list[int]:
    """The passages of a thread's title and posts, or none if the page is no thread. Marks who posted each."""
    posts = _posts(layout, language)
    if not _is_a_thread(layout, posts, metadata, url):
        for post in posts:
            if layout.zone_at(post.body) is Zone.COMMENTS:
                _credit(layout, post)
        return []
    passages, title = layout.passages, _title(layout, posts[0], metadata)
    if opening := _opening_post(layout, title, posts[0], language):
        posts.insert(0, opening)
    posts = [post for post in posts if post.poster or layout.zone_at(post.body) in (Zone.CONTENT, Zone.COMMENTS)]
    kept = {index for post in posts for index in _credit(layout, post)}
    bodies = {post.body.element for post in posts}
    for region in layout.regions:
        if region.is_block and region.start in kept and (zone := _other_voice(region, bodies)):
            for index in kept.intersection(range(region.start, region.end)):
                kept.remove(index)
                passages[index].zone, passages[index].poster, passages[index].posted = zone, None, None
    for index in kept:
        passages[index].zone = Zone.CONTENT
    return sorted(kept.union(title)) if kept else []


def _posts(layout: Layout, language: str) -> list[_Post]:
    shown = [
        region
        for region in layout.regions
        if region.is_block and _names_a_post(region.names) and region.end > region.start
    ]
    if not shown:
        return []
    regions = {region.element: region for region in layout.regions}
    starts = [region.start for region in layout.regions]
    title = next((region.element for region in layout.regions if region.element.tag == "h1"), None)
    # The opening post may hold the title, but what else holds it is the page.
    around_title = (
        {each for each in title.iterancestors() if not re.search(_POST, names_of(each))} if title is not None else set()
    )
    for is_body in (_is_a_body, lambda region: _WHOLE_POST.search(region.names)):
        bodies = _innermost([region for region in shown if is_body(region) and not _is_quoted(region.element)])
        holders = Counter(parent for body in bodies for parent in islice(body.element.iterancestors(), _DEEPEST_POST))
        posts = []
        for body in bodies:
            whole = body
            for parent in islice(body.element.iterancestors(), _DEEPEST_POST):
                if holders[parent] > 1 or parent.tag in ("main", "body") or parent in around_title:
                    break
                whole = regions.get(parent, whole)
            near = layout.regions[bisect_left(starts, whole.start) : bisect_left(starts, whole.end)]
            posts.append(_read_post(layout, whole, body, near, language))
        if sum(bool(post.poster) for post in posts) * 2 > len(posts):
            return posts
    return []


@lru_cache(maxsize=4096)
def _names_a_post(names: str) -> bool:
    return bool(re.search(f"{_POST}|text|content|cooked|op", names))


def _is_a_body(region: Region) -> bool:
    element = region.element
    if element.get("itemprop") == "text" or element.get("data-role") == "commentContent" or _BODY.search(region.names):
        return True
    return element.get("class") == "content" and "post" in names_of(element.getparent())  # type: ignore[arg-type]


def _innermost(regions: list[Region]) -> list[Region]:
    outer = {parent for region in regions for parent in islice(region.element.iterancestors(), _DEEPEST_POST)}
    return [region for region in regions if region.element not in outer]


def _is_quoted(element: Element) -> bool:
    return _is_quote_or_signature(element.get("class", "")) or any(
        parent.tag == "blockquote" or _is_quote_or_signature(parent.get("class", ""))
        for parent in islice(element.iterancestors(), 4)
    )


@lru_cache(maxsize=1024)
def _is_quote_or_signature(classes: str) -> bool:
    return bool(re.search(r"(?<!to)(?<!select)quote(?!d|able)|(?<!post-)signature", classes.lower()))


def _read_post(layout: Layout, whole: Region, body: Region, near: Sequence[Region], language: str) -> _Post:
    inside = set(body.element.iter())
    # What stands outside the post's words comes first: a name within them may be anybody's.
    around = sorted((each for each in near if not _is_quoted(each.element)), key=lambda each: each.element in inside)
    named = min(_names(layout, around, inside), key=lambda found: found[0], default=None)
    dated = next(_dates(layout, whole, body, around, language), None)
    header = {found[1] for found in (named, dated) if found}
    header = {index for index in header if len(layout.passages[index].text) <= _LONGEST_HEADER_LINE}
    lines = frozenset(header if len(header) < body.end - body.start else ())
    return _Post(whole, body, named[2] if named else None, dated[0] if dated else None, lines)


def _names(
    layout: Layout, regions: Sequence[Region], inside: set[Element]
) -> Iterator[tuple[tuple[bool, int], int, str]]:
    """Each name that may be the poster's, after how far it is to be doubted and its passage."""
    for region in regions:
        element = region.element
        parents = list(islice(element.iterancestors(), 2))
        is_link = element.tag == "a"
        if any(parent.get("itemprop") == "author" for parent in parents) and (is_link or "name" in region.names):
            doubt = 0
        elif _USER_NAME.search(region.names):
            doubt = 1
        elif is_link and _PROFILE.search(element.get("href", "")):
            doubt = 2
        elif is_link and any(_USER.search(names_of(parent)) for parent in parents):
            doubt = 3
        elif _USER.search(region.names) or (element.tag == "dt" and element.find("strong") is not None):
            doubt = 4
        else:
            continue
        name = as_seen(text_of(element, 200)).removeprefix("by ").removesuffix(" says:").removesuffix(" wrote:")
        is_name = 1 < len(name) <= _LONGEST_NAME and not _NO_NAME.search(name)
        is_shown = region.end - region.start == 1 and name in layout.passages[region.start].text
        if is_name and is_shown and not _NOT_THE_POSTER.search(region.names):
            yield (element in inside, doubt), region.start, name


def _dates(
    layout: Layout, whole: Region, body: Region, around: Sequence[Region], language: str
) -> Iterator[tuple[str, int]]:
    def is_of_the_post(index: int) -> bool:
        text, label = layout.passages[index].text, layout.passages[index - 1].text if index else ""
        return not _PROFILE_DATE.match(text) and not (len(label) < 14 and _PROFILE_DATE.match(label) and "ed" in label)

    for region in around:
        if region.end > region.start and (iso := date_of_element(region, language)) and is_of_the_post(region.start):
            yield iso, region.start
    # Some forums put the date on a bar of its own, just above the post.
    outside = (*range(body.start - 1, whole.start - 1, -1), *range(body.end, whole.end))
    for index in (*outside, *range(whole.start - 1, max(-1, whole.start - 3), -1), body.start, body.start + 1):
        if index < whole.end and len(text := layout.passages[index].text) <= _LONGEST_HEADER_LINE:
            is_prose = body.start <= index < body.end and text.endswith((".", "!", "?"))
            yield from (
                (iso, index) for iso, _, _ in dates_in(text, language) if is_of_the_post(index) and not is_prose
            )


def _is_a_thread(layout: Layout, posts: list[_Post], metadata: Metadata, url: str) -> bool:
    if not posts or metadata.is_discussion:
        return bool(posts)
    replies = [post for post in posts if layout.zone_at(post.body) is Zone.CONTENT]
    if len(posts) < 2 or (not _FORUM_ADDRESS.search(url) and len(replies) * 2 <= len(posts)):
        return False
    within = {index for post in posts for index in range(post.whole.start, post.whole.end)}
    prose = (p for i, p in enumerate(layout.passages) if i not in within and p.zone is Zone.CONTENT and p.linked < 0.5)
    beside = sum(len(passage.text) for passage in prose if len(passage.text) > 80)
    if not _FORUM_ADDRESS.search(url):
        return beside <= _MOST_BESIDE_BARE_POSTS
    # On a blog, the first "post" is the article, and the rest are its comments.
    return beside <= _MOST_BESIDE_A_FORUM and not (metadata.is_article and len(replies) < 2)


def _title(layout: Layout, first: _Post, metadata: Metadata) -> list[int]:
    above = list(enumerate(layout.passages[: first.body.start]))
    stated = [
        index for index, each in above if len(each.text) > 8 and any(t.startswith(each.text) for t in metadata.titles)
    ]
    headings = [index for index in stated if layout.passages[index].level]
    return headings[:1] or [index for index, each in above if each.level == 1][-1:] or stated[-1:]


def _opening_post(layout: Layout, title: list[int], first: _Post, language: str) -> _Post | None:
    """Some forums set the question in other markup than its replies."""
    between = range(title[0] + 1, first.whole.start) if title else range(0)
    prose = [i for i in between if (p := layout.passages[i]).zone is Zone.CONTENT and len(p.text) > 80 > p.linked * 160]
    holders = [each for each in layout.regions if prose and each.start <= prose[0] and prose[-1] < each.end]
    holders = [each for each in holders if each.is_block and each.end <= first.whole.start]
    if not holders:
        return None
    whole, body = holders[0], next((each for each in reversed(holders) if each.element.tag != "p"), holders[-1])
    near = [each for each in layout.regions if whole.start <= each.start < whole.end]
    return _read_post(layout, whole, body, near, language)


def _credit(layout: Layout, post: _Post) -> list[int]:
    indices = [index for index in range(post.body.start, post.body.end) if index not in post.header]
    for index in indices:
        layout.passages[index].poster, layout.passages[index].posted = post.poster, post.posted
    return indices


def _other_voice(region: Region, bodies: set[Element]) -> Zone | None:
    element = region.element
    if element in bodies or bodies.isdisjoint(element.iterancestors()):
        return None
    if _SIGNATURE.search(region.names):
        return Zone.SIGNATURE
    if element.tag == "blockquote" or _QUOTE.search(region.names):
        return Zone.QUOTATION
    return Zone.NAVIGATION if element.tag == "button" or _CONTROLS.search(region.names) else None
