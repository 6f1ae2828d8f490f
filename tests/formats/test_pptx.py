from catdesk.formats.registry import read_document
from tests.formats.office import slide_samples as slides
from tests.formats.office.packages import select
from tests.formats.office.slide_samples import SLIDE, TITLE, p, pptx, r, shape
from tests.formats.translating import sources, translate


def test_slides_come_in_the_order_shown_and_template_prompts_are_left_out():
    units = read_document("a.pptx", pptx(shape(p(r("Second"))))).units
    assert [(unit.context, str(unit.source)) for unit in units] == [
        ("Slide 1", "Welcome"),
        ("Slide 2", "Second"),
    ]


def test_formatting_that_the_master_gives_anyway_needs_no_tag():
    title = shape(p(r("Cold ", 'b="1" sz="3200" dirty="0"'), r("store")), TITLE)
    assert sources("a.pptx", pptx(title))[1] == "Cold store"


def test_a_diagram_is_translated_once_and_its_drawing_follows():
    original = slides.everything()
    assert sources("a.pptx", original).count("Plan") == 1
    export = translate("a.pptx", original, lambda text: text.replace("Plan", "Planen"))
    assert select(export, "ppt/diagrams/drawing1.xml", "//a:t/text()") == ["Act", "Planen"]


def test_a_right_to_left_target_turns_paragraphs_and_tables():
    export = translate("a.pptx", slides.everything(), lambda text: text, language="ar")
    assert select(export, SLIDE, "//a:pPr/@rtl") == ["1"] * 3
    assert select(export, SLIDE, "//a:pPr/@algn") == ["r"] * 2, "the title stays centred"
    assert select(export, SLIDE, "//a:tbl/*[1]/@rtl") == ["1"]
    assert set(select(export, SLIDE, "//a:r/a:rPr/@lang")) == {"ar-EG"}


def test_alternative_text_is_translated_and_symbols_and_tiny_spacing_are_no_text():
    runs = r("Ha", 'spc="-10"'), r("ppy ", 'spc="5"'), r("J", "", '<a:latin typeface="Wingdings"/>')
    data = pptx(shape(p(*runs)).replace("<p:cNvPr ", '<p:cNvPr descr="A sign" '))
    assert sources("a.pptx", data) == ["Welcome", "Happy <1/>", "A sign"]
    export = translate("a.pptx", data, ["Hallo", "<1/> Froh", "Ein Schild"])
    assert sources("a.pptx", export) == ["Hallo", "<1/> Froh", "Ein Schild"]
