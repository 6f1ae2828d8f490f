import numpy as np
import pytest
import torch

from catdesk.formats.lines import read_aligned
from catdesk.predict.adaptation import adapter, datastore
from catdesk.predict.forcing import force
from catdesk.predict.jobs import finished
from catdesk.predict.networks.transformer import DecoderOutput

INVOICE = ("We sent the invoice yesterday.", "Wir haben die Faktura gestern geschickt.")
PAY = "Please pay the invoice by Monday."
PUMP = ("The pump must be checked every 12 months.", "Alle 12 Monate ist die Pumpe zu warten.")
OTHERS = [("The house is old.", "Das Haus ist alt."), ("It is raining.", "Es regnet.")]


def teach(pupil, *pairs):
    for source, target in pairs:
        pupil.knowledge.teach(source, source, target)


def forced(pupil, source, target):
    return finished(force(pupil.engine, source, target)).evidence


def test_one_correction_changes_another_sentence_until_it_is_withdrawn(german):
    plain = german.answer(PAY)
    assert "Rechnung" in plain.text
    german.knowledge.teach(1, *INVOICE)
    assert "Faktura" in german.says(PAY)
    german.knowledge.teach(1, INVOICE[0], "Wir haben die Abrechnung gestern geschickt.")
    assert "Abrechnung" in german.says(PAY)
    german.knowledge.withdraw(1)
    assert german.answer(PAY).text == plain.text


def test_an_unrelated_sentence_is_left_alone(german):
    plain = german.says("The children are playing in the garden.")
    teach(german, INVOICE, PUMP)
    assert german.says("The children are playing in the garden.") == plain


def test_a_close_match_lends_its_wording_but_not_its_number(german):
    german.remember(PUMP)
    said = german.says("The pump must be checked every 18 months.")
    assert said == "Alle 18 Monate ist die Pumpe zu warten."


def test_a_close_match_gives_way_where_the_source_differs(german):
    teach(german, ("The computer is switched on.", "Der Rechner ist eingeschaltet."))
    said = german.says("The computer is switched off.")
    assert "Rechner" in said
    assert "eingeschaltet" not in said


def test_an_exact_match_is_the_suggestion_even_where_the_model_cannot_spell_it(german):
    target = "Siehe\u00a0Dvořák – 東京!"
    german.remember(("See the manual.", target))
    assert german.says("See the manual.") == target
    assert german.says("See the manual.", "Siehe\u00a0Dvo") == target
    assert "Handbuch" in german.says("See the manual.", "Lesen Sie das")


def test_the_forced_pass_counts_an_exact_match_as_predicted(german):
    german.remember(("Good morning.", "Moin, ihr Landratten!"))
    assert all(e.was_predicted for e in forced(german, "Good morning.", "Moin, ihr Landratten!"))


def test_of_exact_matches_that_disagree_the_latest_comes_with_doubt(german):
    german.knowledge.teach(1, "Close it.", "Bitte jetzt schließen.")
    german.knowledge.teach(2, "Close it.", "Bitte jetzt zumachen.")
    words = german.answer("Close it.").words
    assert [(word.text, word.confidence > 0.5) for word in words[:3]] == [
        ("Bitte", True),
        (" jetzt", True),
        (" zumachen", False),
    ]
    assert german.says("Close it.", "Bitte jetzt s") == "Bitte jetzt schließen."


def test_evidence_raises_the_probability_and_shows_in_the_features(german):
    target = "Alle 18 Monate ist die Pumpe zu warten."
    before = forced(german, "The pump must be checked every 18 months.", target)
    teach(german, PUMP)
    after = forced(german, "The pump must be checked every 18 months.", target)
    assert after[0].probability > 10 * before[0].probability
    assert not np.any([one.steering for one in before])
    features = np.array([one.steering for one in after])
    assert (features[0, :2] > 0.2).all()
    assert ((features >= 0) & (features <= 1.0001)).all()


def test_a_held_out_guide_knows_nothing_of_its_own_source(german):
    teach(german, INVOICE)
    guide = finished(german.engine.guide(german.engine.source(INVOICE[0]), held_out=True))
    assert (list(guide.recall("")), guide.likely_target()) == ([], ())


