"""Writing a session in Translog-II's XML.

The TPR-DB's scripts read it line by line, so every event and character gets a line of its own.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from importlib.metadata import version

from lxml import etree

from catdesk.formats.xml import Element
from catdesk.study.data import Study
from catdesk.study.exports.translog.sessions import TranslogSession, TranslogStep
from catdesk.study.presentation.tidy import instant
from catdesk.text.tagged import Text

_VERSION = "0.1.0.189"
"""Of the Translog-II whose logs this follows; readers choose their parser by it."""
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def translog_xml(study: Study, session: TranslogSession) -> bytes:
    task, started_ms = session.task, session.started_ms or 0
    source = _lines(segment.source for segment in task.segments)
    first = _lines(session.first_targets)
    final = _lines(segment.target for segment in task.segments)

    log = etree.Element("LogFile")
    _add(log, "VersionString", _VERSION)
    _add(log, "Subject", task.translator)
    _add(log, "startTime", instant(started_ms).isoformat())
    _add(log, "endTime", instant(started_ms + session.ms).isoformat())
    project = _add(log, "Project")
    _add(project, "FileName", task.text)
    _add(project, "Description", f"catdesk {version('catdesk')}: {task.condition}")
    _add(project, "useSourceText", "true")
    if pair := study.languages:
        work = "post-editing" if first.strip() else "translating"
        _add(project, "Languages", source=pair.source, target=pair.target, task=work)
    _add(_add(project, "Plugins"), "Key_Logger")
    settings = _add(_add(_add(project, "Interface"), "Standard"), "Settings")
    _add(settings, "SourceText", _rtf(source))
    _add(settings, "TargetText", _rtf(first))
    _add(settings, "SourceTextUTF8", source)
    _add(settings, "TargetTextUTF8", first)

    events = _add(log, "Events")
    _add(events, "System", Time="0", Value="START")
    for tag, attributes in _events(session.finish()):
        _add(events, tag, None, **attributes)
    _add(events, "System", Time=str(session.ms), Value="STOP")
    _add(log, "FinalTextUTF8", final)
    for name, text in (("TargetText", first), ("SourceText", source), ("FinalText", final)):
        characters = _add(log, f"{name}Char")
        for position, character in enumerate(text):
            _add(characters, "CharPos", Cursor=str(position), Value=character)
    return etree.tostring(log, xml_declaration=True, encoding="utf-8", pretty_print=True)


def _events(steps: Sequence[TranslogStep]) -> Iterator[tuple[str, dict[str, str]]]:
    """The log does not say how the cursor moved, so every move is written as a click."""
    cursor = 0
    for step in steps:
        at = {"Time": str(step.ms), "Cursor": str(step.position)}
        backspace = len(step.removed) == 1 and cursor == step.position + 1
        if cursor != step.position and not backspace:
            yield from (("Mouse", at | {"Value": value}) for value in ("Down", "Up"))
        if step.removed:
            block = {"Text": step.removed, "Block": str(len(step.removed)), "Type": "delete"}
            key = "[Back]" if backspace else "[Delete]"
            yield "Key", at | block | {"Value": key, "Cause": step.cause}
        if step.inserted == "\n":
            yield "Key", at | {"Type": "return", "Value": "[Return]", "Cause": step.cause}
        elif step.inserted:
            yield "Key", at | {"Type": "insert", "Value": step.inserted, "Cause": step.cause}
        cursor = step.position + len(step.inserted)


def _lines(texts: Iterable[Text]) -> str:
    return "\n".join(text.plain for text in texts)


def _add(parent: Element, tag: str, text: str | None = None, **attributes: str) -> Element:
    child = etree.SubElement(parent, tag, {name: _legal(v) for name, v in attributes.items()})
    child.text = text and _legal(text)
    return child


def _legal(text: str) -> str:
    """One character for another, so that positions hold."""
    return _NOT_XML.sub("\ufffd", text)


def _rtf(text: str) -> str:
    def escaped(found: re.Match[str]) -> str:
        if found[0] == "\n":
            return "\\par\n"
        # RTF writes UTF-16 units as signed numbers, each followed by a stand-in character.
        units = found[0].encode("utf-16-be")
        pairs = (units[start : start + 2] for start in range(0, len(units), 2))
        return "".join(f"\\u{int.from_bytes(pair, signed=True)}?" for pair in pairs)

    return "{\\rtf1\\ansi\\uc1 " + re.sub(r"[\\{}]|[^ -~]", escaped, text) + "}"
