import re

import pytest
from lxml import etree

from catdesk.formats.registry import read_document
from catdesk.formats.units import FormatError
from tests.formats.office import word_samples as word
from tests.formats.office.packages import select, unzipped
from tests.formats.office.word_samples import BOLD, ITALIC, MAIN, docx, holding, p, r
from tests.formats.translating import sources, translate

HEADING = '<w:pStyle w:val="Heading"/>'


@pytest.mark.parametrize(
    "paragraph",
    [
        p(r("Keep "), '<w:proofErr w:type="spellStart"/>', r("it"), word.bookmark(""), r(" dry")),
        p(r("Keep ", '<w:lang w:val="en-GB"/>'), r("it dry", "<w:noProof/>")),
        p(r("Keep ", '<w:b w:val="0"/><w:sz w:val="22"/>'), r("it dry")),
        p(r("Keep ", BOLD), r("it dry", '<w:rStyle w:val="Strong"/>')),
        p(r("Keep ", '<w:rStyle w:val="Empty"/>'), r("it dry", '<w:rFonts w:eastAsia="Gothic"/>')),
        p(r("Keep"), r(" ", BOLD), r("it dry")),
        p(r("Keep ", BOLD), r("it dry"), properties=HEADING),
        p(r("Keep "), word.deleted("never "), r("it dry"), r(" now", "<w:vanish/>")),
    ],
)
def test_runs_that_look_the_same_need_no_tags(paragraph):
    assert sources("a.docx", docx(paragraph)) == ["Keep it dry"]


def test_formatting_follows_its_tags_and_nesting_combines_it():
    original = docx(p(r("A "), r("red", BOLD), r(" and "), r("old", ITALIC), r(" boat")))
    (unit,) = read_document("a.docx", original).units
    assert (str(unit.source), unit.tag_names) == (
        "A <1>red</1> and <2>old</2> boat",
        {1: "bold", 2: "italic"},
    )
    export = translate("a.docx", original, ["Ein <2>altes, <1>rotes</1></2> Boot"])
    assert select(export, MAIN, "//w:r[w:rPr/w:i]/w:t/text()") == ["altes, ", "rotes"]
    assert select(export, MAIN, "//w:r[w:rPr/w:b]/w:t/text()") == ["rotes"]


def test_insertions_are_translated_and_deletions_kept():
    original = docx(p(r("It is "), word.deleted("never"), word.inserted(r("always")), r(" safe")))
    export = translate("a.docx", original, ["Es ist <1>immer</1> sicher"])
    assert select(export, MAIN, "//w:ins//w:t/text()") == ["immer"]
    assert select(export, MAIN, "//w:del//w:delText/text()") == ["never"]


def test_a_text_box_is_translated_once_and_written_to_both_copies():
    original = docx(p(word.text_box(p(r("Boxed")))))
    export = translate("a.docx", original, ["Im Kasten"])
    assert select(export, MAIN, "//w:t/text()") == ["Im Kasten"] * 2


def test_the_choices_of_a_drop_down_are_translated_and_their_values_kept():
    original = docx(p(r("Size: "), word.control(r("large"), word.drop_down("large", "little"))))
    export = translate("a.docx", original, ["groß", "klein", "Größe: <1>groß</1>"])
    assert select(export, MAIN, "//w:listItem/@w:displayText") == ["groß", "klein"]
    assert select(export, MAIN, "//w:listItem/@w:value") == ["large", "little"]


def test_a_bound_title_is_also_translated_where_word_refills_it_from():
    export = translate("a.docx", word.bound_title(), ["<1>Jahresbericht</1>"])
    assert b">Jahresbericht<" in unzipped(export)["docProps/core.xml"]


def test_chart_labels_are_also_translated_in_the_workbook_behind_them():
    export = translate("a.docx", word.everything(), lambda text: text.replace("Pears", "Birnen"))
    assert sources("a.xlsx", unzipped(export)["word/data.xlsx"]) == [
        "Apples",
        "Birnen",
        "Harvest",
        "Stock",
    ]


@pytest.mark.parametrize(
    ("language", "slot", "tag"),
    [("de", "val", "de-DE"), ("sr", "val", "sr-Cyrl-RS"), ("ja", "eastAsia", "ja-JP")],
)
def test_runs_get_the_target_language(language, slot, tag):
    export = translate("a.docx", docx(p(r("Boat"))), ["x"], language=language)
    assert select(export, MAIN, f"//w:lang/@w:{slot}") == [tag]
    assert not select(export, MAIN, "//w:bidi | //w:rtl")


