"""The topic hierarchy as a tree, open down to the present topics."""

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from leiju.base.arrays import distinct, majorities
from leiju.base.language import tr
from leiju.project.state import State
from leiju.topics.model import Hierarchy
from leiju_app.session import Session
from leiju_app.theme import theme
from leiju_app.widgets.basics import RIGHT, tooltip
from leiju_app.widgets.icons import dot

NODE = Qt.ItemDataRole.UserRole
MOST_OF_PARENT = 0.45


class HierarchyTree(QTreeWidget):
    def __init__(self, session: Session) -> None:
        super().__init__(columnCount=2)
        self.setHeaderHidden(True)
        self.setIndentation(12)
        self.setUniformRowHeights(True)
        self.setAccessibleName(tr("Topic hierarchy"))
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._session = session
        self._shown: tuple[State, Hierarchy, int] | None = None
        self.nodes: list[QTreeWidgetItem] = []
        self.itemSelectionChanged.connect(self._select)
        theme.changed.connect(self._fill)

    def show_level(self, state: State, hierarchy: Hierarchy, k: int) -> None:
        self._shown = state, hierarchy, k
        self._fill()

    def _fill(self) -> None:
        if not self._shown:
            return
        state, hierarchy, k = self._shown
        self.nodes = [
            QTreeWidgetItem([name, f"{size:,}"])
            for name, size in zip(hierarchy.names, hierarchy.sizes, strict=True)
        ]
        first_open = len(self.nodes) - k + 1
        for node, children in _branches(hierarchy, first_open).items():
            self.nodes[node].addChildren([self.nodes[child] for child in children])
        names = state.names
        for node, topic in _topics_of_nodes(state, hierarchy, k).items():
            self.nodes[node].setIcon(0, dot(theme.topic_colour(topic)))
            self.nodes[node].setText(0, names[topic])
        for node, item in enumerate(self.nodes):
            item.setData(0, NODE, node)
            item.setToolTip(0, tooltip(item.text(0)))
            item.setTextAlignment(1, RIGHT)
            for place in (0, 1) if item.icon(0).isNull() else (1,):
                item.setForeground(place, theme.colour("muted"))
        with QSignalBlocker(self):
            self.clear()
            root = self.nodes[-1]
            self.addTopLevelItems(root.takeChildren() if k > 1 else [root])
            for item in self.nodes[first_open:]:
                item.setExpanded(True)
        self.setColumnWidth(1, self.fontMetrics().horizontalAdvance(root.text(1)) + 12)

    def _select(self) -> None:
        if not (self._shown and self.selectedItems()):
            return
        state, hierarchy, _ = self._shown
        item = self.selectedItems()[0]
        under = np.zeros(len(self.nodes), np.bool_)
        under[item.data(0, NODE)] = True
        for merge in reversed(range(len(hierarchy.merges))):
            under[hierarchy.merges[merge]] |= under[hierarchy.n_leaves + merge]
        documents = distinct(
            state.passages.document[state.features.per_passage(under[hierarchy.leaf_of], False)]
        )
        self._session.selection.select_subset(item.text(0), documents, reveal=False)


def _branches(hierarchy: Hierarchy, first_open: int) -> dict[int, list[int]]:
    """Each shown node's children, largest first.

    An open node that is much of its parent gives way to its children, or the tree would be one long stair.
    """
    branches: dict[int, list[int]] = {}
    sizes, waiting = hierarchy.sizes, [2 * hierarchy.n_leaves - 2]
    while waiting:
        if (node := waiting.pop()) < hierarchy.n_leaves:
            continue
        children = hierarchy.merges[node - hierarchy.n_leaves].tolist()
        while large := [
            each for each in children if each >= first_open and sizes[each] > MOST_OF_PARENT * sizes[node]
        ]:
            children.remove(large[0])
            children += hierarchy.merges[large[0] - hierarchy.n_leaves].tolist()
        branches[node] = sorted(children, key=lambda child: -sizes[child])
        waiting += children
    return branches


def _topics_of_nodes(state: State, hierarchy: Hierarchy, k: int) -> dict[int, int]:
    """The topic that most passages under each node of the level have."""
    nodes = state.features.per_passage(hierarchy.nodes(k)[hierarchy.leaf_of])
    found = majorities(nodes, state.assignments.labels, len(hierarchy.names))
    return {node: topic for node, topic in enumerate(found.tolist()) if topic >= 0}
