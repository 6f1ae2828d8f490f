from tests.projects import make_project
from tests.study.scripted import table_study
from tests.ui.driving import answering, click


def test_another_tools_table_is_reported_once_its_columns_are_named(open_editor, tmp_path):
    rows = ("a,1,ht,10,2", "a,2,mt,10,1")
    path = tmp_path / "other.csv"
    path.write_text("\n".join(("who,Segment,condition,source words,mins", *rows)))
    parts = open_editor(make_project(tmp_path, "One."))

    def name_columns(dialog):
        assert (dialog.mapping["translator"], dialog.mapping["minutes"]) == ("who", "mins")
        dialog.boxes["segment"].setCurrentIndex(0)
        assert not dialog.ok.isEnabled()
        dialog.boxes["segment"].setCurrentText("Segment")
        click(dialog, "OK")

    def read(dialog):
        assert "50% less time per word than with “ht”" in dialog.paper.toPlainText()
        dialog.baseline.setCurrentIndex(1)
        dialog.baseline.activated.emit(1)
        click(dialog, "Save as HTML")
        click(dialog, "Close")

    with answering(path, name_columns, read, tmp_path / "report.html"):
        parts.commands.by_name["report"].action.trigger()
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "100% more time per word than with “mt”" in page


def test_a_bad_table_gets_a_message(open_editor, tmp_path):
    path = table_study(tmp_path, "a,1,ht,10,2").path
    path.write_text(path.read_text() + "\na,1,ht,10,3")
    parts = open_editor(make_project(tmp_path, "One."))
    with answering(path, "OK") as messages:
        parts.commands.by_name["report"].action.trigger()
    assert "line 3 repeats" in messages[0]
