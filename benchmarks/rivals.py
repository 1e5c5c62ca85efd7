"""What people would run instead of Leiju: `python benchmarks/rivals.py RIVAL INPUT K`.

INPUT is a folder of texts, a table with a column `text`, or a CLUTO matrix. It prints `topics`, one for each
document, and `search_seconds`, the time of the clustering alone. Each rival imports only what it uses, since
whole processes are timed.
"""

import contextlib
import csv
import json
import sys
import tempfile
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

Search = Callable[[], Any]

POPULATION = 50
ENCODER = "ibm-granite/granite-embedding-107m-multilingual"
BERTOPIC_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"  # its multilingual default


def texts_at(path: Path) -> list[str]:
    if path.is_dir():
        return [_decoded(file.read_bytes()) for file in sorted(path.rglob("*")) if file.is_file()]
    csv.field_size_limit(sys.maxsize)
    with path.open(encoding="utf-8", newline="") as table:
        return [row["text"] for row in csv.DictReader(table, delimiter="\t")]


def _decoded(content: bytes) -> str:
    try:
        return content.decode()
    except UnicodeDecodeError:
        return content.decode("gb18030", "ignore")


def tf_idf(path: Path) -> Any:
    if path.suffix == ".mat":
        return _weighted_matrix(path)
    from sklearn.feature_extraction.text import TfidfVectorizer

    texts = texts_at(path)
    opening = "".join(text[:200] for text in texts[:200])
    if sum("一" <= character <= "鿿" for character in opening) > len(opening) / 10:
        import jieba

        texts = [" ".join(jieba.cut(text)) for text in texts]
    options = {"sublinear_tf": True, "min_df": 2, "max_df": 0.5, "stop_words": "english"}
    return TfidfVectorizer(dtype=np.float32, **options).fit_transform(texts)


def _weighted_matrix(path: Path) -> Any:
    """With the papers' weights, tf × log2(n / df)."""
    from scipy.sparse import lil_matrix
    from sklearn.preprocessing import normalize

    header, *lines = path.read_text().splitlines()
    n_rows, n_terms, _ = map(int, header.split())
    counts = lil_matrix((n_rows, n_terms), dtype=np.float32)
    for row, numbers in enumerate(map(str.split, lines[:n_rows])):
        counts[row, [int(column) - 1 for column in numbers[::2]]] = list(map(float, numbers[1::2]))
    rarity = np.log2(n_rows / counts.tocsr().getnnz(axis=0).clip(1), dtype=np.float32)
    return normalize(counts.multiply(rarity).tocsr())


def _k_means(vectors: Any, k: int, seed: int, starts: int = 10) -> np.ndarray:
    from sklearn.cluster import KMeans

    return KMeans(k, n_init=starts, random_state=seed).fit_predict(vectors)


def _latent(rows: Any, seed: int) -> np.ndarray:
    from sklearn.decomposition import TruncatedSVD
    from sklearn.preprocessing import normalize

    return normalize(TruncatedSVD(min(100, min(rows.shape) - 1), random_state=seed).fit_transform(rows))


def _cosines(rows: Any, position: np.ndarray) -> np.ndarray:
    """Rows x the centres that a particle or a wolf holds."""
    centres = position.reshape(-1, rows.shape[1])
    return rows @ (centres / np.linalg.norm(centres, axis=1, keepdims=True).clip(1e-12)).T


def _distance_sum(rows: Any, position: np.ndarray) -> float:
    return float(np.sum(1 - _cosines(rows, position).max(axis=1)))


def kmeans(job: Namespace) -> Search:
    import sklearn.cluster  # noqa: F401 (so that the search's time does not include it)

    rows = tf_idf(job.input)
    return lambda: _k_means(rows, job.k, job.seed)


def lsa_kmeans(job: Namespace) -> Search:
    rows = tf_idf(job.input)
    return lambda: _k_means(_latent(rows, job.seed), job.k, job.seed)


