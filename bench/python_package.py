"""Times the installed package: python3 bench/python_package.py"""

import subprocess
import sys
import timeit
from collections.abc import Callable
from pathlib import Path

import decant
from rivals.jugs import count_states

LARGE = (61, 83, 107, 139)


def seconds(work: Callable[[], object], calls: int, rounds: int = 5) -> float:
    return min(timeit.repeat(work, number=calls, repeat=rounds)) / calls


def main() -> None:
    if count_states([3, 5, 8]) != decant.jugs(3, 5, 8).explore().states:
        sys.exit("the two searches disagree")
    program = Path(decant.__file__).with_name("bin") / "decant"
    command = [str(program), "jugs", *map(str, LARGE), "--explore"]
    large = (56236215909525639, 637005806543954174)
    timings = {
        "formula, jugs 3 and 5": seconds(lambda: decant.jugs(3, 5).solve(goal=4).moves, 10_000),
        "formula, 18 digits": seconds(lambda: decant.jugs(*large).solve(goal=4).moves, 10_000),
        "search, jugs 3, 5 and 8": seconds(lambda: decant.jugs(3, 5, 8).explore().states, 500),
        "the same in plain Python": seconds(lambda: count_states([3, 5, 8]), 100),
        "large search": seconds(lambda: decant.jugs(*LARGE).explore().states, 1),
        "the same by the command": seconds(lambda: subprocess.check_output(command), 1),
    }
    for name, taken in timings.items():
        print(f"{name:26}{taken * 1e6:12,.1f} microseconds")


if __name__ == "__main__":
    main()
