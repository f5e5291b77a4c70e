"""Every question on every kind of puzzle, small and large, through each interface."""

import shlex
import subprocess
import sys
from importlib.util import find_spec
from typing import NamedTuple
from urllib.parse import urlencode

from timing import DECANT, ROOT, chosen, print_header, print_row, time_once, time_turn_about


class Puzzle(NamedTuple):
    command: str
    python: str
    link: list[tuple[str, object]] | None


class Question(NamedTuple):
    command: str
    python: str  # @ stands for the puzzle
    link: dict[str, str] | None = None  # where the playground asks it


def vessels(kind: str, *sizes: int) -> Puzzle:
    link: list[tuple[str, object]] = [("kind", kind), *(("size", size) for size in sizes)]
    return Puzzle(" ".join(map(str, (kind, *sizes))), f"{kind}{sizes}", link)


def splits(heaps: int, total: int) -> Puzzle:
    return Puzzle(f"stones --heaps {heaps} --total {total}", f"splits({heaps}, {total})", None)


def rules(name: str, *params: str) -> Puzzle:
    path = f"examples/{name}.dec"
    link: list[tuple[str, object]] = [("kind", "rules"), ("rules", (ROOT / path).read_text())]
    link += [("param", param) for param in params]
    return Puzzle(shlex.join(["run", path, *params]), f"load(*{(path, *params)})", link)


def plan(goal: str) -> Question:
    return Question(f"--goal {goal}", f"@.solve({goal!r})", {"goal": goal})


def values(expression: str) -> Question:
    link = {"ask": "values", "values": expression}
    return Question(f"--values '{expression}'", f"@.values({expression!r})", link)


FAR = "0,40,51,68"
JUGS = vessels("jugs", 61, 79, 103, 137)
WATER = Puzzle(
    f"{JUGS.command} --cost water",
    "jugs(61, 79, 103, 137, cost='water')",
    [*(JUGS.link or []), ("leastWater", 1)],
)
STONES = vessels("stones", 5, 11, 301, 707)
HANOI = rules("hanoi", "discs=12")
TILES_4X5 = rules("tiles", "board=[[5*r+c for c in 0..4] for r in 0..3]")

PLAN = Question("", "@.solve()", {})
COUNT = Question("--count", "@.count()", {"ask": "count"})
EXPLORE = Question("--explore", "@.explore()", {"ask": "explore"})
HARDEST = Question("--goal empty --hardest", "@.hardest('empty')")

ROWS = {
    "jugs, small plan": (vessels("jugs", 3, 5, 8), plan("4")),
    "jugs, formula at 10^18": (vessels("jugs", 10**18 - 11, 7 * 10**17 + 3), plan("5")),
    "jugs, 500,000 steps written": (
        vessels("jugs", 250_000, 250_001),
        Question("--goal 125000 --steps all", "list(@.solve(125000).plan)"),
    ),
    "jugs, explore": (JUGS, EXPLORE),
    "jugs as rules, explore": (rules("jugs", "cap=[61,79,103,137]", f"want=[{FAR}]"), EXPLORE),
    "jugs, possible": (
        JUGS,
        Question(
            f"--goal {FAR} --possible --method search", f"@.possible('{FAR}', method='search')"
        ),
    ),
    "jugs, plan": (JUGS, plan(FAR)),
    "jugs, count": (
        JUGS,
        Question(f"--goal {FAR} --count", f"@.count('{FAR}')", {"goal": FAR, "ask": "count"}),
    ),
    "jugs, 1000 plans": (JUGS, Question(f"--goal {FAR} --plans 1000", f"@.plans(1000, '{FAR}')")),
    "jugs, least water": (WATER, plan(FAR)),
    "jugs, values": (JUGS, values("A*B+C*D")),
    "stones, small plan": (vessels("stones", 11, 15, 22), PLAN),
    "stones, any plan at 10^17": (
        vessels("stones", 10**17 - 3, 555_555_555_551, 7),
        Question("--goal empty --any-plan", "@.any_plan('empty')"),
    ),
    "stones, explore": (STONES, EXPLORE),
    "stones, plan": (STONES, PLAN),
    "stones, count": (STONES, COUNT),
    "stones, hardest of 4 heaps": (splits(4, 1201), HARDEST),
    "stones, hardest of 5 heaps": (splits(5, 401), HARDEST),
    "stones, hardest of 6 heaps": (splits(6, 241), HARDEST),
    "rules, small plan": (rules("rush-hour"), PLAN),
    "rules, explore": (rules("pocket-cube"), EXPLORE),
    "rules, plan from both ends": (HANOI, PLAN),
    "rules, count from both ends": (HANOI, COUNT),
    "rules, costs": (rules("bridge", "time=1..16"), PLAN),
    "rules, free moves": (rules("hide-and-seek", "n=0", "k=77777", "fare=0"), COUNT),
    "rules, values": (HANOI, values("sum(on)")),
    "rules, hardest": (
        rules("empty-a-heap", "k=4", "total=701"),
        Question("--hardest", "@.hardest()"),
    ),
    "rules, wide keys": (TILES_4X5, Question("--explore --depth 18", "@.explore(depth=18)")),
}


def python_ms(call: str, runs: int) -> str:
    if find_spec("decant") is None:
        return ""
    script = f"import decant, timeit; print(min(timeit.repeat({call!r}, number=1, repeat={runs},"
    script += " globals=vars(decant))))"
    return f"{float(time_once([sys.executable, '-I', '-c', script]).output) * 1000:.2f}"


def page_ms(puzzle: Puzzle, question: Question) -> str:
    if puzzle.link is None or question.link is None or not (ROOT / "build-web/site").exists():
        return ""
    link = "#" + urlencode([("v", 1), *puzzle.link, *question.link.items()])
    return subprocess.check_output([ROOT / "web/measure", link], text=True).split()[0]


def time_questions(prefixes: tuple[str, ...], runs: int) -> None:
    """Python is timed if this interpreter has the package, and the page if it has been built."""
    print_header("Question", "Command, ms", "MB", "Python, ms", "Page, ms")
    for name, (puzzle, question) in chosen(ROWS, prefixes):
        words = shlex.split(f"{puzzle.command} {question.command}")
        [timing] = time_turn_about([[DECANT, *words]], runs)
        print_row(
            name,
            f"{timing.seconds * 1000:.1f}",
            f"{timing.megabytes:.0f}",
            python_ms(question.python.replace("@", puzzle.python), runs),
            page_ms(puzzle, question),
        )
