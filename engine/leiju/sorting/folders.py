"""The folder that each topic is sorted into."""

import os
from pathlib import Path

from leiju.base.files import any_length, exists
from leiju.base.language import mark, tr
from leiju.project.project import Project
from leiju.sorting.folder_names import FreeNames, legal_name, legal_title
from leiju.topics.families import families
from leiju.topics.model import TopicOrigin

UNSORTED, EARLIER_VERSIONS = mark("Unsorted"), mark("Earlier versions")


class Folders:
    """Hands out the names of folders within a destination."""

    def __init__(self, destination: Path) -> None:
        self.destination = destination
        self._free_names = FreeNames(self._is_usable)
        self.unsorted = self.take("", tr(UNSORTED))
        self._mirrors: dict[tuple[str, str], str] = {}

    def take(self, parent: str, name: str) -> str:
        return self._free_names.take(f"{parent}/{legal_name(name)}".lstrip("/"))

    def take_titled(self, parent: str, title: str) -> str:
        """For a topic or theme. A folder that Leiju 0.1.0 made for it, under its `legal_name`, is kept."""
        is_there = exists(self.destination / parent / legal_name(title))
        return self.take(parent, title if is_there else legal_title(title))

    def unsorted_place(self, file_name: str) -> str:
        """The folder of a file without a topic. Only its old folders say what it is, so they are kept."""
        folder = self.unsorted
        for step in file_name.removeprefix(f"{self.unsorted}/").split("/")[:-1]:
            if (folder, step) not in self._mirrors:
                self._mirrors[folder, step] = self.take(folder, step)
            folder = self._mirrors[folder, step]
        return folder

    def _is_usable(self, name: str) -> bool:
        """Not a file, nor a link that leads out of the destination."""
        folder = any_length(self.destination / name)
        return not os.path.lexists(folder) or (folder.is_dir() and folder.resolve().parent == folder.parent)


def topic_folders(project: Project, folders: Folders, levels: int) -> dict[int, str]:
    groups = _upper_folders(project, folders.destination) if levels == 2 else {}
    parents = {group: folders.take_titled("", group) for group in dict.fromkeys(groups.values())}
    return {
        topic: folders.take_titled(parents.get(groups.get(topic, ""), ""), name)
        for topic, name in project.state.names.items()
    }


def usual_levels(project: Project) -> int:
    """2 where the user has put topics under themes."""
    return 1 + any(topic.parent and topic.origin != TopicOrigin.FOUND for topic in project.codebook)


def _upper_folders(project: Project, destination: Path) -> dict[int, str]:
    """The upper folder of each topic that has one: its theme, the one it was sorted into, or its family."""
    state = project.state
    themes = {topic.id: topic.parent for topic in state.codebook if topic.parent}
    used = {Path(place).parent for _, place, _ in project.metadata.sorted_files}
    earlier = {folder.name: folder.parent.name for folder in used if folder.parent.parent == destination}
    earlier = {name: upper for name, upper in earlier.items() if upper != tr(UNSORTED)}
    uppers = {
        topic: upper
        for topic, name in state.names.items()
        if (upper := earlier.get(legal_title(name)) or earlier.get(legal_name(name)))
    }
    if not uppers and not any(
        topic.parent and topic.origin != TopicOrigin.EDITED for topic in state.codebook
    ):
        found = families(state.document_features, state.collection.texts, state.grouping, state.excluded)
        free = {name: [topic for topic in topics if topic not in themes] for name, topics in found.items()}
        uppers = {topic: name for name, topics in free.items() if len(topics) > 1 for topic in topics}
    return uppers | themes
