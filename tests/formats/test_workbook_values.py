"""A translated workbook computes what the original does, as LibreOffice calculates both."""

import html
import io

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.formatting.rule import Rule
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.hyperlink import Hyperlink
from openpyxl.worksheet.table import Table

from catdesk.formats.registry import read_document
from catdesk.formats.units import FormatError
from tests.formats.contract import accented, exported
from tests.formats.office.packages import unzipped
from tests.formats.translating import translate
from tests.programs import require_office, soffice

STOCK = [
    ("Tool", "Count", "Shelf", "State", "Part"),
    ("Axe", 1, "Top shelf", "Y", "Bolt-12"),
    ("Hammer", 2, "Top drawer", "N", "Bolt-7"),
    ("Mallet", 4, "Low shelf", "Y", "Nut-3"),
    ("Saw", 8, "Cellar", "Y", "Nut-40"),
    ("saw", 16, "Loft", "N", "Pin-5"),
]
FORMULAS = [
    'SUMIF(Store!A2:A6,"saw",Store!B2:B6)',
    'SUMIF(Store!A:A,"<>Axe",Store!B:B)',
    'SUMIFS(Store!B2:B6,Store!A2:A6,"=Hammer",Store!D2:D6,"N")',
    'SUMPRODUCT(COUNTIF(Store!A2:A6,{"Axe","Mallet"}))',
    'SUMPRODUCT((Store!A2:A6="Mallet")*Store!B2:B6)',
    "SUMIF(Store!A2:A6,Store!A3,Store!B2:B6)",
    'VLOOKUP("Mallet",Store!A2:B6,2,FALSE)',
    'VLOOKUP("Hammer",Store!A2:B4,2)',
    'MATCH("Axe",Store!A2:A4)',
    "MATCH(5,Store!B1:B6)",
    'INDEX(Store!A2:E2,MATCH("Count",Store!A1:E1,0))',
    'SUMIF(Tools,"Axe",Store!B2:B6)',
    'SUMIF(Kit[Tool],"Hammer",Kit[Count])',
    'SUMIF(Store!C2:C6,"Top*",Store!B2:B6)',
    'SUMIF(Store!C2:C6,"*shelf",Store!B2:B6)',
    'SUMIF(Store!C2:C6,"Lo*",Store!B2:B6)',
    'COUNTIF(Store!C2:C6,"Cellar")',
    'SUMPRODUCT(ISNUMBER(SEARCH("shelf",Store!C2:C6))*Store!B2:B6)',
    'SUMPRODUCT((LEFT(Store!E2:E6,3)="Nut")*Store!B2:B6)',
    'IF(LEN(Store!A2)>0,DATEDIF(1,800,"Y"),0)',
    'IF(Store!D2="Y",7,0)',
    'INDIRECT("Store!B"&3)',
    'VLOOKUP(Spare!D1&"/"&Spare!E1,Spare!F1:G2,2,0)',
    "SUM(Store:Spare!B2)+'Joe''s list'!A1",
]
KEYS = ["North/Apples", "South", "South2024"]
GERMAN = {
    "North": "Nord",
    "North/Apples": "Äpfel im Norden",
    "Tool": "Werkzeug",
    "Count": "Zahl",
    "Y": "J",
    "Maybe": "Vielleicht",
    "Axe": "Zimmeraxt",
    "Hammer": "Hammer",
    "Mallet": "Hammer",
    "Saw": "Säge",
    "saw": "sah",
    "Top shelf": "Regal oben",
    "Top drawer": "Lade oben",
    "Low shelf": "Regal unten",
    "Cellar": '>"Keller"?',
    "Loft": "Speicher",
    "Store": "Läger",
    "Spare": "Store",
    "Joe's list": "Läger",
    "Sums": "Summe: Nord/Süd",
}


def workbook(formulas=FORMULAS):
    book = openpyxl.Workbook()
    sums, store = book.active, book.create_sheet("Store")
    sums.title = "Sums"
    spare = book.create_sheet("Spare")
    spare.append([None, None, None, "North", "Apples", "North/Apples", 32])
    spare.append([None, 100, None, "South", 2024, "South2024", 64])
    book.create_sheet("Joe's list")["A1"] = 1000
    for formula in formulas:
        sums.append([f"={formula}"])
    for row in STOCK:
        store.append(row)
    store.add_table(Table(displayName="Kit", ref="A1:E6"))
    book.defined_names["Tools"] = DefinedName("Tools", attr_text="Store!$A$2:$A$6")
    store.add_data_validation(DataValidation("list", '"Y,N,Maybe"', sqref="D2:D6"))
    contains = 'NOT(ISERROR(SEARCH("Axe",A2)))'
    store.conditional_formatting.add("A2:A6", Rule("containsText", text="Axe", formula=[contains]))
    sums["B1"].hyperlink = Hyperlink("B1", location="Spare!B2")
    chart = BarChart()
    chart.add_data(Reference(store, 2, 2, 2, 6))
    sums.add_chart(chart)
    book.save(data := io.BytesIO())
    return data.getvalue()