def lsa_silhouette(job: Namespace) -> Search:
    """Ignores K, and takes the best of 2 to 20."""
    from sklearn.metrics import silhouette_score

    latent = _latent(tf_idf(job.input), job.seed)
    return lambda: max(
        (_k_means(latent, k, job.seed, starts=3) for k in range(2, 21)),
        key=lambda labels: silhouette_score(latent, labels, sample_size=2000, random_state=job.seed),
    )


def encoder_kmeans(job: Namespace) -> Search:
    from sentence_transformers import SentenceTransformer

    model, texts = SentenceTransformer(ENCODER).float(), texts_at(job.input)
    return lambda: _k_means(model.encode(texts, normalize_embeddings=True), job.k, job.seed)


def bertopic(job: Namespace) -> Search:
    from bertopic import BERTopic
    from sentence_transformers import SentenceTransformer

    encoder, texts = SentenceTransformer(BERTOPIC_ENCODER).float(), texts_at(job.input)
    model = BERTopic(language="multilingual", embedding_model=encoder, nr_topics=job.k + 1)
    return lambda: model.fit_transform(texts)[0]


def pyswarms_pso(job: Namespace) -> Search:
    from pyswarms.single import GlobalBestPSO

    rows, random = tf_idf(job.input), np.random.default_rng(job.seed)

    def search() -> np.ndarray:
        np.random.seed(job.seed)  # noqa: NPY002 (the library draws from this one)
        drawn = (random.choice(rows.shape[0], job.k, replace=False) for _ in range(POPULATION))
        start = np.array([rows[each].toarray().ravel() for each in drawn])
        swarm = GlobalBestPSO(*start.shape, {"w": 0.72, "c1": 1.49, "c2": 1.49}, init_pos=start)
        _, best = swarm.optimize(
            lambda flock: np.array([_distance_sum(rows, each) for each in flock]),
            job.iterations,
            verbose=False,
        )
        return _cosines(rows, best).argmax(axis=1)

    return search


def mealpy_gwo(job: Namespace) -> Search:
    from mealpy import GWO, FloatVar

    rows = tf_idf(job.input)
    highest = np.tile(rows.max(axis=0).toarray()[0] + 1e-6, job.k)
    problem = {"obj_func": lambda wolf: _distance_sum(rows, wolf), "minmax": "min", "log_to": None}

    def search() -> np.ndarray:
        pack = GWO.OriginalGWO(epoch=job.iterations, pop_size=POPULATION)
        best = pack.solve(problem | {"bounds": FloatVar(lb=0 * highest, ub=highest)}, seed=job.seed)
        return _cosines(rows, best.solution).argmax(axis=1)

    return search


def minisom(job: Namespace) -> Search:
    """A document's topic is its unit on a 10 x 10 map. An iteration is an epoch."""
    from minisom import MiniSom

    rows = tf_idf(job.input).toarray()

    def search() -> list[int]:
        grid = MiniSom(10, 10, rows.shape[1], sigma=3, activation_distance="cosine", random_seed=job.seed)
        grid.train(rows, job.iterations, random_order=True, use_epochs=True)
        return [10 * x + y for x, y in map(grid.winner, rows)]

    return search


def somoclu(job: Namespace) -> Search:
    """The same map as `minisom`, by batch training on every core."""
    from somoclu import Somoclu

    rows = tf_idf(job.input).toarray().astype(np.float32)

    def search() -> np.ndarray:
        grid = Somoclu(10, 10)
        grid.train(rows, job.iterations)
        return grid.bmus @ (10, 1)

    return search


RIVALS = {
    rival.__name__.replace("_", "-"): rival
    for rival in (
        kmeans,
        lsa_kmeans,
        lsa_silhouette,
        encoder_kmeans,
        bertopic,
        pyswarms_pso,
        mealpy_gwo,
        minisom,
        somoclu,
    )
}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("rival", choices=RIVALS)
    parser.add_argument("input", type=lambda given: Path(given).absolute())
    parser.add_argument("k", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--iterations", type=int, default=100)
    job = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):  # pyswarms leaves a log there
        search = RIVALS[job.rival](job)
        began = time.perf_counter()
        topics = search()
    print(json.dumps({"search_seconds": time.perf_counter() - began, "topics": list(map(int, topics))}))


if __name__ == "__main__":
    main()
