"""Parts of a text that must come through translation unchanged."""

import re

# Every repeat is bounded or consumes what it scans, which keeps the search linear.
_NAME = r"[^\W\d][\w.-]{0,63}"
_PRINTF = (
    r"%(?:[1-9]\d?\$|\([\w. -]{1,64}\))?[-+0#']{0,3}(?:\d{1,3}|\*)?(?:\.(?:\d{1,3}|\*))?"
    r"(?:hh|ll|[hlLzjt])?[diuoxXfFeEgGaAcsSpr@]"
)
_IN_URL = r"[^\s<>\"“”„«»()\[\]\u3000-\u303f\uff00-\uffef]"
_PROTECTED = re.compile(
    "|".join(
        (
            r"``[^`\n](?:[^`\n]|`(?!`)){0,300}``|`[^`\n]{1,300}`",
            rf"(?P<url>(?<![A-Za-z0-9])(?i:(?:https?|ftps?|file)://|www\.|mailto:)"
            rf"(?:{_IN_URL}|\({_IN_URL}{{0,200}}\))+)",
            r"(?<![\w.%+-])\w[\w.%+-]{0,63}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}",
            r"\{\{\{[^{}\n]{1,200}\}\}\}|\{\{[^{}\n]{1,200}\}\}|\{%[^{}\n]{1,200}%\}",
            r"[$%#]\{[^{}\n]{1,200}\}",
            # {0}, {name!r:>8}, {$name}, {0, number}; not "{one file}", which is text to translate.
            r"\{\$?[\w.\[\]-]{0,64}(?:![rsa])?(?::[^{}\s]{0,32}|, ?\w{1,16}(?:, ?\w{1,16})?)?\}",
            r"&(?:[a-z]{2,8}|#\d{1,7}|#x[\dA-Fa-f]{1,6});",
            r"%%|%[A-Z][A-Z0-9_]{1,63}%",
            # In "100%ig" and "50%-off" the sign belongs to the number.
            r"(?P<percentage>\d%(?![sd]\b|\d+\$))",
            _PRINTF,
            rf"%L?[1-9](?!\d)|%n\b|\$\({_NAME}\)|(?<!\w)\$[A-Za-z_]\w{{1,63}}",
        )
    )
)
_UNNAMED = re.compile(r"%[^$(%]*[a-zA-Z@]|\{(:.*)?\}")
_TELLTALE = re.compile(r"[`%{$@&]|://|(?i:www\.|mailto:)")


def protected_spans(plain: str) -> list[tuple[int, int]]:
    """Where placeholders, URLs, e-mail addresses and `code` are: in order, never overlapping."""
    if not _TELLTALE.search(plain):
        return []
    spans = []
    for found in _PROTECTED.finditer(plain):
        if found["url"]:
            spans.append((found.start(), found.start() + len(found[0].rstrip(".,;:!?…'’*"))))
        elif not found["percentage"]:
            spans.append(found.span())
    return spans


def has_placeholders(plain: str) -> bool:
    """Whether a program fills something in, which addresses and quoted code do not call for."""
    return any(plain[start] in "%{$#" for start, _ in protected_spans(plain))


def masked(plain: str, first: str = "\ufffc", rest: str = "\ufffc") -> str:
    """With the characters of each protected span replaced, one for one."""
    parts, done = [], 0
    for start, end in protected_spans(plain):
        parts += [plain[done:start], first.ljust(end - start, rest)]
        done = end
    return "".join([*parts, plain[done:]])


def is_unnamed(part: str) -> bool:
    """Whether a protected part takes the next argument, so that its place in the order matters."""
    return _UNNAMED.fullmatch(part) is not None
