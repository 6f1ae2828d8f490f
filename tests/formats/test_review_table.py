import pytest
from hypothesis import given
from hypothesis import strategies as st

from catdesk.formats.review_table.reading import read_review_table
from catdesk.formats.review_table.rows import ReviewRow
from catdesk.formats.review_table.writing import write_review_table
from catdesk.formats.units import FormatError
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text
from tests.formats.office import word_samples as word
from tests.formats.office.packages import unzipped, zipped
from tests.formats.reviews import is_changed, texts

ROWS = [ReviewRow(n, Text.of(f"Boat {n}"), Text.of(f"Boot {n}")) for n in (11, 12)]


def edited(old, new):
    parts = unzipped(write_review_table("p1", "Boats", LanguagePair("en", "de"), ROWS))
    assert old.encode() in parts[word.MAIN]
    return zipped(parts | {word.MAIN: parts[word.MAIN].replace(old.encode(), new.encode())})


@given(texts("\n", "\t", "  ", "\u00a0", "\xad"), st.sampled_from(["de", "ar"]))
def test_an_unedited_table_gives_back_what_was_sent(text, language):
    data = write_review_table("p1", "<&>", LanguagePair("en", language), [ReviewRow(5, text, text)])
    review = read_review_table(data)
    (row,) = review.rows
    assert (review.project_id, row.id, row.source, row.target) == ("p1", 5, text, text)
    assert not is_changed(row)


def test_characters_that_word_cannot_hold_are_not_reported_as_a_change():
    row = ReviewRow(5, Text.of("One"), Text.of("Eins\x1b\r\nzwei"))
    data = write_review_table("p1", "", LanguagePair("en", "de"), [row])
    assert not is_changed(read_review_table(data).rows[0])


def test_tracked_changes_are_read_as_accepted():
    change = word.deleted("Boot") + word.inserted(word.r("Schiff &lt;1/>")) + word.r(" 12")
    rows = read_review_table(edited(">Boot 12</w:t></w:r>", f"/></w:r>{change}")).rows
    assert [(str(row.target), is_changed(row)) for row in rows] == [
        ("Boot 11", False),
        ("Schiff <1/> 12", True),
    ]


def test_a_tracked_slip_in_the_id_column_moves_no_translation():
    slip = word.inserted(word.r("3"))
    rows = read_review_table(edited(">12</w:t></w:r>", f">12</w:t></w:r>{slip}")).rows
    assert [row.id for row in rows] == [11, 12]


@pytest.mark.parametrize(
    ("new", "message"), [("11", "Segment 11 is in the table twice"), ("1x2", "ID after segment 11")]
)
def test_a_changed_id_is_refused(new, message):
    with pytest.raises(FormatError, match=message):
        read_review_table(edited(">12<", f">{new}<"))


def test_another_document_is_refused():
    with pytest.raises(FormatError, match="no table of segments"):
        read_review_table(word.everything())
