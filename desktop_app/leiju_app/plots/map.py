"""The Map view: it has the map drawn, and joins it to the selection."""

from functools import partial

import numpy as np
from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QToolTip

from leiju.base.arrays import NO_TOPIC, Floats, Indices, distinct
from leiju.base.language import tr
from leiju.project.state import MapLayout, State
from leiju.reading.collection import excerpt
from leiju.topics.layout import name_places
from leiju_app.base_view import View
from leiju_app.plots.colouring import ColourBy, Colouring, colouring_of, ways_to_colour
from leiju_app.plots.dots import Dots
from leiju_app.plots.map_canvas import MapCanvas
from leiju_app.session import Session
from leiju_app.widgets.basics import STRETCH, button, column, label, row, tooltip
from leiju_app.widgets.chooser import Chooser
from leiju_app.workers import Worker

PREVIEW_CHARACTERS = 220
MOST_RINGS = 30


class MapView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.canvas = MapCanvas()
        self.lasso = button(tr("Lasso"), self._switch_lasso, "link")
        self.lasso.setCheckable(True)
        self.lasso.setToolTip(tr("Draw round documents to select them. Holding Shift does the same."))
        caption = label(tr("Colour by"), "muted")
        self.colour_by = Chooser(tr("Colour by"), letters=14)
        fit = button(tr("Show all"), self.canvas.fit, "link")
        save = button(tr("Save figure…"), self.canvas.ask_to_save, "link")
        self.rearrange = button(tr("Redraw"), self._rearrange, "link")
        self.rearrange.setToolTip(tr("Draw the map afresh, with added documents placed like the others."))
        tools = row(
            caption,
            self.colour_by,
            STRETCH,
            self.lasso,
            fit,
            self.rearrange,
            save,
            margin=(10, 6, 6, 6),
            spacing=4,
        )
        self.content.setLayout(column(self.canvas, tools, spacing=0))
        self._shown: State | None = None
        self._asked: MapLayout | None = None
        self._drawer = Worker(session.jobs, self)  # lays out, which is slow enough to show and to stop
        self._drawer.cancelled.connect(self._stopped)
        self._coloured_by: ColourBy | None = None
        self.colour_by.currentIndexChanged.connect(self.invalidate)
        session.scope_changed.connect(self.invalidate)
        session.selection.narrowed.connect(self.invalidate)
        session.selection.picked.connect(self._ring)
        self.canvas.hovered.connect(self._preview)
        self.canvas.clicked.connect(self._read)
        self.canvas.name_clicked.connect(self._choose_topic)
        self.canvas.lassoed.connect(self._take_lasso)

    def refresh(self) -> None:
        state, project = self.session.state, self.session.project
        if state is None or project is None:
            self._drawer.cancel()
            self._shown = self._asked = self.canvas.dots = None
            self.say(tr("The map appears here once there are topics."))
        elif state is self._shown and self._coloured_by == self.colour_by.value:
            self._light()
        else:
            if not self._shown or self._shown.layout is not state.layout:
                self._shown = None
                self.say(tr("Drawing the map…"))
            if state.layout.points is not None:
                with QSignalBlocker(self.colour_by):
                    self.colour_by.offer(ways_to_colour(state))
                way = self.colour_by.value
                self.worker.start(lambda _: _dots(state, way), partial(self._show, state, way))
            elif not self._drawer.busy or self._asked is not state.layout:
                self._asked = state.layout
                self._drawer.start(project.lay_out, lambda _: self.invalidate())

    def _rearrange(self) -> None:
        def show(_: object) -> None:
            self._shown = None
            self.invalidate()

        if project := self.session.project:
            self._drawer.start(partial(project.lay_out, anew=True), show)

    def _stopped(self) -> None:
        if not self._shown:
            self._stale = True
            self.say(tr("The map was stopped. Open this tab again to draw it."))

    def _show(self, state: State, way: ColourBy, prepared: tuple[Dots, dict[int, Floats], Colouring]) -> None:
        if state is not self.session.state:
            return
        before, self._shown, self._coloured_by = self._shown, state, way
        self.say("")
        self.canvas.show_dots(prepared[0], state.grouping.topics, *prepared[1:])
        if not before:
            self.canvas.fit()
        self._light()
        self._ring()

    def _light(self) -> None:
        scope, selection = self.session.scope, self.session.selection
        assert scope
        selected, assignments = selection.within(scope), scope.state.assignments
        lit = selected.documents()[scope.state.passages.document]
        if scope.filter.tone is not None or scope.filter.question is not None or selection.topics:
            lit &= (assignments.labels < 0) & (NO_TOPIC in selection.topics)
            lit[assignments.passage[selected.mentions()]] = True
        self.canvas.light(lit)

    def _ring(self) -> None:
        state, dots, picked = self._shown, self.canvas.dots, self.session.selection.documents
        if dots and state and state is self.session.state:
            passages = state.passages.of(picked if len(picked) <= MOST_RINGS else picked[:0])
            self.canvas.ring(dots.points(np.flatnonzero(np.isin(dots.items, passages))))

    def _preview(self, passage: int) -> None:
        text = ""
        if (state := self._shown) and passage >= 0:
            name = state.collection.ids[state.passages.document[passage]]
            words = excerpt(state.passage_texts[passage], PREVIEW_CHARACTERS) or name
            topic = state.names.get(int(state.assignments.labels[passage]), tr("No topic"))
            text = f"<b>{tooltip(topic)}</b>{tooltip(words)}"
        QToolTip.showText(QCursor.pos(), text, self.canvas)

    def _read(self, passage: int) -> None:
        if passage < 0:
            self.session.selection.select_topics(())
        self.session.selection.pick(
            [self._shown.passages.document[passage]] if self._shown and passage >= 0 else []
        )

    def _choose_topic(self, topic: int) -> None:
        selection = self.session.selection
        selection.select_topics(() if selection.topics == (topic,) else (topic,))

    def _switch_lasso(self) -> None:
        self.canvas.lasso_mode = self.lasso.isChecked()

    def _take_lasso(self, passages: Indices) -> None:
        scope, selection = self.session.scope, self.session.selection
        assert scope
        documents = distinct(scope.state.passages.document[passages])
        documents = documents[scope.documents[documents]]
        if len(documents):
            selection.select_subset(tr("Lasso"), documents, reveal=False)
            selection.pick(documents)
        self.session.announced.emit(tr("Documents selected: {count:,}").format(count=len(documents)))


def _dots(state: State, way: ColourBy) -> tuple[Dots, dict[int, Floats], Colouring]:
    assert state.layout.points is not None
    colouring, shades = colouring_of(state, way)
    dots = Dots(*state.passage_points(state.layout.points), state.assignments.labels, shades)
    palette = np.zeros(shades.max() + 4, np.uint32)
    dots.picture(np.eye(2, dtype=np.float32), 1, 1, 1.0, palette)  # loads the kernel
    return dots, name_places(np.column_stack([dots.x, dots.y]), dots.labels), colouring
