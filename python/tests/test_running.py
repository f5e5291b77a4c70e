"""Mistakes, threads, callbacks and signals."""

import itertools
import signal
import subprocess
import sys
import threading

import decant
import pytest

ENDLESS = decant.load(decant.EXAMPLES / "hanoi.dec", discs=30)


def command_line_message(*words):
    done = subprocess.run([sys.executable, "-m", "decant", *words], capture_output=True, text=True)
    assert done.returncode == 2
    return done.stderr.removeprefix("decant: ").strip()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: decant.jugs(3, 10**30), ["jugs", "3", str(10**30)]),
        (lambda: decant.jugs(3.5, 5), ["jugs", "3.5", "5"]),
        (lambda: decant.jugs(3, 5, start=(4, 0)), ["jugs", "3", "5", "--start", "4,0"]),
        (lambda: decant.judge("boj-2215", ""), ["judge", "boj-2215"]),
    ],
)
def test_bad_input_raises_the_command_lines_message(call, words):
    with pytest.raises(decant.InputError) as raised:
        call()
    assert str(raised.value) == command_line_message(*words)


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda: decant.jugs(3, 5).solve(), "explore"),
        (lambda: decant.jugs(3, 5, pour_only=True), r"as in start=\[0,5\]$"),
        (lambda: decant.jugs(3, 5).solve((1, 2, 3)), "^goal lists 3 amounts"),
        (lambda: decant.stones(3, 5).solve("Z == 1"), "^goal:1:1: unknown name 'Z'"),
        (lambda: decant.jugs(3, 5).count(), "such as goal=4 or total=7"),
        (lambda: decant.splits(3, range(3, 9)).solve(), r"only hardest\(\) sweeps"),
        (lambda: decant.generate("jugs", moves=1, size=0), "^size must be"),
        (lambda: decant.jugs(3, 5).solve(4, total=4), "not both"),
        (lambda: decant.jugs(3, 5).solve(4, depth=-1), "-1"),
        (lambda: decant.jugs(3, 5).solve(4, time="soon"), "soon"),
        (lambda: decant.jugs(3, 5).solve(4, method="guess"), "guess"),
        (lambda: decant.jugs(3, 5).solve("A == \udc80"), "UTF-8"),
        (lambda: decant.jugs(3, 5, cost="time"), "time"),
        (lambda: decant.jugs(3, 5, start="35"), "35"),
        (lambda: decant.splits(3, range(3, 9, 2)), "by 1"),
        (lambda: decant.load("no-such-file.dec"), "no-such-file"),
        (lambda: decant.loads("var x: 0..1 = 0", n=1), "'n'"),
        (lambda: decant.generate("cups", moves=1), "cups"),
        (lambda: decant.generate("boj-1697", moves=range(2, 9, 3)), "by 1"),
        (lambda: decant.generate("boj-1697", moves=3, largest=9), "only for jugs and stones"),
        (lambda: decant.loads("param p = 0", p={"a": 1}), "dict"),
        (lambda: decant.jugs(3, 5, start={0: 3, 1: 2}), "dict"),
        (lambda: decant.jugs(3, 5).solve(4, progress=True), "^progress must be a function"),
        (lambda: decant.jugs(3, 5, tap=0), "with no tap"),
        (lambda: decant.loads("input n: 0..1"), r"load_problem\(\)\.puzzle"),
        (lambda: decant.loads_problem("input (("), "^problem:1:"),
    ],
)
def test_other_mistakes_are_named(call, named):
    with pytest.raises(decant.InputError, match=named):
        call()


@pytest.mark.parametrize("word", ["\udc80", "5\0x", "auto\0", "equal\0"])
@pytest.mark.parametrize(
    "call",
    [
        lambda word: decant.jugs(3, word),
        lambda word: decant.jugs(3, 5).solve(4, time=word),
        lambda word: decant.jugs(3, 5).solve(4, method=word),
        lambda word: decant.generate("stones", moves=1, goal=word),
        lambda word: decant.judge(word, ""),
    ],
)
def test_a_string_that_is_no_c_string_is_refused(call, word):
    with pytest.raises(decant.InputError):
        call(word)


