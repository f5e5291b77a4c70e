import json
import math
import pickle
from xml.etree import ElementTree

import decant
import pytest

COUNTER = """
enum Mood { calm, cross }
param top = 3
param word = "ab"
var x: 0..top = 0
var mood: Mood = calm
var lit[i in 0..<2]: bool = false
var letter: word = word[0]
move up { require x < top; x += 1; mood = cross; lit[1] = true }
goal x == top
"""


@pytest.mark.parametrize("method", ["auto", "search"])
def test_a_plan_is_a_sequence_of_steps(method):
    answer = decant.jugs(3, 5).solve(goal=4, method=method)
    assert answer and answer.method == ("search" if method == "search" else "formula")
    assert (answer.moves, answer.cost, answer.start, answer.optimal) == (6, 6, (0, 0), True)
    assert answer.plan[0] == decant.Step(1, "fill B", (0, 5))
    assert answer.plan[-1].state == (3, 4)
    assert [step.number for step in answer.plan[::-2]] == [6, 4, 2]
    with pytest.raises(IndexError):
        answer.plan[6]


def test_goals_of_every_form():
    jugs = decant.jugs(3, 5)
    for goal in [4, (None, 4), [3, 4], "_,4", b"_,4", "3 < B < 5"]:
        assert jugs.solve(goal).moves == 6
    assert jugs.solve(total=8).moves == 2
    assert jugs.solve(4, plan=False).plan is None
    assert jugs.solve(0).start == (0, 0)


def test_rules_of_jugs():
    assert decant.jugs(8, 5, 3, start=(8, 0, 0), pour_only=True).solve((4, 4, 0)).moves == 7
    assert decant.jugs(3, 5, start="full", tap=False).solve((0, 3)).moves == 2
    assert not decant.jugs(3, 5, drain=False).possible((1, 0))
    assert decant.jugs(5, 3, cost="water").solve((4, None)).cost == 19


def test_long_plans_are_lazy_and_numbers_exact():
    jugs = (56236215909525639, 637005806543954174)
    goal = (0, 44551469363583333)
    plan = decant.jugs(*jugs).solve(goal).plan
    assert len(plan) == 351296222674744489
    assert plan[175648111337372243:][0].state == (50393842636554486, 0)
    assert decant.jugs(*jugs, cost="water").solve(goal).cost == 27229479471007990548310250088122406
    assert "more steps" in str(decant.jugs(*jugs).solve(goal))


def test_a_number_with_more_digits_than_python_reads_at_once():
    sizes = [10**18 - i for i in range(300)]
    surface = math.prod(size + 1 for size in sizes) - math.prod(size - 1 for size in sizes)
    answer = decant.jugs(*sizes).explore()
    assert answer.states == surface
    assert "states=" in repr(answer)


def test_a_search_gives_every_step_of_a_long_plan():
    plan = decant.jugs(1, 5000).solve((0, 2500), method="search").plan
    assert len(plan) == 5000 and plan[-1].state == (0, 2500)


def test_impossible_and_unknown_are_told_apart():
    impossible = decant.jugs(6, 9).solve(5)
    assert (bool(impossible), impossible.result, impossible.plan) == (False, "impossible", None)
    assert "multiples of 3" in impossible.reason
    unknown = decant.jugs(3, 5).solve(4, depth=5)
    assert (bool(unknown), unknown.result, unknown.limit, unknown.depth) == (
        False,
        "unknown",
        "depth",
        5,
    )


def test_the_other_questions():
    jugs = decant.jugs(3, 5)
    assert jugs.count((3, 5)).count == 2
    assert [plan[0].move for plan in jugs.plans(5, (3, 5)).plans] == ["fill A", "fill B"]
    assert decant.stones(11, 15, 22).any_plan().optimal is False
    assert jugs.values("A + B", where="A == 3").values == [3, 4, 5, 6, 7, 8]
    assert jugs.check(jugs.solve(4).plan, 4).shortest
    assert "step 2" in jugs.check(["fill A", "fill A"], 4).reason
    assert not jugs.check("fill A", 4)
    assert jugs.solve(4, explain=True).explanation


