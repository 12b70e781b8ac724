"""Checkpoints and result files pass between Python and the command line."""

import json
import typing
from pathlib import Path

import chomp
import pytest

RESULTS = Path(__file__).parents[2] / "results" / "runs"


def games(side):
    return chomp.show(RESULTS / "games-19x19.json")[side, side]


def test_a_checkpoint_begun_in_python_resumes_under_mpirun(cli, tmp_path):
    def interrupt(progress):
        if progress["done"] > 0.05:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        chomp.count("13x13", checkpoint=tmp_path, threads=1, progress=interrupt)
    assert 0 < chomp.status(tmp_path)["done"] < 1
    assert int(cli("resume", tmp_path, workers=2)) == games(13)
    assert chomp.status(tmp_path)["complete"]


@pytest.mark.parametrize("finish", [chomp.resume, lambda it: chomp.count("10x10", checkpoint=it)])
def test_a_checkpoint_begun_under_mpirun_resumes_in_python(cli, tmp_path, finish):
    begin = ["count", "10x10", "--method", "layered", "--checkpoint", tmp_path]
    cli(*begin, "--time-limit", "0.001s", workers=2, status=75)
    assert not chomp.status(tmp_path)["complete"]
    assert finish(tmp_path) == games(10)


def test_a_checkpoint_of_another_job_is_refused(tmp_path):
    chomp.count("5x5", checkpoint=tmp_path)
    with pytest.raises(ValueError, match="5x5"):
        chomp.count("6x6", checkpoint=tmp_path)


@pytest.mark.parametrize(
    "ask",
    [
        lambda **it: chomp.count("6x6", **it),
        lambda **it: chomp.solve("2x7", **it),
        lambda **it: chomp.solve(chomp.poset([("a", "b"), ("b", "c")]), **it),
        lambda **it: chomp.count_by_bites("4x4", **it),
        lambda **it: chomp.every_bar(chomp.solve, "4x5", **it),
        lambda **it: chomp.census_by_grundy(9, **it),
        lambda **it: chomp.periods([120], **it),
    ],
)
def test_a_result_file_holds_the_answer_and_verifies(cli, tmp_path, ask):
    file = tmp_path / "answer.json"
    assert ask(record=file) == chomp.show(file)
    assert chomp.verify(file, recompute=True)["recomputed"]
    cli("verify", file)


def test_a_count_is_tested_by_fresh_primes(tmp_path):
    file = tmp_path / "answer.json"
    chomp.count("6x6", record=file)
    assert chomp.verify(file)["recomputed"] is False
    verdict = chomp.verify(file, primes=2)
    assert (verdict["recomputed"], verdict["repeated"], len(verdict["primes"])) == (True, False, 2)
    assert not set(map(str, verdict["primes"])) & set(
        json.loads(file.read_text())["recipe"]["moduli"]
    )
    assert chomp.plan(chomp.verify, file, primes=2)["job"] == "recompute count 6x6"
    for call, cause in [
        (lambda: chomp.verify(file, primes=0), "prime"),
        (lambda: chomp.verify(file, primes=1, record=tmp_path / "second.json"), "no record"),
        (lambda: chomp.plan(chomp.verify, file), "no job"),
        (lambda: chomp.render(chomp.verify, file), "question"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()


def test_parts_are_merged_and_resumed(cli, tmp_path):
    parts, whole = [tmp_path / "here", tmp_path / "there"], tmp_path / "all"
    for number, part in enumerate(parts, 1):
        cli("count", "10x10", "--method", "layered", "--part", f"{number}/2", "--checkpoint", part)
    first = chomp.merge(parts[0], checkpoint=whole)
    assert 0 < first["passes_added"] < first["passes"]
    assert chomp.plan(chomp.resume, whole)["passes"] == first["passes"] - first["passes_added"]
    assert chomp.merge(parts, checkpoint=whole)["passes_finished"] == first["passes"]
    assert chomp.resume(whole) == games(10)
    chomp.count("3x3", checkpoint=tmp_path / "other")
    with pytest.raises(ValueError, match="3x3"):
        chomp.merge(*parts, tmp_path / "other", checkpoint=whole)


def test_dicts_have_the_keys_of_the_json_and_of_their_types(cli, tmp_path):
    file, saved = tmp_path / "answer.json", tmp_path / "saved"
    chomp.count("6x6", record=file, checkpoint=saved)
    for ours, function, command in [
        (
            chomp.plan(chomp.count, "9x9", nodes=2, threads=4, memory="8G", network="1G"),
            chomp.plan,
            ["plan", "count", "9x9", "--nodes=2", "--threads=4", "--memory=8G", "--network=1G"],
        ),
        (chomp.status(saved), chomp.status, ["status", saved]),
        (chomp.verify(file, recompute=True), chomp.verify, ["verify", file, "--recompute"]),
    ]:
        theirs = json.loads(cli(*command, "--format", "json"))
        # A plan's times come from a trial run.
        times = {"seconds", "computing_seconds"}
        shared = theirs.keys() - {"format_version", "command", "positions", *times}
        plain = json.loads(json.dumps(ours))
        assert {key: plain[key] for key in shared} == {key: theirs[key] for key in shared}
        assert ours.keys() == typing.get_type_hints(function)["return"].__annotations__.keys()


def test_a_changed_result_file_fails(tmp_path):
    file = tmp_path / "answer.json"
    chomp.count("3x3", record=file)
    file.write_text(file.read_text().replace('"1232"', '"1233"'))
    with pytest.raises((ValueError, RuntimeError), match=r"checksum|answer"):
        chomp.verify(file)


def test_a_result_file_that_cannot_be_written_is_refused_before_the_work(tmp_path):
    with pytest.raises(ValueError, match="directory"):
        chomp.count("17x17", record=tmp_path / "missing" / "answer.json")
