import pytest

from catdesk.formats.registry import read_document
from catdesk.formats.units import FormatError
from tests.formats.subjects.subtitles import SRT, VTT
from tests.formats.translating import sources, translate

CUE = "1\n00:00:01,000 --> 00:00:02,000\n{}\n"


def test_a_cue_is_one_segment_with_its_duration_and_without_the_tags_around_it():
    unit = read_document("a.srt", SRT.encode()).units[0]
    assert (str(unit.source), unit.whole, unit.duration_ms) == (
        "The ferry is late,\nand a < b.",
        True,
        2500,
    )


def test_an_empty_line_in_a_target_does_not_end_its_cue():
    export = translate("a.srt", CUE.format("One").encode(), ["Eins\n\nzwei"])
    assert export.decode() == CUE.format("Eins\nzwei")


def test_subtitles_in_a_code_page_are_exported_as_utf_8_with_a_mark():
    french = "Le bateau a déjà quitté le quai à côté de l'église."
    original = CUE.format(french).encode("cp1252")
    assert sources("a.srt", original) == [french]
    assert translate("a.srt", original, ["Loď"]) == CUE.format("Loď").encode("utf-8-sig")


def test_unreadable_times_are_reported_with_their_line():
    with pytest.raises(FormatError, match="times on line 6"):
        read_document("a.srt", (CUE.format("One") + "\n2\n00:00:0x --> 00:00:04,000\nTwo").encode())


def test_webvtt_names_the_target_language_and_escapes_text():
    export = translate("a.vtt", VTT.encode(), lambda text: text + " <&>").decode()
    assert "\nLanguage: de\n" in export
    assert export.endswith(". &lt;&amp;&gt;\n")


def test_a_cue_s_ruby_reading_is_not_part_of_its_text():
    data = "WEBVTT\n\n00:01.000 --> 00:02.000\nあの<ruby>船<rt>ふね</rt></ruby>だ\n".encode()
    assert sources("a.vtt", data) == ["あの船だ"]
