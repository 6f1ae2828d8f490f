import pytest
from hypothesis import given
from hypothesis import strategies as st

from catdesk.formats.fingerprint import fingerprint
from catdesk.formats.review_table.rows import ReviewedFile, ReviewRow
from catdesk.formats.units import FormatError, Status
from catdesk.formats.xliff.review import ReviewSegment, read_review, write_review
from catdesk.formats.xliff.tree import parse
from catdesk.formats.xliff.version1 import STATES
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text
from tests.formats.contract import AWKWARD
from tests.formats.reviews import texts
from tests.formats.subjects.xliff import VERSION_1
from tests.formats.translating import translate

LANGUAGES = LanguagePair("en", "de")
BOAT = ReviewSegment(
    7, "a.docx", Text.from_markup("A <1>red</1> boat<2/>"), Text(), Status.UNTRANSLATED
)


@given(
    st.lists(
        st.builds(
            ReviewSegment,
            id=st.integers(1, 10**9),
            document=st.sampled_from(['a "&".docx', "ü.md"]),
            source=texts(*AWKWARD),
            target=texts(*AWKWARD),
            status=st.sampled_from([Status.DRAFT, Status.CONFIRMED]),
            locked=st.booleans(),
            note=st.sampled_from(["", "a < b\nor not?"]),
        ),
        min_size=1,
        max_size=3,
    )
)
def test_an_unedited_file_gives_back_what_was_sent(segments):
    data = write_review("p1", LANGUAGES, segments)
    sent = [ReviewRow(s.id, s.source, s.target, fingerprint(s.target), s.note) for s in segments]
    assert read_review(data) == ReviewedFile("p1", sent)
    written = [
        (file.get("original"), unit.child("target").get("state"), unit.get("translate") == "no")
        for file in parse(data)[1].children("file")
        for unit in file.descendants("trans-unit")
    ]
    assert written == [(s.document, STATES[s.status], s.locked) for s in segments]


def test_a_file_translated_as_any_other_xliff_comes_back_by_id():
    edited = translate("a.xlf", write_review("p1", LANGUAGES, [BOAT]), ["<2/><1>Rotes</1> Boot"])
    target = Text.from_markup("<2/><1>Rotes</1> Boot")
    assert read_review(edited).rows == [
        ReviewRow(BOAT.id, BOAT.source, target, fingerprint(Text()), BOAT.note)
    ]


def test_segments_that_the_reviewers_tool_split_are_joined():
    data = (
        b'<xliff version="2.0"><file><unit id="7"><segment state="final"><source>One.</source>'
        b"<target>Eins.</target></segment><ignorable><source> </source></ignorable>"
        b"<segment><source>Two.</source><target>Zwei.</target></segment></unit></file></xliff>"
    )
    (segment,) = read_review(data).rows
    assert (segment.id, str(segment.target)) == (7, "Eins. Zwei.")


def test_another_tools_file_is_not_taken_for_the_projects():
    assert read_review(VERSION_1.encode("latin-1")).project_id is None
    with pytest.raises(FormatError, match="no segments of a catdesk project"):
        read_review(VERSION_1.replace('unit id="', 'unit id="u').encode("latin-1"))
