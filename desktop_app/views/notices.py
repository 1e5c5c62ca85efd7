"""What the user should know about the input and the result, above the views until it is dismissed."""

from PySide6.QtWidgets import QFrame, QToolButton, QWidget

from desktop_app.corrections import Corrections
from desktop_app.session import Session
from desktop_app.widgets.basics import action_button, column, label, row
from desktop_app.widgets.icons import ThemedIcon
from engine.base.language import tr

ROUTINE = ("as-published", "repaired", "changed")  # which variant ran; the reader's overview tells
MOST_SHOWN = 2  # dismissing one brings up the next


class Notices(QWidget):
    def __init__(self, session: Session, corrections: Corrections) -> None:
        super().__init__()
        self._session, self._group_misfits = session, corrections.topics.group_misfits
        self._dismissed: set[str] = set()
        self.sentences: list[str] = []
        self._layout = column(spacing=4)
        self.setLayout(self._layout)
        session.source_changed.connect(self._start_over)
        session.topics_changed.connect(self._refresh)
        self._refresh()

    def _start_over(self) -> None:
        self._dismissed.clear()
        self._refresh()

    def dismiss(self, sentence: str) -> None:
        self._dismissed.add(sentence)
        self._refresh()

    def _refresh(self) -> None:
        collection, state = self._session.collection, self._session.state
        notices = [*(state.result.notices if state else ()), *(collection.notices if collection else ())]
        n_misfits = int(state.misfit.sum()) if state else 0
        misfits = tr("Added documents that fit no topic: {count:,}.").format(count=n_misfits)
        sentences = dict.fromkeys(
            [*([misfits] if n_misfits else []), *(str(each) for each in notices if each.code not in ROUTINE)]
        )
        shown = [sentence for sentence in sentences if sentence not in self._dismissed][:MOST_SHOWN]
        if shown != self.sentences:
            self.sentences = shown
            for frame in self.findChildren(QFrame, "notice"):
                frame.hide()
                frame.deleteLater()
            for sentence in shown:
                self._add(sentence, [action_button(self._group_misfits)] if sentence == misfits else [])
        self._layout.setContentsMargins(8, 0, 8, 6 if shown else 0)

    def _add(self, sentence: str, offers: list[QWidget]) -> None:
        close = QToolButton(accessibleName=tr("Dismiss"), toolTip=tr("Dismiss"))
        ThemedIcon(close, "close")
        close.clicked.connect(lambda: self.dismiss(sentence))
        layout = row(label(sentence, wrap=True), *offers, close)
        layout.setContentsMargins(10, 1, 2, 1)
        layout.setStretch(0, 1)
        frame = QFrame(objectName="notice")
        frame.setLayout(layout)
        self._layout.addWidget(frame)
