from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catdesk.text.placeholders import protected_spans
from catdesk.text.sentences import sentence_spans
from tests.text.marked import marked_cases


def sentences(plain, language):
    return [plain[start:end] for start, end in sentence_spans(plain, language)]


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("en", "Mr. J. R. Smith left the U.S. Army, e.g. in May.|See No. 5.|I said no.|Why?"),
        ("en", "It saddens me.|I left in May.|Robert read art. IV of it."),
        ("de", "Es geht um mich.|Mein Boot ist weg."),
        ("en-GB", 'He said "Stop.|Go home."|"Why?" she asked.|Take plan B.|It works.'),
        ("en", "Open the file\nand\tread it.|Then close config.Old again."),
        ("en", "Run `a. B` at http://a.example/c?D.|Ask {{ user. Name }} now."),
        ("de", "Am 3. Oktober kam Dr. J. Müller z. B. heim.|Er lebte im 19. Jahrhundert."),
        ("de", "Es war 1990.|Siehe Seite 3.|Kinder zahlen ca. 5 Euro.|Er wurde 3.|Das war gut."),
        ("de", "„Komm her.“|»Nein.«|»Doch.«"),
        ("fr", "M. Dupont a dit : « Bonjour. »|« Quoi ? »|Oui !"),
        ("cs", "Dne 3. října přišel prof. Novák.|Bylo jich 12.|Odešli."),
        ("ja", "こんにちは。|「元気？」と言った。|はい！"),
        ("zh", "他说：“好。”|我走了。"),
        ("tlh", "Unknown languages split too.|They do."),
    ],
)
def test_text_splits_where_a_translator_would(language, marked):
    gap = "" if language in ("ja", "zh") else " "
    assert sentences(marked.replace("|", gap), language) == marked.split("|")


def test_units_labels_footnotes_abbreviations_and_list_marks():
    for language, plain, right in marked_cases(Path(__file__).with_name("hard-sentences.txt")):
        assert sentences(plain, language) == right


def test_a_list_mark_in_another_script_is_there_to_be_translated():
    assert sentences("三、清洗滤网。", "zh") == ["三、", "清洗滤网。"]
    assert sentences("Notes:\n•\tStay dry.\n5.\t6 bolts", "en") == [
        "Notes:",
        "Stay dry.",
        "6 bolts",
    ]


def test_a_blank_line_ends_a_sentence():
    assert sentences(" Title\n \nFirst words ", "en") == ["Title", "First words"]


def test_a_paragraph_of_many_sentences_splits_like_a_short_one():
    sentence = "Dr. Müller kam am 3. Mai (z. B. spät) heim."
    assert sentences(" ".join([sentence] * 2000), "de") == [sentence] * 2000


PIECES = [*'aB3 .!?\n\t"»(。😀\u00a0\x1c`', "Dr.", ". A", "{{a. B}}", "www.a.de", "\n\n"]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join), st.sampled_from(["en", "de"]))
def test_spans_cover_the_text_in_order_and_keep_protected_spans_whole(plain, language):
    spans = sentence_spans(plain, language)
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    assert all(piece and piece == piece.strip() for piece in sentences(plain, language))
    # Only list marks, which open a line, are in no sentence.
    for start, end in zip([0, *edges[1::2]], [*edges[::2], len(plain)], strict=True):
        assert not plain[start:end].split("\n")[0].strip() or start == 0
    assert not any(start < edge < end for start, end in protected_spans(plain) for edge in edges)


def test_references_after_the_stop_stay_with_their_sentence():
    text = "It came out in March 1998.[1][2] It sold well."
    assert [text[start:end] for start, end in sentence_spans(text, "en")] == [
        "It came out in March 1998.[1][2]",
        "It sold well.",
    ]
