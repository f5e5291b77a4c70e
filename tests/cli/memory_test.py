"""Every kind of question, short of memory, gives its usual answer or stops with exit code 3."""

import json
import resource

from harness import CommandTest, decant

MIB = 1 << 20

JUGS = "jugs 61 67 71 73 --method search"
QUESTIONS = [
    f"{JUGS} --goal 0,1,2,3",
    f"{JUGS} --goal 0,1,2,3 --cost water",
    f"{JUGS} --goal 0,1,2,3 --possible",
    f"{JUGS} --goal 0,1,2,3 --any-plan",
    f"{JUGS} --goal 0,1,2,3 --count",
    f"{JUGS} --goal 0,1,2,3 --plans 200",
    f"{JUGS} --explore --levels",
    f"{JUGS} --values 'A + 100 * B + 10000 * C + 1000000 * D'",
    "jugs 999999 1000000 --goal 500000 --method search",
    "stones --heaps 4 --total 600 --goal empty --hardest",
    "stones --heaps 4 --total 400..403 --goal empty --hardest",
    "run examples/pancakes.dec n=9 --explore",
    "run examples/pancakes.dec n=9 --explore --no-reduce",
    "run examples/pancakes.dec n=30 --explore --depth 4",
    "run examples/hanoi.dec discs=10 --count",
    "run examples/empty-a-heap.dec --hardest",
    "run examples/missionaries.dec n=300 seats=150",
]


def address_cap(size):
    return lambda: resource.setrlimit(resource.RLIMIT_AS, (size, size))


class Memory(CommandTest):
    def stops(self, done, wanted):
        if done.returncode != 3:
            self.assertEqual((done.returncode, done.stderr), (wanted.returncode, ""))
            self.assertTrue(done.stdout == wanted.stdout, "the answer has changed")
            return False
        answer = json.loads(done.stdout)
        self.assertEqual((answer["result"], answer["limit"]), ("unknown", "memory"))
        return True

    def test_each_question_answers_or_stops(self):
        plan = self.folder / "plan.txt"
        plan.write_text(self.output(QUESTIONS[0]))
        stops = 0
        for question in [*QUESTIONS, f"{QUESTIONS[0]} --check {plan}"]:
            line = f"{question} --json"
            wanted = decant(line)
            self.assertEqual(wanted.returncode, 0, line)
            for limit in ["1K", "1M", "12M"]:
                with self.subTest(line, memory=limit):
                    stops += self.stops(decant(f"{line} --memory {limit}"), wanted)
            for cap in [16, 32, 80]:
                with self.subTest(line, address_cap=cap):
                    done = decant(f"{line} --threads 4", preexec_fn=address_cap(cap * MIB))
                    stops += self.stops(done, wanted)
        self.assertGreater(stops, len(QUESTIONS))

    def test_input_that_does_not_fit_is_a_limit(self):
        done = decant("run /dev/zero --json", preexec_fn=address_cap(64 * MIB))
        self.assertEqual((done.returncode, json.loads(done.stdout)["limit"]), (3, "memory"))
