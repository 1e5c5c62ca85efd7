"""Each kernel against a plain statement of its formula."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from leiju.base.arrays import NO_TOPIC, unit_rows
from leiju.base.progress import Cancelled, Progress
from leiju.methods.algorithms import genetic, pso, sofm, wolves
from leiju.methods.core import immune_cloning
from leiju.methods.core.coarsening import merged
from leiju.methods.core.fitness import FITNESSES, distances, evaluate, evaluate_minkowski
from leiju.methods.core.grid import KohonenGrid
from leiju.methods.core.moves import improve, polish
from leiju.methods.core.population import Population, matching
from leiju.methods.core.rows import Rows

KEYS = np.array([7, 2**32 - 5], np.uint32)
WEIGHTS = np.arange(60) % 3 + 1
blocks = pytest.mark.parametrize("n_sparse", [0, 20, 41])


def floats(*shape):
    return np.random.default_rng(shape).standard_normal(shape, np.float32)


def close(expected):
    return pytest.approx(expected, rel=1e-4, abs=1e-5)


def uniforms(shape, draws=1):
    """What `uniform_pair` gives: draws x 2 x individuals x `shape`."""
    bits = KEYS[:, None] + np.arange(np.prod(shape) * draws, dtype=np.uint32)
    bits = (bits ^ bits >> 16) * np.uint32(0x7FEB352D)
    bits = (bits ^ bits >> 15) * np.uint32(0x846CA68B)
    bits ^= bits >> 16
    return np.moveaxis(np.reshape([bits >> 16, bits & 0xFFFF], (2, len(KEYS), *shape, draws)), -1, 0) / 2**16


def guided(leaders, x, a, draws):
    return [
        leader - (2 * a * r1 - a) * abs(2 * r2 * leader - x)
        for leader, (r1, r2) in zip(leaders, draws, strict=True)
    ]


def sums_of(vectors, labels):
    return (vectors * WEIGHTS[:, None]).T @ (labels[:, None] == np.arange(labels.max() + 1))


def test_kernel_random_numbers_are_uniform_and_unrelated():
    numbers = uniforms((20_000,)).reshape(4, -1)
    assert np.sort(numbers) == pytest.approx(np.tile(np.linspace(0, 1, 20_000), (4, 1)), abs=0.015)
    assert np.corrcoef(numbers) == pytest.approx(np.eye(4), abs=0.03)


@blocks
@pytest.mark.parametrize("k", [1, 9, 16, 37])
def test_products_and_sums(n_sparse, k, problem_of, vectors):
    problem, labels = problem_of(vectors, k, n_sparse, WEIGHTS), np.arange(60, dtype=np.int32) % (k + 1) - 1
    assert Rows.of(problem).products(floats(41, k)) == close(vectors @ floats(41, k))
    assert Rows.of(problem).sums(labels, k) == close(sums_of(vectors, labels))


@pytest.mark.parametrize("cosine", [True, False])
@pytest.mark.parametrize("measure", FITNESSES)
def test_fitness(cosine, measure, problem_of, vectors):
    rows, centres = (
        Rows.of(problem_of(vectors, 4, 20, WEIGHTS)),
        vectors[:4] * np.float32([[1], [0.9], [0.8], [1]]),
    )
    euclidean = np.linalg.norm(vectors[:, None] - centres, axis=2)
    apart = 1 - vectors @ unit_rows(centres).T if cosine else euclidean
    labels, nearest = apart.argmin(axis=1), apart.min(axis=1)
    expected = {
        "distance-sum": WEIGHTS @ nearest,
        "addc": np.mean([np.average(nearest, weights=WEIGHTS * (labels == label)) for label in range(4)]),
        "sse": WEIGHTS @ euclidean[range(60), labels] ** 2,
    }
    one = Population.at(centres.T[None].copy(), 60)
    evaluate(rows, one.centres, cosine, FITNESSES.index(measure), one.labels, one.fitness)
    assert one.labels[0].tolist() == labels.tolist()
    assert one.fitness[0] == close(expected[measure])
    assert distances(rows, one.centres[0], cosine, np.arange(4, 60)) == close(apart[4:])


@pytest.mark.parametrize(("size", "k"), [(32, 1), (5, 3), (3, 9), (2, 16)])
def test_individuals_side_by_side_are_judged_as_they_are_alone(size, k, problem_of, vectors):
    rows, centres = Rows.of(problem_of(vectors, k, 20)), floats(size, 41, k)
    together, alone = Population.at(centres, 60), Population.at(centres, 60)
    for group in (together, *(alone[at : at + 1] for at in range(size))):
        evaluate(rows, group.centres, True, 0, group.labels, group.fitness)
    assert together.labels.tolist() == alone.labels.tolist()
    assert together.fitness == close(alone.fitness)


@blocks
@pytest.mark.parametrize("order", [1.0, 2.0, 3.5])
def test_the_minkowski_distance(n_sparse, order, problem_of, vectors):
    apart, labels = cdist(vectors, vectors[:4] * 0.7, "minkowski", p=order), np.zeros(60, np.int32)
    rows = Rows.of(problem_of(vectors, 4, n_sparse, WEIGHTS))
    fitness = evaluate_minkowski(rows, (vectors[:4] * 0.7).T.copy(), order, 0, labels)
    assert (fitness, labels.tolist()) == (close(WEIGHTS @ apart.min(axis=1)), apart.argmin(axis=1).tolist())


@pytest.mark.parametrize(("hexagonal", "n_neighbours"), [(False, 4), (True, 6)])
def test_a_u_matrix_averages_over_the_nearest_units(hexagonal, n_neighbours):
    grid, units = KohonenGrid(5, 4, hexagonal), unit_rows(floats(20, 7))
    next_to = np.isclose(cdist(grid.places, grid.places), 1)
    assert next_to.sum(axis=1).max() == n_neighbours
    assert grid.u_matrix(units.T) == close(
        ((1 - units @ units.T) * next_to).sum(axis=1) / next_to.sum(axis=1)
    )
    assert grid.adjacent(*np.nonzero(next_to)).all()


def test_an_empty_cluster_scores_as_the_farthest_row(problem_of):
    one = Population.at(np.float32([[[1, -1], [0, 0]]]), 3)
    evaluate(Rows.of(problem_of([[1, 0], [4, 3], [3, 4]], 2)), one.centres, True, 1, one.labels, one.fitness)
    assert one.labels.tolist() == [[0, 0, 1]]
    assert one.fitness[0] == close((0.1 + 0.4) / 2)


@blocks
@pytest.mark.parametrize("cosine", [True, False])
def test_moves_end_where_no_single_move_helps(n_sparse, cosine, problem_of, vectors):
    def worth(labels):
        lengths = np.linalg.norm(sums_of(vectors, labels), axis=0)
        return lengths.sum() if cosine else (lengths**2 / np.bincount(labels, WEIGHTS)).sum()

    labels, vectors[::7] = np.arange(60, dtype=np.int32) // 10, 0
    means, passes = improve(Rows.of(problem_of(vectors, 6, n_sparse, WEIGHTS)), labels, 6, cosine)
    assert passes < 15
    assert means == close(sums_of(vectors, labels) / np.bincount(labels, WEIGHTS))
    movable = np.flatnonzero(np.bincount(labels)[labels] > 1)
    moved = [np.where(np.arange(60) == row, label, labels) for row in movable for label in range(6)]
    assert max(map(worth, moved)) == pytest.approx(worth(labels), abs=1e-4)


def test_polish_mends_mistakes_but_leaves_pins_and_its_input(problem_of, vectors):
    truth = np.arange(60, dtype=np.int32) % 4
    given, pinned = truth.copy(), np.full(60, NO_TOPIC)
    given[:4], pinned[0] = (1, 2, 3, NO_TOPIC), 1
    polished = polish(problem_of(vectors, 4, 20, pinned=pinned), given, 0, Progress())
    assert polished.tolist() == [1, 1, 2, NO_TOPIC, *truth[4:]]
    assert given[1] == 2


def test_polish_can_be_cancelled(problem_of, vectors):
    progress = Progress()
    progress.cancel()
    with pytest.raises(Cancelled):
        polish(problem_of(vectors, 4), np.arange(60, dtype=np.int32) % 4, 0, progress)


@blocks
def test_merged_rows_keep_the_sums(n_sparse, problem_of, vectors):
    groups, labels = np.arange(60, dtype=np.int32) // 5, np.arange(12, dtype=np.int32) % 3
    coarse = merged(problem_of(vectors, 3, n_sparse, WEIGHTS), groups)
    assert Rows.of(coarse).sums(labels, 3) == close(sums_of(vectors, labels[groups]))
    assert coarse.weights == close(np.linalg.norm(sums_of(vectors, groups), axis=0))


def test_matching_pairs_the_clusters_that_share_most():
    model, labels = np.int32([0, 0, 0, 1, 1, 2, 2]), np.int32([2, 2, 0, 0, 0, 0, 2])
    assert matching(labels, model, 3).tolist() == [2, 0, 1]
    assert matching(labels, model, 3, fixed=[2]).tolist() == [1, 0, 2]


def test_a_particle_update():
    (x, v, own), best = floats(3, 30, 5), floats(30, 5)
    r1, r2 = uniforms((30, 5))[0, :, 1]
    velocity = 0.72 * v + 1.49 * r1 * (own - x) + 1.2 * r2 * (best - x)
    position = x + velocity
    pso.fly(x, v, own, best, np.float32([0.72, 1.49, 1.2]), KEYS[1])
    assert (x, v) == (close(position), close(velocity))


@pytest.mark.parametrize("count", [1, 3])
def test_a_wolf_update(count):
    x, leaders, draws = floats(30, 5), floats(3, 30, 5), uniforms((30, 5), 3)[:, :, 0]
    goal = np.mean(guided(leaders[:count], x, 1.5, draws[:count]), axis=0)
    position = np.clip(x + 0.8 * (goal - x), -1, 2)
    wolves.hunt(x, leaders[:count], np.float32([1.5, 0.8, -1, 2]), KEYS[0])
    assert x == close(position)


def test_a_swarm_like_wolf_update():
    (x, v), leaders, draws = floats(2, 30, 5), floats(3, 30, 5), uniforms((30, 5), 7)[:, :, 0]
    pulls = [
        2 * c * r * (y - x) for y, (c, r) in zip(guided(leaders, x, 1.5, draws[:3]), draws[3:6], strict=True)
    ]
    velocity = (0.6 + 0.4 * draws[6, 0]) * (v + sum(pulls))
    position = np.clip(x + velocity, -1, 2)
    wolves.chase(x, v, leaders, np.float32([1.5, 1, -1, 2]), KEYS[0])
    assert (x, v) == (close(position), close(velocity))


def test_a_clone():
    clone, parent = floats(2, 30, 5)
    r, coin = uniforms((30, 5))[0, :, 1]
    immune_cloning.vary(clone, parent, np.float32(0.4), KEYS[1])
    assert clone == close(parent * (1 + np.where(coin < 0.5, 1, -1) * 0.4 * r))


def test_a_roulette_follows_the_odds():
    drawn = genetic.draw(np.tile([1.0, 0, 3], (8000, 1)), np.random.default_rng(0))
    assert np.bincount(drawn) / 8000 == pytest.approx([0.25, 0, 0.75], abs=0.02)


@blocks
@pytest.mark.parametrize("hexagonal", [False, True])
def test_a_kohonen_epoch(n_sparse, hexagonal, problem_of, vectors):
    drawn = np.tile(np.arange(60, dtype=np.int32), 30)  # enough for the scales to be applied on the way
    grid = KohonenGrid(3, 2, hexagonal)
    expected, places = unit_rows(floats(6, 41)).astype(float), grid.places
    units = np.pad(expected, ((0, 10), (0, 0))).T.astype(np.float32, order="C")
    for x in vectors[drawn]:
        steps = np.linalg.norm(places - places[(expected @ x).argmax()], axis=1)[:, None]
        expected += np.log10(1 + 1 / 2) * np.exp(-steps) * (steps <= 1.2) * (x - expected)
        expected /= np.linalg.norm(expected, axis=1, keepdims=True)
    sofm.train(
        Rows.of(problem_of(vectors, 2, n_sparse)), drawn, units, sofm.learning_rates(grid, np.log10(1.5), 1.2)
    )
    assert units[:, :6] == pytest.approx(expected.T, abs=1e-4)
