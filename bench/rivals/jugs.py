"""Counts the states of jugs with a tap, as most people would in Python: jugs.py 53 71 89 101."""

import sys
from collections import deque
from itertools import permutations


def count_states(capacities: list[int]) -> int:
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


if __name__ == "__main__":
    print(count_states([int(word) for word in sys.argv[1:]]))
