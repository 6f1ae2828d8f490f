import pytest

from catdesk.memory.glossary.terms import Term, TermKind
from catdesk.predict.confidence.levels import Level

VESSEL = Term("vessel", "bâtiment")


@pytest.mark.parametrize(
    ("term", "source", "expected"),
    [
        (VESSEL, "The vessel must carry water.", "Le bâtiment doit"),
        (VESSEL, "All vessels are inspected every year.", "les bâtiments sont"),
        (VESSEL, "Vessels", "Bâtiments"),
        (VESSEL, "The vessel must stay away from the other vessel.", "l'autre bâtiment"),
        (Term("worker", "employé"), "The name of the other worker is unknown.", "autre employé"),
        (Term("car", "automobile"), "The car is in the garage.", "L'automobile est"),
        (Term("room", "local"), "All rooms are cleaned every day.", "les locaux sont"),
        (Term("pump", "appareil"), "Switch off the pump.", "l'appareil"),
        (Term("report", "déclaration"), "Send the report to the minister.", "la déclaration"),
    ],
)  # fmt: skip
def test_an_approved_term_is_used_in_the_form_that_the_sentence_needs(
    french, term, source, expected
):
    assert expected not in french.says(source)
    french.use(term)
    assert expected in french.says(source)


def test_a_term_that_has_been_begun_is_completed(french):
    french.use(VESSEL)
    assert french.says("The vessel must carry water.", "Le b").startswith("Le bâtiment doit")


def test_a_term_is_not_written_twice_and_not_where_the_source_lacks_it(french):
    plain = french.says("The ship must carry water.")
    french.use(VESSEL)
    assert french.says("The ship must carry water.") == plain
    assert french.says("The crew leaves the vessel at night.").count("bâtiment") == 1


def test_a_name_that_is_not_to_be_translated_is_kept(german):
    source = "Click Save to store the settings."
    assert "Save" not in german.says(source)
    german.use(Term.typed("Save", "", TermKind.DO_NOT_TRANSLATE))
    assert "Save" in german.says(source)


@pytest.mark.parametrize(
    ("term", "target", "source"),
    [
        ("password", "Passwort", "The user must enter a password."),
        ("computer", "Computer", "Restart the computer."),
        ("", "Auto", "The car is in the garage."),
        ("", "der Garage", "The car is in the garage."),
    ],
)
def test_a_forbidden_term_is_avoided(german, term, target, source):
    assert target in german.says(source)
    german.use(Term(term, target, TermKind.FORBIDDEN))
    assert target not in german.says(source)


def test_what_is_only_the_next_best_to_a_forbidden_term_is_not_green(german):
    german.use(Term("password", "Passwort", TermKind.FORBIDDEN))
    instead = german.answer("The user must enter a password.", "Der Benutzer muss ein").words[0]
    assert Level.of(instead.confidence) is not Level.LIKELY


def test_the_glossary_outweighs_what_was_learned(german):
    german.knowledge.teach(1, "We sent the invoice.", "Wir haben die Faktura geschickt.")
    german.use(Term("invoice", "Abrechnung"))
    assert "Abrechnung" in german.says("They sent the invoice.")


def test_a_term_that_the_model_cannot_spell_is_passed_over(german):
    plain = german.says("The house is old.")
    german.use(Term("house", "家"), Term("old", "古", TermKind.FORBIDDEN))
    assert german.says("The house is old.") == plain
