"""A call may use the memory that is left, and no more."""

import textwrap

import chomp
import pytest

PREAMBLE = """
import os, resource, threading
from concurrent.futures import ThreadPoolExecutor

MIB = 1 << 20

def figure(name):
    with open("/proc/self/status") as lines:
        return next(int(line.split()[1]) >> 10 for line in lines if line.startswith(name))

def slurm(mebibytes):
    os.environ["SLURM_MEM_PER_NODE"] = str(mebibytes)

def pbs(mebibytes):
    os.environ["PBS_JOBID"] = "1.server"
    resource.setrlimit(resource.RLIMIT_RSS, (mebibytes * MIB, resource.RLIM_INFINITY))

def left():
    return chomp.plan(chomp.count, "3x3")["memory_limit"] / MIB

def fits(function, *arguments, **options):
    try:
        function(*arguments, **options)
    except MemoryError:
        return False
    return True
"""


@pytest.fixture
def check(output_of):
    """Runs a script in an interpreter of its own, since it sets limits."""
    return lambda script: output_of(PREAMBLE + textwrap.dedent(script))


@pytest.mark.parametrize("scheduler", ["slurm", "pbs"])
def test_what_the_session_holds_is_not_allowed_again(check, scheduler):
    check(f"""
        {scheduler}(300)
        held = b"x" * ((250 - figure("VmRSS")) * MIB)
        assert not fits(chomp.grundy, "15x16")
        assert not fits(chomp.grundy, "15x16", memory="1G")
        assert not fits(chomp.Table("14x14").count, [2, 1])
        assert chomp.count("3x3") == 1232
        assert figure("VmHWM") < 300
        del held
        assert left() > 200
    """)


def test_calls_that_start_together_stay_within_the_limit(check):
    check("""
        limit, start = figure("VmRSS") + 110, threading.Barrier(6)
        slurm(limit)

        def call(_):
            start.wait()
            return fits(chomp.grundy, "14x15", threads=1)

        with ThreadPoolExecutor(6) as pool:
            assert sum(pool.map(call, range(6))) >= 2
        assert figure("VmHWM") <= limit
    """)


def test_a_running_call_counts_once_and_not_in_a_forked_child(check):
    check("""
        slurm(figure("VmRSS") + 1000)
        need = chomp.plan(chomp.grundy, "15x16", threads=1)["memory"] / MIB
        before, held, seen = left(), figure("VmRSS"), []

        def watch(_):
            seen.append(left())
            if figure("VmRSS") > held + need / 2:
                raise KeyboardInterrupt
            if len(seen) == 1:
                if os.fork() == 0:
                    os._exit(left() < before - need + 20)
                assert os.wait()[1] == 0

        try:
            chomp.grundy("15x16", threads=1, progress=watch)
        except KeyboardInterrupt:
            pass
        assert len(seen) > 1 and all(abs(before - need - it) < 20 for it in seen), seen
        assert left() > before - need / 2
    """)


def test_a_lazy_listing_keeps_its_memory_reserved(check):
    check("""
        slurm(figure("VmRSS") + 1000)
        need, before = chomp.plan(chomp.positions, "16x16")["memory"] / MIB, left()
        listing = chomp.positions("16x16")
        assert need > 50 and abs(before - need - left()) < 20
    """)


def test_the_sweeps_of_a_table_share_its_memory():
    memory = int(chomp.plan(chomp.every_position, chomp.count, "10x10")["memory"]) + 1
    assert chomp.Table("10x10", memory=memory).count([3, 2]) == 29
    table = chomp.Table("10x10", memory=memory)
    assert table.solve([3, 3]) == [(2, 3)]
    with pytest.raises(MemoryError, match="needs"):
        table.count([3, 2])
    assert table.solve([2, 1]) == []


def test_tables_add_up_against_the_limit_of_the_session(check):
    check("""
        limit, tables = figure("VmRSS") + 60, [chomp.Table("10x10", threads=1) for _ in range(40)]
        slurm(limit)
        with ThreadPoolExecutor(3) as pool:
            swept = sum(pool.map(lambda table: fits(table.count, [3, 2]), tables))
        assert 2 <= swept < len(tables), swept
        assert figure("VmHWM") <= limit
        tables.clear()
        assert chomp.Table("10x10").count([3, 2]) == 29
    """)
