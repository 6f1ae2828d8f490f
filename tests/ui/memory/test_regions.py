from PySide6.QtCore import Qt

from catdesk.text.languages import LanguagePair
from catdesk.ui import memory as feature
from catdesk.ui.memory.matches import MatchesPanel
from tests.memories import make_memory
from tests.projects import make_project


def test_a_match_from_another_region_says_so(qtbot, open_editor, tmp_path):
    project = make_project(tmp_path, "Take the bus.", languages=LanguagePair("en", "pt-PT"))
    parts = open_editor(project, features=(feature.install,))
    brazil = LanguagePair("en", "pt-BR")
    memory = make_memory(
        tmp_path / "m.catmem", ("Take the bus.", "Pegue o ônibus."), languages=brazil
    )
    parts.session.memories.attach(memory.path)
    panel = parts.window.findChild(MatchesPanel)
    qtbot.waitUntil(lambda: bool(panel.matches))
    spoken = panel.model().index(0, 0).data(Qt.ItemDataRole.AccessibleTextRole)
    assert spoken.startswith("94%, Portuguese (Brazil): Pegue")
