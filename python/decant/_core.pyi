from collections.abc import Iterable, Mapping
from enum import Enum

from ._types import Goal, Limit, Method, Result, State

__version__: str

class InputError(ValueError): ...

class Progress:
    @property
    def depth(self) -> int: ...
    @property
    def states(self) -> int: ...
    @property
    def bytes(self) -> int: ...
    @property
    def seconds(self) -> float: ...
    @property
    def done(self) -> float | None: ...

class Record:
    @property
    def total(self) -> int: ...
    @property
    def moves(self) -> int: ...
    @property
    def start(self) -> tuple[int, ...]: ...
    @property
    def unsolvable(self) -> int: ...

class Ask(Enum):
    PLAN = 0
    POSSIBLE = 1
    ANY_PLAN = 2
    COUNT = 3
    PLANS = 4
    EXPLORE = 5
    VALUES = 6
    HARDEST = 7
    CHECK = 8

class Reply:
    result: Result
    method: Method
    limit: Limit | None
    reason: str
    clipped: bool
    explanation: list[str]
    moves: int | None
    optimal: bool
    infinite: bool
    depth: int | None
    levels: list[int]
    symmetries: int | None
    complete: bool | None
    table: list[Record]
    records: list[Record]
    unsolvable: int | None
    cost: int | None
    count: int | None
    states: int | None
    farthest: State | None
    start: State | None
    valid: bool
    shortest: bool | None
    values: list[int | bool | str] | None
    plans: list[tuple[State, int]]
    def step(self, plan: int, number: int, /) -> tuple[int, str, State]: ...
    def text(self) -> str: ...
    def json(self) -> str: ...
    def svg(self) -> str: ...
    def dot(self) -> str: ...

class Puzzle:
    def ask(
        self,
        kind: Ask,
        goal: Goal,
        total: int | None,
        depth: int | None,
        detail: object,
        options: Mapping[str, object],
        /,
    ) -> Reply: ...

def jugs(
    capacities: Iterable[int], start: Iterable[int], tap: bool, drain: bool, water: bool, /
) -> Puzzle: ...
def stones(heaps: Iterable[int], /) -> Puzzle: ...
def splits(heaps: int, first: int, last: int, /) -> Puzzle: ...

class Rules:
    def puzzle(self, input: str | bytes | None, /) -> Puzzle: ...

def rules(
    name: str, text: str | bytes, settings: tuple[str, ...], params: Mapping[str, object], /
) -> Rules: ...

class Problem:
    @staticmethod
    def named(name: str, /) -> Problem: ...
    @staticmethod
    def parsed(rules: Rules, /) -> Problem: ...
    def judge(self, input: str | bytes, options: Mapping[str, object], /) -> tuple[str, Reply]: ...
    def check(
        self, input: str | bytes, output: str | bytes, options: Mapping[str, object], /
    ) -> Reply: ...

def problems() -> list[tuple[str, str, str, str, str]]: ...
def generate(
    problem: Problem | None, request: Mapping[str, object], options: Mapping[str, object], /
) -> tuple[list[tuple[str, list[str], Reply]], Reply]: ...
