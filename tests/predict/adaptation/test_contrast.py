import csv
import re

import pytest

from catdesk.predict.confidence.levels import Level

LIABLE = (
    "The tenant is liable for any damage to the building and its fittings.",
    "Der Mieter haftet für alle Schäden am Gebäude und seiner Ausstattung.",
)
NOT_LIABLE = LIABLE[0].replace("is liable", "is not liable")


def test_no_shared_case_is_reversed(german, shared):
    path = shared.parent / "cases/suggestions/close-matches.tsv"
    _, *rows = csv.reader(path.read_text("utf-8").splitlines(), delimiter="\t")
    for _, source, target, new, wanted, unwanted in rows:
        german.knowledge.teach(1, source, target)
        said = german.says(new)
        assert re.search(wanted, said) and not (unwanted and re.search(unwanted, said)), said


@pytest.mark.parametrize("typed", ["", "Der Mieter haftet ", "Der Mieter haf", "Für Schäden"])
def test_a_memory_keeps_a_negation_from_any_prefix_and_lends_the_rest(german, typed):
    german.remember(LIABLE)
    said = german.says(NOT_LIABLE, typed)
    assert re.search("nicht|kein", said), said
    assert "seiner Ausstattung" in said


def test_many_matches_that_agree_do_not_outvote_the_source(german):
    things = {"roof": "Dach", "house": "Haus", "car": "Auto", "boat": "Boot", "bed": "Bett"}
    for thing, german_thing in things.items():
        pair = LIABLE[0].replace("building", thing), LIABLE[1].replace("Gebäude", german_thing)
        german.knowledge.teach(thing, *pair)
    german.says(LIABLE[0])
    list(german.adapter.catch_up())
    assert re.search("nicht|kein", german.says(NOT_LIABLE))


def test_a_word_that_is_carried_over_is_not_green(german):
    german.remember(("The pump shall be checked daily.", "Die Pumpe muss täglich geprüft werden."))
    words = german.answer("The pump must be checked daily.").words
    levels = {word.text.strip(): Level.of(word.confidence) for word in words}
    assert levels["muss"] is not Level.LIKELY
    assert levels["Pumpe"] is Level.LIKELY


def test_a_term_learned_elsewhere_is_used_where_a_close_match_differs(german):
    german.knowledge.teach(1, "We sent the invoice yesterday.", "Wir haben die Faktura geschickt.")
    german.knowledge.teach(
        2, "Please pay the rent by Monday.", "Bitte die Miete bis Montag zahlen."
    )
    assert german.says("Please pay the invoice by Monday.").startswith("Bitte die Faktura")


def test_a_match_that_would_leave_the_change_out_is_set_aside(german):
    source = "The warranty is valid for five years from the date of purchase."
    german.remember((source, "Die Gewährleistung läuft fünf Jahre ab Kauf."))
    assert "zwei Jahre" in german.says(source.replace("five", "two"))
