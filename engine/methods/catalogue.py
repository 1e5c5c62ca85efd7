"""Every method by name; the default comes first."""

from engine.methods.kmeans import KMEANS
from engine.methods.memetic import MEMETIC
from engine.methods.method import Method

METHODS: dict[str, Method] = {method.name: method for method in (MEMETIC, KMEANS)}
