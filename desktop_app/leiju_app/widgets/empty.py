"""What a view shows while it has nothing to show."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QWidget

from leiju_app.widgets.basics import label


class EmptyState(QStackedWidget):
    """Shows `content`, or in its place a sentence that says what to do."""

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self.content = content
        self._label = label(kind="muted", wrap=True)
        self._label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._label.setMargin(24)
        self.addWidget(content)
        self.addWidget(self._label)

    @property
    def sentence(self) -> str:
        return self._label.text()

    def say(self, sentence: str) -> None:
        """An empty sentence brings the content back."""
        self._label.setText(sentence)
        self.setCurrentIndex(1 if sentence else 0)
