import pytest

from catdesk.text.encoding import decode


@pytest.mark.parametrize(
    ("language", "encoding", "text"),
    [
        ("en", "cp1252", "Stir in ¼ spoon."),
        ("en-GB", "cp1252", "Only 5 € or £4"),
        ("en", "cp1252", "Cut ½ of it, at 5 °C."),
        ("fr", "cp1252", "Ajoutez ½ tasse de lait."),
        ("it", "cp1252", "Lì c'è più caffè."),
        ("fr", "cp1252", "Où est le cœur ?"),
        ("ca", "cp1252", "Això és català."),
        ("nb", "cp1252", "Blåbær på øya"),
        ("pl", "cp1250", "Zamknij drzwi, proszę. Światło zgaś."),
        ("pl", "iso8859-2", "Zamknij drzwi, proszę. Światło zgaś."),
        ("uk", "cp1251", "Зачиніть двері."),
        ("ru", "koi8-r", "Закройте дверь."),
        ("tr", "cp1254", "Işığı kapatın."),
        ("ja", "cp932", "扉を閉める。"),
        ("zh-TW", "big5", "關閉電源"),
        ("hi", "utf-8", "दरवाज़ा बंद करें"),
        ("en", "utf-16", "Close the door."),
    ],
)
def test_a_short_text_is_read_in_its_language_s_code_page(language, encoding, text):
    assert decode(text.encode(encoding), [language]) == text
