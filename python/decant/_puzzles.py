"""Puzzles, and the questions that can be asked of them."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Literal, TypeAlias, Unpack

from . import _core
from ._answers import Answer, Count, Exploration, Hardest, Plans, Solution, Values, Verdict
from ._core import Ask, InputError, Record
from ._plan import Step
from ._types import Goal, Options

EXAMPLES = Path(__file__).with_name("examples")
"""The folder of the rule files that come with decant."""

Param: TypeAlias = int | str | Iterable["Param"]


class Puzzle:
    """A puzzle from `jugs`, `stones`, `splits`, `load` or `loads`. Threads may share it.

    Each question takes a `goal`, which replaces the puzzle's own, or else a `total` for all jugs
    together; a `depth` past which it does not look; and the keywords of `Options`. A mistake raises
    InputError. A limit raises nothing: the answer's result is "unknown".
    """

    __slots__ = ("_puzzle",)

    def __init__(self, puzzle: _core.Puzzle) -> None:
        self._puzzle = puzzle

    def solve(
        self,
        goal: Goal = None,
        *,
        total: int | None = None,
        depth: int | None = None,
        plan: bool = True,
        **options: Unpack[Options],
    ) -> Solution:
        """A shortest, or cheapest, plan. `plan=False` gives only its length, in less memory."""
        return Solution(self._puzzle.ask(Ask.PLAN, goal, total, depth, plan, options))

    def possible(
        self,
        goal: Goal = None,
        *,
        total: int | None = None,
        depth: int | None = None,
        **options: Unpack[Options],
    ) -> Answer:
        """Only whether the goal can be reached."""
        return Answer(self._puzzle.ask(Ask.POSSIBLE, goal, total, depth, None, options))

    def any_plan(
        self,
        goal: Goal = None,
        *,
        total: int | None = None,
        depth: int | None = None,
        **options: Unpack[Options],
    ) -> Solution:
        """A plan that need not be shortest, for sizes that no search can reach."""
        return Solution(self._puzzle.ask(Ask.ANY_PLAN, goal, total, depth, None, options))

    def count(
        self,
        goal: Goal = None,
        *,
        total: int | None = None,
        depth: int | None = None,
        **options: Unpack[Options],
    ) -> Count:
        """How many shortest, or cheapest, move sequences there are."""
        return Count(self._puzzle.ask(Ask.COUNT, goal, total, depth, None, options))

    def plans(
        self,
        number: int,
        goal: Goal = None,
        *,
        total: int | None = None,
        depth: int | None = None,
        **options: Unpack[Options],
    ) -> Plans:
        """The first `number` shortest, or cheapest, plans."""
        return Plans(self._puzzle.ask(Ask.PLANS, goal, total, depth, number, options))

    def explore(
        self,
        goal: Goal = None,
        *,
        depth: int | None = None,
        levels: bool | None = None,
        on_level: Callable[[int, int], object] | None = None,
        up_to_symmetry: bool = False,
        **options: Unpack[Options],
    ) -> Exploration:
        """All the states that can be reached; the search does not stop at the goal.

        By default the levels are counted too, unless the jugs are too large to search. A search
        calls `on_level` with the depth and the states of each one as it is finished. With
        `up_to_symmetry`, states that a symmetry of the moves and the starts maps onto each other
        count as one.
        """
        keywords = {**options, "on_level": on_level}
        detail = (levels, up_to_symmetry)
        return Exploration(self._puzzle.ask(Ask.EXPLORE, goal, None, depth, detail, keywords))

    def values(
        self,
        expression: str,
        where: Goal = None,
        *,
        goal: Goal = None,
        depth: int | None = None,
        **options: Unpack[Options],
    ) -> Values:
        """Every value of an expression over the reachable states that meet `where`."""
        return Values(self._puzzle.ask(Ask.VALUES, goal, None, depth, (expression, where), options))

    def hardest(
        self,
        goal: Goal = None,
        *,
        total: int | None = None,
        depth: int | None = None,
        on_record: Callable[[Record], object] | None = None,
        **options: Unpack[Options],
    ) -> Hardest:
        """Of the starts that can reach the goal, the least one that needs the most moves.

        A sweep of totals calls `on_record` as it finds each record.
        """
        keywords = {**options, "on_record": on_record}
        return Hardest(self._puzzle.ask(Ask.HARDEST, goal, total, depth, None, keywords))

    def check(
        self,
        plan: str | bytes | Iterable[str | Step],
        goal: Goal = None,
        *,
        total: int | None = None,
        depth: int | None = None,
        **options: Unpack[Options],
    ) -> Verdict:
        """Whether a plan is legal, reaches the goal and is shortest.

        The plan is text with one move a line, or the moves one by one.
        """
        if not isinstance(plan, str | bytes):
            plan = "\n".join(step if isinstance(step, str) else step.move for step in plan)
        return Verdict(self._puzzle.ask(Ask.CHECK, goal, total, depth, plan, options))


def jugs(
    *capacities: int,
    start: Iterable[int] | Literal["full"] = (),
    tap: bool = True,
    drain: bool = True,
    pour_only: bool = False,
    cost: Literal["moves", "water"] = "moves",
) -> Puzzle:
    """Jugs A, B, C, ..., by default empty at first and with a tap and a drain.

    `pour_only` takes both away. With `cost="water"`, a move costs the water that it shifts.
    """
    if cost not in ("moves", "water"):
        raise InputError(f"cost must be 'moves' or 'water', not {cost!r}")
    if isinstance(start, str):
        if start != "full":
            raise InputError(f"start must be 'full' or an amount for each jug, not {start!r}")
        start = capacities
    if pour_only:
        tap = drain = False
    return Puzzle(_core.jugs(capacities, start, bool(tap), bool(drain), cost == "water"))


def stones(*heaps: int) -> Puzzle:
    """Heaps A, B, C, ... A smaller one doubles at the expense of a larger one.

    The goal is "equal" by default. With the goal "empty", two equal heaps may be picked too.
    """
    return Puzzle(_core.stones(heaps))


def splits(heaps: int, total: int | range) -> Puzzle:
    """Stones, where every split of the total into positive heaps is a start.

    With a range of totals, `hardest` sweeps them.
    """
    first, last = ends_of(total, "totals") if isinstance(total, range) else (total, total)
    return Puzzle(_core.splits(heaps, first, last))


def ends_of(numbers: range, what: str) -> tuple[int, int]:
    if not numbers or numbers.step != 1:
        raise InputError(f"a range of {what} must count up by 1 and not be empty, unlike {numbers}")
    return numbers[0], numbers[-1]


def load(path: str | os.PathLike[str], /, *settings: str, **params: Param) -> Puzzle:
    """The puzzle in a rule file.

    Keywords override its `param`s with numbers, strings and lists. Settings do so with any constant
    expression, as on the command line: "side=left".
    """
    return Puzzle(_core.rules(*read_file(path), settings, params).puzzle(None))


def loads(text: str | bytes, /, *settings: str, **params: Param) -> Puzzle:
    """As `load`, for the text of the rules."""
    return Puzzle(_core.rules("rules", text, settings, params).puzzle(None))


def read_file(path: str | os.PathLike[str]) -> tuple[str, bytes]:
    """What to call it, and its text."""
    try:
        text = Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {os.fspath(path)!r}: {error.strerror}") from error
    return os.fsencode(path).decode(errors="replace"), text
