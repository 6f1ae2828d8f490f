"""HTML and Markdown."""

import re

import pytest
from markdown_it import MarkdownIt

from catdesk.formats.registry import read_document
from catdesk.formats.units import FormatError
from tests.formats.translating import sources, translate


def test_code_and_text_marked_as_not_for_translation_are_single_tags():
    page = b'<p>Run <code>ls</code> at <span translate="no">Acme</span> <b>now</b></p>'
    assert sources("a.html", page) == ["Run <1/> at <2/> <3>now</3>"]


def test_a_page_gets_the_language_and_direction_but_a_quotation_keeps_its_own():
    page = b'<html lang="en-GB"><p>One</p><p lang="fr" translate="no">Un</p></html>'
    assert translate("a.html", page, ["x"], language="ar") == (
        b'<html lang="ar" dir="rtl"><p>x</p><p lang="fr" translate="no">Un</p></html>'
    )


def test_what_the_declared_encoding_lacks_is_written_as_references():
    page = b'<meta charset="iso-8859-1"><p>One'
    assert translate("a.html", page, ["„č“ é"]).endswith(b"<p>&#8222;&#269;&#8220; \xe9")


@pytest.mark.parametrize("label", [b"iso-8859-1", b"us-ascii"])
def test_a_windows_page_with_a_narrower_label_is_read_as_browsers_read_it(label):
    assert sources("a.html", b"<meta charset=%s><p>\x93Caf\xe9\x94" % label) == ["“Café”"]


def test_an_undeclared_page_that_gains_accents_gets_a_byte_order_mark():
    assert translate("a.html", b"<p>One", ["é"]) == "<p>é".encode("utf-8-sig")


def test_only_the_first_of_two_attributes_with_one_name_is_offered():
    assert sources("a.html", b'<img alt="Seen" alt="Ignored">') == ["Seen"]


@pytest.mark.parametrize(
    ("original", "target", "written"),
    [
        ("A *red* boat", "Ein <1>rotes </1>Boot", "Ein *rotes* Boot"),
        ("A **red** boat", "これは<1>「赤」</1>です", "これは<strong>「赤」</strong>です"),
        ("First", "1. Mai *kein* Stern", "1\\. Mai \\*kein\\* Stern"),
        ("> One", "Eins\nzwei", "> Eins  \n> zwei"),
        ("See [rules]\n\n[rules]: a", "Siehe <1>Regeln</1>", "Siehe [Regeln][rules]\n\n[rules]: a"),
        ("---\ntitle: One\nid: a\n---\n", "Teil: 1", '---\ntitle: "Teil: 1"\nid: a\n---\n'),
    ],
)
def test_markdown_is_written_so_that_it_renders_as_typed(original, target, written):
    assert translate("a.md", original.encode(), [target]).decode() == written


def test_a_definition_that_serves_as_a_comment_is_not_offered():
    page = b'[Rules][r]\n\n[r]: a "House rules"\n[//]: # (a comment)\n'
    assert sources("a.md", page) == ["<1>Rules</1>", "House rules"]


def test_a_line_like_a_footnote_within_html_is_read_as_html():
    assert sources("a.md", b"<div>One\n: two</div>\n") == ["One : two"]


@pytest.mark.parametrize("opening", [b"[^note]: ", b": "])
def test_a_table_can_start_on_the_line_of_a_footnote_or_definition(opening):
    page = opening + b"Day | Hour\n--- | ---\n"
    assert translate("a.md", page, ["Tag", "Stunde"]) == opening + b"Tag | Stunde\n--- | ---\n"


@pytest.mark.parametrize(("name", "opening"), [("a.html", b"<div>"), ("a.md", b"> ")])
def test_nesting_past_the_limit_is_refused(name, opening):
    with pytest.raises(FormatError, match="nested more than"):
        read_document(name, opening * 6000 + b"deep")


def test_white_space_written_as_references_is_no_line_break():
    assert sources("a.html", b"<p>One&#13;\ntwo&#xA;three") == ["One two three"]


@pytest.mark.parametrize("name", ["a.html", "a.md"])
@pytest.mark.parametrize(
    "ruby",
    [
        "<ruby>港<rt>みなと</rt>町<rt>まち</rt></ruby>",
        "<ruby>港町<rp>(</rp><rt><b>みなと</b>まち</rt><rp>)</rp></ruby>",
        "<ruby><rb>港<rb>町<rt>みなと<rt>まち</ruby>",
    ],
)
def test_a_ruby_reading_is_not_in_the_sentence_nor_above_its_translation(name, ruby):
    data = f"この{ruby}です。".encode()
    assert sources(name, data) == ["この港町です。"]
    assert translate(name, data, ["This port town."]) == b"This port town."
    assert translate(name, data, [None]) == data


@pytest.mark.parametrize(
    ("heading", "link", "anchor"),
    [
        ("## Tide & time", "[a](#tide--time)", "tide--time"),
        ("Tide & time\n---", "[a](#tide-time)", "tide-time"),
        ("# The `run()` *café* #", "[a][b]\n\n[b]: #the-run-caf%C3%A9", "the-run-café"),
        ("# Tide\n\n# Tide", '<a href="page.md#tide-1">a</a>', "tide-1"),
        ("# Tide {#tide}", "[a](#tide)", None),
        ("# Tide", "[a](https://example.com/#tide)", None),
    ],
)
def test_a_heading_that_a_link_leads_to_keeps_its_anchor(heading, link, anchor):
    export = translate("a.md", f"{heading}\n\n{link}\n".encode(), lambda text: f"Neu {text}")
    last = re.findall(r"<h\d>(.*?)Neu", MarkdownIt().render(export.decode()))[-1]
    assert last == (f'<a id="{anchor}"></a>' if anchor else "")


def test_a_link_from_another_page_of_the_project_keeps_an_anchor_too(run, tmp_path):
    (tmp_path / "a.md").write_text("See [fares](b.md#fares).\n")
    (tmp_path / "b.md").write_text("# Ferry\n\n## Fares\n")
    job = tmp_path / "job.catdesk"
    run("new", job, tmp_path / "a.md", tmp_path / "b.md", "--from", "en", "--to", "de")
    run("pretranslate", job, "--with", "pseudo")
    run("export", job, "--into", tmp_path / "out")
    written = (tmp_path / "out" / "b.md").read_text(encoding="utf-8")
    assert written == '# Férry\n\n## <a id="fares"></a>Fárés\n'
