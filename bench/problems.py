"""The shelf's problems at the judges' limits, beside a contestant's C++. Reading is included."""

import math
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from random import Random

from timing import DECANT, ROOT, chosen, print_header, print_row, time_once, time_turn_about

CONTEST = str(ROOT / "build/bench/contest")
Line = str | Iterable[int]
Workload = Callable[[Random], list[Line]]


def text(*lines: Line) -> Workload:
    return lambda _: list(lines)


def counted(count: int, one: Workload) -> Workload:
    return lambda dice: [[count], *(line for _ in range(count) for line in one(dice))]


def scattered(dice: Random, side: int, marks: str, weights: list[int]) -> list[list[str]]:
    """A square of random marks, with the first mark around two opposite corners."""
    grid = [dice.choices(marks, weights, k=side) for _ in range(side)]
    for r in range(3):
        grid[r][:3] = grid[-1 - r][-3:] = marks[0] * 3
    return grid


def maze(head: str, side: int, marks: str, gap: str = "") -> Workload:
    return lambda dice: [head, *map(gap.join, scattered(dice, side, marks, [4, 1]))]


def corridor(_: Random) -> list[Line]:
    """Walls two cells thick, open at alternate ends."""
    ends = ["1" * 999 + "0", "0" + "1" * 999]
    return ["1000 1000 1", *(ends[r // 3 % 2] if r % 3 else "0" * 1000 for r in range(1000))]


def tomatoes(dice: Random) -> list[Line]:
    return ["1000 1000", *(dice.choices([0, -1, 1], [20_000, 100, 1], k=1000) for _ in range(1000))]


PRIMES = [x for x in range(1000, 10_000) if all(x % d for d in range(2, math.isqrt(x) + 1))]


def knight(dice: Random) -> list[Line]:
    side = dice.randint(4, 300)
    return [[side], dice.choices(range(side), k=4)]


def caves(dice: Random) -> list[Line]:
    lines: list[Line] = []
    for side in (dice.randint(60, 125) for _ in range(200)):
        lines += [[side], *(dice.choices(range(10), k=side) for _ in range(side))]
    return [*lines, "0"]


def keys(dice: Random) -> list[Line]:
    """The exit is walled in, so every state is visited."""
    grid = scattered(dice, 50, ".#abcdefABCDEF", [2000, 200, *[2] * 6, *[20] * 6])
    grid[0][0] = "0"
    grid[-1][-2:] = "#1"
    grid[-2][-1] = "#"
    return ["50 50", *map("".join, grid)]


def walled(side: int, things: dict[tuple[int, int], str], walls: str) -> list[Line]:
    """`walls` has a row and a column in hexadecimal for each inner wall."""
    inner = {(int(wall[0], 16), int(wall[1], 16)) for wall in walls.split()}
    edge = (0, side - 1)
    return [
        "".join(
            "#" if r in edge or c in edge or (r, c) in inner else things.get((r, c), ".")
            for c in range(side)
        )
        for r in range(side)
    ]


ROBOTS = {(1, 1): "a", (14, 1): "b", (14, 9): "c", (14, 14): "d", (5, 5): "X"}
MARBLES = {(1, 1): "R", (1, 2): "B", (5, 4): "O"}
JUMPS = [[2 + i, 50 + i] for i in range(15)] + [[70 + 2 * i, 20 + i] for i in range(15)]

WORKLOADS: dict[str, tuple[str, Workload]] = {
    "maze, ten walls": ("boj-14442", maze("1000 1000 10", 1000, "01")),
    "maze, one corridor": ("boj-14442", corridor),
    "tomatoes": ("boj-7576", tomatoes),
    "register": ("boj-9019", counted(10_000, lambda dice: [dice.sample(range(10_000), 2)])),
    "primes": ("boj-1963", counted(5000, lambda dice: [dice.choices(PRIMES, k=2)])),
    "knight": ("boj-7562", counted(1000, knight)),
    "caves": ("boj-4485", caves),
    "robots": ("robots", text("16", *walled(16, ROBOTS, "16 2b 33 5e 81 ad b4 ca e5"))),
    "maze, one wall": ("boj-2206", maze("1000 1000", 1000, "01")),
    "maze, small": ("boj-2178", maze("100 100", 100, "10")),
    "monkey": ("boj-1600", maze("30 200 200", 200, "01", " ")),
    "keys": ("boj-1194", keys),
    "line, up": ("boj-1697", text("0 87381")),
    "line, down": ("boj-1697", text("100000 0")),
    "line, ways": ("boj-12851", text("100000 0")),
    "line, free jumps": ("boj-13549", text("100000 0")),
    "line, path": ("boj-13913", text("100000 0")),
    "smileys": ("boj-14226", text("997")),
    "swaps": ("boj-1039", text("123456 10")),
    "tiles, farthest": ("boj-1525", text("8 6 7 2 5 4 3 0 1")),
    "tiles, impossible": ("boj-1525", text("2 1 3 4 5 6 7 8 0")),
    "reversals": ("boj-1327", text("8 2", "8 7 6 5 4 3 2 1")),
    "pegs": ("boj-12906", text("4 CBCB", "3 ACA", "3 BAA")),
    "marbles": ("boj-13460", text("10 10", *walled(10, MARBLES, "15 27 32 46 61 77 83"))),
    "ladders": ("boj-16928", text("15 15", *JUMPS)),
    "operators": ("boj-14395", text("3 999999999")),
}


def write_input(workload: str, path: Path) -> None:
    with path.open("w") as file:
        for line in WORKLOADS[workload][1](Random(workload)):
            print(line if isinstance(line, str) else " ".join(map(str, line)), file=file)


def time_problems(prefixes: tuple[str, ...], runs: int) -> None:
    print_header("Workload", "By hand, ms", "One thread, ms", "All, ms", "Ratio", "On all", "MB")
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        given, output = Path(folder, "input"), Path(folder, "output")
        for name, (problem, _) in chosen(WORKLOADS, prefixes):
            write_input(name, given)
            judge = [DECANT, "judge", problem]
            with given.open() as source, output.open("w") as sink:
                subprocess.run([CONTEST, problem], stdin=source, stdout=sink, check=True)
            if time_once([*judge, "--check", str(output)], given=given).output != "valid\n":
                sys.exit(f"{name}: the outputs differ")
            commands = [[CONTEST, problem], [*judge, "--threads", "1"], judge]
            hand, one, many = time_turn_about(commands, runs, given)
            ratios.append((hand.seconds / one.seconds, hand.seconds / many.seconds))
            times = (f"{timing.seconds * 1000:.1f}" for timing in (hand, one, many))
            shown = (f"{ratio:.2f}" for ratio in ratios[-1])
            print_row(f"{name} ({problem})", *times, *shown, f"{many.megabytes:.0f}")
    means = (f"{statistics.geometric_mean(column):.2f}" for column in zip(*ratios, strict=True))
    print_row("Geometric mean", "", "", "", *means, "")
