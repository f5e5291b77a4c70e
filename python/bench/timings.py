"""Times the installed package: python3 python/bench/timings.py"""

import subprocess
import sys
import timeit
from collections import deque
from collections.abc import Callable
from itertools import permutations
from pathlib import Path

import decant

LARGE = (61, 83, 107, 139)


def plain_search(capacities: tuple[int, ...]) -> int:
    """The number of reachable states, as a Python programmer would find it."""
    start = (0,) * len(capacities)
    pairs = list(permutations(range(len(capacities)), 2))
    seen, waiting = {start}, deque([start])
    while waiting:
        state = waiting.popleft()
        following = [
            (*state[:i], amount, *state[i + 1 :])
            for i, capacity in enumerate(capacities)
            for amount in (capacity, 0)
        ]
        for i, j in pairs:
            if water := min(state[i], capacities[j] - state[j]):
                poured = list(state)
                poured[i] -= water
                poured[j] += water
                following.append(tuple(poured))
        for after in following:
            if after not in seen:
                seen.add(after)
                waiting.append(after)
    return len(seen)


def seconds(work: Callable[[], object], calls: int, rounds: int = 5) -> float:
    return min(timeit.repeat(work, number=calls, repeat=rounds)) / calls


def main() -> None:
    if plain_search((3, 5, 8)) != decant.jugs(3, 5, 8).explore().states:
        sys.exit("the two searches disagree")
    program = Path(decant.__file__).with_name("bin") / "decant"
    command = [str(program), "jugs", *map(str, LARGE), "--explore"]
    large = (56236215909525639, 637005806543954174)
    timings = {
        "formula, jugs 3 and 5": seconds(lambda: decant.jugs(3, 5).solve(goal=4).moves, 10_000),
        "formula, 18 digits": seconds(lambda: decant.jugs(*large).solve(goal=4).moves, 10_000),
        "search, jugs 3, 5 and 8": seconds(lambda: decant.jugs(3, 5, 8).explore().states, 500),
        "the same in plain Python": seconds(lambda: plain_search((3, 5, 8)), 100),
        "large search": seconds(lambda: decant.jugs(*LARGE).explore().states, 1),
        "the same by the command": seconds(lambda: subprocess.check_output(command), 1),
    }
    for name, taken in timings.items():
        print(f"{name:26}{taken * 1e6:12,.1f} microseconds")


if __name__ == "__main__":
    main()