def test_advice_is_python():
    assert "goal='empty'" in decant.stones(1, 2, 4).solve(0).reason


def test_an_unknown_keyword_is_a_type_error():
    with pytest.raises(TypeError, match="treads"):
        decant.jugs(3, 5).solve(4, treads=None)


def test_progress_can_stop_a_search():
    seen = []

    def watch(progress):
        seen.append(progress.states)
        return None if len(seen) < 2 else False

    assert ENDLESS.solve(progress=watch).limit == "interrupt"
    assert len(seen) == 2 and seen[0] <= seen[1]


def test_a_callbacks_exception_comes_out():
    with pytest.raises(ZeroDivisionError):
        ENDLESS.solve(progress=lambda progress: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        decant.splits(3, range(3, 9)).hardest(on_record=lambda record: 1 / 0)


def test_a_signal_stops_a_search_while_other_threads_run():
    # With no callback, no Python runs in this thread, so the other runs only if the GIL is free.
    main = threading.main_thread().ident
    timer = threading.Timer(0.2, signal.pthread_kill, (main, signal.SIGINT))
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            ENDLESS.solve(time=200)
    finally:
        signal.signal(signal.SIGINT, before)


SLOW_THEN_WRONG = "".join(
    [
        "var x: 0..10**6 = 0\n",
        *(f"move m{i}(k in 0..<4000) {{ x = (x * {i + 2} + k) % 999983 }}\n" for i in range(45)),
        "move last { x = x[0] }",
    ]
)


@pytest.mark.parametrize(
    "load",
    [
        lambda: decant.loads(SLOW_THEN_WRONG),
        lambda: decant.loads("param p = 0", p=itertools.chain(range(19_000_000), [{}])),
    ],
)
def test_a_signal_stops_loading_before_it_comes_to_a_mistake(load):
    def ring(*_):
        raise TimeoutError

    before = signal.signal(signal.SIGVTALRM, ring)
    try:
        with pytest.raises(TimeoutError):
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.01)
            load()
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def test_limits_stop_a_search():
    assert ENDLESS.solve(time=0.05).limit == "time"
    assert ENDLESS.solve(memory=2**20).limit == ENDLESS.solve(memory=1e6).limit == "memory"


def test_a_work_folder_is_resumed_and_refuses_another_puzzle(tmp_path):
    pancakes = decant.load(decant.EXAMPLES / "pancakes.dec", n=9)
    assert pancakes.explore(work=tmp_path, time=1e-9).limit == "time"
    shown = []
    answer = pancakes.explore(work=tmp_path, on_level=lambda *level: shown.append(level))
    assert shown == list(enumerate(pancakes.explore().levels)) == list(enumerate(answer.levels))
    with pytest.raises(decant.InputError, match="another puzzle"):
        ENDLESS.solve(work=str(tmp_path))


@pytest.mark.parametrize(
    "work",
    [
        "hanoi.solve()",
        "hanoi.solve(progress=lambda progress: time.sleep(0.01))",
        "decant.splits(3, range(3, 40000)).hardest('empty', on_record=lambda _: time.sleep(0.01))",
        "[decant.jugs(3, 5, 8).explore().to_svg() for _ in range(10**9)]",
    ],
)
def test_python_exits_cleanly_while_a_daemon_thread_works(work):
    script = f"""
import decant, threading, time
class SlowToGo:  # keeps Python in its shutdown until the thread has asked for the GIL
    def __del__(self, sleep=time.sleep): sleep(0.3)
decant.slow = SlowToGo()
hanoi = decant.load(decant.EXAMPLES / "hanoi.dec", discs=30)
threading.Thread(target=lambda: {work}, daemon=True).start()
time.sleep(0.2)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
