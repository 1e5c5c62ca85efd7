"""How closely feedback is coded as people code it: `python -m benchmarks.feedback DATA [PART ...]`.

Agreement is Cohen's kappa, averaged over the codes that at least 1% of the answers have.
"""

import argparse
import csv
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np

from benchmarks.processes import leiju
from leiju import Project, ReadOptions, cluster
from leiju.base.arrays import NO_TOPIC
from leiju.coding.assign import review_order
from leiju.coding.assignments import NEGATIVE, NEUTRAL, POSITIVE

SETS = ("fabsa", "makeup_zh", "cars_zh", "oats_hotels_reviews", "rest14", "asap_zh")
TONES = {"positive": POSITIVE, "negative": NEGATIVE, "neutral": NEUTRAL}
MOST_TOPICS, EXAMPLES_A_CODE, ROUNDS, PASSAGES_A_ROUND = 40, 10, 10, 10

Figures = dict[str, float]


class Answers:
    """A set with people's codes."""

    def __init__(self, path: Path, folder: Path) -> None:
        rows, self.folder = read_rows(path), folder
        self.texts = [text for _, text in rows]
        self.opinions = [dict(item.rsplit(":", 1) for item in row.split("|") if item) for row, _ in rows]
        names = sorted({name for row in self.opinions for name in row})
        table = np.array([[name in row for name in names] for row in self.opinions])
        common = np.flatnonzero(table.mean(axis=0) >= 0.01)
        self.names, self.codes = [names[at] for at in common], table[:, common]

    def coded(self, examples: np.ndarray) -> Project:
        """A run that is given the codes' names, and the codes of the `examples`."""
        codebook = write_rows(self.folder / "codebook.csv", ["name"], ([name] for name in self.names))
        given = ("|".join(np.array(self.names)[row]) for row in self.codes & examples[:, None])
        path = write_rows(self.folder / "answers.csv", ["text", "codes"], zip(self.texts, given, strict=True))
        options = ReadOptions(text_columns=("text",), codes_column="codes" if examples.any() else None)
        return cluster(path, codebook=codebook, options=options)

    def agreement(self, project: Project, rows: np.ndarray) -> float:
        return float(kappa(table_of(project)[rows, : len(self.names)], self.codes[rows]).mean())


def read_rows(path: Path) -> list[list[str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, "excel-tab" if path.suffix == ".tsv" else "excel"))[1:]


