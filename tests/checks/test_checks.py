import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.false_alarms import flagged, segments
from catdesk.checks.findings import CheckedSegment, CheckSettings
from catdesk.checks.registry import run_checks
from catdesk.memory.glossary.lookup import Glossary
from catdesk.memory.glossary.terms import Term, TermKind
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text

TERMS = [
    Term("valve", "Ventil"),
    Term("valve", "Klappe", TermKind.FORBIDDEN),
    Term("Deck Master", "Deck Master", TermKind.DO_NOT_TRANSLATE),
]


def findings(source, target, language="de", **more):
    languages = LanguagePair("en", language)
    check_settings = CheckSettings(languages, Glossary(TERMS, languages))
    return run_checks(
        CheckedSegment(*map(Text.from_markup, (source, target)), check_settings, **more)
    )


@pytest.mark.parametrize(
    ("check", "source", "target"),
    [
        ("empty", "Open <1>5</1>.", "<1> </1>"),
        ("tags", "Open <1>it</1>", "Öffne <1>es"),
        ("tags", "Open <1>it</1>", "Öffne </1>es<1>"),
        ("placeholders", "Hello {name}", "Hallo Name"),
        ("placeholders", "%s and %s", "%s und"),
        ("placeholders", "%s has %d", "%d hat %s"),
        ("placeholders", "%@ of %@", "%@ von"),
        ("placeholders", "%@ has %d", "%d hat %@"),
        ("placeholders", "Hello", "Hallo %s"),
        ("placeholders", "See https://example.org/a", "Siehe https://example.org/b"),
        ("numbers", "Wait 15 days", "Warte 16 Tage"),
        ("numbers", "Wait 15 days", "Warte Tage"),
        ("numbers", "Wait", "Warte 2 Tage"),
        ("numbers", "Pay 1,500", "Zahle 1,500"),
        ("numbers", "Add 1.5 mg", "Nimm 15 mg"),
        ("numbers", "Add 1.5 mg", "Nimm 5,1 mg"),
        ("numbers", "Cool to -18 °C", "Kühle auf 18 °C"),
        ("term", "Open the valves", "Öffne die Hähne"),
        ("term", "Start Deck Master", "Starte Deckmeister"),
        ("forbidden-term", "the valve", "das Ventil, die Klappen"),
        ("untranslated", "Open the door", "Open the door"),
        ("doubled-word", "It is open", "Es ist ist offen"),
        ("doubled-space", "It <1>is</1>", "Es <1> ist</1>"),
        ("end-punctuation", "It is open.", "Es ist offen"),
        ("end-punctuation", "Open?", "Offen."),
        ("end-punctuation", "Title", "Titel."),
    ],
)
def test_each_fault_is_found_by_its_check_alone(check, source, target):
    assert [finding.check for finding in findings(source, target)] == [check]


@pytest.mark.parametrize(
    ("language", "source", "target"),
    [
        ("de", "Pay 1,234.50 now", "Zahle 1.234,5"),
        ("de-CH", "Pay 1,234.50 now", "Zahle 1’234.50"),
        ("fr", "Pay 1,234.50 now", "Payez 1\u202f234,50"),
        ("fil", "Pay 1,500", "Magbayad ng 1,500"),
        ("hi", "Pay 100,000", "1,00,000 दें"),
        ("ar", "Pay 250?", "ادفع ٢٥٠؟"),
        ("ja", "Pay 30,000.", "３万円です。"),
        ("de", "Version 2.4.1 and 1.5", "Fassung 2.4.1 und 1.5"),
        ("fr", "At 3:30 p.m.", "À 15 h 30."),
        ("de", "On March 5, 2020", "Am 05.03.2020"),
        ("de", "3 of twenty-four", "drei von 24"),
        ("de", "$1.2bn", "1.200 Millionen Dollar"),
        ("de", "About 10 miles", "Etwa 16 km"),
        ("de", "Pages 10-12", "Seiten 10 bis 12"),
        ("fr", "The 19th century", "Le XIXe siècle"),
        ("de", "%s has %d", "%2$d hat %1$s"),
        ("de", "%@ has %d", "%2$d hat %1$@"),
        ("de", "<1>a</1> <2/> <3>b</3>", "<3>B</3> <2/> <1>A</1>"),
        ("de", "Deck Master", "Deck Master"),
        ("de", "New York", "New York"),
        ("de", "Two valves", "Zwei Sicherheitsventile"),
        ("de", "She who opens it", "Die, die die Tür öffnet"),
        ("fr", "“Open?”", "« Ouvert ? »"),
        ("el", "Open?", "Ανοιχτό;"),
        ("fr", "a ladder; and", "une échelle;"),
    ],
)
def test_a_languages_own_way_of_writing_is_no_fault(language, source, target):
    assert findings(source, target, language) == []


def test_a_finding_points_at_its_place_among_the_tags():
    [finding] = findings("<1>Wait</1> 15", "<1>Warte</1> 16")
    assert finding.span == (8, 10)
    assert finding.message == "The source has 15, but the target has 16."


def test_the_rarer_of_two_translations_is_inconsistent():
    counts = {"Auf": 2, "Offen": 1, "": 9}
    assert findings("Open", "Auf", translations=counts) == []
    [finding] = findings("Open", "Offen", translations=counts)
    assert finding.message == "The same source is also translated as “Auf”."


def test_subtitles_alone_are_held_to_a_length_and_a_speed():
    target = "Kurz\n" + "w" * 45 + "\nDrei"
    assert findings("Hi", target) == []
    assert findings("Hi", "w" * 40, duration_ms=2000) == []
    assert [finding.message for finding in findings("Hi", target, duration_ms=2000)] == [
        "Line 2 has 45 characters; the limit is 42.",
        "The subtitle has 3 lines; the limit is 2.",
        "It must be read at 26.5 characters a second; the limit is 20. Shorten it by 13.",
    ]


PIECES = st.sampled_from([*"019.,: -%s{}`\n٣²é?", "<1>", "</1>", "<2/>", "pm", "valve", "000"])
MARKUP = st.lists(PIECES, max_size=14).map("".join)


@given(MARKUP, MARKUP)
def test_any_text_can_be_checked_and_findings_lie_inside_it(source, target):
    for finding in findings(source, target, duration_ms=500):
        start, end = finding.span or (0, 0)
        assert 0 <= start <= end <= len(Text.from_markup(target))


def test_under_two_in_a_hundred_professional_translations_are_flagged(shared):
    lines = segments("wmt/newstest2017.en-de", "de")
    assert sum(bool(flagged(checked)) for checked in lines) < 0.02 * len(lines)
