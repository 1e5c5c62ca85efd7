"""Every method by name; the default comes first."""

from engine.methods.density import DENSITY_KMEANS
from engine.methods.genetic import GA_KMEANS
from engine.methods.kmeans import KMEANS
from engine.methods.memetic import MEMETIC
from engine.methods.method import Method
from engine.methods.pso import IPSK_MEANS, PSO, PSO_KMEANS
from engine.methods.sofm import SOFM
from engine.methods.wolves import GWO_KMEANS, IPSGWO_KMEANS

METHODS: dict[str, Method] = {
    method.name: method
    for method in (
        MEMETIC,
        KMEANS,
        PSO,
        PSO_KMEANS,
        GA_KMEANS,
        DENSITY_KMEANS,
        GWO_KMEANS,
        IPSK_MEANS,
        IPSGWO_KMEANS,
        SOFM,
    )
}
