"""Splitting a paragraph into sentences.

sentencex, which knows each language's abbreviations, proposes the breaks. Those after initials,
ordinals and list numbers, and those in the middle of a word, are then taken back.
"""

from collections.abc import Iterator

import regex
import sentencex

from catdesk.text.languages import base_language
from catdesk.text.placeholders import masked
from catdesk.text.words import has_words

_BLANK_LINE = regex.compile(r"\n[^\S\n]*\n|\u2029")
_AS_SPACES = str.maketrans("\n\r\t\v\f\x85\u2028", " " * 7)
_LAST_WORDS = regex.compile(r"(?r)(?:(?P<before>\S+)\s+)?[^\w\s]*(?P<last>\w[\w.-]*)\.$")
_NEXT_WORD = regex.compile(r"[^\w\s]*(\w*)")
_LIST_NUMBER = regex.compile(r"\(?(?:\d{1,3}(?:\.\d{1,3})*|\p{L}|[IVX]{1,6}|[ivx]{1,6})\.")
_ORDINAL = regex.compile(r"(?:\d{1,2}\.?[-./])?\d{1,3}|[IVXL]{1,6}")
_INITIALS = regex.compile(r"(?:\p{Lu}\.-?)*\p{Lu}")
_UNSPACED_END = regex.compile(r"(?r)[。！？｡．။។།][\p{Pe}\p{Pf}\"']*$")
_WITHOUT_QUOTES = str.maketrans('"“”„«»`', " " * 7)
_CLOSING_QUOTES = regex.compile(r'(?:["“”«»`]|\s?»(?!\w)){1,3}(?![\w--\p{Lo}])', regex.VERSION1)
_WINDOW = 4000  # characters given to sentencex at once; it is quadratic in unclosed brackets
_CONTEXT = 60  # characters on each side of a break that decide about it

_ORDINALS_HAVE_STOPS = "bs cs da de et fi fo hr hu is lb lv nb nn no pl sk sl sr tr"
# Abbreviations that do not end a sentence, beyond those that sentencex knows.
_ABBREVIATIONS = {
    "": "dr prof vs",
    "cs": "bc doc ing judr mgr mudr např phdr popř resp sv tj tzn tzv",
    "da": "bl.a ca dvs f.eks hhv hr iflg inkl jf pga",
    "de": "abb abs bspw bzgl bzw ca d.h dipl ehem evtl exkl fr gem ggf hr ing inkl insb kap lt "
    "mio mrd nr sog st tab u.a vgl z.b zzgl",
    "en": "approx capt cf e.g fig figs gen gov i.e incl lt messrs mr mrs ms mt rep rev sen sgt viz",
    "es": "aprox avda dña dra ej lic núm pág sr sra sras sres srta ud uds",
    "fi": "esim ks mm ns",
    "fr": "av cf env ex mgr mlle mm mme pr st ste",
    "it": "arch avv cfr dott es ing on pag sig",
    "nb": "bl.a ca dvs f.eks jf pga",
    "nl": "bijv blz d.w.z dhr drs ir mevr mr o.a zgn",
    "pl": "inż m.in mgr np ok tj tzn tzw ul św",
    "pt": "av dra eng exma exmo pág sr sra srta",
    "ro": "dl dna dra ing nr sf str",
    "ru": "им напр проф см ул",
    "sv": "bl.a ca dvs s.k t.ex",
    "uk": "вул див напр проф ім",
}
# Ordinary words that sentencex takes for abbreviations: "me." for Maine, "mich." for Michigan.
_ORDINARY = {
    language: regex.compile(rf"(?<=\s(?:{words}))\.(?=\s+\p{{Lu}}[\p{{Ll}}\s'’])")
    for language, words in {
        "cs": "co|pod|slov|tu",
        "de": "Mai|mag|mich",
        "en": "art|[Ff]ed|ill|[Mm]ay|me|miss|no|ore",
        "es": "mar|no",
        "fr": "sec|vol",
        "it": "fa|me|no|te|via",
    }.items()
}
# A number or capital after these is a label ("page 3.", "plan B."), which can end a sentence.
_LABELS = regex.compile(
    r"(?i)annexe?|appendix|exhibit|figure|option|part|plan|schedule|table|type|vitamine?|"
    r"abbildung|absatz|abschnitt|anhang|artikel|kapitel|nummer|punkt|schritt|seite|tabelle"
)
# Common first words, which follow neither an initial nor an ordinal.
_OPENERS = regex.compile(
    r"The|This|That|These|There|They|Then|It|We|You|She|But|If|When|What|However|"
    r"Der|Die|Das|Dies\w*|Eine?|Er|Sie|Es|Wir|Ich|Aber|Doch|Und|Dann|Danach|Auch|Im|In|Am|Bei|"
    r"Nach|Mit|Für|Wenn|Il|Elle|Ils|Nous|Vous|Cette|Mais"
)
# In "1998.[1] Then" the references belong to the sentence, so its stop is moved behind them.
_CITED_END = regex.compile(r"([.!?])((?:\[\d{1,3}\]){1,20})(?=\s)")


