import threading

from PySide6.QtCore import QObject
from shiboken6 import delete

from catdesk.ui.work import on_ui_thread


def test_calls_from_a_thread_arrive_in_order_and_end_with_their_owner(qtbot):
    kept, gone, heard = QObject(), QObject(), []
    tell = on_ui_thread(kept, lambda number: heard.append((number, threading.current_thread())))
    late = on_ui_thread(gone, heard.append)

    def work():
        for number in range(200):
            late("never")
            tell(number)

    thread = threading.Thread(target=work)
    thread.start()
    delete(gone)
    thread.join()
    qtbot.waitUntil(lambda: len(heard) >= 200)
    assert heard == [(number, threading.main_thread()) for number in range(200)]
