import pytest

from catdesk.ui.judging import JudgingTab
from catdesk.ui.judging.window import JudgingWindow
from catdesk.ui.windows import show_window
from tests.study.judging.samples import post_edits
from tests.ui.driving import answering


@pytest.fixture
def eval_set(tmp_path):
    return post_edits(tmp_path)


@pytest.fixture
def judge(qtbot):
    """Show an evaluation set in the judging window, and return the window."""

    def judge(eval_set, page=JudgingTab.OPERATIONS):
        window = JudgingWindow(None, eval_set, page)
        with answering():
            with qtbot.waitActive(window):
                show_window(window)
            qtbot.wait(1)
        return window

    return judge


@pytest.fixture
def pick():
    """Choose an entry in a button's menu."""

    def pick(button, text):
        (action,) = [
            a for a in button.menu().actions() if a.text().replace("&", "").startswith(text)
        ]
        action.trigger()

    return pick
