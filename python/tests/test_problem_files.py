"""Problem files from Python."""

import pickle
from pathlib import Path

import decant
import pytest

LIFT = """
param up = 5
input floors: 2..100
var at: 1..floors = 1
move press(d in [up, -3]) { require at + d in 1..floors; at += d }
goal at == floors
print answer.path(at) if answer.solved else "stairs"
"""


def test_a_path_a_text_or_a_name(tmp_path: Path) -> None:
    path = tmp_path / "lift.dec"
    path.write_text(LIFT)
    assert decant.judge(path, "6") == decant.judge(str(path), b"6") == "1 6\n"
    assert decant.judge(decant.loads_problem(LIFT, up=6), "6") == "stairs\n"
    assert decant.judge("boj-1697", "5 17") == "4\n"
    with pytest.raises(decant.InputError, match="floors can be at most 100"):
        decant.judge(path, "101")


def test_a_loaded_file_keeps_its_params() -> None:
    text = "param p = [0]\ninput n: 0..1\nvar x: 0..1 = 0\nprint sum(p)"
    problem = decant.loads_problem(text, p=iter([1, 2, 3]))
    for same in [problem, problem, pickle.loads(pickle.dumps(problem))]:
        assert decant.judge(same, "1") == "6\n"


def test_any_best_plan_passes() -> None:
    assert decant.judge_check("boj-13913", "5 17", "4 5 10 9 18 17").valid
    assert not decant.judge_check(decant.loads_problem(LIFT), "6", "1 5 6").valid


def test_any_question_of_the_first_case() -> None:
    puzzle = pickle.loads(pickle.dumps(decant.loads_problem(LIFT).puzzle("10")))
    assert puzzle.solve().moves == 5
    assert puzzle.solve("at == floors - 4").moves == 1


def test_generated_inputs() -> None:
    lift = decant.loads_problem(LIFT)
    exercises = decant.generate(lift, moves=range(4, 9), number=3)
    assert len({exercise.statement for exercise in exercises}) == 3
    for exercise in exercises:
        floors = decant.judge(lift, exercise.statement).split()
        assert len(floors) - 1 == exercise.answer.moves in range(4, 9)
