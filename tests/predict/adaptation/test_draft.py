SOURCE = "The police said on Monday that the two men had left the city by train."
DRAFT = (
    "Wie die Polizei am Montag mitteilte, hatten die beiden Männer die Stadt per Bahn verlassen."
)


def test_a_draft_is_followed_and_rejoined_after_a_departure(german):
    assert "per Bahn" not in german.says(SOURCE)
    german.knowledge.follow([(SOURCE, DRAFT)])
    assert german.says(SOURCE, "Wie") == DRAFT
    typed = "Wie die Beamten heute mitteilten, hatten die zwei"
    assert german.says(SOURCE, typed).endswith(" Männer die Stadt per Bahn verlassen.")


def test_a_draft_bears_only_on_its_own_source(german):
    other = SOURCE.replace("had left", "had not left")
    plain = german.says(other)
    german.knowledge.follow([(SOURCE, DRAFT)])
    assert german.says(other) == plain


def test_a_draft_that_the_model_cannot_read_does_no_harm(german):
    for draft in ("東京", "Wort " * 1100, "\u200b"):
        german.knowledge.follow([("The house is old.", draft)])
        assert "Haus" in german.says("The house is old.")
