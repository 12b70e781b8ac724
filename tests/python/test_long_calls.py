"""Threads, forks, Ctrl-C and progress."""

import itertools
import os
import pty
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import chomp
import pytest
from conftest import PATIENCE

# Each would outlast the patience of a test.
ENDLESS = [
    'chomp.count("17x17", threads=1, {})',
    'chomp.count("3x1500", {})',
    'chomp.estimate("100x100", within=0.0005, {})',
    "chomp.census_p_positions(130, {})",
    "chomp.periods(third_row_up_to=400_000, {})",
    'chomp.grundy("inf,inf,300", {})',
]


@pytest.mark.parametrize("call", ENDLESS)
def test_ctrl_c_stops_the_work_and_leaves_the_interpreter_usable(interpreter, call):
    process = interpreter(f"""
        import os, signal
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            {call.format("progress=lambda _: print('working')")}
        except KeyboardInterrupt:
            print("then", chomp.count("3x3"))
    """)
    assert process.stdout.readline() == "working\n"
    process.send_signal(signal.SIGINT)
    out, errors = process.communicate(timeout=PATIENCE)
    assert (out.splitlines()[-1], errors) == ("then 1232", "")


def test_an_interrupted_listing_does_not_pass_for_a_whole_one(output_of):
    out = output_of("""
        import collections, itertools, signal
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        games = chomp.games("30x30")
        try:
            # The alarm is set by the same loop in C, so that only the listing can see it.
            alarm = map(signal.setitimer, [signal.ITIMER_REAL], [0.01])
            collections.deque(itertools.chain(alarm, games), 0)
        except KeyboardInterrupt:
            pass
        try:
            next(games)
        except RuntimeError as error:
            print(error)
    """)
    assert "interrupted" in out


def interrupted_at_each_step(call):
    """Makes a call again and again, with Ctrl-C before a later instruction of ours each time."""
    package = os.path.dirname(chomp.__file__)

    def trace(frame, event, _):
        frame.f_trace_opcodes = True
        if event == "opcode" and next(steps) == last:
            raise KeyboardInterrupt
        return trace if frame.f_code.co_filename.startswith(package) else None

    for last in itertools.count():
        steps = itertools.count()
        sys.settrace(trace)
        try:
            call()
        except KeyboardInterrupt:
            yield last
        else:
            assert last > 10
            return
        finally:
            sys.settrace(None)


def test_ctrl_c_at_any_step_leaves_later_calls_whole(tmp_path, capsys):
    def call():
        chomp.plan(chomp.count, "2x2")
        chomp.count("2x2", progress=True, checkpoint=tmp_path)

    for _ in interrupted_at_each_step(call):
        assert chomp.count("2x2", checkpoint=tmp_path) == 10


def test_ctrl_c_at_any_step_of_a_listing_loses_no_item_in_silence():
    whole, listings = list(chomp.positions(chomp.divisors(12))), []

    def call():
        listings[:] = [chomp.positions(chomp.divisors(12))]
        next(listings[0])

    outcomes = set()
    for _ in interrupted_at_each_step(call):
        while listings:
            try:
                assert list(listings.pop()) == whole
            except RuntimeError as error:
                outcomes.add(str(error))
    assert outcomes == {"this listing was interrupted and may lack items: ask again"}


def test_other_threads_run_during_a_call():
    class Enough(Exception):
        pass

    started, answered = threading.Event(), threading.Event()

    def watch(_):
        started.set()
        if answered.is_set():
            raise Enough

    with ThreadPoolExecutor() as pool:
        long = pool.submit(chomp.count, "17x17", threads=1, progress=watch)
        assert started.wait(PATIENCE)
        assert chomp.count("3x3") == 1232
        answered.set()
        assert isinstance(long.exception(PATIENCE), Enough)


def test_threads_agree_and_share_a_table():
    bars, ends = [chomp.bar(rows, 8) for rows in range(1, 9)] * 3, []
    table = chomp.Table("8x8", progress=lambda at: ends.append(at["done"] == 1))
    with ThreadPoolExecutor(8) as pool:
        counted, read = pool.map(chomp.count, bars), pool.map(table.count, bars)
        assert list(counted) == list(read) == [chomp.count(bar) for bar in bars]
    assert ends.count(True) == 1


def test_a_forked_child_works_after_a_first_call_and_during_one(output_of):
    out = output_of("""
        import multiprocessing, threading, warnings
        warnings.simplefilter("ignore", DeprecationWarning)
        table = chomp.Table("9x9")

        def work(threads):
            return (
                chomp.count("10x10", threads=threads), chomp.solve("3x3x3", threads=threads),
                chomp.estimate("9x9", samples=5000, threads=threads), table.grundy("8x9"),
                chomp.census(12, threads=threads), list(chomp.positions("4x4", threads=threads)),
            )

        def go_on(_):
            try:
                return sum(1 for _ in games)
            except RuntimeError as error:
                return str(error)

        first, games = work(2), chomp.games("30x30")
        threading.Thread(target=chomp.count, args=["17x17"], daemon=True).start()
        with multiprocessing.get_context("fork").Pool(2) as pool:
            assert pool.map(work, [1, 2, 1, 2]) == [first] * 4
            print(pool.apply(go_on, [0]))
    """)
    assert "another process" in out


def test_progress_ends_at_one():
    seen = []
    chomp.count("11x11", progress=seen.append)
    assert seen[-1]["done"] == 1
    assert all(0 <= at["done"] <= 1 for at in seen)


def test_a_terminal_is_shown_a_bar_unasked(interpreter):
    ours, theirs = pty.openpty()
    interpreter('chomp.count("17x17", threads=1)', stderr=theirs)
    os.close(theirs)
    shown = b""
    while b"%" not in shown:
        shown += os.read(ours, 1000)
    os.close(ours)
    assert shown.startswith(b"\r")


def test_a_pipe_is_shown_a_bar_only_if_asked(capsys):
    chomp.count("11x11")
    assert capsys.readouterr() == ("", "")
    chomp.count("11x11", progress=True)
    assert "% |" in capsys.readouterr().err
