"""A string whose HTML and ICU syntax is shown as tags, and the way back."""

import re
from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass, replace

from catdesk.formats.codes import Code, Inline, Piece
from catdesk.formats.embedded.codes import ATTRIBUTE, CHOICE, bare, embedded_codes
from catdesk.text.icu import SIMPLE_ARGUMENT, IcuError, is_icu, parsed, with_plural_forms
from catdesk.text.tagged import Tag, TagKind, Text
from catdesk.text.tags import nested, tag_faults
from catdesk.text.words import has_words

MAX_CODES = 2000

_ICU_SPECIAL = re.compile(
    rf"(?P<marks>'*+)(?:(?P<kept>{SIMPLE_ARGUMENT.pattern}|#)|(?P<stray>[{{}}][{{}}']*+))"
)
_QUOTES = {'"': "&quot;", "'": "&#39;"}


@dataclass(frozen=True, slots=True)
class TaggedString:
    """A string with tags for its syntax. Tags that it had already keep their numbers."""

    inline: Inline
    is_icu: bool

    @staticmethod
    def of(literal: Text, language: str = "") -> "TaggedString | None":
        """None if it has no syntax, or no words, or syntax that is broken.

        Plurals get a branch for each form that `language` needs.
        """
        text = literal.coded
        if "<" not in text and "{" not in text:
            return None
        try:
            text = with_plural_forms(text, language) if language and is_icu(text) else text
            codes = embedded_codes(text)
        except IcuError:
            return None
        if not 0 < len(codes) <= MAX_CODES:
            return None
        own = max((tag.number for tag in literal.tags), default=0)
        numbered = Inline.of(codes).codes
        tags = {Tag(tag.number + own, tag.kind): code for tag, code in numbered.items()}
        parts, done = [], 0
        for tag, code in tags.items():
            parts += [text[done : code.start], tag.code]
            done = code.end
        tagged = Text("".join([*parts, text[done:]]))
        if not (has_words(tagged.coded) and nested(tagged.tags)):
            return None
        return TaggedString(Inline(tagged, tags), is_icu(text))

    @property
    def text(self) -> Text:
        return self.inline.text

    def tagged(self, target: Text) -> Text | None:
        """A literal translation with this string's tags; None unless it has the same syntax."""
        other = TaggedString.of(target)
        if other is None:
            return None
        unused: defaultdict[tuple[str, TagKind], deque[int]] = defaultdict(deque)
        for tag, code in self.inline.codes.items():
            unused[code.identity, tag.kind].append(tag.number)
        numbers = {tag.number: tag.number for tag in target.tags}
        for tag, code in other.inline.codes.items():
            if tag.kind is not TagKind.CLOSE:
                if not unused[code.identity, tag.kind]:
                    return None
                numbers[tag.number] = unused[code.identity, tag.kind].popleft()
        result = other.text.renumbered(numbers)
        is_whole = not tag_faults(self.text, result)
        is_same = is_whole and bare(self.literal(result).coded) == bare(target.coded)
        return result if is_same else None

    def literal(self, target: Text) -> Text:
        """With the syntax in place of the tags. However they stand, a choice stays well-formed."""
        written = self._written(target, self.inline)
        with suppress(IcuError):
            if not self.is_icu or parsed(written.coded):
                return written
        # The tags of several choices are mixed up, so all are put in the source's order.
        codes = {
            tag: replace(code, key=CHOICE) if code.key.startswith(CHOICE) else code
            for tag, code in self.inline.codes.items()
        }
        return self._written(target, Inline(self.text, codes))

    def _written(self, target: Text, inline: Inline) -> Text:
        own = {tag: Code(tag.code, "") for tag in target.tags if tag not in inline.codes}
        pieces = Inline(inline.text, {**inline.codes, **own}).pieces_for(target)
        return Text(
            "".join(
                self._escaped(piece, pieces[at - 1] if at else "", pieces[at + 1 : at + 2])
                if isinstance(piece, str)
                else piece.raw
                for at, piece in enumerate(pieces)
            )
        )

    def _escaped(self, text: str, before: Piece, after: list[Piece]) -> str:
        if isinstance(before, Code) and before.key.startswith(ATTRIBUTE):
            quote = before.raw[-1]
            text = text.replace(quote, _QUOTES.get(quote, quote))
        if not self.is_icu:
            return text
        # The syntax that follows starts with a brace or #, before which apostrophes count too.
        quotes = bool(after) and isinstance(after[0], Code) and after[0].raw[0] in "{}#"
        return _ICU_SPECIAL.sub(_quoted, text + "#" * quotes).removesuffix("#" * quotes)


def tagged_pair(source: Text, target: Text, language: str) -> tuple[TaggedString, Text] | None:
    """A source and its translation, which may be empty, with the same tags if that can be."""
    for forms in (language, "") if target else (language,):
        string = TaggedString.of(source, forms)
        if string is None:
            return None
        if (tagged := string.tagged(target) if target else target) is not None:
            return string, tagged
    return None


def _quoted(found: re.Match[str]) -> str:
    """The apostrophe of l'{name} would make text of the argument, and a lone brace is no text."""
    marks = found["marks"] + "'" * (len(found["marks"]) % 2)
    if stray := found["stray"]:
        return marks + "'" + stray.replace("'", "''") + "'"
    return marks + found["kept"]
