from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catdesk.formats.fingerprint import fingerprint
from catdesk.formats.units import FormatError, Status
from catdesk.formats.xliff.review import ReviewSegment, XliffReview, read_review, write_review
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
    sent = [replace(each, exported=fingerprint(each.target)) for each in segments]
    assert read_review(write_review("p1", LANGUAGES, segments)) == XliffReview("p1", sent)


def test_a_file_translated_as_any_other_xliff_comes_back_by_id():
    edited = translate("a.xlf", write_review("p1", LANGUAGES, [BOAT]), ["<2/><1>Rotes</1> Boot"])
    target = Text.from_markup("<2/><1>Rotes</1> Boot")
    assert read_review(edited).segments == [
        replace(BOAT, target=target, status=Status.CONFIRMED, exported=fingerprint(Text()))
    ]


def test_segments_that_the_reviewers_tool_split_are_joined():
    data = (
        b'<xliff version="2.0"><file><unit id="7"><segment state="final"><source>One.</source>'
        b"<target>Eins.</target></segment><ignorable><source> </source></ignorable>"
        b"<segment><source>Two.</source><target>Zwei.</target></segment></unit></file></xliff>"
    )
    (segment,) = read_review(data).segments
    assert (segment.id, str(segment.target), segment.status) == (7, "Eins. Zwei.", Status.DRAFT)


def test_another_tools_file_is_not_taken_for_the_projects():
    assert read_review(VERSION_1.encode("latin-1")).project is None
    with pytest.raises(FormatError, match="no segments of a catdesk project"):
        read_review(VERSION_1.replace('unit id="', 'unit id="u').encode("latin-1"))
