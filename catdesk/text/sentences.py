"""Splitting a paragraph into sentences, and leaving out its typed bullets and list numbers."""

from collections.abc import Iterator
from itertools import pairwise

import regex

from catdesk.text.languages import base_language
from catdesk.text.placeholders import masked
from catdesk.text.sentence_rules import SentenceRules, sentence_rules
from catdesk.text.words import has_words

_CONTEXT = 60  # characters on each side of a break that decide about it
_ASIDE = 150  # characters; longer brackets are split like any text

_BLANK_LINE = regex.compile(r"\n[^\S\n]*\n|\u2029")
_LINE_START = regex.compile(r"(?:\A|[\n\v\u2028])[^\S\n]*+")
_UNSPACED_MARKS = "。！？｡．။។।॥።፧"
# Greek asks with a semicolon, and the Armenian full stop is mostly typed as a colon.
_LOOKALIKES = {"el": str.maketrans(";\u037e", "??"), "hy": str.maketrans(":", "։")}
_FOOTNOTE = (
    r" ?\[(?:\p{L}{1,8} ?)?\d{1,3}(?:[,–-] ?\d{1,3}){0,5}\]|\[[a-z]\]|\[citation needed\]"
    r"|⁽?[⁰¹²³⁴-⁹]{1,3}[⁾)˒,]?|[*†‡]"
)
_END = regex.compile(
    r"(?P<mark>[\p{Sentence_Terminal}…]++(?: [.…]++(?!\w))*+)"
    r"(?P<closers>(?:[\p{Pe}”’]|\s?[»›](?!\w)|[\"'“‘«‹`](?![\w\p{Ps}])"
    r"|(?<=\p{Lo}.)\"(?=\p{Lo}))*+)"
    rf"(?P<notes>(?:{_FOOTNOTE}){{1,20}}|(?<=\p{{Ll}}{{3}}\.[\"”)]?)\d{{1,2}}(?:[,–]\d\d?)*(?=\s))?"
)
_CJK = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Hangul}]")
# In 「元気？」と言った the particle ties the quotation to its verb.
_PARTICLE = regex.compile(
    r"と(?!ころ|ても|にかく)|って|など|[のがをにはもで]|的|(?:이?라|하)[고며는]"
)
_GOES_ON = regex.compile(r"[,;:，、；：]|[^\w§]*+\p{Ll}(?!\w*\p{Lu})|\([^().]{1,50}\)[.,;]")
_ASIDES = regex.compile(
    "|".join(
        rf"\{a}[^\{a}\{b}]{{1,{_ASIDE}}}\{b}"
        for a, b in ("()", "[]", "（）", "「」", "『』", "《》")
    )
)
_HAN_NUMBER = "[一二三四五六七八九十]{1,3}"
_COUNTER = rf"(?:\d{{1,3}}|[a-zA-Zа-яα-ωא-תأ-ي가나다라마바사]|(?i:[ivx]{{1,5}})|{_HAN_NUMBER})"
_LIST_MARK = regex.compile(
    r"(?:[•◦▪▫■□●○◆◇❖►▶▸➢➤➔→✓✔☐☑‣⁃∙・･·※★☆\uf0a7\uf0b7\uf0d8\uf0fc①-⒛❶-❿]|[-–*+](?=\s)|[—o](?=\t)"
    rf"|(?!\([cC]\) \d{{4}})\(?{_COUNTER}\)(?=\s|\p{{Han}}|\p{{Katakana}})|[（(]?{_COUNTER}）"
    rf"|(?:\d\d?|{_HAN_NUMBER})(?:、|[.．](?=\p{{Lo}})|．(?=\s))(?!\d)"
    rf"|(?:\d{{1,3}}(?:\.\d{{1,3}})*\.?|{_COUNTER}\.|\p{{Lu}}(?:\.\d{{1,2}})+)(?=\t)"
    r"|\d{1,2}(?:\.\d{1,2}){2,5}\.?(?= +[\p{Lu}\p{Lo}])"
    r"|(?P<decimal>\d{1,2}\.\d{1,2})(?= +\p{Lu}\p{Ll})"
    r"|(?P<number>\d{1,3}(?:\.\d{1,2})?\.)(?=\s)"
    r"|(?P<letter>(?:[a-hA-HА-Еа-в가나다라마바사]|[ivx]{1,5}|[IVX]{1,5})\.)(?=\s(?!\p{L}\.|\d))"
    r")(?=[^\S\n]*+[^\n]{0,8}?\w)"
)
_WORDED_MARK = regex.compile(r"[\p{L}--\p{Latin}]", regex.VERSION1)


