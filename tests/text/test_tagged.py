from hypothesis import given
from hypothesis import strategies as st

from catdesk.text.edits import Edit
from catdesk.text.segmentation import SegmentSpan, joined, segment_spans
from catdesk.text.tagged import Tag, TagKind, Text
from catdesk.text.tags import repaired, tag_faults
from tests.texts import jumbles, paragraphs

markup = Text.from_markup


def test_outside_text_never_becomes_a_tag():
    assert not Text.of("<1>", Tag(1, TagKind.OPEN).code, "\ud800").has_tags


@given(jumbles())
def test_markup_reads_back(text):
    assert markup(str(text)) == text


@given(jumbles(), st.data())
def test_a_span_of_the_plain_text_is_found_among_the_tags(text, data):
    start = data.draw(st.integers(0, len(text.plain)))
    end = data.draw(st.integers(start, len(text.plain)))
    first, last = text.span_of_plain(start, end)
    assert text[first:last].plain == text.plain[start:end]


@given(jumbles(), jumbles(), st.data())
def test_an_edit_leads_from_one_text_to_the_other(before, after, data):
    cursor = data.draw(st.none() | st.integers(0, len(after)))
    assert Edit.between(before, after, cursor).applied(before) == after


def test_the_cursor_says_which_of_two_equal_letters_was_typed():
    assert Edit.between(Text("al"), Text("all"), 2).position == 1
    assert Edit.between(Text("al"), Text("all"), 3).position == 2


def test_missing_extra_and_crossed_tags_are_faults_and_another_order_is_not():
    source = markup("<1>a</1> <2>b</2>")
    assert not tag_faults(source, markup("<2>b</2> <1>a</1>"))
    assert tag_faults(source, markup("<1>a</1> b")).missing
    assert tag_faults(source, markup("<1>a</1> <2>b</2><3/>")).extra
    assert tag_faults(source, markup("<1>a <2></1>b</2>")).crossed


@given(paragraphs(), jumbles())
def test_repair_keeps_the_text_and_leaves_no_fault(source, target):
    mended = repaired(source, target)
    assert mended.plain == target.plain
    assert not tag_faults(source, mended)


def test_formatting_around_whole_sentences_needs_no_tags():
    paragraph = markup("<1>It is late. Go <2>home</2> now.</1>")
    sources = [SegmentSpan.cut(paragraph, span).source for span in segment_spans(paragraph, "en")]
    assert [str(source) for source in sources] == ["It is late.", "Go <1>home</1> now."]


def formatting(text):
    """Each character with the pairs that cover it."""
    covering, found = [], []
    for part in text.parts():
        if isinstance(part, str):
            found += [(character, frozenset(covering)) for character in part]
        elif part.kind is TagKind.OPEN:
            covering.append(part.number)
        elif part.kind is TagKind.CLOSE:
            assert covering.pop() == part.number
    return found


@given(paragraphs())
def test_copied_sentences_join_into_the_same_paragraph(paragraph):
    pieces = [SegmentSpan.cut(paragraph, span) for span in segment_spans(paragraph, "en")]
    whole = joined(
        paragraph, (0, len(paragraph)), [(piece, piece.source) for piece in pieces], "en"
    )
    assert formatting(whole) == formatting(paragraph)
    assert set(whole.tags) == set(paragraph.tags)
    assert not any(tag_faults(piece.source, piece.source) for piece in pieces)


def test_a_model_reads_a_space_where_a_single_tag_parts_two_words():
    assert markup("one<1/>two<2/>, un<3>d</3>o <4/>it").spaced == "one two, undo it"