def test_a_right_to_left_target_turns_the_layout_and_keeps_its_bold():
    original = docx(word.table(p(r("The Acme boat", BOLD))))
    export = translate("a.docx", original, ["סירת Acme חדשה"], language="he")
    assert len(select(export, MAIN, "//w:pPr/w:bidi | //w:bidiVisual | //w:sectPr/w:bidi")) == 3
    assert select(export, MAIN, "//w:r[w:rPr/w:rtl]/w:t/text()") == ["סירת ", " חדשה"]
    assert not select(export, MAIN, "//w:r[not(w:rPr/w:bCs)]")


def test_fields_nested_past_the_limit_are_refused():
    nested = word.field_start("IF") * 60 + r("deep") + word.field_character("end") * 60
    with pytest.raises(FormatError, match="nested more than 50 deep"):
        read_document("a.docx", docx(p(nested)))


def test_an_index_entry_has_no_tag_unless_it_holds_the_word_itself():
    body = p(r("A pump"), word.field('XE "pump"', "")) + p(r("A "), word.field("XE x", r("seal")))
    assert sources("a.docx", docx(body)) == ["A pump", "A <1>seal</1>"]


def test_a_list_label_is_exported_though_rebuilding_drops_its_misplaced_number():
    number = '<w:rPr><w:numPr><w:numId w:val="1"/></w:numPr></w:rPr>'
    lists = (
        '<w:abstractNum w:abstractNumId="0"><w:lvl><w:lvlText w:val="Article %1"/></w:lvl>'
        '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    )
    document = docx(f"<w:p>{number}{r('Scope')}</w:p>", word.part("numbering", "numbering", lists))
    export = translate("a.docx", document, ["Umfang", "Artikel %1"])
    assert select(export, "word/numbering.xml", "//w:lvlText/@w:val") == ["Artikel %1"]


def spaced(text, amount, name="spacing"):
    return r(text, f'<w:{name} w:val="{amount}"/>')


@pytest.mark.parametrize(
    ("runs", "source"),
    [
        ([spaced("Ro", -4), r("w t"), spaced("he", 11), spaced(" boat", 104, "w")], "Row the boat"),
        ([spaced("HAR", 41), spaced("BO", 38), spaced("UR", 44)], "HARBOUR"),
        ([spaced("A ", 1), spaced("wide", 60), spaced(" river", -1)], "A <1>wide</1> river"),
        ([r("Go "), r("à", '<w:rFonts w:ascii="Wingdings 3"/>'), r(" on")], "Go <1/> on"),
        ([r("5 "), r("m", '<w:rFonts w:ascii="Symbol"/>'), r("m thick")], "5 <1/>m thick"),
        ([r("Done "), r("\uf0fc")], "Done <1/>"),
    ],
)
def test_only_what_a_reader_sees_as_formatting_or_symbols_makes_tags(runs, source):
    data = docx(p(*runs))
    assert sources("a.docx", data) == [source]
    assert sources("a.docx", translate("a.docx", data, ["Nur " + source])) == ["Nur " + source]


DROP_CAP = p(r("O", '<w:sz w:val="99"/>'), properties='<w:framePr w:dropCap="margin"/>')


@pytest.mark.parametrize(
    ("target", "paragraphs"),
    [
        ("Ruder <1>knarren</1>.", ["R", "uder knarren."]),
        ("<1>„Ächzende“</1> Ruder.", ["„Ä", "chzende“ Ruder."]),
    ],
)
def test_a_drop_cap_is_part_of_its_word_and_the_target_gets_one(target, paragraphs):
    data = docx(DROP_CAP + p(r("ars "), r("creak", "<w:i/>"), r(".")))
    assert sources("a.docx", data) == ["Oars <1>creak</1>."]
    root = etree.fromstring(unzipped(translate("a.docx", data, [target]))["word/document.xml"])
    assert ["".join(each.itertext()) for each in root.iter("{*}p")] == paragraphs
    assert len(root.findall(".//{*}sz")) == 1


def test_alternative_text_follows_its_picture_wherever_that_is_moved():
    def picture(text):
        return holding(
            f'<w:drawing><wp:inline><wp:docPr id="1" name="P" descr="{text}"/>'
            f'<a:cNvPr id="0" name="P" descr="{text}"/></wp:inline></w:drawing>'
        )

    data = docx(p(r("See "), picture("A gull"), picture("A seal"), picture("IMG_2.JPG")))
    targets = {"See <1/><2/><3/>": "<3/><2/><1/> hier", "A gull": "Möwe", "A seal": "Robbe"}
    assert sources("a.docx", data) == list(targets)
    xml = unzipped(translate("a.docx", data, targets.get))["word/document.xml"].decode()
    assert re.findall('descr="(.*?)"', xml)[1:] == ["IMG_2.JPG", "Robbe", "Robbe", "Möwe", "Möwe"]