def sentence_spans(plain: str, language: str) -> list[tuple[int, int]]:
    """The sentences in order. Every character is in one, except white space and list marks.

    A list mark in another script than Latin, such as 三、, needs translating, and is a span.
    """
    language = base_language(language)
    rules = sentence_rules(language)
    # Each protected span becomes one capitalised word.
    text = masked(plain, "X", "a").translate(_LOOKALIKES.get(language, {}))
    marks = dict(_list_marks(text, rules))
    blank_lines = (found.start() for found in _BLANK_LINE.finditer(text))
    edges = sorted({0, *blank_lines, *marks, *marks.values(), len(text)})
    spans = []
    for start, end in pairwise(edges):
        block = text[start:end]
        if start not in marks or _WORDED_MARK.search(block):
            for first, last in pairwise([0, *_breaks(block, rules), len(block)]):
                if words := (piece := block[first:last]).strip():
                    first += start + piece.index(words[0])
                    spans.append((first, first + len(words)))
    return spans


def _list_marks(text: str, rules: SentenceRules) -> Iterator[tuple[int, int]]:
    for line in _LINE_START.finditer(text):
        mark = _LIST_MARK.match(text, line.end())
        if mark is None:
            continue
        head = text[mark.end() : mark.end() + _CONTEXT]
        if mark["number"] and rules.is_ordinal(head):
            continue
        if mark["decimal"] and not rules.follows_section_number(head):
            continue
        # "A. Smith" starts with an initial, and "II. János" with an ordinal.
        letter = mark["letter"] or ""
        may_be_name = letter.isupper() and (len(letter) == 2 or rules.has_ordinals)
        if not may_be_name or rules.starts_sentence(head):
            yield mark.span()


def _breaks(text: str, rules: SentenceRules) -> Iterator[int]:
    asides = {
        place: found.start()
        for found in _ASIDES.finditer(text)
        for place in range(found.start() + 1, found.end())
    }
    last_word = len(text) - next((at for at, c in enumerate(reversed(text)) if c.isalnum()), 0)
    start = 0
    for end in _END.finditer(text):
        tail = text[max(start, end.start() - _CONTEXT) : end.start()]
        if end.end() >= last_word or not has_words(tail):
            continue
        # Brackets are split only if they open their sentence, and Japanese quotations never.
        opened = asides.get(end.end())
        if opened is not None and (
            text[opened] in "「『" or text[max(start, opened - _CONTEXT) : opened].strip()
        ):
            continue
        if _ends(end, tail, text[end.end() : end.end() + _CONTEXT], rules):
            start = end.end()
            yield start


def _ends(end: regex.Match[str], tail: str, following: str, rules: SentenceRules) -> bool:
    mark, head = end["mark"], following.lstrip()
    if end["closers"] and _PARTICLE.match(following):
        return False
    if mark == "．" and not _CJK.match(tail[-1]) and tail[-1].isalnum() and not _CJK.match(head):
        return False  # ３．５, Ｕ．Ｓ．
    if mark[-1] in _UNSPACED_MARKS:
        return not head.startswith((",", "，", "、"))
    if following == head:
        # Chinese and Japanese are also typed with ASCII marks, and then no space follows.
        before, after = _CJK.match(tail[-1]), _CJK.search(head[:2])
        if mark[-1] in "?!":
            is_name = mark == "!" and tail[-1].isascii() and tail[-1].isalpha()  # Yahoo!ニュース
            return bool((before and head[0].isalnum()) or after) and not is_name
        return mark == "." and bool(before and after and _CJK.match(head))
    if (following[0] in "\u00a0\u202f" and not following[1].isspace()) or _GOES_ON.match(head):
        return False
    if mark != "." or end["closers"]:
        return not (mark[-1] in ".…" and mark != "." and head[0].isdigit())
    if notes := end["notes"]:
        # Digits after a stop are a footnote mark, unless they are cited: "Fig.3 Results".
        return not notes[0].isdigit() or rules.stop_ends(tail, notes)
    return rules.stop_ends(tail, head)
