"""A user's own methods and fitness functions. Their file is a program, so only `load_methods` runs it."""

import re
import runpy
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NoReturn, TypeVar

from leiju.base.language import mark
from leiju.base.messages import LeijuError
from leiju.base.parameters import Parameter, Value, Values
from leiju.base.paths import PathName
from leiju.features.parameters import FEATURE_PARAMETERS
from leiju.methods.catalogue import BUILT_IN, METHODS
from leiju.methods.core.fitness import FITNESSES
from leiju.methods.core.population import Population
from leiju.methods.core.search import Generations, Search
from leiju.methods.method import Method, Problem, Step
from leiju.methods.parameters import FITNESS, FITNESS_FUNCTIONS, POLISH, POPULATION, SWARM_PARAMETERS, changed

__all__ = ["Parameter", "fitness", "load_methods", "method", "stand_in"]

Update = Callable[[Search, Population], Generations]
Fitness = TypeVar("Fitness", bound=Callable[..., float])
NAME = "[a-z][a-z0-9_-]*"
COPIES = 4  # of the population, that a user's method is assumed to hold

_declared: list[str] = []  # every name so far, in order


def method(name: str, title: str = "", parameters: Iterable[Parameter] = ()) -> Callable[[Update], Update]:
    """Declares a generator that changes a population in place, and yields after each iteration."""

    def declare(update: Update) -> Update:
        _claim(name, BUILT_IN)
        summary = " ".join((update.__doc__ or "").split())
        earlier = METHODS[name].parameters if name in METHODS else ()  # open work may still name them
        every_parameter = changed(earlier, *SWARM_PARAMETERS, *parameters)
        METHODS[name] = Method(name, title or name, summary, "", every_parameter, partial(_search, update))
        return update

    return declare


def fitness(name: str) -> Callable[[Fitness], Fitness]:
    """Declares a function of vectors (rows x columns), labels and centres (k x columns); lower is better."""

    def declare(function: Fitness) -> Fitness:
        _claim(name, FITNESSES)
        FITNESS_FUNCTIONS[name] = _explained(function.__code__.co_filename)(function)
        return function

    return declare


def load_methods(path: PathName) -> list[str]:
    """Runs a Python file, and returns the names that it declares."""
    file, n_before = Path(path), len(_declared)
    if not file.is_file():
        raise LeijuError("no-plugin", mark("There is no method file “{path}”."), path=str(path))
    with _explained(str(file)):
        runpy.run_path(str(file))
    if len(_declared) == n_before:
        raise LeijuError("bad-plugin", mark("“{path}” declares no method and no fitness."), path=str(path))
    return _declared[n_before:]


def stand_in(name: str, changes: Mapping[str, Value]) -> None:
    """Lets saved settings be opened and shown, though the file of their method or fitness is not loaded."""
    if (measure := changes.get(FITNESS.name)) and measure not in FITNESS_FUNCTIONS:
        FITNESS_FUNCTIONS[str(measure)] = partial(_not_loaded, str(measure))
    if name in BUILT_IN or not re.fullmatch(NAME, name):
        return
    summary = mark("This method comes from a file that is not loaded.")
    known = METHODS.get(name) or Method(name, name, summary, "", SWARM_PARAMETERS, partial(_not_loaded, name))
    declared = {each.name for each in (*known.parameters, *FEATURE_PARAMETERS, POLISH)}
    others = [Parameter(key, key, "", value) for key, value in changes.items() if key not in declared]  # type: ignore[type-var]
    METHODS[name] = replace(known, parameters=(*known.parameters, *others))


def _not_loaded(name: str, *_: object) -> NoReturn:
    template = mark("“{name}” comes from a method file. Load that file, or choose something else.")
    raise LeijuError("plugin-not-loaded", template, name=name)


def _claim(name: str, taken: Iterable[str]) -> None:
    if name in taken or not re.fullmatch(NAME, name):
        template = mark(
            "“{name}” cannot be declared. Choose a new name of small letters, digits and hyphens."
        )
        raise LeijuError("bad-plugin", template, name=name)
    _declared.append(name)


def _search(update: Update, problem: Problem, values: Values, seed: int) -> Iterator[Step]:
    search = Search(problem, values, seed)
    population = search.start(values[POPULATION], COPIES)

    def generations() -> Generations:
        with _explained(update.__code__.co_filename):
            yield from update(search, population)

    yield from search.evolve(population, generations())


@contextmanager
def _explained(file: str) -> Iterator[None]:
    """Turns a fault in the user's file into a sentence that names its line."""
    try:
        yield
    except LeijuError:
        raise
    except Exception as error:
        lines = [
            frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file
        ]
        line = lines[-1] if lines else getattr(error, "lineno", "?")
        template, cause = mark("“{path}” failed at line {line}: {cause}"), f"{type(error).__name__}: {error}"
        raise LeijuError("bad-plugin", template, path=file, line=line, cause=cause) from error
