import pytest
from lxml import etree

from catdesk.formats.office import package
from catdesk.formats.registry import read_document
from catdesk.formats.units import FormatError
from tests.formats.office.packages import unzipped, zipped
from tests.formats.subjects.idml import BOLD, block, everything, idml, span, text
from tests.formats.translating import sources, translate

STORY = "Stories/Story_u0.xml"


def test_paragraphs_come_in_the_order_of_the_page_with_their_objects_as_tags():
    units = read_document("a.idml", everything()).units
    assert [(unit.context, str(unit.source)) for unit in units] == [
        ("Page iv", "Harbour"),
        ("Page iv", "news"),
        ("Page iv", "The ferry<1/> is <2>always</2> on time."),
        ("Page iv, footnote", "\tIn summer only."),
        ("Page iv", "<1>See </1><2>the map</2><3> and <4>its key</4></3> on\npage <5/>."),
        ("Page iv, table", "Fares & times"),
        ("Page iv", "It sails <1>daily.</1>"),
        ("Page iv", "<1>Dogs</1> need <2>a lead</2><3/>"),
    ]
    assert units[2].tag_names == {1: "footnote", 2: "bold"}


def test_formatting_moves_with_its_words_and_the_other_paragraphs_stay_in_their_range():
    content = span(text("One") + "<Br/>" + text("A ")) + span(text("red"), BOLD)
    data = idml(block(content, span(text(" boat") + "<Br/>" + text("Three"))))
    export = translate("a.idml", data, [None, "<1>Rot</1> ist\nes", None])
    ranges = etree.fromstring(unzipped(export)[STORY]).iter("CharacterStyleRange")
    assert [(each.get("FontStyle"), [child.text for child in each]) for each in ranges] == [
        (None, ["One", None]),
        ("Bold", ["Rot"]),
        (None, [" ist\u2028es", None, "Three"]),
    ]


def test_copyfitting_makes_no_tags():
    runs = span(text("Ti"), 'Tracking="-15"'), span(text("d"), 'KerningValue="20"'), span(text("e"))
    assert sources("a.idml", idml(block(*runs))) == ["Tide"]


@pytest.mark.parametrize(
    ("language", "settings"),
    [
        ("de-CH", ["$ID/de_CH_2006", "HL Composer", "LeftAlign", "LeftToRightDirection"]),
        ("sw", ["$ID/[No Language]", "HL Composer", "LeftAlign", "LeftToRightDirection"]),
        ("ar", ["$ID/Arabic", "HL Composer Optyca", "RightAlign", "RightToLeftDirection"]),
    ],
)
def test_the_styles_get_the_target_s_language_and_direction(language, settings):
    parts = unzipped(translate("a.idml", idml(block(span(text("Tide")))), ["x"], language=language))
    assert etree.fromstring(parts["Resources/Styles.xml"])[0].values()[2:] == settings
    assert settings[-1].encode() in parts[STORY]


def test_a_story_outside_the_archive_is_never_read(tmp_path):
    (tmp_path / "story.xml").write_bytes(unzipped(everything())[STORY])
    parts = unzipped(everything())
    outside = str(tmp_path / "story.xml").encode()
    parts["designmap.xml"] = parts["designmap.xml"].replace(STORY.encode(), outside)
    with pytest.raises(FormatError, match=r"story\.xml is missing"):
        read_document("a.idml", zipped(parts))


def test_an_archive_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(package, "MAX_UNPACKED_BYTES", 1_000_000)
    with pytest.raises(FormatError, match="unpack to more than 1 MB"):
        read_document("a.idml", zipped(unzipped(everything()) | {"pad": bytes(2_000_000)}))
