"""Checks of a program's strings: access keys, literal HTML and ICU syntax, and length limits."""

import re
from collections import Counter
from collections.abc import Iterator

from catdesk.checks.findings import CheckedSegment, Fault
from catdesk.text.html_tags import HtmlTag, html_tags
from catdesk.text.icu import (
    PLURAL_FORMS,
    IcuBranch,
    IcuChoice,
    IcuError,
    all_parts,
    is_icu,
    missing_forms,
    parsed,
)
from catdesk.text.tagged import Tag, Text
from catdesk.text.tags import nested, tag_faults
from catdesk.text.words import has_words

_LABEL_LENGTH = 80
# Qt and Windows mark an access key with &, GTK with _, and LibreOffice with ~.
_MARKED = {
    "&": re.compile(r"(?<!&)&(?!#?\w{2,8};)(?=[^\W_])"),
    "_": re.compile(r"(?<!_)_(?=[^\W_])"),
    "~": re.compile(r"~(?=[^\W\d_])"),
}
# R&D, AT&T, file_name and MAX_SIZE have no access key, but E&xit and Pre_view do.
_NAME = re.compile(
    r"[A-Z]&[A-Z](?![a-z]{2})|&\w+=|(?<![\w&])[a-z\d]\w*_|\w_[A-Z\d]|[-./$]_|_\w*[.(/]\w"
)
_ATTRIBUTE = re.compile(r"""([\w:-]+)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)""")
_WORDED = {"alt", "title", "placeholder", "aria-label", "label", "value", "lang", "dir"}
_LIMIT = re.compile(
    r"(?i)\b(?:at most|max(?:imum|\.)?(?: of)?|up to|no more than|limit(?:ed)?(?: to| of)?):? ?"
    r"(?P<most>\d{1,6}) ?(?P<unit>char|byte)"
    r"|\b(?:max(?:imum|\.)?[ _-]?(?:length|len|chars?|characters)|char(?:acter)?[ _-]?limit)"
    r" ?(?:[:=]|is|of)? ?(?P<length>\d{1,6})\b(?! ?(?:px|pixel))"
)


def access_keys(checked: CheckedSegment) -> Iterator[Fault]:
    source, target = checked.source_prose, checked.target_prose
    if len(source) > _LABEL_LENGTH or _NAME.search(source):
        return
    for mark, pattern in _MARKED.items():
        if (
            mark in source
            and len(pattern.findall(source)) == source.replace("&&", "").count(mark) == 1
        ):
            given = list(pattern.finditer(target))
            if not given:
                yield Fault(f"The access key is missing. Put {mark} before a letter.", mark)
            elif len(given) > 1:
                yield Fault(
                    f"Only one letter can have {mark} before it.", mark * 2, given[1].span()
                )


def literal_markup(checked: CheckedSegment) -> Iterator[Fault]:
    source, target = checked.source.plain, checked.target.plain
    if not (wanted := html_tags(source)):
        return
    given = html_tags(target, frozenset(tag.name for tag in wanted))
    old, new = (
        {_form(text, tag): tag for tag in tags}
        for text, tags in ((source, wanted), (target, given))
    )
    counts = Counter(_form(source, tag) for tag in wanted)
    counts.subtract(_form(target, tag) for tag in given)
    for form, lacking in counts.items():
        # Each case of a choice has its own copy, and languages differ in the number of cases.
        if form in old and form in new and is_icu(source) and _is_nested(given):
            continue
        if lacking > 0:
            written = source[old[form].start : old[form].end]
            yield Fault(f"{written} is missing.", written)
        elif lacking < 0:
            span = new[form].start, new[form].end
            written = target[slice(*span)]
            yield Fault(f"There is one {written} too many.", f"extra {written}", span)
    if not any(counts.values()) and _is_nested(wanted) and not _is_nested(given):
        yield Fault("An element is closed before it opens, or two overlap.", "crossed")


