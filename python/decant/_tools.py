"""Online judges' problems, and the puzzle generator."""

import os
from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias, Unpack

from . import _core
from ._answers import Answer, Solution, Verdict
from ._core import InputError
from ._puzzles import Param, Puzzle, ends_of, read_file
from ._types import Options


class Problem(NamedTuple):
    """A problem of an online judge."""

    name: str
    summary: str
    input: str
    sample_input: str
    sample_output: str


class ProblemFile:
    """A file from `load_problem` or `loads_problem`, for `judge`, `judge_check` and `generate`."""

    __slots__ = ("_problem", "_rules")

    def __init__(self, rules: _core.Rules) -> None:
        self._rules = rules
        self._problem = _core.Problem.parsed(rules)

    def puzzle(self, input: str | bytes) -> Puzzle:
        """The input's first case, of which any question can be asked."""
        return Puzzle(self._rules.puzzle(input))

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self._rules,)


AnyProblem: TypeAlias = str | os.PathLike[str] | Problem | ProblemFile
"""One of `judge_problems` or its name, a path (as a string, with a dot or a slash), or a file."""


def load_problem(path: str | os.PathLike[str], /, *settings: str, **params: Param) -> ProblemFile:
    """A problem file, with its `param`s set as by `load`."""
    return ProblemFile(_core.rules(*read_file(path), settings, params))


def loads_problem(text: str | bytes, /, *settings: str, **params: Param) -> ProblemFile:
    """As `load_problem`, for the text of the file."""
    return ProblemFile(_core.rules("problem", text, settings, params))


def _loaded(problem: AnyProblem) -> _core.Problem:
    if isinstance(problem, Problem):
        return _core.Problem.named(problem.name)
    if isinstance(problem, str) and "." not in problem and "/" not in problem:
        return _core.Problem.named(problem)
    return (problem if isinstance(problem, ProblemFile) else load_problem(problem))._problem


class Exercise(NamedTuple):
    """A generated puzzle: its task in words, the command line that solves it, and its answer."""

    statement: str
    args: list[str]
    answer: Solution


class Unanswered(RuntimeError):
    """Raised by `judge` and `generate`, whose results have no room to say that they fell short."""

    def __init__(self, answer: Answer, exercises: Iterable[Exercise] = ()) -> None:
        super().__init__(str(answer))
        self.answer = answer
        """Has the result, the limit and the reason."""
        self.exercises = list(exercises)
        """Those that `generate` did find."""

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.answer, self.exercises), self.__dict__


def judge_problems() -> list[Problem]:
    """The problems that `judge` knows."""
    return [Problem(*row) for row in _core.problems()]


def judge(problem: AnyProblem, input: str | bytes, **options: Unpack[Options]) -> str:
    """Exactly the judge's output for an input. Raises Unanswered if a limit stops a search."""
    output, reply = _loaded(problem).judge(input, options)
    if reply.result != "solved":
        raise Unanswered(Answer(reply))
    return output


def judge_check(
    problem: AnyProblem, input: str | bytes, output: str | bytes, **options: Unpack[Options]
) -> Verdict:
    """Judges an output for an input. Where many are right, any passes."""
    return Verdict(_loaded(problem).check(input, output, options))


def generate(
    kind: AnyProblem,
    *,
    moves: int | range,
    size: int = 3,
    number: int = 1,
    seed: int = 1,
    largest: int | None = None,
    pour_only: bool = False,
    goal: Literal["equal", "empty"] = "equal",
    **options: Unpack[Options],
) -> list[Exercise]:
    """Seeded, distinct puzzles of `size` jugs or heaps, whose shortest plan has exactly `moves`.

    `kind` is "jugs" or "stones". A problem gives inputs as statements, and a rule file some of its
    starts; for these, `moves` may be a range.

    No capacity or heap is above `largest`. `pour_only` is for jugs and `goal` for stones. Raises
    Unanswered if there are not so many puzzles, or they were not found in time.
    """
    problem = None if kind in ("jugs", "stones") else _loaded(kind)
    if problem and (size, largest, pour_only, goal) != (3, None, False, "equal"):
        raise InputError("size, largest, pour_only and goal are only for jugs and stones")
    least, most = ends_of(moves, "moves") if isinstance(moves, range) else (moves, None)
    request = {
        "stones": kind == "stones",
        "moves": least,
        "most_moves": most,
        "size": size,
        "number": number,
        "seed": seed,
        "largest": largest,
        "pour_only": pour_only,
        "goal": goal,
    }
    rows, outcome = _core.generate(problem, request, options)
    exercises = [Exercise(statement, args, Solution(reply)) for statement, args, reply in rows]
    if outcome.result != "solved":
        raise Unanswered(Answer(outcome), exercises)
    return exercises