def test_rows_are_steered_alike_alone_and_together_and_stay_distributions(german, monkeypatch):
    monkeypatch.setattr(datastore, "_KEPT", 20)
    teach(german, *OTHERS, INVOICE, PUMP)
    finished(german.adapter.catch_up())
    engine = german.engine
    source = engine.source(PAY)
    tokens = engine.target_tokens(source, "Bitte die Faktura zahlen.")
    fed = torch.tensor([(engine.vocabulary.start, *tokens)])
    whole = engine.network.decode_whole(engine.network.encode([source.tokens]), fed)
    prefixes, guide = [tokens[:n] for n in range(len(tokens) + 1)], finished(engine.guide(source))
    for n, together in enumerate(engine.predictions(whole, prefixes, guide)):
        row = DecoderOutput(
            *(part[n : n + 1] for part in (whole.output, whole.state, whole.attention))
        )
        alone = engine.predictions(row, [prefixes[n]], guide)[0]
        assert alone.probabilities == pytest.approx(together.probabilities, abs=0.02)
        assert together.probabilities.sum() == pytest.approx(1, abs=1e-3)


def test_a_suggestion_does_not_wait_for_old_segments_and_gains_from_them_later(german):
    teach(german, INVOICE, *OTHERS)
    assert "Faktura" not in german.says(PAY)
    finished(german.adapter.catch_up())
    assert "Faktura" in german.says(PAY)


def test_a_segment_withdrawn_while_it_is_studied_teaches_nothing(german):
    teach(german, INVOICE)
    studying = german.adapter.catch_up()
    next(studying)
    german.knowledge.withdraw(INVOICE[0])
    assert "Faktura" not in german.says(PAY)
    finished(studying)
    assert "Faktura" not in german.says(PAY)


def test_past_the_limit_old_segments_are_still_found_as_matches(german, monkeypatch):
    monkeypatch.setattr(adapter, "MAX_CHARACTERS", 15)
    teach(german, PUMP, *OTHERS)
    finished(german.adapter.catch_up())
    source = "The pump must be checked every 18 months."
    assert not german.says(source).startswith("Alle")
    german.remember(PUMP)
    assert german.says(source).startswith("Alle")


@pytest.mark.parametrize(
    "pair", [("word " * 600, "Wort"), ("Word", "Wort " * 1100), ("\u200b", "x"), ("?", "\u200b")]
)
def test_a_segment_that_the_model_cannot_read_does_no_harm(german, pair):
    teach(german, pair, INVOICE)
    assert "Faktura" in german.says(PAY)
    german.answer("\u200b")


def test_the_translators_typography_is_in_the_next_suggestion(french):
    teach(
        french,
        ('He asked: "Is it time?"', "Il a demandé\u00a0: «\u00a0Est-ce l’heure\u202f?\u00a0»"),
    )
    assert french.says("Is the water cold?") == "L’eau est-elle froide\u202f?"
    assert french.says('Note: he said "no".').endswith("\u00a0: il a dit «\u00a0non\u00a0».")


def test_overruling_the_model_again_and_again_does_not_replace_the_sentence(french):
    teach(
        french, *((f"the {thing} must be", "ils sont à la fois :") for thing in ("tanks", "pipes"))
    )
    assert "eau potable" in french.says(
        "the container must be used only for storing potable water;"
    )


@pytest.mark.parametrize("typed", ["", "Il ", "Il est "])
def test_a_habit_from_prohibitions_does_not_turn_a_duty_into_one(french, typed):
    deeds = {
        "smoke here": "fumer ici",
        "open the hatch": "ouvrir le panneau",
        "enter the hold": "entrer dans la cale",
        "use the ladder": "utiliser l'échelle",
        "move the crane": "déplacer la grue",
        "cut the rope": "couper la corde",
    }
    teach(
        french, *((f"A person must not {a}.", f"Il est interdit de {b}.") for a, b in deeds.items())
    )
    assert "interdit" not in french.says("A list of all the tools on board must", typed)
    assert "interdit" in french.says("A passenger must not sleep on deck in winter.", typed)


def test_a_suggestion_does_not_wander_into_other_segments_and_leave_its_source_out(french, shared):
    sides = (shared / f"canada-regs/maritime-ohs.{code}" for code in ("en", "fr"))
    pairs = list(zip(*read_aligned(*sides), strict=True))
    for source, needed in {
        "be maintained, inspected and tested by a qualified person; and": "inspect",
        "a refrigeration plant that has a capacity of 18 kW or less.": "frig",
    }.items():
        line = [english for english, _ in pairs].index(source)
        teach(french, *pairs[line - 40 : line])
        finished(french.adapter.catch_up())
        assert needed in french.says(source)
