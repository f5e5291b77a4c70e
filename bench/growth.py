"""Time and memory on a job and on one about ten times as large."""

import json
import shlex

from timing import DECANT, chosen, print_header, print_row, time_turn_about

TILES = "run examples/tiles.dec 'board=[[5*r+c for c in 0..4] for r in 0..3]'"

# A command, and what goes into it for each size.
ROWS = {
    "four jugs": ("jugs {}", "41 59 79 97", "89 127 167 211"),
    "three jugs": ("jugs {}", "701 1103 1409", "2221 3491 4457"),
    "two jugs": ("jugs {}", "1200007 1700021", "12000017 17000023"),
    "four heaps": ("stones 3 7 11 {} --explore", "900", "1962"),
    "pancakes": ("run examples/pancakes.dec n={}", "10", "11"),
    "hash set": ("run examples/pancakes.dec n=15 --explore --depth {}", "6", "7"),
    "wide keys": (TILES + " --explore --depth {}", "17", "20"),
}


def time_growth(prefixes: tuple[str, ...], runs: int) -> None:
    print_header("Search", "States", "Seconds", "MB", "Larger: states", "Seconds", "MB")
    for name, (command, *sizes) in chosen(ROWS, prefixes):
        commands = [
            [DECANT, *shlex.split(command.format(size)), "--method", "search", "--json"]
            for size in sizes
        ]
        small, large = time_turn_about(commands, runs)
        states = [json.loads(timing.output)["states"] for timing in (small, large)]
        print_row(
            name,
            f"{states[0]:,}",
            f"{small.seconds:.2f}",
            f"{small.megabytes:.0f}",
            f"{states[1] / states[0]:.1f}x",
            f"{large.seconds / small.seconds:.1f}x",
            f"{large.megabytes / small.megabytes:.1f}x",
        )
