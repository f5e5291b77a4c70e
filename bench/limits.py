"""How closely searches that are far too large keep to --memory and --time."""

import json
import shlex

from timing import DECANT, chosen, print_header, print_row, time_once

JUGS = "jugs 1009 1201 1409 1601 --method search"
FAR = "--goal 0,600,700,800"
ROWS = {
    "explore": JUGS,
    "plan": f"{JUGS} {FAR}",
    "count": f"{JUGS} {FAR} --count",
    "costs": f"{JUGS} {FAR} --cost water",
    "values": f"{JUGS} --values 'A * 10**9 + B * 10**6 + C * D'",
    "hardest": "stones --heaps 5 --total 2000 --goal empty --hardest",
    "narrow plan": "jugs 999999999 1000000000 --goal 500000000 --method search",
    "wide keys": "run examples/pancakes.dec n=40",
    "large rules": "run examples/pancakes.dec n=700",
    "200 heaps": f"stones {' '.join(map(str, range(1, 201)))} --explore",
}
MEGABYTES = [24, 60, 200]
SECONDS = 0.5


def measure_limits(prefixes: tuple[str, ...]) -> None:
    print_header("Search", *(f"MB at {size}M" for size in MEGABYTES), f"Seconds at {SECONDS}s")
    for name, words in chosen(ROWS, prefixes):
        command = [DECANT, *shlex.split(words), "--json"]
        peaks = [
            time_once([*command, "--memory", f"{size}M", "--time", "10s"], status=3).megabytes
            for size in MEGABYTES
        ]
        timed = time_once([*command, "--time", f"{SECONDS}s"], status=3)
        assert json.loads(timed.output)["limit"] == "time"
        print_row(name, *(f"{peak:.0f}" for peak in peaks), f"{timed.seconds:.2f}")
