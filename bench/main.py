"""Prints benchmark tables as Markdown. bench/run builds what this needs."""

import argparse
from collections.abc import Callable
from functools import partial

from beside import time_beside, time_paths
from general_tools import compare_general_tools
from growth import time_growth
from judges import time_judges
from limits import measure_limits
from long_runs import time_long_runs
from plans import time_plans
from questions import time_questions
from race import FURTHER, HEADLINE, UNSEEN, race

from problems import time_problems

# Each is called with the prefixes and the number of runs.
TABLES: dict[str, Callable[[tuple[str, ...], int], None]] = {
    "race": partial(race, HEADLINE),
    "further": partial(race, FURTHER),
    "unseen": partial(race, UNSEEN),
    "tools": lambda *_: compare_general_tools(),
    "questions": time_questions,
    "plans": time_plans,
    "growth": time_growth,
    "limits": lambda prefixes, _: measure_limits(prefixes),
    "judges": lambda _, runs: time_judges(runs),
    "problems": time_problems,
    "paths": time_paths,
    "long": lambda prefixes, _: time_long_runs(prefixes),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument(
        "table", nargs="?", choices=[*TABLES, "beside"], help="by default, race and tools"
    )
    parser.add_argument("prefixes", nargs="*", help="only rows whose names begin so")
    parser.add_argument("--runs", type=int, default=3, help="the fastest of this many counts")
    parser.add_argument("--other", help="for beside: another checkout, with its command built")
    options = parser.parse_intermixed_args()
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    if options.table == "beside" and not options.other:
        parser.error("beside needs --other")
    tables = TABLES | {"beside": lambda *rows: time_beside(options.other, *rows)}
    for name in [options.table] if options.table else ["race", "tools"]:
        tables[name](tuple(options.prefixes), options.runs)


if __name__ == "__main__":
    main()
