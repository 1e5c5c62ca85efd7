"""`leiju-app [PATH...]`"""

import gc
import multiprocessing
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

SWITCH_SECONDS = 0.0005  # drawing a table takes the GIL hundreds of times, and waits this long for each
COLLECT_MILLISECONDS = 2000
CLOSING_SECONDS = 3


def main() -> None:
    # Worker processes start here too, and should not pay for Qt.
    multiprocessing.freeze_support()
    from desktop_app.window import MainWindow

    application = start_application()
    window = MainWindow()
    sys.excepthook = lambda _, error, __: window.error_raised.emit(error)
    window.show()
    if paths := [Path(argument) for argument in application.arguments()[1:]]:
        window.open(paths)
    status = application.exec()
    if not window.finish(CLOSING_SECONDS):
        os._exit(status)  # a kernel is still compiling, and Qt aborts if it is left with a running thread
    sys.exit(status)


def start_application() -> "QApplication":
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    from desktop_app.appearance import dress

    if "WINELOADER" in os.environ:
        QApplication.setDesktopSettingsAware(False)  # Wine lacks the service that Qt would ask
    if os.environ.get("QT_IM_MODULE", "").startswith("fcitx"):
        os.environ.update(
            QT_IM_MODULE="ibus", IBUS_USE_PORTAL="1"
        )  # Qt has no fcitx plugin; fcitx5 serves IBus
    application = QApplication([sys.argv[0], "-style", "Fusion", *sys.argv[1:]])
    application.setApplicationName("Leiju")
    application.setDesktopFileName("leiju")
    dress(application)
    sys.setswitchinterval(SWITCH_SECONDS)
    # Left to itself, the collector may run in a worker, and a widget that is freed there crashes Qt.
    gc.disable()
    collector = QTimer(application, interval=COLLECT_MILLISECONDS)
    collector.timeout.connect(_collect_garbage)
    collector.start()
    return application


def _collect_garbage() -> None:
    """The oldest generation that is due, by the interpreter's own thresholds."""
    due = [
        generation
        for generation, count in enumerate(gc.get_count())
        if count > gc.get_threshold()[generation]
    ]
    if due:
        gc.collect(max(due))


if __name__ == "__main__":
    main()
