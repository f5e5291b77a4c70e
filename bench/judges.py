"""Judge problems at their largest inputs, as whole processes."""

import random
import tempfile
from pathlib import Path

from timing import DECANT, print_header, print_row, time_turn_about

QUERIES = 100_000


def pour_queries() -> str:
    dice = random.Random(1)
    numbers = (dice.randint(1, 40_000) for _ in range(3 * QUERIES))
    return "\n".join(map(str, (QUERIES, *numbers)))


def fastest_ms(problem: str, text: str, options: list[str], runs: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        given = Path(folder, "input.txt")
        given.write_text(text)
        [timing] = time_turn_about([[DECANT, "judge", problem, *options]], runs, given)
    return f"{timing.seconds * 1000:.1f}"


def time_judges(runs: int) -> None:
    print_header("Problem and input", "By formula, ms", "With `--method search`, ms")
    for problem, text in [
        ("boj-2251", "1 200 200"),
        ("boj-14867", "99999 100000 0 50000"),
        ("boj-12886", "498 499 500"),
    ]:
        times = (
            fastest_ms(problem, text, options, runs) for options in ([], ["--method", "search"])
        )
        print_row(f"{problem}, `{text}`", *times)
    print_row(
        f"spoj-pour1, {QUERIES:,} random queries",
        fastest_ms("spoj-pour1", pour_queries(), [], runs),
        "",
    )
