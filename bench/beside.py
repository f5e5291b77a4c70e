"""decant beside another build of itself, or beside itself with a fast path turned off."""

import sys
import tempfile
from pathlib import Path

from race import FURTHER, HEADLINE, WATER_SORT
from timing import DECANT, chosen, print_header, print_row, time_turn_about

from problems import WORKLOADS, write_input

KORF_BOARD = "board=[14,1,9,6,4,8,12,5,7,2,3,0,10,11,13,15]"

# Each fast path: the DECANT_TUNING that turns it off, and a workload that it wins. That is a
# command, or a row of problems.py.
PATHS = {
    "first try": ("trial_work=0", "run examples/rush-hour.dec"),
    "narrow routine": ("narrow_level=0", "jugs 40009 70001 --goal 5 --cost water"),
    "affine pieces": (f"runs_before_pieces={2**63}", HEADLINE["jugs-narrow"]),
    "narrow runs": ("narrow_runs=0", HEADLINE["jugs-narrow"]),
    "narrow costs": ("narrow_runs=0", "line, free jumps"),
    "pages": (f"runs_before_pages={2**63}", "maze, one corridor"),
    "table of successors": (f"searches_before_table={2**40}", "register"),
    "rolled loops": ("roll=0", "tomatoes"),
    "bitset": ("store=1", FURTHER["jugs-tap-5"]),
    "levels in order": (f"sorted_bytes={2**63}", HEADLINE["jugs-closed-6"] + " --threads 1"),
    "sifted levels": ("sift_levels=0", HEADLINE["jugs-tap-3"]),
    "by move": ("expansion=2", FURTHER["jugs-tap-5"]),
    "by turn": ("expansion=1", FURTHER["hanoi-12"]),
    "by pile": ("expansion=2", f"{WATER_SORT} --steps 0"),
    "regions": (f"keys_before_regions={2**63}", FURTHER["jugs-closed-5"]),
    "twin moves": ("skip_twin_moves=0", "stones --heaps 4 --total 601 --goal empty --hardest"),
    "images": ("image_bits=999", "run examples/lights-out.dec --explore"),
    "remainders": ("residues=0", "run examples/peg-solitaire.dec --explore --depth 15"),
    "solved goal": ("solve_goal=0", "run bench/models/sorted-stack.dec"),
    "marker": ("markers=0", "run examples/fifteen.dec --explore --depth 20"),
    "pointed rows": ("pointed_rows=0", "run examples/klotski.dec by_block=true"),
    "pattern tables": ("estimates=0", f"run examples/fifteen.dec {KORF_BOARD}"),
    "depth first": ("depth_first=0", f"run examples/fifteen.dec {KORF_BOARD}"),
    "own estimate": ("estimates=0", "run bench/models/gaps.dec"),
    "screen": ("screen=0", "run bench/models/gaps.dec n=53"),
    "tabled plans": ("keys_for_each_tabled=0", "run bench/models/switches.dec --count"),
    "tentative costs": ("tentative_costs=0", FURTHER["bridge-20"]),
}
BY_SEARCH = ["--method", "search", "--json"]


def time_paths(prefixes: tuple[str, ...], runs: int) -> None:
    print_header("Path", "Off, ms", "On, ms", "Gain")
    for name, (off, words) in chosen(PATHS, prefixes):
        with tempfile.NamedTemporaryFile() as given:
            command = [DECANT, *words.split(), *BY_SEARCH]
            if words in WORKLOADS:
                write_input(words, Path(given.name))
                command = [DECANT, "judge", WORKLOADS[words][0]]
            settings = [["env", f"DECANT_TUNING={own}", *command] for own in (off, "")]
            slow, quick = time_turn_about(settings, runs, Path(given.name))
        if slow.output != quick.output:
            sys.exit(f"{name}: {slow.output} without it, but {quick.output} with it")
        times = (f"{1000 * timing.seconds:.1f}" for timing in (slow, quick))
        print_row(name, *times, f"{slow.seconds / quick.seconds:.2f}x")


def time_beside(other: str, prefixes: tuple[str, ...], runs: int) -> None:
    print_header(
        "Workload", "Other, s", "This, s", "Ratio, 1 thread", "Other", "This", "Ratio, all"
    )
    for name, words in chosen(HEADLINE | FURTHER, prefixes):
        cells = []
        for threads in (["--threads", "1"], []):
            command = ["build/decant", *words.split(), *BY_SEARCH, *threads]
            both = [["env", "-C", checkout, *command] for checkout in (other, ".")]
            old, new = (timing.seconds for timing in time_turn_about(both, runs))
            cells += [f"{old:.3f}", f"{new:.3f}", f"{new / old:.2f}"]
        print_row(name, *cells)
