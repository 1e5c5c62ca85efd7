"""Chains the stages from documents to named topics."""

from dataclasses import dataclass, field

from engine.base.messages import Message
from engine.features.model import Features
from engine.reading.collection import Collection
from engine.settings import Settings
from engine.topics.model import Grouping


@dataclass(frozen=True)
class Result:
    collection: Collection
    settings: Settings
    features: Features
    grouping: Grouping
    history: list[float]  # the best fitness after each iteration
    seconds: dict[str, float]  # for each of `STAGES`
    notices: list[Message] = field(default_factory=list)
