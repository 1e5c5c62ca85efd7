"""Colours by role and by topic, in a light and a dark theme."""

from collections.abc import Mapping, Sequence
from string import Template

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from leiju.base.colours import role_colours, topic_colour, topic_colours
from leiju_resources import RESOURCES

THEMES = RESOURCES / "themes"
TINTS = {"light": (0.75, 0.87), "dark": (0.4, 0.27)}  # the most saturation, and the middle lightness
TINT_RANGE = 0.16

Role = QPalette.ColorRole
PALETTE = {
    "window": (Role.Window, Role.AlternateBase),
    "surface": (Role.Base, Role.Button, Role.ToolTipBase, Role.Light),
    "text": (Role.WindowText, Role.Text, Role.ButtonText, Role.ToolTipText, Role.HighlightedText),
    "muted": (Role.PlaceholderText,),
    "border": (Role.Mid, Role.Midlight, Role.Dark),
    "selection": (Role.Highlight,),
    "accent": (Role.Link, Role.LinkVisited, Role.Accent),
}


class Colours:
    """One theme. A figure saved for print can use `Colours("light")` whatever the window shows."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.roles = role_colours(name)
        self._themes: Mapping[str, Sequence[int]] = {}
        self._topics: dict[int, str] = {}

    def colour(self, role: str) -> QColor:
        return QColor(self.roles[role])

    def series_colour(self, number: int) -> QColor:
        """For what is not a topic of the project, such as a curve or a value of a column."""
        return QColor(topic_colour(number, self.name))

    def topic_colour(self, topic_id: int) -> QColor:
        if self._themes is not theme.topic_themes:
            self._themes, self._topics = theme.topic_themes, topic_colours(theme.topic_themes, self.name)
        return QColor(self._topics.get(topic_id) or topic_colour(topic_id, self.name))


class Theme(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.colours = Colours("light")
        self.topic_themes: Mapping[str, Sequence[int]] = {}  # of the open project, whose topics they colour

    def colour(self, role: str) -> QColor:
        """The roles are listed in resources/themes."""
        return self.colours.colour(role)

    def topic_colour(self, topic_id: int) -> QColor:
        return self.colours.topic_colour(topic_id)

    def topic_tint(self, topic_id: int) -> str:
        """The topic's colour, faint enough to stand behind text."""
        own, (saturation, lightness) = self.topic_colour(topic_id), TINTS[self.colours.name]
        lightness += TINT_RANGE * (own.lightnessF() - 0.5)  # so that a theme's shades stay apart
        return QColor.fromHslF(own.hslHueF(), min(own.hslSaturationF(), saturation), lightness).name()

    def use(self, choice: str) -> None:
        """`choice` is "light", "dark" or "system"."""
        system_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = system_dark if choice == "system" else choice == "dark"
        self.colours = Colours("dark" if dark else "light")
        palette = QPalette(self.colour("window"))
        for name, roles in PALETTE.items():
            for role in roles:
                palette.setColor(role, self.colour(name))
        for role in (Role.WindowText, Role.Text, Role.ButtonText):
            palette.setColor(QPalette.ColorGroup.Disabled, role, self.colour("faint"))
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.setPalette(palette)
        sheet = Template((THEMES / "style.qss").read_text(encoding="utf-8"))
        application.setStyleSheet(sheet.substitute(self.colours.roles, themes=THEMES.as_posix()))
        self.changed.emit()


theme = Theme()
