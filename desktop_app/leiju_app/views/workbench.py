"""The page where the work is done: topics on the left, views in the middle, the reader on the right."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QByteArray
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from leiju.base.language import tr
from leiju.settings import METHOD
from leiju_app.compare.view import CompareView
from leiju_app.corrections import Corrections
from leiju_app.exporting.actions import ExportActions
from leiju_app.exporting.breakdown import BreakdownView
from leiju_app.importing.page import ImportPage
from leiju_app.importing.words import WordsDialog
from leiju_app.plots.kohonen import KohonenView
from leiju_app.plots.levels import LevelsPanel
from leiju_app.plots.map import MapView
from leiju_app.plots.search import SearchView
from leiju_app.plots.terms import TermsView
from leiju_app.preferences import recall, remember
from leiju_app.session import Session
from leiju_app.views.controls import RunMenu
from leiju_app.views.documents.view import DocumentsView
from leiju_app.views.filtering.bar import FilterBar
from leiju_app.views.notices import Notices
from leiju_app.views.overview.view import OverviewView
from leiju_app.views.reader.view import Reader
from leiju_app.views.review.blind_check import BlindCheckView
from leiju_app.views.review.view import CANDIDATES, ReviewView
from leiju_app.views.toolbar import METHODS, TOPICS, Toolbar
from leiju_app.views.topics.panel import TopicsPanel
from leiju_app.views.topics.subtopics import SubtopicsView
from leiju_app.widgets.actions import action
from leiju_app.widgets.basics import column, row, splitter
from leiju_app.widgets.tabs import Tabs

VIEWS = {  # each workspace opens on its first
    TOPICS: ("overview", "documents", "map", "breakdown", "review", "check", "subtopics", "source"),
    METHODS: ("search", "kohonen", "terms", "compare", "documents", "map", "source"),
}
WIDE_VIEWS = ("breakdown", "check", "compare", "source")  # they take the reader's room too
LIVE_VIEWS = ("search", "kohonen")
ROOMY_VIEWS = ("overview", *LIVE_VIEWS)  # they take it until something is selected


class Workbench(QWidget):
    def __init__(self, session: Session, open_menu: QMenu) -> None:
        super().__init__()
        self._session = session
        self._last_views = {workspace: views[0] for workspace, views in VIEWS.items()}
        self._method = session.settings.method
        self.corrections = Corrections(session, self)
        self.controls = RunMenu(session, self)
        self.exports = ExportActions(session, self)
        self.toolbar = Toolbar(self.controls, self.corrections, open_menu, self.exports)
        self.filters = FilterBar(session, self.corrections)
        self.notices = Notices(session, self.corrections)
        self.topics = TopicsPanel(session, self.corrections)
        self.reader = Reader(session, self.corrections)
        self.left, self.views, self.right = Tabs(tr("Topics")), Tabs(tr("Views")), Tabs(tr("Reader"))
        self.left.add("topics", tr("Topics"), lambda: self.topics)
        self.left.add("levels", tr("Fewer or more"), partial(LevelsPanel, session))
        self.right.add("reader", tr("Reader"), lambda: self.reader)
        self._add_views()
        self._add_actions()
        for tabs, least in ((self.left, 240), (self.views, 420), (self.right, 300)):
            tabs.setMinimumWidth(least)
        self._splitter = splitter({self.left: 300, self.views: 690, self.right: 350})
        self._splitter.setStretchFactor(1, 1)
        self._splitter.restoreState(recall("panes", QByteArray()))
        self._splitter.splitterMoved.connect(self._remember_panes)
        panes = row(self._splitter, margin=(8, 0, 8, 0))
        self.setLayout(column(self.toolbar, self.filters, self.notices, panes, spacing=0, grow=panes))
        self.enter(METHODS if recall("workspace") == METHODS else TOPICS)
        self._connect()

    @property
    def workspace(self) -> str:
        return self.toolbar.workspace.value

    def enter(self, workspace: str, view: str = "") -> None:
        view = view or self._last_views[workspace]
        self.toolbar.show_workspace(workspace)
        self.controls.show_methods(workspace == METHODS)
        remember("workspace", workspace)
        self.views.show_only(VIEWS[workspace], view)
        self._make_room()

    def _connect(self) -> None:
        session, selection = self._session, self._session.selection
        self.toolbar.workspace.clicked.connect(self.enter)
        self.views.currentChanged.connect(self._follow_view)
        for signal in (selection.narrowed, selection.picked):
            signal.connect(self._make_room)
        selection.list_wanted.connect(self._list_documents)
        selection.candidates_wanted.connect(self._list_candidates)
        session.live.began.connect(self._watch_first_run)
        session.settings_changed.connect(self._follow_method)
        self.controls.step.triggered.connect(self._watch)

    def _add_views(self) -> None:
        session, corrections = self._session, self.corrections
        views: dict[str, tuple[str, Callable[[], QWidget]]] = {
            "overview": (tr("Overview"), partial(OverviewView, session, corrections)),
            "search": (tr("Live search"), partial(SearchView, session)),
            "kohonen": (tr("Kohonen"), partial(KohonenView, session)),
            "terms": (tr("Terms"), partial(TermsView, session)),
            "compare": (tr("Compare"), partial(CompareView, session)),
            "documents": (tr("Documents"), partial(DocumentsView, session, corrections)),
            "map": (tr("Map"), partial(MapView, session)),
            "breakdown": (tr("Breakdown"), partial(BreakdownView, session)),
            "review": (tr("Review"), partial(ReviewView, session, corrections)),
            "check": (tr("Blind check"), partial(BlindCheckView, session)),
            "subtopics": (tr("Sub-topics"), partial(SubtopicsView, session)),
            "source": (tr("Source"), partial(ImportPage, session)),
        }
        for name, (title, build) in views.items():
            self.views.add(name, title, build)

    def _add_actions(self) -> None:
        self.view_actions = [
            action(self, tr("Topics workspace"), partial(self.enter, TOPICS), "Ctrl+Shift+T"),
            action(self, tr("Methods workspace"), partial(self.enter, METHODS), "Ctrl+Shift+M"),
            action(self, tr("Topic list"), self._enter_topics, "Ctrl+T"),
        ]
        for place in range(max(map(len, VIEWS.values()))):
            self.addAction(action(self, "", partial(self._enter_view, place), f"Ctrl+{place + 1}"))
        edit, topics = self.corrections.edit, self.corrections.topics
        edit.addSeparator()
        edit.offer(tr("Find in the text"), self._enter_search, shortcut=QKeySequence.StandardKey.Find)
        self.corrections.codebook.offer(tr("Word lists…"), lambda: WordsDialog(self._session, self).exec())
        self.find_subtopics = topics.offer(tr("Find sub-topics"), self._find_subtopics, shortcut="Ctrl+B")
        self.corrections.documents.addAction(self.find_subtopics)

    def _enter_view(self, place: int) -> None:
        for name in VIEWS[self.workspace][place : place + 1]:
            self.views.bring(name).setFocus()

    def _enter_topics(self) -> None:
        self.left.bring("topics").setFocus()

    def _enter_search(self) -> None:
        self.filters.search.setFocus()
        self.filters.search.selectAll()

    def _list_documents(self) -> None:
        self.views.bring("documents").setFocus()

    def _list_candidates(self) -> None:
        view = self.views.bring("review")
        assert isinstance(view, ReviewView)
        view.switch(CANDIDATES)
        view.setFocus()

    def _find_subtopics(self) -> None:
        view = self.views.bring("subtopics")
        assert isinstance(view, SubtopicsView)
        view.find_subtopics()

    def _follow_view(self) -> None:
        """Opening a view of the other workspace switches to that workspace."""
        if (view := self.views.current) not in VIEWS[self.workspace]:
            self.enter(METHODS if self.workspace == TOPICS else TOPICS, view)
        self._last_views[self.workspace] = view
        self._make_room()

    def _make_room(self) -> None:
        selection, view = self._session.selection, self.views.current
        selected = bool(selection.topics or len(selection.documents))
        self.right.setVisible(selected if view in ROOMY_VIEWS else view not in WIDE_VIEWS)

    def _remember_panes(self) -> None:
        remember("panes", self._splitter.saveState())

    def _follow_method(self) -> None:
        before, self._method = self._method, self._session.settings.method
        if self._method not in (before, METHOD.default) and self.views.current != "compare":
            self._show_search()

    def _watch_first_run(self) -> None:
        """While there are no topics to look at, the Methods workspace shows the search itself."""
        if self._session.state is None and self.views.current != "source":
            if self.workspace == METHODS:
                self._show_search()
            else:
                self.views.bring("overview")

    def _watch(self) -> None:
        if self.views.current not in LIVE_VIEWS:
            self._show_search()

    def _show_search(self) -> None:
        self.views.bring("kohonen" if self._session.settings.method == "sofm" else "search")
