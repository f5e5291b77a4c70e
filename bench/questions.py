"""Every question on every kind of puzzle, small and large, through the command line."""

import shlex

from timing import DECANT, print_header, print_row, time_turn_about

JUGS = "jugs 61 79 103 137"
STONES = "stones 5 11 301 707"
HANOI = "run examples/hanoi.dec discs=12"
CUBE = "run examples/pocket-cube.dec"
TILES = "run examples/tiles.dec board=[[0,1,2,3],[4,5,6,7],[8,9,10,11]]"

QUESTIONS = {
    "jugs, small plan": "jugs 3 5 8 --goal 4",
    "jugs, formula": "jugs 999999999999999989 700000000000000003 --goal 5",
    "jugs, 10^6 steps written": "jugs 999983 1000003 --goal 0,4999 --steps all",
    "jugs, explore": f"{JUGS} --explore",
    "jugs as rules, explore": "run examples/jugs.dec cap=[61,79,103,137] want=[0,0,0,0] --explore",
    "jugs, possible": f"{JUGS} --goal 0,40,51,68 --possible --method search",
    "jugs, plan": f"{JUGS} --goal 0,40,51,68",
    "jugs, count": f"{JUGS} --goal 0,40,51,68 --count",
    "jugs, 1000 plans": f"{JUGS} --goal 0,40,51,68 --plans 1000",
    "jugs, least water": f"{JUGS} --goal 0,40,51,68 --cost water",
    "jugs, values": f"{JUGS} --values A*B+C*D",
    "stones, small plan": "stones 11 15 22",
    "stones, any plan at 10^17": "stones 99999999999999997 555555555551 7 --goal empty --any-plan",
    "stones, explore": f"{STONES} --explore",
    "stones, plan": STONES,
    "stones, count": f"{STONES} --count",
    "stones, hardest of 4 heaps": "stones --heaps 4 --total 1201 --goal empty --hardest",
    "stones, hardest of 5 heaps": "stones --heaps 5 --total 401 --goal empty --hardest",
    "stones, hardest of 6 heaps": "stones --heaps 6 --total 241 --goal empty --hardest",
    "rules, small plan": "run examples/rush-hour.dec",
    "rules, explore": f"{CUBE} --explore",
    "rules, plan from both ends": HANOI,
    "rules, count from both ends": f"{HANOI} --count",
    "rules, costs": "run examples/bridge.dec time=1..16",
    "rules, free moves": "run examples/hide-and-seek.dec n=0 k=77777 fare=0 --count",
    "rules, values": f"{HANOI} --values sum(on)",
    "rules, hardest": "run examples/empty-a-heap.dec k=4 total=701 --hardest",
    "rules, wide keys": "run examples/tiles.dec --explore --depth 18 "
    "board=[[0,1,2,3,4],[5,6,7,8,9],[10,11,12,13,14],[15,16,17,18,19]]",
    "generate 1000 puzzles": "generate jugs --size 3 --moves 9 --number 1000",
}


def time_questions(prefixes: tuple[str, ...], runs: int) -> None:
    print_header("Question", "Milliseconds", "MB")
    for name, words in QUESTIONS.items():
        if name.startswith(prefixes or ""):
            [timing] = time_turn_about([[DECANT, *shlex.split(words)]], runs)
            print_row(name, f"{timing.seconds * 1000:.1f}", f"{timing.megabytes:.0f}")
