import pytest

from catdesk.text.typography import typeset


def typed(keys, language):
    text = ""
    for key in keys:
        gone, written = typeset(text, key, language) or (0, key)
        text = text[: len(text) - gone] + written
    return text.replace("\u00a0", "~")


@pytest.mark.parametrize(
    ("language", "keys", "text"),
    [
        ("en", """"It's 'fine'," ("really").""", "“It’s ‘fine’,” (“really”)."),
        ("de", """Er sagt: "Das 'Ding' geht's an".""", "Er sagt: „Das ‚Ding‘ geht’s an“."),
        ("de-CH", '"Grüezi"', "«Grüezi»"),
        ("sv", '"Hej" och "då"', "”Hej” och ”då”"),
        ("pl", '"a "b" c"', "„a «b» c”"),
        ("pt-BR", '"sim"', "“sim”"),
        ("ja", 'これは"本"です', "これは「本」です"),
        ("en", 'the end of it."', "the end of it.”"),
        ("de", 'ein 5" Rohr, "Typ 5"', 'ein 5" Rohr, „Typ 5“'),
        ("fr", """"L'eau" : oui; non ?!""", "«~L’eau~»~: oui~; non~?!"),
        ("fr", 'l\'"eau"', "l’«~eau~»"),
        ("fr", "à 12:30, C:\\x, https://a.fr/?q=1", "à 12:30, C:\\x, https://a.fr/?q=1"),
        ("fr", "Il y a: ceci", "Il y a~: ceci"),
        ("fr-CA", "Note: oui?", "Note~: oui?"),
        ("fr", """`a ? "b"` <a href="x"> &amp; {n:d}""", """`a ? "b"` <a href="x"> &amp; {n:d}"""),
    ],
)
def test_keys_give_the_languages_marks(language, keys, text):
    assert typed(keys, language) == text
