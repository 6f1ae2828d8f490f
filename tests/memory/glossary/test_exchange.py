import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catdesk.errors import CatdeskError
from catdesk.formats.tables.writing import Table, write_xlsx
from catdesk.memory.glossary.exchange import read_terms, write_terms
from catdesk.memory.glossary.terms import Term, TermKind
from catdesk.text.languages import LanguagePair
from tests.formats.contract import damage_bytes
from tests.projects import make_project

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
        (tmp_path / name).unlink(missing_ok=True)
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
        path.unlink(missing_ok=True)
        write_terms(path, TERMS, EN_FR)
        data = bytearray(path.read_bytes())
        data[chance.randrange(len(data))] = chance.choice(b'<>",:-a\n\xff')
        path.write_bytes(data)
        try:
            assert read_terms(path, EN_FR).terms
        except CatdeskError:
            refused += 1
    assert 0 < refused < 200


def kinds(found):
    marks = {TermKind.APPROVED: "=", TermKind.FORBIDDEN: "!=", TermKind.DO_NOT_TRANSLATE: "=="}
    return ", ".join(f"{term.source} {marks[term.kind]} {term.target}" for term in found.terms)


@pytest.mark.parametrize(
    ("status", "expected"),
    [
        *(
            (word, ", rope = corde")
            for word in ("", "Validé", "freigegeben", "承認済み", "OK", "yes")
        ),
        *(
            (word, ", rope != corde")
            for word in ("À éviter", "non usare", "Устаревший", "使用禁止", "obsolete since 2019")
        ),
        *(
            (word, "")
            for word in ("pending", "Entwurf", "New", "not ok", "x", "2", "?", "#REF!", "no")
        ),
    ],
)
@pytest.mark.parametrize("heading", ["Statut", "Term status", "Freigabestatus", "Type"])
def test_only_a_known_status_approves(read, heading, status, expected):
    found = read(f"en,fr,{heading}\nmast,mât,approved\nrope,corde,{status}\n")
    assert kinds(found) == "mast = mât" + expected
    assert list(found.unsettled) == ([] if expected else [status])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("en,fr,Type\nmast,mât,noun\n", "mast = mât"),
        (
            "en,fr,Verdict\nmast,mât,preferred\nmast,pylône,interdit\nmast,bâton,hm\n",
            "mast = mât, mast != pylône",
        ),
        (
            "en,fr,Comment\nmast,mât,Of wood\nmast,pylône,Do not use!\n",
            "mast = mât, mast != pylône",
        ),
        ("mast,mât,approved\nmast,pylône,rejected\n", "mast = mât, mast != pylône"),
        ("en,fr,Approved?\nmast,mât,x\nmast,pylône,\nmast,bâton,FALSE\n", "mast = mât"),
        ("en,fr,Approved\nmast,mât,\n", "mast = mât"),
        ("Source,Target,Validé\nmast,mât,oui\nmast,pylône,non\n", "mast = mât"),
        ("Term,Approved,Avoid\nmast,mât,pylône\n", "mast = mât, mast != pylône"),
        ("en,fr,fr (old),French plural\nmast,mât,pylône,mâts\n", "mast = mât, mast != pylône"),
        ("en,fr,de,Status DE,Status FR\nmast,mât,Mast,wrong,ok\n", "mast = mât"),
        (
            "ID,en,fr,Status\n1,mast,espar,admitted\n2,mast,mât,preferred\n",
            "mast = mât, mast = espar",
        ),
        ("en,fr\nOpen | Shut,Ouvert | Fermé\n", "Open = Ouvert, Shut = Fermé"),
        ("en,fr\nUp | Down,Haut/Bas\n", "Up | Down = Haut/Bas"),
        ("en,fr\nA; B; C,X; Y\n", "A; B; C = X; Y"),
        ("en,fr,Status\nmast,mât | espar,ok\n", "mast = mât, mast = espar"),
        (
            "en,fr\nmast,mât\na,#NV\nb,#¡VALOR!\n#NAME?,c\nd,#Н/Д\ne,Err:502\n#1,n° 1\n",
            "mast = mât, #1 = n° 1",
        ),
        ("Французский,Английский\nmât,mast\n", "mast = mât"),
        ("法语,英语\nmât,mast\n", "mast = mât"),
        ("프랑스어,영어\nmât,mast\n", "mast = mât"),
        ("FRA,ENG\nmât,mast\n", "mast = mât"),
        ("en,fr\nterm,terme\n", "term = terme"),
        ("en,fr\nnote,note,x\nmast,mât\n", "note = note, mast = mât"),
        ("Source,Target\nEnglish,French\nmast,mât\n", "mast = mât"),
        (
            ",French,,,English,\nNo.,Definition,Term,Status,Term,Status\n"
            "1,En bois,mât,ok,mast,wrong\n2,,pylône,wrong,mast,ok\n",
            "mast = mât, mast != pylône",
        ),
        ("English,English,French,French\nTerm,Note,Term,Note\nmast,a,mât,b\n", "mast = mât"),
        ("Source,,Target,\nTerm,Note,Term,Note\nmast,a,mât,b\n", "mast = mât"),
        (
            "Entry_ID,Entry_Domain,French_France_Def,French_France,Term_Info,Term_Example,"
            "French_France,Term_Info,Term_Example,English_Def,English,Term_Info,Term_Example\n"
            "0,Sea,,mât,CasePermissive,,pylône,NonTerm;HalfPrefix,,,mast,CasePermissive,\n",
            "mast = mât, mast != pylône",
        ),
        (
            "CID,en_gb,TID,status,forbidden,de,TID,status,forbidden,fr_fr,TID,status,forbidden\n"
            "a,mast,1,Approved,false,Pfahl,2,New,true,mât,3,Approved,false\n"
            "a,,,,,,,,,pylône,4,New,true\na,,,,,,,,,espar,5,New,false\n",
            "mast = mât, mast != pylône",
        ),
    ],
)
def test_a_table_is_read_as_the_client_meant_it(read, text, expected):
    assert kinds(read(text)) == expected