def sentence_spans(plain: str, language: str) -> list[tuple[int, int]]:
    """The sentences in order, without outer white space. Every other character is in one."""
    line = _masked(plain)
    spans: list[tuple[int, int]] = []
    start = 0
    for end in [*(found.start() for found in _BLANK_LINE.finditer(plain)), len(plain)]:
        sentences = _sentences(line[start:end], base_language(language))
        spans += [(start + first, start + last) for first, last in sentences]
        start = end
    return spans


def _masked(plain: str) -> str:
    """On one line, with each protected span as one capitalised word of the same length."""
    line = masked(plain, "X", "x").translate(_AS_SPACES)
    return _CITED_END.sub(r"\2\1", line)


def _sentences(text: str, language: str) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    position = 0
    for cut in sorted({*_proposed(text, language), len(text)}):
        piece = text[position:cut]
        start, end = cut - len(piece.lstrip()), position + len(piece.rstrip())
        position = cut
        if start >= end:
            continue
        if spans and not (has_words(piece) and _breaks(text, spans[-1], start, language)):
            spans[-1] = (spans[-1][0], end)
        else:
            spans.append((start, end))
    return spans


def _proposed(text: str, language: str) -> Iterator[int]:
    # sentencex keeps a quotation in one piece, however long, so it is not shown the marks.
    unquoted = text.translate(_WITHOUT_QUOTES)
    if language in _ORDINARY:
        yield from (found.end() for found in _ORDINARY[language].finditer(unquoted))
    start = 0
    while start < len(text):
        window = unquoted[start : start + _WINDOW]
        sentences = sentencex.get_sentence_boundaries(language, window)
        ends = [start + len(window[: each["start_index"]].rstrip()) for each in sentences[1:]]
        if start + _WINDOW >= len(text):
            start = len(text)
        else:
            ends = [end for end in ends if end < start + _WINDOW - _CONTEXT]
            start = max([start + _WINDOW // 2, *ends])
        for end in ends:
            closing = _CLOSING_QUOTES.match(text, end)
            yield closing.end() if closing else end


def _breaks(text: str, sentence: tuple[int, int], following: int, language: str) -> bool:
    """Whether `sentence` really ends before the text at `following`."""
    start, end = sentence
    tail, head = text[max(start, end - _CONTEXT) : end], text[following : following + _CONTEXT]
    if not has_words(tail):
        return False
    if _UNSPACED_END.search(tail):
        # In 「元気？」と言った the particle ties the quotation to its verb.
        return not (tail[-1] in "」』" and head.startswith(("と", "って")))
    if end == following or text[end] in "\u00a0\u202f" or head[0] in ",;:":
        return False
    if end - start < _CONTEXT and _LIST_NUMBER.fullmatch(tail):
        return False
    next_word = found[1] if (found := _NEXT_WORD.match(head)) else ""
    words = _LAST_WORDS.search(tail)
    if words is None:
        return not next_word.islower()
    last = words["last"]
    known = f"{_ABBREVIATIONS['']} {_ABBREVIATIONS.get(language, '')}".split()
    if last.lower() in known and not (len(last) > 1 and last.isupper() and last != "MM"):
        return bool(_OPENERS.fullmatch(next_word))
    ordinal = language in _ORDINALS_HAVE_STOPS.split() and _ORDINAL.fullmatch(last)
    if ordinal and language != "de":
        # Only German writes the noun after an ordinal with a capital.
        return next_word[:1].isupper()
    if ordinal or _INITIALS.fullmatch(last):
        return bool(_OPENERS.fullmatch(next_word) or _LABELS.fullmatch(words["before"] or ""))
    return not next_word.islower()
