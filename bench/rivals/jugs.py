"""Counts the states of jugs with a tap, as most people would in Python: jugs.py 53 71 89 101."""

import sys
from collections import deque


def count_states(capacities: list[int]) -> int:
    start = (0,) * len(capacities)
    seen, queue = {start}, deque([start])
    while queue:
        state = queue.popleft()
        successors = []
        for i, held in enumerate(state):
            successors += [(*state[:i], to, *state[i + 1 :]) for to in (0, capacities[i])]
            for j, capacity in enumerate(capacities):
                poured = min(held, capacity - state[j])
                if i != j and poured:
                    amounts = list(state)
                    amounts[i] -= poured
                    amounts[j] += poured
                    successors.append(tuple(amounts))
        for successor in successors:
            if successor not in seen:
                seen.add(successor)
                queue.append(successor)
    return len(seen)


if __name__ == "__main__":
    print(count_states([int(word) for word in sys.argv[1:]]))