def locked(data):
    return [unit.source.plain for unit in read_document("a.xlsx", data).units if unit.locked]


def test_every_formula_gives_the_same_number(tmp_path):
    require_office("a.xlsx")
    original = workbook()
    german = GERMAN | dict.fromkeys(locked(original))
    books = {
        "original": original,
        "german": translate("a.xlsx", original, german.get),
        "accented": exported("a.xlsx", original, accented),
    }
    for name, data in books.items():
        (tmp_path / f"{name}.xlsx").write_bytes(data)
    soffice(
        tmp_path, "--convert-to", "xlsx", "--outdir", tmp_path / "out", *tmp_path.glob("*.xlsx")
    )
    values = {}
    for name in books:
        sheet = openpyxl.load_workbook(tmp_path / "out" / f"{name}.xlsx", data_only=True).active
        values[name] = dict(zip(FORMULAS, (cell.value for cell in sheet["A"]), strict=True))
    assert all(isinstance(value, int) and value for value in values["original"].values())
    assert values["german"] == values["original"]
    assert values["accented"] == values["original"]


def test_lists_rules_links_and_charts_follow_the_translation():
    export = translate("a.xlsx", workbook(), GERMAN.get)
    book = openpyxl.load_workbook(io.BytesIO(export))
    assert book.sheetnames == ["Summe  Nord Süd", "Läger", "Store", "Läger (2)"]
    sums, store, *_ = book
    assert [cell.value for cell in store["A"][2:]] == ["Hammer", "Hammer\u00a0", "Säge", "Säge"]
    assert store.data_validations.dataValidation[0].formula1 == '"J,N,Vielleicht"'
    ((rule,),) = (each.rules for each in store.conditional_formatting)
    assert (rule.text, rule.formula) == ("Zimmeraxt", ['NOT(ISERROR(SEARCH("Zimmeraxt",A2)))'])
    assert sums["B1"].hyperlink.location == "Store!B2"
    assert "Läger!$B$2" in html.unescape(unzipped(export)["xl/charts/chart1.xml"].decode())


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("[1]Store!A1&LEN(Store!A2)=0", []),
        ("MID(Store!E3,2,2)", ["Bolt-7"]),
        ('COUNTIF(Store!C2:C3,"*"&Store!A2&"*")', ["Axe", "Top shelf", "Top drawer"]),
        ('COUNTIF(Store!A2:A3,">G")', ["Axe", "Hammer"]),
        ('LOOKUP("Axe",Store!A2:A3,Store!C2:C3)', ["Axe", "Hammer"]),
        ('Spare!D1&"/"&Spare!E1&Spare!F1', []),
        ("MATCH(Spare!D2&Spare!E2,Spare!F:F,0)", ["South", "South2024"]),
        ('COUNTIF(Spare!F:F,CONCAT(Spare!D1,"/",Spare!E1))', ["North", "Apples", *KEYS]),
        ('IF(Store!A2&" "&Store!C6="Axe Loft",1)', ["Axe", "Loft"]),
        ('INDIRECT(Store!C6&"!A1")', ["Loft", "Sums", "Store", "Spare", "Joe's list"]),
    ],
)
def test_a_text_whose_letters_a_formula_needs_is_locked(formula, expected):
    assert locked(workbook([formula])) == expected


def test_another_workbook_s_sheet_and_a_string_keep_their_names():
    formula = "[1]Store!A1&'[1]Joe''s list'!A1&\"Store!\"&"
    export = translate(
        "a.xlsx", workbook([f"{formula}Spare!A1"]), {"Store": "L", "Spare": "A1"}.get
    )
    assert openpyxl.load_workbook(io.BytesIO(export)).active["A1"].value == f"={formula}'A1'!A1"


def test_a_pattern_that_cannot_be_followed_stops_the_export_with_its_cell():
    targets = {"Low shelf": "Ablage", "Loft": "Dom"}
    with pytest.raises(FormatError, match=r"Sums A1 looks for “Lo\*”"):
        translate("a.xlsx", workbook(['AVERAGEIF(Store!C:C,"Lo*",Store!B:B)']), targets.get)
