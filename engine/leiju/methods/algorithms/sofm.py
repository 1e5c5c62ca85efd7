"""Kohonen's self-organising feature map. Its fitness is the quantisation error."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import ceil, log2, log10, sqrt

import numpy as np

from leiju.base.arrays import NO_TOPIC, Floats, Indices
from leiju.base.jit import kernel
from leiju.base.language import mark
from leiju.base.messages import LeijuError
from leiju.base.parameters import Parameter, Values
from leiju.base.simd import LANES, aligned
from leiju.methods.core.arithmetic import bounded
from leiju.methods.core.coarsening import group_units
from leiju.methods.core.fitness import fill_empty
from leiju.methods.core.grid import KohonenGrid
from leiju.methods.core.population import matching
from leiju.methods.core.rows import Rows, add_to_each, dot, lengths, square_length
from leiju.methods.core.run import Run
from leiju.methods.method import WANG_WANG, KohonenMap, Method, Problem, Step
from leiju.methods.parameters import ITERATIONS, LIMITS, PATIENCE, TOLERANCE

GRID = Parameter(
    "grid",
    mark("Grid"),
    mark(
        "The map's size, such as 10x10; “line” has one unit a topic, and “auto” is a square to suit the data."
    ),
    "auto",
    paper="line",
    example="10x10",
    pattern=r"auto|line|[1-9][0-9]{0,2}x[1-9][0-9]{0,2}",
)
HEXAGONAL = Parameter(
    "hexagonal",
    mark("Hexagonal grid"),
    mark("Each unit has six neighbours, not four."),
    default=True,
    paper=False,
)
RATE = Parameter(
    "learning_rate",
    mark("Learning rate"),
    mark("How far the winner moves towards a document in the first epoch; it falls from there."),
    round(log10(2), 5),
    limits=(0, 0.99),
)
RADIUS = Parameter(
    "map_radius",
    mark("First radius"),
    mark("How many units from the winner still learn at first; 0 takes half the grid's longer side."),
    0.0,
    limits=(0, 1000),
)
LEAST_RATE = Parameter(
    "least_rate",
    mark("Least rate"),
    mark("Training stops when the learning rate falls below this."),
    0.0,
    limits=(0, 1),
)
EPOCH_COST = 2  # evaluations: one pass to train, and one to find the winners
REGROUPING = 10  # units are grouped after the epochs that are powers of this, since they move ever less
SMALLEST_SCALE = 1e-12


@kernel
def train(rows: Rows, drawn: Indices, units: Floats, rates: Floats) -> None:
    """Draw the units towards each row in turn. `rates` is laid out as `KohonenGrid.offsets` is.

    A unit is kept as a scale times its column, so that shrinking and renormalising it touch one number, and
    an update costs only the row's terms. Units are of unit length before and after.
    `units` is widened to whole LANES.
    """
    height, width = rates.shape[1], (rates.shape[2] + 1) // 2
    n_units, one = height * width, np.float32(1)
    found, amounts = np.zeros(n_units + 2 * LANES, np.float32), np.zeros(n_units + LANES, np.float32)
    scales, own_rates = np.ones(units.shape[1], np.float32), np.zeros(n_units, np.float32)
    for row in drawn:
        dot(rows, row, units, found)
        winner, most, itself = 0, -np.inf, np.float32(square_length(rows, row))
        for unit in range(n_units):
            if scales[unit] * found[unit] > most:
                winner, most = unit, scales[unit] * found[unit]
        level, place, first, last = winner // width, winner % width, winner, winner
        for down in range(height):
            for across in range(width):
                unit = down * width + across
                own_rates[unit] = rates[level % 2, abs(down - level), across - place + width - 1]
                if own_rates[unit] > 0:
                    first, last = min(first, unit), max(last, unit)
        n_tiny = 0
        for unit in range(n_units):  # without branches, so that it vectorises; a rate of 0 changes nothing
            rate = own_rates[unit]
            kept = (one - rate) * scales[unit]
            square = (one - rate) ** 2 + (rate + rate) * kept * found[unit] + rate * rate * itself
            amounts[unit], scales[unit] = rate / kept, kept / np.sqrt(square)
            n_tiny += scales[unit] < SMALLEST_SCALE
        add_to_each(rows, row, amounts, units, first, last)
        if n_tiny:
            _apply(scales, units)
    _apply(scales, units)


@kernel
def _apply(scales: Floats, units: Floats) -> None:
    for column in range(len(units)):
        for unit in range(len(scales)):
            units[column, unit] = bounded(units[column, unit] * scales[unit])
    for unit in range(len(scales)):
        scales[unit] = 1


def learning_rates(grid: KohonenGrid, rate: float, radius: float) -> Floats:
    """The rate times exp(-d), for each offset d within the radius."""
    steps = grid.offsets()
    return (rate * np.exp(-steps) * (steps <= radius + 1e-9)).astype(np.float32)


def _shape(grid: str, k: int, n_rows: int) -> tuple[int, int]:
    if grid == "line":
        return 1, k
    if grid == "auto":
        side = ceil(sqrt(min(n_rows, max(100, 3 * k))))
        return side, side
    height, width = map(int, grid.split("x"))
    if height * width < k:
        template = mark("A {grid} grid has too few units for {k} topics.")
        raise LeijuError("bad-value", template, grid=grid, k=k)
    return height, width


class Training(Run):
    def __init__(self, problem: Problem, values: Values, seed: int) -> None:
        super().__init__(problem, values, seed)
        height, width = _shape(values[GRID], problem.k, len(problem))
        self.problem = problem
        self.grid = KohonenGrid(height, width, values[HEXAGONAL] and min(height, width) > 1)
        n_units = self.grid.n_units
        self.require(1, 2 * n_units, n_units)
        self.units = aligned(self.rows.n_columns, n_units)
        self.random.random(dtype=np.float32, out=self.units)
        self.units[self.rows.n_terms :] -= 0.5  # dense values have either sign
        self.units /= lengths(self.units)
        self.unit_clusters = (np.arange(n_units) % self.k).astype(np.int32)
        self.regroup_at, self.finished = 1, False

    def _rate(self, epoch: int) -> float:
        return self.values[RATE] * log2(1 + 1 / epoch)

    def train(self, share_over: float) -> None:
        odds = np.cumsum(self.rows.weights, dtype=np.float64)
        drawn = np.searchsorted(odds, self.random.random(len(odds)) * odds[-1]).astype(np.int32)
        radius = (self.values[RADIUS] or max(self.grid.shape) / 2) * (1 - share_over)
        train(self.rows, drawn, self.units, learning_rates(self.grid, self._rate(len(self.history)), radius))
        self.evaluations += 1

    def step(self) -> Step:
        rows, n_units, epoch = self.rows, len(self.unit_clusters), len(self.history)
        cosines = rows.products(self.units)[:, :n_units]
        winners = cosines.argmax(axis=1).astype(np.int32)
        errors = np.maximum(1 - cosines[np.arange(len(winners)), winners], 0, dtype=float)
        error = float(np.average(errors, weights=rows.weights))
        self.evaluations += 1
        self.finished = (
            epoch == self.values[ITERATIONS]
            or self.idle([*self.history, min([error, *self.history[-1:]])])
            or self.evaluations_left < EPOCH_COST
            or self._rate(epoch + 1) < self.values[LEAST_RATE]
        )
        if n_units > self.k and (self.finished or epoch == self.regroup_at):
            self.regroup_at *= REGROUPING
            self.unit_clusters = group_units(
                self.problem, winners, self.unit_clusters, self.grid.shape, self.random
            )
        pinned = rows.pinned != NO_TOPIC
        if pinned.any():
            order = matching(self.unit_clusters[winners[pinned]], rows.pinned[pinned], self.k)
            self.unit_clusters = np.argsort(order).astype(np.int32)[self.unit_clusters]
        labels = np.where(pinned, rows.pinned, self.unit_clusters[winners])
        fill_empty(rows.pinned, errors, labels, self.k)
        view = partial(self._view, cosines, winners)
        return self.report(np.array([error]), labels, error, view)

    def _view(self, cosines: Floats, winners: Indices) -> KohonenMap:
        grid, others = self.grid, cosines.copy()
        others[np.arange(len(winners)), winners] = -np.inf
        error = np.average(~grid.adjacent(winners, others.argmax(axis=1)), weights=self.rows.weights)
        u_matrix = grid.u_matrix(self.units[:, : grid.n_units])
        return KohonenMap(grid, winners, self.unit_clusters, u_matrix, float(error))


def _search(problem: Problem, values: Values, seed: int) -> Iterator[Step]:
    training = Training(problem, values, seed)
    yield training.step()
    for share_over in training.iterations(EPOCH_COST):
        if training.finished:
            return
        training.train(share_over)
        yield training.step()


SOFM = Method(
    "sofm",
    mark("Kohonen map"),
    mark(
        "Units on a grid compete for each document, and the winner and its neighbours move towards it. "
        "Similar documents end up close together, and the units are grouped into topics."
    ),
    WANG_WANG,
    (
        replace(ITERATIONS, help=mark("How many epochs to train for."), default=30, paper=100),
        replace(TOLERANCE, default=0.0),
        PATIENCE,
        GRID,
        HEXAGONAL,
        RATE,
        RADIUS,
        LEAST_RATE,
        *LIMITS,
    ),
    _search,
    rule=mark(
        "u ← u + rate log2(1 + 1/t) exp(−d) (x − u). u: a unit; d: its steps from the winner; t: epoch."
    ),
    selects_terms=True,
    reconstructed=mark("how the learning rate and the radius fall"),
)
