"""The child process that only starts Qt. Its status says whether it could, and its output why."""

import os
import sys


def main() -> None:
    try:
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler
        from PySide6.QtGui import QGuiApplication
    except ImportError as error:
        print(error)
        sys.exit(1)

    def report(kind: QtMsgType, _context: object, message: str) -> None:
        # Leaving from here forestalls Qt's abort, and with it a core dump.
        if kind == QtMsgType.QtFatalMsg:
            os._exit(1)
        print(message, flush=True)

    qInstallMessageHandler(report)
    _application = QGuiApplication([])
    os._exit(0)


if __name__ == "__main__":
    main()