def write_rows(path: Path, header: list[str], rows: Iterable[Sequence[str]]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return path


def table_of(project: Project) -> np.ndarray:
    return project.assignments.table(project.codebook.next_id).toarray()


def kappa(ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
    """For each column of two tables of answers x codes."""
    a, b = ours.mean(axis=0), theirs.mean(axis=0)
    chance = a * b + (1 - a) * (1 - b)
    return ((ours == theirs).mean(axis=0) - chance) / np.maximum(1 - chance, 1e-12)


def matched_kappa(topics: np.ndarray, codes: np.ndarray) -> float:
    """Each large topic goes to the code that it helps most on the even rows, and the odd rows are scored."""
    left = list(np.argsort(-topics.sum(axis=0), kind="stable")[:MOST_TOPICS])
    joined = np.zeros_like(codes)
    while left:
        now = kappa(joined[::2], codes[::2])
        gains = np.array([kappa(joined[::2] | topics[::2, [topic]], codes[::2]) - now for topic in left])
        if gains.max() <= 0:
            break
        place, code = divmod(int(gains.argmax()), codes.shape[1])
        joined[:, code] |= topics[:, left.pop(place)]
    return float(kappa(joined[1::2], codes[1::2]).mean())


def balanced_accuracy(ours: np.ndarray, theirs: np.ndarray) -> float:
    return float(np.mean([np.mean(ours[theirs == tone] == tone) for tone in (POSITIVE, NEGATIVE)]))


def found(answers: Answers, encoder: str = "auto") -> Figures:
    project = cluster(answers.texts, encoder=encoder)
    tones = [set(row.values()) for row in answers.opinions]
    theirs = np.array([TONES.get(min(each), NEUTRAL) if len(each) == 1 else NEUTRAL for each in tones])
    return {
        "no settings": matched_kappa(table_of(project), answers.codes),
        "topics": len(project.codebook),
        "tone of an answer": balanced_accuracy(project.state.tones, theirs),
    }


def names(answers: Answers) -> Figures:
    nothing = np.zeros(len(answers.texts), bool)
    return {"names alone": answers.agreement(answers.coded(nothing), ~nothing)}


def examples(answers: Answers) -> Figures:
    chosen = (answers.codes & (answers.codes.cumsum(axis=0) <= EXAMPLES_A_CODE)).any(axis=1)
    project = answers.coded(chosen)
    assignments = project.assignments
    entries = assignments.mentions[assignments.topic[assignments.mentions] < len(answers.names)]
    entries = entries[~chosen[assignments.document[entries]]]
    places = assignments.document[entries], assignments.topic[entries]
    right, confidence = answers.codes[places], assignments.confidence[entries]
    leaning = np.zeros(answers.codes.shape)
    np.add.at(leaning, places, assignments.tone[entries])
    theirs = np.array(
        [[TONES.get(row.get(name, ""), NEUTRAL) for name in answers.names] for row in answers.opinions]
    )
    shared = np.zeros_like(answers.codes)
    shared[places] = True
    mixed = shared & ((theirs == POSITIVE).any(axis=1) & (theirs == NEGATIVE).any(axis=1))[:, None]
    figures = {
        "ten answers a code": answers.agreement(project, ~chosen),
        "tone of a mention": balanced_accuracy(np.sign(leaning[shared]), theirs[shared]),
        "the same, in mixed answers": balanced_accuracy(np.sign(leaning[mixed]), theirs[mixed]),
    }
    for least, most in ((0, 0.5), (0.5, 0.7), (0.7, 0.9), (0.9, 1)):
        figures[f"right at confidence {least} to {most}"] = right[
            (confidence > least) & (confidence <= most)
        ].mean()
    return figures


def review(answers: Answers) -> Figures:
    """From names alone, 100 passages of even rows are corrected by people's codes. Odd rows are scored."""
    odd, figures = np.arange(len(answers.texts)) % 2 == 1, {}
    project = answers.coded(np.zeros_like(odd))
    start, n_codes = project.result, len(answers.names)
    for name in ("in Leiju's order", "at random"):
        project, generator = Project(start), np.random.default_rng(0)
        for _ in range(ROUNDS):
            order = review_order(project.result)
            order = generator.permutation(order) if name == "at random" else order
            assignments = project.assignments
            for passage in order[~odd[assignments.document[order]]][:PASSAGES_A_ROUND].tolist():
                theirs = np.flatnonzero(answers.codes[assignments.document[passage]]).tolist()
                ours = [int(assignments.labels[passage]), int(assignments.runner_up[passage])]
                # People coded whole answers, so a passage's own code is known only if it is the only one.
                right = [topic for topic in ours if topic in theirs] or theirs * (len(theirs) == 1)
                if right or ours[0] < n_codes:
                    project.move_passages([passage], right[0] if right else NO_TOPIC)
            project.learn()
        figures[f"100 passages reviewed {name}"] = answers.agreement(project, odd)
    return {"before review": answers.agreement(Project(start), odd), **figures}


def waves(answers: Answers) -> Figures:
    """A random half is coded and the other added."""
    order, half = np.random.default_rng(0).permutation(len(answers.texts)), len(answers.texts) // 2
    first, second = (
        write_rows(answers.folder / f"{name}.csv", ["text"], ([answers.texts[at]] for at in rows))
        for name, rows in (("first", order[:half]), ("second", order[half:]))
    )
    project = cluster(first)
    project.add(second)
    old, new = np.split(table_of(project), [half])
    share = (old.mean(axis=0) + new.mean(axis=0)) / 2
    errors = (new.mean(axis=0) - old.mean(axis=0)) / np.sqrt(
        share * (1 - share) * (1 / len(old) + 1 / len(new))
    )
    return {
        "shares outside their 95% interval": float(np.mean(np.abs(errors) > 1.96)),
        "topics an answer, new against old": new.sum() / len(new) / (old.sum() / len(old)),
        "misfits": project.state.misfit[half:].mean(),
    }


def speed(data: Path, folder: Path, count: int) -> None:
    """Reviews are made of the halves of two real ones, so that few are copies."""
    reviews, generator = [text for _, text in read_rows(data / "waimai.csv")], np.random.default_rng(0)
    pairs = generator.integers(len(reviews), size=(count, 2)).tolist()
    rows = ([reviews[a][: len(reviews[a]) // 2 + 2] + reviews[b][len(reviews[b]) // 2 :]] for a, b in pairs)
    path = write_rows(folder / "many.csv", ["text"], rows)
    timing = leiju(path)
    print(f"{count:,} reviews: {timing.seconds:.1f} s, {timing.megabytes:,.0f} MB")
    if count <= 100_000:
        project = cluster(path)
        for passage in review_order(project.result)[:3].tolist():
            project.move_passages([passage], project.codebook.ids()[0])
            began = time.perf_counter()
            project.learn()
            print(f"learning from a correction: {time.perf_counter() - began:.2f} s")


PARTS: dict[str, Callable[[Answers], Figures]] = {
    "found": found,
    "names": names,
    "examples": examples,
    "review": review,
    "waves": waves,
    "no-encoder": lambda answers: found(answers, "off"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", help=", ".join(PARTS))
    parser.add_argument("--sets", nargs="+", default=SETS)
    parser.add_argument("--speed", type=int, metavar="REVIEWS", help="time a run on so many reviews instead")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        if arguments.speed:
            speed(arguments.data, Path(name), arguments.speed)
            return
        sets = [Answers(arguments.data / f"{each}.tsv", Path(name)) for each in arguments.sets]
        print("| |", " | ".join(arguments.sets), "| Mean |")
        for part in arguments.parts or PARTS:
            columns = [PARTS[part](answers) for answers in sets]
            for figure in columns[0]:
                values = [column[figure] for column in columns]
                print(
                    f"| {figure} |", *(f"{each:.3f} |" for each in [*values, np.nanmean(values)]), flush=True
                )


if __name__ == "__main__":
    main()
