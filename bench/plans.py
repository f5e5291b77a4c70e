"""What a shortest plan costs, beside the same search for only its number of moves."""

import json
import shlex

from race import WATER_SORT
from timing import DECANT, chosen, print_header, print_row, time_turn_about

ROWS = {
    "four jugs": "jugs 67 89 107 131 --goal 0,44,53,65",
    "two jugs, deep and narrow": "jugs 1200007 1700021 --goal 0,777777",
    "four heaps": "stones 3 7 211 1827",
    "water sort": shlex.join(WATER_SORT.split()),
    "pancakes (reversible)": "run examples/pancakes.dec n=11"
    " --goal 'p[0] > 0 and all(abs(p[i] - p[i + 1]) > 3 for i in 0..9)'",
    "tiles (reversible)": "run examples/tiles.dec board=[[0,1,2,3],[4,5,6,7],[8,9,10,11]]"
    " --goal 't[0] == [11, 10, 9, 8] and t[2][3] == 1'",
    "hanoi (reversible, one goal state)": "run examples/hanoi.dec discs=13",
}


def time_plans(prefixes: tuple[str, ...], runs: int) -> None:
    print_header("Puzzle", "Moves", "Search alone, s", "Plan, s", "Ratio")
    for name, words in chosen(ROWS, prefixes):
        plan = [DECANT, *shlex.split(words), "--method", "search", "--json", "--threads", "1"]
        searched, planned = time_turn_about([[*plan, "--steps", "0"], plan], runs)
        moves = json.loads(searched.output)["moves"]
        ratio = planned.seconds / searched.seconds
        print_row(
            name, f"{moves:,}", f"{searched.seconds:.2f}", f"{planned.seconds:.2f}", f"{ratio:.1f}"
        )
