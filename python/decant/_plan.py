"""Plans, whose steps are made on demand."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice, repeat
from typing import NamedTuple, overload

from ._core import Reply
from ._types import State


class Step(NamedTuple):
    """One move, numbered from 1, and the state after it."""

    number: int
    move: str
    state: State


# Step(...) would run Python code for each step, which takes longer than making the step.
_as_step = partial(tuple.__new__, Step)


class Plan(Sequence[Step]):
    """A sequence of steps. Indexing and slicing are quick even if there are 10**18."""

    __slots__ = ("_numbers", "_reply", "_which", "start")

    def __init__(self, reply: Reply, which: int, start: State, numbers: range) -> None:
        self._reply = reply
        self._which = which
        self._numbers = numbers
        self.start = start
        """The state before step 1."""

    def __len__(self) -> int:
        return len(self._numbers)

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> "Plan": ...
    def __getitem__(self, index: int | slice) -> "Step | Plan":
        if isinstance(index, slice):
            return Plan(self._reply, self._which, self.start, self._numbers[index])
        return _as_step(self._reply.step(self._which, self._numbers[index]))

    def __iter__(self) -> Iterator[Step]:
        return map(_as_step, map(self._reply.step, repeat(self._which), self._numbers))

    def __repr__(self) -> str:
        shown = [step.move for step in islice(self, 12)]
        if len(self) > len(shown):
            shown.append(f"and {len(self) - len(shown)} more")
        return f"<Plan: {', '.join(shown) or 'no moves'}>"


def plans_of(reply: Reply) -> list[Plan]:
    return [
        Plan(reply, which, start, range(1, moves + 1))
        for which, (start, moves) in enumerate(reply.plans)
    ]
