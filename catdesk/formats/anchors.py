"""Links to headings, whose anchors are made from words that translation changes."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from html import escape, unescape
from urllib.parse import unquote

from catdesk.formats.passages import Passage
from catdesk.formats.textfile import Splice
from catdesk.formats.units import Translations
from catdesk.text.tagged import Text

# After "](", a definition's colon, or href=, and perhaps the name of a page.
_LINK = re.compile(
    r"""(?:\]\(|\]:|\bhref\s*=)\s*+["'<]?(?![a-z]+://)[^\s#()"'<>]{0,300}+#([^\s()"'<>]{1,300})""",
    re.I,
)
_OWN_ID = re.compile(r"""\b(?:id|name)\s*=\s*["']?([^\s"'<>]+)|\{:?\s*#([^\s{}]+)""", re.I)


def linked_anchors(text: str) -> set[str]:
    """The anchors that a page's links lead to, in itself or in its neighbours."""
    return {unquote(unescape(found)).replace("\\", "") for found in _LINK.findall(text)}


def kept_anchors(
    text: str, headings: Sequence[Passage], translations: Translations
) -> Iterator[Splice]:
    """An HTML anchor for each heading that a link leads to, if its automatic one has changed."""
    own = {first or second for first, second in _OWN_ID.findall(text)}
    old = _slugs(_words(each, each.inline.text) for each in headings)
    new = _slugs(_words(each, _target(each, translations)) for each in headings)
    exact = {slug: index for index, slug in enumerate(old)}
    loose = {_letters(slug): index for index, slug in reversed(list(enumerate(old)))}
    anchors = defaultdict(list)
    for anchor in sorted((linked_anchors(text) | translations.anchors) - own):
        index = exact.get(anchor, loose.get(_letters(anchor)))
        if index is not None and new[index] != old[index]:
            anchors[index].append(f'<a id="{escape(anchor)}"></a>')
    for index, markup in anchors.items():
        yield Splice(headings[index].start, headings[index].start, "".join(markup))


def _target(heading: Passage, translations: Translations) -> Text:
    translation = translations.of(str(heading.start), heading.inline.text)
    return (translation and translation.target) or heading.inline.text


def _words(heading: Passage, text: Text) -> str:
    pieces = heading.inline.pieces_for(text)
    return "".join(str(each) for each in pieces if isinstance(each, str) or each.raw[:1] in "`:$")


def _slugs(headings: Iterable[str]) -> list[str]:
    """As GitHub makes them."""
    seen: Counter[str] = Counter()
    slugs = []
    for words in headings:
        kept = (
            c for c in words.strip().lower() if c in " -_" or unicodedata.category(c)[0] in "LMN"
        )
        slug = "".join(kept).replace(" ", "-")
        slugs.append(f"{slug}-{seen[slug]}" if seen[slug] else slug)
        seen[slug] += 1
    return slugs


def _letters(anchor: str) -> str:
    """Other renderers differ from GitHub in their punctuation, case and accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", anchor).casefold()))
