"""Projects of release 0.1 hold units that today's readers no longer give. They still export."""

import json
import shutil
from pathlib import Path

import openpyxl
import pytest

from catdesk.formats.registry import read_document, write_document
from catdesk.formats.units import Status, Translation, Translations
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text
from tests.formats.translating import sources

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


def test_a_project_that_the_first_release_pseudo_translated_is_exported_whole(run, tmp_path):
    run("export", shutil.copy(FOLDER / "job.catdesk", tmp_path), "--into", tmp_path / "out")
    assert sources("a.docx", (tmp_path / "out" / "leaflet.docx").read_bytes()) == [
        "Férríés léávé át nóón.",
        "Tíckéts áré <1>sóld</1> ón bóárd.",
        "Thánk yóú <1/>",
    ]
    sums, store, *_ = openpyxl.load_workbook(tmp_path / "out" / "stock.xlsx")
    assert store["A4"].value == "Mállét"
    assert sums["A1"].value == '=SUMIF(Store!A2:A6,"Mállét",Store!B2:B6)'
