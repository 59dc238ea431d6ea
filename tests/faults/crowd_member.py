"""An agent or a window, as a process that writes until its standard input is closed.

It prints each statement once it has been told that it is saved or queued.
"""

import sys
import threading
from pathlib import Path

from tests.faults.invented import invented

_PAUSE_SECONDS = 1.5
_MOST_WRITES = 400


def agent(folder, token, ended):
    from app.agents.link.caller import Caller
    from app.agents.protocol import Request
    from app.vocabulary import Tool

    caller = Caller(folder)
    for statement in invented(token, _MOST_WRITES):
        reply = caller.call(Request(token, Tool.REMEMBER, {"statement": statement}))
        assert reply["status"] in ("pending", "queued"), reply
        print(statement, flush=True)
        if ended.wait(_PAUSE_SECONDS):
            break
    caller.close()


def window(folder, passphrase, ended):
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    from tests.support.vaults import add
    from ui.desktop.window import MainWindow

    application = QApplication(["memlens"])
    shown, statements = MainWindow(folder, passphrase=passphrase), invented("window", _MOST_WRITES)

    def write():
        if ended.is_set():
            shown.close()
        elif shown.workspace and statements and not shown.jobs.changing:
            session, statement = shown.workspace.session, statements.pop()
            session.work(lambda _: add(session.vault, statement), lambda _: print(statement))

    sys.stdout.reconfigure(line_buffering=True)
    timer = QTimer(shown, interval=int(_PAUSE_SECONDS * 1000))
    timer.timeout.connect(write)
    timer.start()
    shown.ended.connect(application.quit)
    shown.show()
    application.exec()


if __name__ == "__main__":
    role, path, secret = sys.argv[1:]
    closed = threading.Event()
    threading.Thread(target=lambda: (sys.stdin.read(), closed.set()), daemon=True).start()
    {"agent": agent, "window": window}[role](Path(path), secret, closed)