def test_exploring_counts_levels_unless_that_is_out_of_reach():
    small = decant.jugs(3, 5).explore()
    assert (small.states, small.depth, small.complete) == (16, 7, True)
    assert sum(small.levels) == 16
    huge = decant.jugs(10**18, 10**18 - 1)
    assert (huge.explore().states, huge.explore().levels) == (4 * 10**18 - 2, None)
    assert huge.explore(levels=True).limit == "output"
    assert huge.explore(depth=2).levels == [1, 2, 3]
    assert huge.values("A").count == 10**18 + 1


def test_a_sweep_reports_records_as_it_finds_them():
    told = []
    sweep = decant.splits(3, range(1, 30)).hardest("empty", on_record=told.append)
    assert [record.total for record in told] == [3, 6, 11, 15, 23, 27]
    assert repr(sweep.records) == repr(told)
    assert len(sweep.table) == 27
    assert decant.splits(3, 27).hardest("empty").start == sweep.start


def test_lists_reach_a_param_as_values():
    rules = (
        "param p = 0; param q = 0; var x: 0..1 = 0; goal sum(p) == q[0] and q[1:] == [true, [3]]"
    )
    puzzle = decant.loads(rules, p=range(3_000_000), q=(sum(range(3_000_000)), True, [3]))
    assert puzzle.solve().moves == 0
    assert pickle.loads(pickle.dumps(puzzle)).solve().moves == 0
    with pytest.raises(decant.InputError, match="the param p"):
        decant.loads(rules, p=[1.5])


def test_a_rule_files_states_go_by_name():
    counter = decant.loads(COUNTER, top=2, word='é"')
    state = {"x": 2, "mood": "cross", "lit": [False, True], "letter": "é"}
    assert counter.solve().plan[-1].state == state
    assert counter.values("mood").values == ["calm", "cross"]
    assert decant.loads(COUNTER, "top=2+2").solve().moves == 4


def test_endless_counts():
    rules = "var x: 0..1 = 0\nmove wait { cost 0 }\nmove go { x = 1 }\ngoal x == 1"
    assert decant.loads(rules).count().count == math.inf


def test_the_examples_are_installed():
    pancakes = decant.load(decant.EXAMPLES / "pancakes.dec", n=4)
    assert pancakes.explore().levels == [1, 3, 6, 11, 3]
    assert decant.load(decant.EXAMPLES / "jugs.dec", cap=(3, 5), want=[3, 4]).solve().moves == 6


def test_answers_show_themselves():
    for answer in [
        decant.jugs(3, 5).solve(4),
        decant.jugs(6, 9).solve(5),
        decant.stones(1, 2, 3).explore(),
        decant.judge_check("boj-14867", "3 7 3 2", "8"),
    ]:
        assert ElementTree.fromstring(answer._repr_svg_()).tag.endswith("svg")
        assert json.loads(answer.to_json())["result"] == answer.result
        assert answer.result in repr(answer) and str(answer)
    assert decant.jugs(3, 5).solve(4).to_dot().startswith("digraph")


def test_judges():
    for problem in decant.judge_problems():
        output = decant.judge(problem, problem.sample_input)
        assert decant.judge_check(problem.name, problem.sample_input, output)
    assert not decant.judge_check("boj-14867", b"3 7 3 2", b"8")
    with pytest.raises(decant.Unanswered) as stopped:
        decant.judge(
            "boj-14867", "999999999999 1000000000000 0 500000000000", method="search", time=0.05
        )
    assert stopped.value.answer.limit == "time"


def test_generating():
    exercises = decant.generate("stones", moves=4, number=5, goal="empty")
    for exercise in exercises:
        assert decant.stones(*exercise.answer.start).solve("empty").moves == 4
    with pytest.raises(decant.Unanswered) as short:
        decant.generate("jugs", moves=2, size=2, number=100, largest=3)
    assert short.value.answer.result == "impossible"
    assert 0 < len(short.value.exercises) < 100


def test_exploring_up_to_symmetry_counts_orbits():
    answer = decant.jugs(3, 3).explore(up_to_symmetry=True)
    assert (answer.states, answer.symmetries) == (3, 2)
    assert decant.jugs(3, 3).explore().symmetries is None
