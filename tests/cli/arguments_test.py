"""Reading the command line: what is accepted, and how mistakes are named."""

import json
import re
import shlex
import subprocess

from harness import CommandTest, decant

COMMANDS = ["jugs", "stones", "run", "judge", "stress", "generate", "manual", "completion"]

MISTAKES = {
    "": ["Usage"],
    "jug 3 5": ["'jug'", "did you mean 'jugs'"],
    "puzzle.dec": ["decant run"],
    "jugs": ["capacities", "decant jugs 3 5"],
    "jugs 3 5 --gaol 4": ["'--gaol'", "did you mean '--goal'"],
    "jugs 3 5 -x": ["'-x'"],
    "jugs 3 5 --goal": ["--goal needs a value", "some jug holds"],
    "jugs 3 5 --goal --json": ["--goal needs a value"],
    "jugs 3 5 --goal 4 --goal 2": ["twice"],
    "jugs 3 5 --json=no": ["--json takes no value"],
    "jugs 3 --goal= 5": ["--goal needs a value"],
    "jugs 3 5 --goal 3 2": ["--goal", "'2' after '3'", "3,2"],
    "stones 1 2 3 --steps 1 2 --json": ["--steps", "'2' after '1'"],
    "jugs 3 5 --goal A == 4": ["--goal", "'==' follows 'A'", "quotes"],
    "jugs 3 5 --memory 4 G": ["--memory", "'G' follows '4'"],
    "run examples/pancakes.dec --goal p[0] != 4": ["'!=' follows", "quotes"],
    "run examples/pancakes.dec --n 4": ["'--n'", "NAME=VALUE"],
    "jugs 3 -5": ["-5"],
    "jugs 3 -.5": ["-.5"],
    "jugs 3 5 --goal -4": ["-4"],
    "jugs 3 5 --goal 4 --total 4": ["--goal excludes --total"],
    "jugs 3 5 --goal 4 --count --possible": ["--possible excludes --count"],
    "jugs 3 5 --goal 4 --levels --count": ["--count excludes --levels"],
    "jugs 3 5 --goal 4 --count --steps 3": ["--count excludes --steps"],
    "jugs 3 5 --where 0,_": ["--where requires --values"],
    "jugs 3000 5000 --goal 1,234,000": ["--goal", "'000'", "1234000"],
    "jugs 3000 5000 --goal '2\u202f050'": ["'050'", "2050"],
    "jugs 3 5 --goal 3,02": ["'02'", "write 2"],
    "jugs 3000 5000 --values A --where 2,000": ["--where", "2000"],
    "jugs 3000 5000 --start '1 000'": ["--start", "separators"],
    "jugs 3 000 5 000 --goal 2": ["capacity", "3000"],
    "stones 1 000 3": ["heap", "1000"],
    "jugs 3 5 --start 1,x": ["--start", "'x'"],
    "jugs 3 5 --start 1,": ["--start"],
    "jugs 3 5 --start ''": ["--start"],
    "jugs 3 5 --cost wine": ["--cost", "wine", "water,moves"],
    "jugs 3 5 --method guess": ["--method", "guess", "search,auto"],
    "jugs 3 5 --depth -1": ["--depth", "-1"],
    "jugs 3 5 --threads 0": ["--threads"],
    "jugs 3 5 --goal 4 --plans 0": ["--plans"],
    "jugs 3 5 --memory lots": ["'lots'", "512M"],
    "jugs 3 5 --memory 1e30G": ["--memory"],
    "jugs 3 5 --time nan": ["'nan'", "30s"],
    "jugs 3 5 --time -1s": ["'-1s'"],
    "jugs 3 5 --goal 4 --steps 5..2": ["backwards"],
    "jugs 3 5 --goal 4 --steps some": ["'some'", "all"],
    "jugs 3 5 --svg - --json": ["standard output"],
    "jugs 3 5 --svg /dev/stdout --json": ["standard output"],
    "jugs 3 5 --svg x --dot x": ["both"],
    "jugs 3 5 --svg x --dot ./x": ["both"],
    "jugs 3 '\x1b[2J'": ["\\x1B"],
    "stones --heaps 3": ["--heaps requires --total"],
    "stones 1 2 --heaps 3 --total 9": ["not both"],
    "stones --heaps 3 --total 3..9": ["--hardest"],
    "stones --heaps 3 --total 9.. --hardest": ["both ends"],
    "run": ["rule file"],
    "run examples": ["'examples'", "directory"],
    "run /dev/zero": ["larger than"],
    "run - --check -": ["both"],
    "run - g=@-": ["both"],
    "run examples/maze.dec g=@- --check -": ["both"],
    "judge examples/maze.dec g=@- h=@-": ["both"],
    "judge boj-2251 extra": ["'extra'"],
    "judge boj-2251 --check -": ["needs a file"],
    "judge --check x": ["a problem"],
    "stress boj-2251": ["'--'"],
    "stress boj-2251 ./a.out": ["'./a.out'", "-- COMMAND"],
    "stress boj-2251 -- ./no-such-program": ["no-such-program"],
    "generate cups": ["'cups'"],
    "generate stones --pour-only": ["--pour-only"],
}


