import zipfile

import pytest

from catdesk.checks.spelling.dictionaries import best_locale, open_speller, own_folder
from catdesk.checks.spelling.installing import add_dictionary, download_dictionary
from catdesk.errors import Cancelled, CatdeskError
from tests.checks.collection import AFFIXES, EXTENSION, WORDS, serving  # noqa: F401


def wrong(speller, text, source=""):
    return [text[start:end] for start, end in speller.misspelled(text, source)]


def test_misspelled_words_are_found_and_corrected():
    speller = open_speller("en-US")
    text = "Zorblat’s well-known vessle doesn’t need MySQL, NATO or x86."
    assert wrong(speller, text, source="Das Schiff von Zorblat") == ["vessle"]
    assert "vessel" in speller.corrections("vessle")


def test_a_names_genitive_and_a_role_between_colons_are_let_be():
    text = "Zorblats :guilabel:`x` vessle: a"
    assert wrong(open_speller("en"), text, source="Zorblat") == ["vessle"]


def test_the_users_own_words_are_kept():
    open_speller("en").learn("gunwhale")
    assert wrong(open_speller("en-GB"), "Gunwhale gunwhale gunwhal") == ["gunwhal"]


def test_the_dictionary_of_the_region_or_else_the_main_one_is_chosen():
    locales = ["de-AT", "de-CH", "de-DE", "sr", "nb-NO"]
    chosen = [best_locale(code, locales) for code in ("de", "de-CH", "de-LU", "no", "sr-Latn")]
    assert chosen == ["de-DE", "de-CH", "de-DE", "nb-NO", None]


def test_libreoffices_dictionaries_are_found(tmp_path, monkeypatch):
    folder = tmp_path / "LibreOffice/share/extensions/dict-eo"
    folder.mkdir(parents=True)
    (folder / "eo.aff").write_bytes(AFFIXES)
    (folder / "eo.dic").write_bytes(WORDS)
    monkeypatch.setenv("PROGRAMFILES", str(tmp_path))
    assert wrong(open_speller("eo"), "ŝipoj sipo") == ["sipo"]


def test_a_dictionary_in_a_legacy_encoding_is_added_from_its_files(tmp_path):
    (tmp_path / "bg_BG.aff").write_bytes(b"SET microsoft-cp1251\n")
    (tmp_path / "bg_BG.dic").write_bytes("1\nкораб\n".encode("cp1251"))
    add_dictionary(tmp_path / "bg_BG.dic")
    assert wrong(open_speller("bg"), "кораб корап ŝipo") == ["корап", "ŝipo"]


def test_an_extension_is_added(tmp_path):
    with zipfile.ZipFile(tmp_path / "d.oxt", "w") as archive:
        for name, data in EXTENSION.items():
            archive.writestr(name, data)
    assert [each.language for each in add_dictionary(tmp_path / "d.oxt")] == ["eo"]
    assert wrong(open_speller("eo"), "haveno havenno") == ["havenno"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"eo.dic": WORDS}, "Put eo.aff beside it"),
        ({"eo.dic": b"<html>", "eo.aff": AFFIXES}, "not a Hunspell word list"),
        ({"index.dic": WORDS, "index.aff": AFFIXES}, "does not tell its language"),
        ({"d.oxt": b"PK"}, "not a dictionary"),
    ],
)
def test_a_file_that_is_no_dictionary_is_refused(tmp_path, files, message):
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    with pytest.raises(CatdeskError, match=message):
        add_dictionary(tmp_path / next(iter(files)))
    assert not list(own_folder().iterdir())


def test_a_dictionary_is_downloaded(collection):
    assert download_dictionary("eo").language == "eo"
    assert wrong(open_speller("eo"), "ŝipoj sipo") == ["sipo"]


def test_catalan_and_valencian_come_from_their_subfolder_and_stay_apart(collection):
    for language in ("ca", "ca-valencia"):
        download_dictionary(language)
    assert wrong(open_speller("ca"), "aquest este") == ["este"]
    assert wrong(open_speller("ca-ES-valencia"), "aquest este") == ["aquest"]


def test_a_download_that_is_cut_off_or_cancelled_leaves_nothing(collection):
    def cancel(done, total):
        raise Cancelled

    with pytest.raises(Cancelled):
        download_dictionary("eo", cancel)
    collection.missing_bytes = 5
    with pytest.raises(CatdeskError, match=r"Esperanto dictionary could not be downloaded.*cut"):
        download_dictionary("eo")
    with pytest.raises(CatdeskError, match="HTTP 404"):
        download_dictionary("cs")
    with pytest.raises(CatdeskError, match="knows of no Japanese dictionary"):
        download_dictionary("ja")
    assert not list(own_folder().iterdir())
