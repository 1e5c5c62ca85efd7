from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse

from leiju import pipeline
from leiju.base.arrays import unit_rows
from leiju.base.progress import Progress
from leiju.base.sparse_products import mapped
from leiju.features import fit, neighbours
from leiju.features.extend import extend
from leiju.features.latent import singular_directions
from leiju.features.meanings import term_meanings
from leiju.features.products import multiply
from leiju.reading.collection import Collection
from leiju.reading.read import read
from leiju.settings import Settings
from leiju_resources import SAMPLE


def random_rows(n_rows, n_terms, density):
    rows = sparse.random_array((n_rows, n_terms), density=density, dtype=np.float32, rng=0)
    return sparse.csr_array(unit_rows(rows.toarray()))


def prepared(collection, **settings):
    return pipeline.prepare(collection, Settings(**settings), Progress())


def test_the_paper_weights_count_every_copy():
    counts = np.array([[2, 1, 0, 1], [0, 3, 1, 1], [2, 1, 0, 1], [0, 0, 5, 1]], np.float32)
    features = prepared(Collection(list("abcd"), [""] * 4, counts=sparse.csr_array(counts)), preset="paper")
    expected = unit_rows(counts * np.log2(4 / (counts > 0).sum(axis=0)))
    np.testing.assert_allclose(features.sparse.toarray()[features.row_of], expected, atol=1e-6)
    assert features.weights[features.row_of].tolist() == [2, 1, 2, 1]


def test_the_default_weights_are_damped_and_include_characters():
    features = prepared(Collection(["1", "2"], ["足球 足球 ball", "ball"]))
    row = dict(zip(features.vocabulary.terms, features.sparse.toarray()[features.row_of[0]], strict=True))
    word = (1 + np.log(2)) ** 2
    expected = unit_rows(np.array([[1, word, 0.7 * word, 0.7 * word]]))[0]
    np.testing.assert_allclose([row[term] for term in ("ball", "足球", "足", "球")], expected, atol=1e-6)


@pytest.mark.parametrize("width", [0, 1, 13, 16, 17, 48, 64, 65, 112, 150])
def test_products_equal_numpy(width):
    rows, dense = random_rows(2500, 40, 0.15), np.random.default_rng(0).random((40, width), np.float32)
    np.testing.assert_allclose(multiply(rows, dense), rows.toarray() @ dense, atol=1e-5)


def test_mapped_rows_equal_numpy():
    rows, mapping = random_rows(300, 40, 0.15), random_rows(40, 25, 0.05)
    rows.data[::7] = 0
    product, expected = mapped(rows, mapping), rows.toarray() @ mapping.toarray()
    np.testing.assert_allclose(product.toarray(), expected, atol=1e-6)
    assert product.nnz == np.count_nonzero(expected)


def test_latent_coordinates_keep_the_products_of_a_low_rank_matrix():
    rows = sparse.csr_array(np.tile(random_rows(6, 30, 0.3).toarray(), (5, 1)))
    latent = singular_directions(rows, 10)
    np.testing.assert_allclose(latent @ latent.T, (rows @ rows.T).toarray(), atol=1e-3)


@pytest.mark.parametrize("form", [lambda rows: rows, lambda rows: rows.toarray()])
def test_neighbours_equal_an_exact_search(form):
    rows = random_rows(700, 900, 0.008)
    exact = (rows @ rows.T).toarray() - 2 * np.eye(700)
    found, similarities = neighbours.nearest(form(rows), 5, Progress())
    np.testing.assert_allclose(similarities, -np.sort(-exact)[:, :5], atol=1e-3)
    np.testing.assert_allclose(similarities, np.take_along_axis(exact, found, 1), atol=1e-3)
    assert neighbours.nearest(form(rows[5:9]), 1, Progress(), form(rows))[0].ravel().tolist() == [5, 6, 7, 8]


def test_a_search_nearby_finds_nearly_all_neighbours(monkeypatch):
    monkeypatch.setattr(neighbours, "CANDIDATES", 600)
    monkeypatch.setattr(neighbours, "ROWS_A_STEP", 100)
    rows = unit_rows(np.random.default_rng(0).standard_normal((3000, 8), np.float32))
    (exact, _), (found, similarities) = (
        search(rows, 5, Progress()) for search in (neighbours.nearest, neighbours.nearest_nearby)
    )
    assert (exact[:, :, None] == found[:, None]).any(axis=2).mean() > 0.95
    np.testing.assert_allclose(similarities, np.take_along_axis(rows @ rows.T, found, 1), atol=1e-5)


def test_meanings_cross_the_languages():
    meanings = unit_rows(term_meanings(["footbal", "price", "doctor", "足球", "价格", "医生", "zzqx"]))
    assert (meanings[:3] @ meanings[3:].T).argmax(axis=1).tolist() == [0, 1, 2]
    assert not meanings[-1].any()


def test_new_documents_leave_the_old_rows_alone_and_land_by_their_kind():
    sample = read([SAMPLE])
    old = prepared(sample)
    new = extend(old, ["快递员把包裹送错了", sample.texts[3], "", "zebras juggling"], Progress())
    assert new.row_of[-4:][1:3].tolist() == [old.row_of[3], -1]
    assert (new.dense[: old.n_rows] == old.dense).all()
    assert (new.sparse[: old.n_rows, : old.sparse.shape[1]] != old.sparse).nnz == 0
    closest = (old.dense[old.row_of] @ new.dense[new.row_of[-4]]).argmax()
    assert sample.columns["subfolder"][closest] == "快递物流"
    assert "zebras" in new.vocabulary.words


def test_rows_beyond_the_fitted_sample_get_the_same_topics(monkeypatch):
    monkeypatch.setattr(fit, "FITTED_ROWS", 80)
    monkeypatch.setattr("leiju.partition.FITTED_ROWS", 80)
    sample = read([SAMPLE])
    result = pipeline.run(replace(sample, classes=None), Settings(6))
    assert len(set(zip(result.grouping.labels, sample.columns["subfolder"], strict=True))) == 6


def test_rows_that_a_selector_empties_are_no_second_language():
    sample = read([SAMPLE])
    chinese = sample.subset(at for at, name in enumerate(sample.columns["subfolder"]) if not name.isascii())
    few_terms = {"selector": "zipf", "terms": 5}
    joined, apart = (
        pipeline.run(chinese, Settings(3, changes=few_terms | {"bridge": bridge}, unit="document")).features
        for bridge in (True, False)
    )
    assert (np.diff(joined.sparse.indptr) == 0).mean() > 0.05
    np.testing.assert_array_equal(joined.dense, apart.dense)
