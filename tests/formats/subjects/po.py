"""PO, as msgfmt and polib see it."""

import re
import subprocess

import polib

from tests.formats.contract import Subject
from tests.programs import program

CATALOGUE = r"""# A catalogue made for the tests.
msgid ""
msgstr ""
"Project-Id-Version: ferry 1\n"
"Content-Type: text/plain; charset=ISO-8859-1\n"
"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\n"

#. On a button
#: ferry.c:10
msgctxt "verb"
msgid "Book"
msgstr "Büchen"

#, fuzzy, c-format
#| msgid "Hello %s"
msgid "Welcome aboard, %s"
msgstr "Hallo %s"

#, c-format
msgid "One ticket"
msgid_plural "%d tickets"
msgstr[0] ""
msgstr[1] ""

msgid ""
"\n"
"Usage:\t\"ferry\" \\ a < b\n"
"second line\n"
msgstr ""

#~ msgid "Gone"
#~ msgstr "Weg"
"""


def parsed(data):
    charset = re.search(rb"charset=([\w-]+)", data)[1].decode()
    # polib knows no domains, and two of the shared files lack the keywords that it needs.
    text = re.sub(r"(?m)^domain.*|^#msg.*|^#~(?=m).*", "", data.decode(charset))
    return polib.pofile(f'msgid ""\nmsgstr ""\n{text}' if text.startswith('"') else text)


def live(data):
    return [entry for entry in parsed(data) if not entry.obsolete and entry.msgid.strip()]


def targets(data):
    return [text for entry in live(data) for text in entry.msgstr_plural.values() or [entry.msgstr]]


def sources(data):
    """For a language with a singular and a plural."""
    return [text for entry in live(data) for text in (entry.msgid, entry.msgid_plural) if text]


def skeleton(data):
    catalogue = parsed(data)
    own = ("Language", "Plural-Forms", "Content-Type")
    return (
        {name: value for name, value in catalogue.metadata.items() if name not in own},
        [
            (entry.msgctxt, entry.msgid, entry.msgid_plural, entry.comment, entry.tcomment)
            for entry in catalogue
        ],
        [(entry.occurrences, set(entry.flags) - {"fuzzy"}) for entry in catalogue],
        [entry.msgstr for entry in catalogue.obsolete_entries()],
    )


def validate(data):
    command = [program("msgfmt"), "--check-format", "--statistics", "-o", "-", "-"]
    result = subprocess.run(command, input=data, capture_output=True)
    assert result.returncode == 0, result.stderr.decode(errors="replace")[:2000]


SUBJECTS = [
    Subject(
        fixtures={"ferry.po": lambda: CATALOGUE.encode("latin-1")},
        shared=["formats/po/*"],
        texts=targets,
        sources=sources,
        skeleton=skeleton,
        validate=validate,
    )
]