def icu_syntax(checked: CheckedSegment) -> Iterator[Fault]:
    source, target = (_with_syntax(text, checked) for text in (checked.source, checked.target))
    if not is_icu(source) or tag_faults(checked.source, checked.target):
        return
    try:
        wanted = list(all_parts(parsed(source)))
    except IcuError:
        return
    try:
        given = list(all_parts(parsed(target)))
    except IcuError:
        yield Fault("The message's braces or keywords are broken. Keep the source's.", "syntax")
        return
    old, new = (
        {
            _head(text, part.start, part.end)
            for part in parts
            if part.name or text[part.start] == "#"
        }
        for text, parts in ((source, wanted), (target, given))
    )
    yield from (Fault(f"The argument {head} is missing.", head) for head in sorted(old - new))
    for head in sorted(new - old - {"#"}):
        yield Fault(f"The argument {head} is not in the source.", f"extra {head}")
    choices = {(part.name, part.kind): part for part in wanted if isinstance(part, IcuChoice)}
    for part in given:
        if isinstance(part, IcuChoice) and (was := choices.get((part.name, part.kind))):
            yield from _wrong_cases(was, part, checked.settings.languages.target)
            if all(_says(source, each) for each in was.branches):
                for case in (each.selector for each in part.branches if not _says(target, each)):
                    yield Fault(f"The case “{case}” has no words.", f"empty {part.name} {case}")


def length(checked: CheckedSegment) -> Iterator[Fault]:
    """Against the limit that the file's note states, or else the translator's."""
    if limit := _LIMIT.search(checked.note):
        most, target = int(limit["most"] or limit["length"]), checked.target.plain
        in_bytes = (limit["unit"] or "").lower() == "byte"
        size = len(target.encode()) if in_bytes else len(target)
        if size > most > 0:
            fits = len(target.encode()[:most].decode(errors="ignore")) if in_bytes else most
            unit = "bytes" if in_bytes else "characters"
            yield Fault(f"It has {size} {unit}; the limit is {most}.", span=(fits, len(target)))


def _with_syntax(text: Text, checked: CheckedSegment) -> str:
    """With the ICU syntax that its tags stand for. Export looks after apostrophes beside them."""
    names = {n: name for n, name in checked.tag_names.items() if name.startswith(("{", "}", "#"))}
    if not names:
        return text.plain
    return "".join(
        part.replace("'", "’") if isinstance(part, str) else names.get(part.number, "")
        for part in text.parts()
    )


def _says(text: str, branch: IcuBranch) -> bool:
    return has_words(text[branch.start : branch.end])


def _form(text: str, tag: HtmlTag) -> str:
    """What must be equal in two tags. Web addresses are checked as placeholders."""
    attributes = sorted(
        (name, "" if name in _WORDED or "://" in value else value.strip("\"'"))
        for name, value in _ATTRIBUTE.findall(text, tag.start, tag.end)
    )
    return f"{tag.kind} {tag.name} {attributes}"


def _is_nested(tags: list[HtmlTag]) -> bool:
    numbers = {tag.name: number for number, tag in enumerate(tags[:1000], 1)}
    own = [Tag(numbers[tag.name], tag.kind) for tag in tags[:1000]]
    opened = Counter(own)
    return nested(own) and all(opened[tag] == opened[tag.partner] for tag in opened)


def _head(text: str, start: int, end: int) -> str:
    """An argument's name and type: {count, plural}."""
    words = text[start:end].strip("{}").split(",")[:2]
    return "#" if text[start] == "#" else f"{{{', '.join(word.strip() for word in words)}}}"


def _wrong_cases(was: IcuChoice, now: IcuChoice, language: str) -> Iterator[Fault]:
    old, new = ([branch.selector for branch in each.branches] for each in (was, now))
    is_select = was.kind == "select"
    needed = old if is_select else [form for form in missing_forms(now, language) if form in old]
    for case in dict.fromkeys([*needed, "other"]):
        if case not in new:
            yield Fault(f"{{{was.name}}} lacks the case “{case}”.", f"{was.name} {case}")
    for case in new:
        if case not in old and (is_select or not (case in PLURAL_FORMS or case[0] == "=")):
            message = f"“{case}” is no case of {{{was.name}}}. The names of cases stay in English."
            yield Fault(message, f"extra {was.name} {case}")
