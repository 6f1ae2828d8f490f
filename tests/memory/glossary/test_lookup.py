import pytest
from hypothesis import given
from hypothesis import strategies as st

from catdesk.memory.glossary.lookup import Glossary
from catdesk.memory.glossary.terms import Term, TermError, TermKind
from catdesk.text.languages import LanguagePair

EN_DE = LanguagePair("en", "de")


def found(terms, text, language="en", **options):
    terms = [Term(term, "x") if isinstance(term, str) else term for term in terms]
    glossary = Glossary(terms, LanguagePair(language, "de"))
    return [text[match.start : match.end] for match in glossary.find(text, **options)]


@pytest.mark.parametrize(
    ("language", "term", "form"),
    [
        ("en", "battery", "Batteries"),
        ("en-GB", "first aid kit", "first-aid kits"),
        ("en", "stop", "stopped"),
        ("en", "store", "storing"),
        ("en", "shelf", "shelves"),
        ("en", "gloves", "glove"),
        ("en", "gas", "gases"),
        ("en", "C++", "C++"),
        ("en", "driver's licence", "driver’s licences"),
        ("de", "Haus", "Häusern"),
        ("de", "Tür", "Türen"),
        ("de", "elektrische Anlage", "elektrischen Anlagen"),
        ("fr", "lieu de travail", "lieux de travail"),
        ("fr", "travail", "travaux"),
        ("es", "válvula", "válvulas"),
        ("cs", "bezpečnostní ventil", "bezpečnostního ventilu"),
        ("ru", "красная книга", "красной книги"),
        ("uk", "машина", "машиною"),
        ("zh", "安全阀", "安全阀"),
    ],
)
def test_a_term_is_found_in_its_inflected_forms(language, term, form):
    assert found([term], f"1 ({form}).", language) == [form]


@pytest.mark.parametrize(
    ("term", "text"),
    [
        ("operator", "the operation"),
        ("housing", "the house"),
        ("cat", "a category"),
        ("safety valve", "for safety. Valves"),
        ("IT", "it is"),
        ("C++", "plan C"),
        ("name", "Hello {name}, see https://example.org/name"),
        (Term("Word", "Word", TermKind.DO_NOT_TRANSLATE), "a word"),
    ],
)
def test_other_words_are_not_taken_for_the_term(term, text):
    assert found([term], text) == []


def test_the_longest_term_wins_unless_nested_ones_are_wanted():
    terms = ["valve", "safety valve"]
    assert found(terms, "Safety valves and a valve") == ["Safety valves", "valve"]
    assert found(terms, "Safety valves", nested=True) == ["Safety valves", "valves"]


@given(
    st.sampled_from(["en", "de", "fr", "nl", "ar", "id", "tr", "uk", "ja"]),
    st.text("abeinsäßİé安のال+.'- ", min_size=1, max_size=14).map(lambda text: text.strip("- ")),
)
def test_a_term_is_always_found_as_it_is_spelled(language, term):
    assert not term or term in found([term], f"1 {term} 2", language, nested=True)


def test_a_translation_counts_when_inflected_or_in_a_compound():
    glossary = Glossary([], EN_DE)
    valve = Term("valve", "Ventil")
    assert glossary.has_translation("mit den Sicherheitsventilen", valve)
    assert not glossary.has_translation("mit der Klappe", valve)


def test_a_forbidden_word_is_allowed_inside_an_approved_term():
    glossary = Glossary(
        [
            Term("valve", "Klappe", TermKind.FORBIDDEN),
            Term("flap", "hintere Klappe"),
            Term("", "Handy", TermKind.FORBIDDEN),
        ],
        EN_DE,
    )
    matches = glossary.find("valve and flap")
    assert glossary.forbidden_in("Klappen und hintere Klappe", matches) == [(0, 7, "Klappe")]
    assert glossary.forbidden_in("Klappe, Handys", []) == [(8, 14, "Handy")]


def test_an_incomplete_term_is_refused():
    with pytest.raises(TermError, match="translation is missing"):
        Term.typed("valve", " ")
    assert Term.typed(" Acme\n Pro", "", TermKind.DO_NOT_TRANSLATE).pair == ("Acme Pro",) * 2


@pytest.mark.parametrize(
    ("language", "term", "with_it", "without"),
    [
        ("ko", "문", "문으로는 못 갑니다", "문제가 있습니다"),
        ("ko", "안전 벨트", "안전벨트를 매십시오", "안전하게 가십시오"),
        ("ko", "설치", "설치하십시오", "설명입니다"),
        ("he", "דלת", "סגור ומהדלת צא", "סגור את החלון"),
        ("he", "מסנן", "נקה את המסננים", "נקה את המסך"),
        ("ar", "صمام", "أمسك بالصمام", "أمسك بالباب"),
        ("de", "Hebebühne", "Die He\u00adbe\u00adbühne", "Die Bühne"),
    ],
)
def test_particles_and_soft_hyphens_hide_no_term(language, term, with_it, without):
    entry = Term(term, term)
    glossary = Glossary([entry], LanguagePair(language, language))
    assert glossary.has_translation(with_it, entry)
    assert not glossary.has_translation(without, entry)
    assert not glossary.find(without)
    assert glossary.find(with_it) or " " in term
