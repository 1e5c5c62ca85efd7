"""Every timing in the manual: `python -m benchmarks.speed DATA [--only PART]`.

DATA holds the public sets (see README.md here). Times are of the whole process, after a run that warms the
caches.
"""

import shutil
import subprocess
import sys
import tempfile
from argparse import ArgumentParser, Namespace
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.processes import avx2_alone, leiju, made_table, rival
from leiju_resources import SAMPLE

NEWS = {"bbc": 5, "thucnews_titles.tsv": 10, "20newsgroups": 20, "sogou9": 9}
SENTENCES = {"banking77.tsv": 77, "fabsa.tsv": 40}


def _race(arguments: Namespace, sets: dict[str, int], other: str, knows_k: bool = True) -> None:
    """Leiju and the rival `other` take turns. The rival is always told K."""
    variables, rows = avx2_alone(arguments.scratch) if arguments.avx2 else {}, []
    rival(other, SAMPLE, 6)
    for name, k in sets.items():
        path = arguments.data / name
        columns = ("--label-column", "", "--text-column", "text") if path.is_file() else ()
        leiju(path, *columns, **variables)
        ours, theirs = [], []
        for _ in range(arguments.runs):
            ours.append(leiju(path, *columns, "-k", k if knows_k else "auto", **variables))
            theirs.append(rival(other, path, k, **variables))
        rows.append((path, ours, theirs))
    # Only now, since a child's peak memory starts at this process's.
    print(
        "| set | against | Leiju | rival | faster by | memory | rival's | score | rival's |"
        + "\n|"
        + "---|" * 9
    )
    for path, *sides in rows:
        seconds = [median(run.seconds for run in side) for side in sides]
        cells = [path.stem, other, *(f"{each:.2f} s" for each in seconds), f"{seconds[1] / seconds[0]:.1f}x"]
        cells += [f"{max(run.megabytes for run in side):.0f} MB" for side in sides]
        print("|", " | ".join([*cells, *(_score(path, side[0].output) for side in sides)]), "|", flush=True)


def _score(path: Path, output: dict[str, Any]) -> str:
    """NMI with the known classes or, for feedback, agreement with people's codes."""
    import numpy as np
    from sklearn.metrics import normalized_mutual_info_score

    from benchmarks.feedback import SETS, Answers, matched_kappa, read_rows

    if path.is_dir():
        return ""
    documents = output.get("documents") or [{"topic": topic} for topic in output["topics"]]
    if path.stem not in SETS:
        classes, topics = [label for label, _ in read_rows(path)], [str(each["topic"]) for each in documents]
        return f"{normalized_mutual_info_score(classes, topics):.3f}"
    found = [
        {each["topic"], *(mention["topic"] for mention in each.get("mentions", ()))} for each in documents
    ]
    ids = sorted(set().union(*found) - {None, -1})
    table = np.array([[topic in each for topic in ids] for each in found])
    return f"{matched_kappa(table, Answers(path, Path()).codes):.3f}"


def news(arguments: Namespace) -> None:
    _race(arguments, NEWS, "lsa-kmeans")


def sentences(arguments: Namespace) -> None:
    _race(arguments, SENTENCES, "encoder-kmeans")


def bertopic(arguments: Namespace) -> None:
    _race(arguments, SENTENCES, "bertopic", knows_k=False)


def _scale(inputs: dict[str, tuple[object, ...]]) -> None:
    print("| input | time | memory | topics |\n" + "|---" * 4 + "|")
    for title, options in inputs.items():
        seconds, megabytes, output = leiju(*options)
        print(f"| {title} | {seconds:.1f} s | {megabytes:.0f} MB | {output['k']} |", flush=True)


def _sizes(arguments: Namespace, kind: str, *counts: int) -> None:
    tables = {count: made_table(arguments.data, kind, count, arguments.scratch) for count in counts}
    _scale({f"{count:,} {kind}": (table, "--label-column", "") for count, table in tables.items()})


def headlines(arguments: Namespace) -> None:
    _sizes(arguments, "short", 100_000, 1_000_000)


def reviews(arguments: Namespace) -> None:
    _sizes(arguments, "reviews", 20_000, 100_000, 1_000_000)


def articles(arguments: Namespace) -> None:
    _sizes(arguments, "long", 10_000, 100_000)


def awkward(arguments: Namespace) -> None:
    folder = shutil.copytree(arguments.data / "bbc", arguments.scratch / "uneven")
    text = b" ".join(path.read_bytes() for path in sorted((folder / "business").iterdir()))
    (folder / "huge.txt").write_bytes((text * (50_000_000 // len(text) + 1))[:50_000_000])
    (same := arguments.scratch / "same.tsv").write_text("text\n" + "The delivery was late again\n" * 200_000)
    titles = arguments.data / "thucnews_titles.tsv"
    _scale(
        {
            "bbc and one 50 MB document": (folder,),
            "200,000 identical rows": (same,),
            "K = 500": (titles, "-k", 500),
        }
    )


def compiling(arguments: Namespace) -> None:
    with tempfile.TemporaryDirectory() as cache:
        first, second = (leiju(arguments.data / "bbc", NUMBA_CACHE_DIR=cache).seconds for _ in range(2))
    print(f"first run on bbc {first:.1f} s, second {second:.1f} s")


def _script(name: str, *arguments: object) -> None:
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *map(str, arguments)], check=True)


def search(arguments: Namespace) -> None:
    _script("search", arguments.data, "--runs", arguments.runs)


def window(arguments: Namespace) -> None:
    _script("window", made_table(arguments.data, "reviews", 20_000, arguments.scratch))


def jobs(arguments: Namespace) -> None:
    _script("jobs", arguments.data / "cars_zh.tsv")


def rest(arguments: Namespace) -> None:
    titles, bbc = arguments.data / "thucnews_titles.tsv", arguments.data / "bbc"
    _script("reading", "--runs", arguments.runs)
    _script("stages", arguments.data / "sogou9")
    _script("map", titles)
    _script("project", titles, bbc)


def main() -> None:
    races, sizes = (news, sentences, bertopic), (headlines, reviews, articles, awkward)
    every = *races, *sizes, compiling, search, window, jobs, rest
    parts = {part.__name__: part for part in every}
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--avx2", action="store_true", help="keep the races to AVX2; needs Linux and cc")
    arguments = parser.parse_args()
    names = arguments.only or list(parts)
    if len(names) == 1:
        with tempfile.TemporaryDirectory() as scratch:
            arguments.scratch = Path(scratch)
            parts[names[0]](arguments)
        print(flush=True)
        return
    options = ["--runs", arguments.runs, *["--avx2"] * arguments.avx2]
    for name in names:  # each in its own process, since a child's peak memory starts at its parent's
        _script("speed", arguments.data, "--only", name, *options)


if __name__ == "__main__":
    main()
