from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from catdesk.predict.jobs import finished
from catdesk.predict.translation import segments
from catdesk.predict.translation.alignment import AttentionAlignment
from catdesk.predict.translation.marks import without_marks
from catdesk.predict.translation.placing import with_marks
from catdesk.predict.translation.protection import most_faithful
from catdesk.predict.translation.segments import translate_segments
from catdesk.text.placeholders import protected_spans
from catdesk.text.tagged import Tag, TagKind, Text
from catdesk.text.tags import tag_faults
from catdesk.text.words import word_spans
from tests.models import small_engine


def translated(*sources):
    texts = [Text.from_markup(source) for source in sources]
    return [str(text) for text in finished(translate_segments(small_engine(), texts))]


def protected(text):
    return Counter(text[start:end] for start, end in protected_spans(text))


def test_tags_follow_their_words():
    cases = {
        "I have <1>never</1> seen the <2>old</2> <3>house</3>.": (
            "Ich habe das <2>alte</2> <3>Haus</3> <1>nie</1> gesehen."
        ),
        "Click here to <1>save <2>all</2> files</1>.": (
            "Klicken Sie hier, um <1><2>alle</2> Dateien zu speichern</1>."
        ),
        "Hello <1/>, you have <2/> new messages.": "Hallo <1/>, Sie haben <2/> neue Nachrichten.",
        "The police<1/> drink H<2>2</2>O.": "Die Polizei<1/> trinkt H<2>2</2>O.",
        "First line<1/>second line": "Erste Zeile<1/>zweite Zeile",
        "<1/>Yes<2></2>": "<1/>Ja<2></2>",
    }
    assert translated(*cases) == list(cases.values())


def test_layout_and_text_without_words_stay_as_they_are():
    same = ["", " ", "12.5", "%s: %d", "https://example.org", "<1/>", "<1>42</1> €"]
    assert translated(*same) == same
    assert translated("  The car is red.\n\nThe house is old\nand small.\n") == [
        "  Das Auto ist rot.\n\nDas Haus ist alt\nund klein.\n"
    ]


def test_placeholders_urls_code_and_names_come_through():
    sources = [
        "Could not open %s: see https://example.org/a_b?x=1 or `ls -l` for {name}.",
        "%1$s of %2$d files, %(count)d%% done, {{ user.name }}, ${HOME}",
        "Write to help@example.org about the %s-based {0}{1} server.",
    ]
    *targets, name, markup = translated(*sources, "Dvořák wrote it 😀.", "a < b &amp; c is true")
    assert [protected(target) for target in targets] == [protected(one) for one in sources]
    assert "Dvořák" in name and "😀" in name
    assert markup == "a < b &amp; c ist wahr"


def test_a_placeholder_that_the_model_drops_is_put_back(monkeypatch):
    def forgetful(engine, sources, progress):
        yield
        return [["Die Datei ist leer."]]

    monkeypatch.setattr(segments, "translate", forgetful)
    assert translated("The file %s is <1>empty</1>.") == ["Die Datei %s ist <1>leer</1>."]


@pytest.mark.parametrize(
    ("source", "candidates", "expected"),
    [
        ("%s of %d", ["%s von", "%d von %s", "%s von %d"], "%s von %d"),
        ("%s files", ["%s und %s Dateien"], "%s und Dateien"),
        ("The http://a.org page", ["Die http://a.org-Seite"], "Die http://a.org -Seite"),
    ],
)
def test_the_most_faithful_beam_is_taken_and_mended(source, candidates, expected):
    assert most_faithful(small_engine().source(source), candidates) == expected


def test_a_very_long_sentence_is_translated_to_its_end(monkeypatch):
    monkeypatch.setattr(segments, "PIECE_TOKENS", 24)
    source = (
        "<1>"
        + ", ".join(f"the house number {number} is old" for number in range(101, 107))
        + "</1> now"
    )
    (target,) = translated(source)
    assert all(str(number) in target for number in range(101, 107))
    assert "alt" in target[-30:] and target.count("<1>") == target.count("</1>") == 1


@st.composite
def tagged(draw):
    parts, closers = [], []
    steps = st.sampled_from(["open", "close", "single", "one", " two", " ", ".", "\n"])
    for number, step in enumerate(draw(st.lists(steps, max_size=16)), 1):
        if step == "open":
            parts.append(Tag(number, TagKind.OPEN))
            closers.append(parts[-1].partner)
        elif step == "close":
            parts += [closers.pop()] if closers else []
        else:
            parts.append(Tag(number, TagKind.SINGLE) if step == "single" else step)
    return Text.of("word", *parts, *reversed(closers))


@settings(max_examples=300)
@given(tagged(), st.integers(1, 6), st.integers(0, 99))
def test_any_alignment_gives_all_the_tags_well_nested_and_all_the_words(source, count, seed):
    plain, marks = without_marks(source)
    target = " ".join(f"w{number}" for number in range(count))
    words = word_spans(plain)
    shares = np.random.default_rng(seed).dirichlet([0.3] * len(words), count)
    placed = with_marks(AttentionAlignment(plain, target, words, word_spans(target), shares), marks)
    assert not tag_faults(source, placed)
    assert "".join(placed.plain.split()) == target.replace(" ", "")
    assert placed.plain.count("\n") == source.plain.count("\n")


@settings(max_examples=15)
@given(tagged())
def test_the_real_model_keeps_any_tags(source):
    (target,) = finished(translate_segments(small_engine(), [source]))
    assert not tag_faults(source, target) and target.plain.strip()
