"""The acceptance cases of cases/*.jsonl, one a line.

`run` is the command line, `stdin` its input, and `file` the text of a file named by {file}. A case
expects any of `json` (at least these keys), `stdout`, `first_line`, `exit` and `stderr` (a regular
expression). `source` says where the expected value comes from.
"""

import itertools
import json
import re
from pathlib import Path

from harness import CommandTest, decant


def with_integers(value):
    """Large integers are written as strings."""
    if isinstance(value, dict):
        return {key: with_integers(item) for key, item in value.items()}
    if isinstance(value, list):
        return [with_integers(item) for item in value]
    return int(value) if isinstance(value, str) and value.isdigit() else value


def cut_to(got, wanted):
    """Drops the keys that `wanted` does not mention."""
    if isinstance(got, dict) and isinstance(wanted, dict):
        return {key: cut_to(got[key], wanted[key]) for key in wanted if key in got}
    if isinstance(got, list) and isinstance(wanted, list) and len(got) == len(wanted):
        return list(map(cut_to, got, wanted))
    return got


def after(move, state, capacities):
    verb, *names = move.split()
    source, target = (ord(name) - ord("A") for name in (names[0], names[-1]))
    state = list(state)
    if verb == "fill":
        state[source] = capacities[source]
    elif verb == "empty":
        state[source] = 0
    elif verb == "pour":
        amount = min(state[source], capacities[target] - state[target])
        state[source] -= amount
        state[target] += amount
    else:
        state[target] -= state[source]
        state[source] *= 2
    return state


def misses(goal, state):
    if goal == "equal":
        return len(set(state)) > 1
    if goal == "empty":
        return 0 not in state
    if goal.isdigit():
        return int(goal) not in state
    if not re.fullmatch(r"[\d_,]+", goal):
        return False
    return any(p not in ("_", str(x)) for p, x in zip(goal.split(","), state, strict=True))


class Cases(CommandTest):
    def replay(self, words, answer):
        capacities = [int(word) for word in itertools.takewhile(str.isdigit, words[1:])]
        self.assertEqual(len(answer["plan"]), min(answer["moves"], 1000))
        state = answer["start"]
        for step in answer["plan"]:
            verb = step["move"].split()[0]
            self.assertFalse(verb != "pour" and {"--pour-only", f"--no-{verb}"} & set(words))
            state = after(step["move"], state, capacities)
            self.assertEqual(step["state"], state)
            self.assertGreaterEqual(min(state), 0)
        default = "equal" if words[0] == "stones" else ""
        goal = words[words.index("--goal") + 1] if "--goal" in words else default
        self.assertFalse(answer["moves"] <= 1000 and misses(goal, state))

    def check(self, case):
        file = self.folder / "case.dec"
        file.write_bytes(case.get("file", "").encode())
        line = case["run"].replace("{file}", str(file))
        wanted = case.get("json", {})
        done = decant(f"--json {line}" if wanted else line, case.get("stdin", ""))

        code = case.get("exit", {"impossible": 1, "unknown": 3}.get(wanted.get("result"), 0))
        self.assertEqual(done.returncode, code, done.stderr or done.stdout[:200])
        self.assertEqual(done.stdout, case.get("stdout", "" if code == 2 else done.stdout))
        if "stderr" in case:
            self.assertRegex(done.stderr, re.compile(case["stderr"], re.IGNORECASE))
        if "first_line" in case:
            self.assertEqual(done.stdout.split("\n")[0], case["first_line"])
        if not wanted:
            return
        answer = with_integers(json.loads(done.stdout))
        self.assertEqual(cut_to(answer, wanted), wanted)
        if answer["result"] == "impossible":
            self.assertTrue(answer["reason"])
        words = line.split()
        if "plan" in answer and words[0] != "run" and "--steps" not in words:
            self.replay(words, answer)

    def test_every_case(self):
        paths = sorted(Path(__file__).with_name("cases").glob("*.jsonl"))
        self.assertTrue(paths)
        for path in paths:
            for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
                case = json.loads(line)
                with self.subTest(f"{path.name}:{number}: {case['run']}"):
                    self.check(case)
