"""Projects of release 0.1 hold units that today's readers no longer give. They still export."""

import json
from pathlib import Path

import pytest

from catdesk.formats.registry import read_document, write_document
from catdesk.formats.units import Status, Translation, Translations
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text

FOLDER = Path(__file__).with_name("first_reading")


@pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.json")))
def test_every_unit_of_the_first_release_gets_its_translation(name):
    record = json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))
    data, languages = (FOLDER / name).read_bytes(), LanguagePair(record["from"], record["to"])
    stored = {address: Text.from_markup(source) for address, source in record["units"].items()}
    today = read_document(name, data, languages.target, languages.source).units
    assert not stored.items() <= {unit.address: unit.source for unit in today}.items()
    translations = {
        address: Translation(source, Text.of(f"Nr{number}x ", source), Status.CONFIRMED)
        for number, (address, source) in enumerate(stored.items())
    }
    written = write_document(name, data, Translations(translations), languages)
    units = read_document(name, written, languages.target, languages.source).units
    text = " ".join(unit.source.plain + unit.target.plain for unit in units)
    assert [number for number in range(len(stored)) if f"Nr{number}x" not in text] == []