@pytest.mark.parametrize(
    ("header", "target"),
    [
        ("English,Chinese_PRC,Chinese_Taiwan", "zh-TW"),
        ("英文,简体中文,繁體中文", "zh-Hant"),
        ("English,Chinese (Simplified),Traditional Chinese", "zh-TW"),
        ("English,German,Swiss German (de-CH)", "de-CH"),
        ("Englisch,Deutsch (Deutschland),Deutsch (Österreich)", "de-AT"),
        ("English,Portuguese,Brazilian Portuguese", "pt-BR"),
        ("English,Portuguese,\nTerm,Portugal,Brazil", "pt-BR"),
        ("English,Japanese,Chinese", "zh-TW"),
    ],
)
def test_a_region_or_script_is_known_by_its_name(read, header, target):
    assert kinds(read(f"{header}\nmast,one,two\n", LanguagePair("en", target))) == "mast = two"


def test_the_command_says_what_it_chose_and_left_out(run, tmp_path):
    with make_project(tmp_path, "A mast.", languages=EN_FR) as project:
        job = project.path
    (tmp_path / "t.csv").write_text("en,fr-BE,fr-CA,Status\nmast,mat,mature,Draft\n")
    refusal = run("glossary", "import", job, tmp_path / "t.csv", code=1).output
    assert "“Draft” (1). To take them, add --approve" in refusal
    said = run("glossary", "import", job, tmp_path / "t.csv", "--approve", "draft").output
    assert "terms in fr-BE, French (Belgium), and not those in fr-CA" in said
    assert run("glossary", "list", job).output == "mast\tmat\tapproved\n"


def multiterm(*entries):
    def fields(**values):
        described = (f'<descrip type="{name}">{value}</descrip>' for name, value in values.items())
        return "".join(f"<descripGrp>{each}</descripGrp>" for each in described)

    def section(language, terms):
        groups = (f"<termGrp><term>{t}</term>{fields(**f)}</termGrp>" for t, f in terms.items())
        return f"<languageGrp><language {language}/>{''.join(groups)}</languageGrp>"

    concepts = (
        fields(**own)
        + section('lang="EN-GB" type="en"', {source: {}})
        + section('type="Français"', terms)
        for own, source, terms in entries
    )
    body = "".join(f"<conceptGrp>{each}</conceptGrp>" for each in concepts)
    return f"<?xml version='1.0' encoding='UTF-16' ?><mtf>{body}</mtf>"


MULTITERM = multiterm(
    (
        {"Définition": "Holds a <xref>sail</xref>"},
        "mast",
        {"espar": {}, "mât": {"Emploi": "préféré"}, "pylône": {"Emploi": "à éviter"}},
    ),
    ({}, "rope", {"corde": {"Emploi": "à voir"}}),
    ({"Status": "veraltet"}, "poop", {"dunette": {}}),
)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8"])
def test_multiterm_s_statuses_are_found_whatever_their_field_is_called(tmp_path, encoding):
    (tmp_path / "t.xml").write_text(MULTITERM, encoding)
    found = read_terms(tmp_path / "t.xml", EN_FR)
    assert kinds(found) == "mast = mât, mast = espar, mast != pylône, poop != dunette"
    assert (found.terms[0].note, found.unsettled) == ("Holds a sail", {"à voir": 1})


def test_real_multiterm_exports_are_read(shared):
    folder = shared / "agency" / "multiterm"
    found = read_terms(folder / "termconv-one-entry.xml", LanguagePair("en", "et"))
    assert kinds(found) == "abort = katkestus, abort = katkestamine"
    found = read_terms(folder / "mainz-eigennamen.xml", LanguagePair("de", "en"))
    assert (len({place for place, _ in found.entries}), found.skipped) == (546, [])


def test_damaged_multiterm_gives_terms_or_a_refusal_by_name(tmp_path):
    outcomes = set()
    for seed in range(300):
        data = MULTITERM.encode("utf-16" if seed % 2 else "utf-8")
        (tmp_path / "t.xml").write_bytes(damage_bytes(data, random.Random(seed)))
        try:
            outcomes.add(bool(read_terms(tmp_path / "t.xml", EN_FR).terms))
        except CatdeskError as refusal:
            outcomes.add(str(refusal)[:5])
    assert outcomes == {True, "t.xml"}