class Arguments(CommandTest):
    def test_mistakes_are_named(self):
        for line, words in MISTAKES.items():
            with self.subTest(line):
                self.assert_refused(line, *words)

    def test_spellings_of_one_question_agree(self):
        wanted = self.output("jugs 3 5 --goal 2 --start 3,5 --no-fill")
        for line in [
            "--goal 2 jugs 3 5 --start full --no-fill",
            "jugs 3 --goal=2 5 --start '3, 5' --no-fill",
            "jugs --start '3,\u00a05' --goal 2 --no-fill -- 3 5",
            "jugs 3 5 --goal 2 --start full --no-fill --memory 1.5GiB --time 2m --cost moves",
        ]:
            self.assertEqual(self.output(line), wanted, line)
        line = "run --time 1h examples/pancakes.dec --threads 1 n=3"
        self.assertEqual(self.answer(line)["states"], 6)

    def test_a_list_that_may_be_one_number_is_noted(self):
        for line, number in {
            "jugs 3000 5000 --goal 2,500": 2500,
            "jugs 3000 5000 --goal '2\u202f500'": 2500,
            "jugs 3000 5000 7000 --goal 2,500": 2500,
            "jugs 3000 5000 --values A --where 2,500": 2500,
            "stones 1000 1500 --goal 1,750": 1750,
            "jugs 300 500 --goal 100,200": None,
            "jugs 3000 5000 --goal 0,500": None,
            "jugs 3000 5000 --goal 25,00": None,
            "jugs 3000 5000 --goal 500": None,
            "jugs 3000 5000 --goal '[2,500]'": None,
        }.items():
            noted = re.findall(r"write (\d+) if it is one number", decant(line).stderr)
            self.assertEqual(noted, [str(number)] if number else [], line)
        self.assertEqual(self.answer("jugs 2 5000 --start 0,502 --goal 2,500")["moves"], 1)

    def test_steps(self):
        for steps, numbers in {
            "all": [1, 2, 3, 4, 5, 6],
            "2": [1, 2],
            "0..1": [1],
            "3..4": [3, 4],
            "5..": [5, 6],
            "9..10": [],
        }.items():
            for method in ["auto", "search"]:
                plan = self.answer(f"jugs 3 5 --goal 4 --steps {steps} --method {method}")["plan"]
                self.assertEqual([step["step"] for step in plan], numbers)

    def test_goal_0_is_told_from_goal_empty(self):
        for line in [
            "1 2 3 --goal 0",
            "1 2 3 --goal 0 --method search",
            "0 2 2 --goal 0,0,_",
            "--heaps 3 --total 9 --goal 0",
        ]:
            self.assertIn("--goal empty", self.output(f"stones {line}", code=1))
        self.assertNotIn("--goal empty", self.output("stones 1 2 --goal 0", code=1))
        self.assertEqual(self.answer("stones 0 1 2 --goal 0")["moves"], 0)

    def test_levels_alone_explores(self):
        self.assertEqual(sum(self.answer("jugs 3 5 --levels")["levels"]), 16)

    def test_too_many_steps_are_a_limit(self):
        answer = self.answer(f"jugs {10**17} {10**17 + 1} --goal {10**16} --steps all", code=3)
        self.assertEqual((answer["result"], answer["limit"]), ("unknown", "output"))

    def test_a_programs_arguments_pass_untouched(self):
        program = "sh -c 'echo \"$@\"' sh --json [a,b] -- --version"
        report = self.answer(f"stress boj-12886 -- {program}", code=1)
        self.assertEqual(report["got"].strip(), "--json [a,b] -- --version")

    def test_generated_args_solve_their_puzzle(self):
        lines = self.output("generate jugs --moves 6 --number 3 --json").splitlines()
        self.assertEqual(len(lines), 3)
        for line in lines:
            self.assertEqual(self.answer(shlex.join(json.loads(line)["args"]))["moves"], 6)

    def test_help_and_version(self):
        self.assertRegex(self.output("--version"), r"^decant \d+\.\d+\.\d+\n$")
        for name in COMMANDS:
            self.assertIn(f"\n  {name} ", self.output("--help"))
            self.assertIn("Examples:", self.output(f"{name} --help"))
            self.assertEqual(self.output(f"help {name}"), self.output(f"{name} -h"))

    def test_help_keeps_its_lines(self):
        self.assertIn("\nExamples:\n  decant jugs 3 5 --goal 4\n  decant ", self.output("--help"))
        self.assertIn(f"first N\n{' ' * 24}(default 1000)\n", self.output("jugs --help"))

    def test_examples_in_help_run(self):
        for name in ["jugs", "stones", "run", "generate"]:
            lines = re.findall(r"^  decant (.*)", self.output(f"{name} --help"), re.MULTILINE)
            self.assertTrue(lines)
            for line in lines:
                self.output(line)

    def test_completion(self):
        script = self.output("completion") + (
            'COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _decant; echo "${COMPREPLY[*]}"'
        )
        for typed, offered in {
            "ju": "jugs judge",
            "jugs 3 5 --po": "--pour-only --possible",
            "stones 1 2 --goal em": "empty",
            "judge boj-225": "boj-2251",
            "generate boj-225": "boj-2251",
            "run exam": "",
        }.items():
            words = ["bash", "-c", script, "bash", "decant", *typed.split()]
            self.assertEqual(subprocess.check_output(words, text=True).strip(), offered)
