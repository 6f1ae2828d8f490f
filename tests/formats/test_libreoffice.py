"""LibreOffice as a second opinion: it opens the exports, and edits a reviewer's table."""

import re
import subprocess
from pathlib import PurePath

import pytest

from catdesk.formats.review_table.reading import read_review_table
from catdesk.formats.review_table.rows import ReviewRow
from catdesk.formats.review_table.writing import write_review_table
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text
from tests.formats.contract import RandomTargets, accented, exported
from tests.formats.office.packages import select
from tests.formats.reviews import is_changed
from tests.formats.subjects.office import SUBJECTS
from tests.programs import office_opens, program, require_office, soffice
from tests.shared import DATA, SKIP_REASON

OWN = {name: build for subject in SUBJECTS for name, build in subject.fixtures.items()}
SHARED = {
    path.name: path.read_bytes
    for subject in SUBJECTS
    for pattern in subject.shared
    for path in sorted(DATA.glob(pattern))
}
DOCUMENTS = OWN | SHARED
every_document = pytest.mark.parametrize(
    "name", [*OWN, *(SHARED or [pytest.param("", marks=pytest.mark.skip(reason=SKIP_REASON))])]
)
# Words that are on the page and rightly not translated, beyond those of tracked deletions.
KEPT = {
    "everything.docx": "May area",  # a date control, and an equation if Math is installed
    "strict.docx": "May area",
    "everything.odt": "June never",  # a date, and a deletion
    "everything.xlsx": "Crop Harvest",  # the result of a formula
    "okapi-OpenXML_text_reference_v1_2.docx": "Chart Column below now of these values",  # a picture
    # Fields that show the document's properties, and the time of day.
    "okapi-TestDocument01.odt": "Comments Document Info Keyword Subject Title Value nachm of text "
    "the var1 vorm",
}
MACRO = """<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1"
 script:language="StarBasic">
Sub Main
  Dim options(0) As New com.sun.star.beans.PropertyValue
  options(0).Name = "Hidden" : options(0).Value = True
  review = StarDesktop.loadComponentFromURL("{sent}", "_blank", 0, options())
  table = review.TextTables(0)
  search = review.createSearchDescriptor()
  search.SearchString = "rotes"
  review.findFirst(search).String = "grünes"
  cell = table.getCellByName("C4")
  cell.insertControlCharacter(cell.End, 0, False)
  cell.insertString(cell.End, "Neu", False)
  note = review.createInstance("com.sun.star.text.textfield.Annotation")
  note.Content = "Too stiff?"
  cell = table.getCellByName("C3")
  cell.insertTextContent(cell.End, note, False)
  options(0).Name = "FilterName" : options(0).Value = "MS Word 2007 XML"
  review.storeToURL("{returned}", options())
  review.close(True)
  StarDesktop.terminate()
End Sub
</script:module>"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """With a PDF of two exports of each document. LibreOffice is slow to start, so in one call."""
    folder = tmp_path_factory.mktemp("office")
    for name in filter(office_opens, DOCUMENTS):
        load = DOCUMENTS[name]
        exports = {
            "accented": exported(name, load(), accented),
            "random": exported(name, load(), RandomTargets(3), "ar"),
        }
        for kind, data in exports.items():
            (folder / f"{kind}-{name}{PurePath(name).suffix}").write_bytes(data)
    if files := list(folder.iterdir()):
        soffice(folder, "--convert-to", "pdf", "--outdir", folder, *files)
    return folder


def printed(path):
    command = [program("pdftotext"), "-raw", "-enc", "UTF-8", path, "-"]
    return subprocess.run(command, check=True, capture_output=True).stdout.decode()


@every_document
def test_no_untranslated_word_is_left_on_the_page(folder, name):
    require_office(name)
    kept = KEPT.get(name, "")
    if name.endswith(".docx"):
        deleted = "//*[local-name()='del' or local-name()='moveFrom']//text()"
        kept += " " + " ".join(select(DOCUMENTS[name](), "word/document.xml", deleted))
    page = printed(folder / f"accented-{name}.pdf")
    assert re.search("[áéíóú]", page)
    for word in sorted(re.findall(r"\w\w+", kept), key=len, reverse=True):
        page = page.replace(word, " ")
    # A lone i numbers an endnote, a lone o is a bullet, and a lone a is a deleted word.
    assert re.findall(r"[A-Za-z]*(?:[a-z][aeou]|[aeiou][a-z])\w*", page) == []


@every_document
def test_random_targets_from_right_to_left_are_converted(folder, name):
    require_office(name)
    assert re.search(r"w\d+x", printed(folder / f"random-{name}.pdf"))


def test_a_table_edited_with_tracked_changes_comes_back_by_id(folder):
    require_office("sent.docx")
    targets = ["Ein <1>rotes</1> Boot<2/>", " a < b,\tc  d\u00a0e\nf ", "Alt", ""]
    rows = [ReviewRow(n, Text.of("Boat"), Text.from_markup(t)) for n, t in enumerate(targets, 7)]
    rows.append(ReviewRow(20, Text.of("Boat"), Text.of("Kein <1>Tag")))
    sent, returned = folder / "sent.docx", folder / "returned.docx"
    sent.write_bytes(write_review_table("p1", "Boats", LanguagePair("en", "de"), rows))
    module = folder / "profile/user/basic/Standard/Module1.xba"
    module.write_text(MACRO.format(sent=sent.as_uri(), returned=returned.as_uri()), "utf-8")
    soffice(folder, "macro:///Standard.Module1.Main")

    assert select(returned.read_bytes(), "word/document.xml", "//w:delText/text()") == ["rotes"]
    review = read_review_table(returned.read_bytes())
    assert review.project_id == "p1"
    assert [(row.id, row.target, is_changed(row), row.comment) for row in review.rows] == [
        (7, Text.from_markup("Ein <1>grünes</1> Boot<2/>"), True, ""),
        (8, rows[1].target, False, "Too stiff?"),
        (9, Text.of("Alt\nNeu"), True, ""),
        (10, Text(), False, ""),
        (20, rows[4].target, False, ""),
    ]
