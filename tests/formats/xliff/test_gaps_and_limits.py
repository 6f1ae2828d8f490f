import pytest
from lxml import etree

from catdesk.formats.registry import read_document
from tests.formats.translating import translate


def version_1(marked, more="", attributes=""):
    return (
        f'<xliff version="1.2"><file><body><trans-unit id="1" {attributes}><source>x</source>'
        f"<seg-source>{marked}</seg-source>{more}</trans-unit></body></file></xliff>"
    ).encode()


def marks(first, gap, second):
    return f'<mrk mtype="seg" mid="1">{first}</mrk>{gap}<mrk mtype="seg" mid="2">{second}</mrk>'


def new_target(first, gap, second):
    return version_1(marks(first, gap, second))


def old_target(first, gap, second):
    return version_1(marks(first, gap, second), f"<target>{marks('', gap, '')}</target>")


def version_2(first, gap, second, attributes=""):
    ignorable = gap and f"<ignorable><source>{gap}</source></ignorable>"
    return (
        f'<xliff version="2.0" srcLang="en" xmlns:slr="s"><file><unit id="1" {attributes}>'
        f"<segment><source>{first}</source></segment>{ignorable}"
        f"<segment><source>{second}</source></segment></unit></file></xliff>"
    ).encode()


def merged(data):
    """The text that goes into the client's document."""
    root = etree.fromstring(data)
    holders = root.xpath("//trans-unit/target | //unit/*/target | //unit/*[not(target)]/source")
    return "".join(text for holder in holders for text in holder.itertext())


@pytest.mark.parametrize("make", [new_target, old_target, version_2])
@pytest.mark.parametrize(
    ("source", "language", "targets", "right"),
    [
        (("停。", "", "走。"), "de", ["Halt.", "Los."], "Halt. Los."),
        (("Stop.", " ", "Go."), "zh", ["停。", "走。"], "停。走。"),
        (("Stop. ", "", "Go."), "ja", ["待て。 ", "行け。"], "待て。行け。"),
        (("Stop.", " ", "Go."), "de", ["Halt.", "Los."], "Halt. Los."),
        (("Stop.", "\n", "Go."), "zh", ["停。", "走。"], "停。\n走。"),
    ],
)
def test_segments_are_joined_the_target_languages_way(make, source, language, targets, right):
    assert merged(translate("a.xlf", make(*source), targets, language=language)) == right


@pytest.mark.parametrize(
    ("data", "note"),
    [
        (version_1(marks("A", " ", "B"), attributes='maxbytes="8"'), "At most 8 bytes."),
        (version_1(marks("A", " ", "B"), attributes='maxwidth="80"'), ""),
        (version_2("A", "", "B", 'slr:sizeRestriction="2,30"'), "At most 30 characters."),
    ],
)
def test_a_limit_of_length_becomes_a_note(data, note):
    assert read_document("a.xlf", data).units[0].note == note
