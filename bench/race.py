"""decant beside hand-written C++."""

import json
import sys
from statistics import geometric_mean

from timing import BY_HAND, DECANT, chosen, print_header, print_row, time_turn_about

TUBES = "HCFA JBDG EIAC GDHB AFJE CIGD BEHJ IAFC DGBI FJEH .... .... ...."
WATER_SORT = "run examples/water-sort.dec tubes=" + json.dumps(TUBES.split()).replace(" ", "")

HEADLINE = {
    "jugs-tap-4": "jugs 97 131 173 211",
    "jugs-tap-3": "jugs 1009 1511 2003",
    "jugs-closed-6": "jugs 23 31 43 59 71 150 --pour-only --start 0,0,0,0,0,150",
    "jugs-narrow": "jugs 1000003 1500007",
    "stones-4": "stones 1 2 4 2041 --explore",
    "hanoi-13": "run examples/hanoi.dec discs=13 --explore",
    "pancakes-11": "run examples/pancakes.dec n=11",
    "tiles-3x4": "run examples/tiles.dec board=[[0,1,2,3],[4,5,6,7],[8,9,10,11]] --explore",
}

FURTHER = {
    "jugs-tap-5": "jugs 19 23 31 37 47",
    "jugs-closed-5": "jugs 61 83 101 127 220 --pour-only --start 0,0,0,0,220",
    "jugs-narrow-2": "jugs 400009 700001",
    "stones-4-odd": "stones 3 10 77 1411 --explore",
    "hanoi-12": "run examples/hanoi.dec discs=12 --explore",
    "pancakes-10": "run examples/pancakes.dec n=10",
    "tiles-2x5": "run examples/tiles.dec board=[[0,1,2,3,4],[5,6,7,8,9]] --explore",
    "solitaire-5x6": "run bench/models/solitaire.dec",
    "knights-5x4": "run bench/models/knights.dec --explore",
    "registers": "run bench/models/registers.dec",
    "least-water": "jugs 53 71 89 101 --goal 0,35,44,50 --cost water",
    "bridge-20": "run examples/bridge.dec time=1..20",
    "water-sort": f"{WATER_SORT} --steps 0",
}

# These are timed and never profiled.
UNSEEN = {
    "unseen-tap-3": "jugs 577 863 1291",
    "unseen-tap-4": "jugs 61 79 103 149",
    "unseen-tap-5": "jugs 17 29 41 43 59",
    "unseen-closed-4": "jugs 503 701 907 1409 --pour-only --start 0,0,0,1409",
    "unseen-closed-5": "jugs 73 97 113 151 263 --pour-only --start 0,0,0,0,263",
    "unseen-closed-7": "jugs 11 13 19 23 29 37 71 --pour-only --start 0,0,0,0,0,0,71",
    "unseen-stones-4": "stones 5 8 200 1000 --explore",
    "unseen-hanoi": "run examples/hanoi.dec discs=11 --explore",
    "unseen-tiles": "run examples/tiles.dec board=[[0,1],[2,3],[4,5],[6,7],[8,9]] --explore",
}


def as_by_hand(output: str) -> str:
    answer = json.loads(output)
    return str(answer["cost"]) if "cost" in answer else f"{answer['states']} {answer['depth']}"


def race(workloads: dict[str, str], prefixes: tuple[str, ...], runs: int) -> None:
    print_header(
        "Workload",
        "By hand, s",
        "1 thread",
        "All threads",
        "Gain, 1",
        "Gain, all",
        "By hand, MB",
        "MB",
    )
    gains = []
    for name, words in chosen(workloads, prefixes):
        decant = [DECANT, *words.split(), "--method", "search", "--json"]
        hand, one, many = time_turn_about(
            [[BY_HAND, name], [*decant, "--threads", "1"], decant], runs
        )
        if {as_by_hand(one.output), as_by_hand(many.output)} != {hand.output.strip()}:
            sys.exit(f"{name}: by hand {hand.output}, but decant {one.output} and {many.output}")
        gains.append((hand.seconds / one.seconds, hand.seconds / many.seconds))
        print_row(
            name,
            *(f"{timing.seconds:.2f}" for timing in (hand, one, many)),
            *(f"{gain:.1f}x" for gain in gains[-1]),
            *(f"{timing.megabytes:.0f}" for timing in (hand, many)),
        )
    means = (f"**{geometric_mean(column):.1f}x**" for column in zip(*gains, strict=True))
    print_row("**Geometric mean**", "", "", "", *means, "", "")
