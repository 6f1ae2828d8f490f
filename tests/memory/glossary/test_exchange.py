import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catdesk.errors import CatdeskError
from catdesk.formats.tables.writing import Table, write_xlsx
from catdesk.memory.glossary.exchange import read_terms, write_terms
from catdesk.memory.glossary.terms import Term, TermKind
from catdesk.text.languages import LanguagePair

EN_FR = LanguagePair("en", "fr")
BODY = "vessel,bâtiment,à flot\nladder,échelle,\n"
TERMS = [Term("vessel", "bâtiment", note="à flot"), Term("ladder", "échelle")]


@pytest.fixture
def read(tmp_path):
    def read(text, languages=EN_FR, encoding="utf-8"):
        (tmp_path / "terms.csv").write_bytes(text.encode(encoding))
        return read_terms(tmp_path / "terms.csv", languages)

    return read


@pytest.mark.parametrize(
    "text",
    [
        BODY,
        "# Glossary in tab-separated format\n" + BODY.replace(",", "\t"),
        "Source,Target,Comment\n" + BODY,
        "Ship terms,,\n\nEN-us,fr_FR,Notes\n" + BODY,
        "Anglais,Français,Remarque\n" + BODY,
        "English term,French (Canada),Definition (EN)\n" + BODY,
        "No.;French;German;English;Note\n1;bâtiment;Boot;vessel;à flot\n2;échelle;Leiter;ladder\n",
        "1,vessel,bâtiment,à flot\n2,ladder,échelle\n",
    ],
)
def test_a_table_as_people_keep_it_gives_the_same_terms(read, text):
    assert read(text).terms == TERMS


def test_the_column_of_the_projects_region_is_chosen(read):
    text = "en,French (France),French (Canada)\nemail,e-mail,courriel\n"
    assert read(text, LanguagePair("en", "fr-CA")).terms == [Term("email", "courriel")]


def test_forbidden_and_untranslatable_terms_and_synonyms_are_read(read):
    found = read("en,fr,Do not use,DNT\nship,navire; bâtiment,bateau,\nAcme,,,x\nmast,,,\n")
    assert found.terms == [
        Term("ship", "navire"),
        Term("ship", "bâtiment"),
        Term("ship", "bateau", TermKind.FORBIDDEN),
        Term("Acme", "Acme", TermKind.DO_NOT_TRANSLATE),
    ]
    assert found.skipped == ["terms.csv, line 4: The translation is missing."]


def test_every_sheet_with_terms_is_read(tmp_path):
    tables = [
        Table("About", ["Client", "Acme"], []),
        Table("Deck", ["English", "French"], [("ladder", "échelle")]),
        Table("Do not translate", ["Acme"], []),
    ]
    write_xlsx(tmp_path / "t.xlsx", tables)
    found = read_terms(tmp_path / "t.xlsx", EN_FR)
    assert [term.pair for term in found.terms] == [("ladder", "échelle"), ("Acme", "Acme")]
    assert "About" in found.skipped[0]


@pytest.mark.parametrize("header", ["English,German", "French,Translation"])
def test_a_table_in_other_languages_is_refused(read, header):
    with pytest.raises(CatdeskError, match="needed for English → French"):
        read(f"{header}\nship,Schiff\n")


WORDS = st.text("abé =<&;|\"',", min_size=1, max_size=8).filter(str.strip)


@given(st.lists(st.builds(Term.typed, WORDS, WORDS, st.sampled_from(TermKind), WORDS), max_size=4))
def test_exported_terms_come_back(tmp_path, terms):
    terms = {term.pair: term for term in [*terms, Term("", "mél", TermKind.FORBIDDEN)]}
    for name in ("t.tbx", "t.csv"):
        write_terms(tmp_path / name, list(terms.values()), EN_FR)
        assert set(read_terms(tmp_path / name, EN_FR).terms) == set(terms.values())


@pytest.mark.parametrize(
    ("name", "target", "pair"),
    [
        ("okapi-ibm_tbx", "fr", ("navigation trail", "historique de navigation")),
        ("okapi-medtronic_TBX", "da", ("audible notification", "hørbar alarm")),
        ("okapi-test02_win1254", "tr", ("term with: éá and İı", "tr term with: éá and İı")),
        ("ltacbasic-Example_Astronomy_DCA_VALID", "es", ("open cluster", "cúmulo abierto")),
        ("ltacmin-Example_Astronomy_DCA_VALID", "es-MX", ("galactic cluster", "cúmulo abierto")),
    ],
)
def test_other_tools_termbases_are_read(shared, name, target, pair):
    found = read_terms(shared / "formats" / "tbx" / f"{name}.tbx", LanguagePair("en", target))
    assert pair in [term.pair for term in found.terms]


def test_a_superseded_tbx_term_is_forbidden_and_missing_languages_are_named(shared):
    path = shared / "formats" / "tbx" / "ltacmin-Example_Astronomy_DCA_VALID.tbx"
    terms = {term.pair: term for term in read_terms(path, LanguagePair("es", "en")).terms}
    old = terms["cúmulo abierto", "galactic cluster"]
    assert old.kind is TermKind.FORBIDDEN
    assert old.note.startswith("Another name for an open star cluster. They are often")
    with pytest.raises(CatdeskError, match=r"no terms for English → French.*\(en, es\)"):
        read_terms(path, EN_FR)


def test_a_damaged_file_gives_terms_or_a_refusal(tmp_path):
    chance = random.Random(2)
    refused = 0
    for path in [tmp_path / "t.tbx", tmp_path / "t.csv"] * 100:
        write_terms(path, TERMS, EN_FR)
        data = bytearray(path.read_bytes())
        data[chance.randrange(len(data))] = chance.choice(b'<>",:-a\n\xff')
        path.write_bytes(data)
        try:
            assert read_terms(path, EN_FR).terms
        except CatdeskError:
            refused += 1
    assert 0 < refused < 200
