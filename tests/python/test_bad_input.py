import itertools

import chomp
import numpy
import pytest
from chomp import chocolate

REFUSED = {
    "not a position": (lambda: chomp.count("four by four"), "four"),
    "rows that grow": (lambda: chomp.count([2, 3]), "longer"),
    "a negative row": (lambda: chomp.count([3, -1]), "-1"),
    "a fraction": (lambda: chomp.count([2.5]), "2.5"),
    "a huge row": (lambda: chomp.count([10**5000]), "bits"),
    "text for a row": (lambda: chomp.count(["3x3"]), "row length"),
    "a number": (lambda: chomp.count(7), "a position is"),
    "a set": (lambda: chomp.count({3, 2}), "a position is"),
    "a dict": (lambda: chomp.count({3: 1}), "a position is"),
    "bytes": (lambda: chomp.count(b"3x3"), "a position is"),
    "a matrix": (lambda: chomp.count(numpy.ones((2, 2), int)), "a position is"),
    "endless rows": (lambda: chomp.count(range(10**9, 0, -1)), "more than"),
    "a lone surrogate": (lambda: chomp.count("\ud800"), "surrogate"),
    "nobody to move": (lambda: chomp.solve([]), "empty"),
    "an infinite count": (lambda: chomp.count("inf,3"), "infinite"),
    "a bound on nothing": (lambda: chomp.solve("3x3", up_to=5), "finite"),
    "modulus 0": (lambda: chomp.count("3x3", mod=0), f"mod .* from 2 to {2**62}"),
    "no threads": (lambda: chomp.count("3x3", threads=0), "threads"),
    "no size": (lambda: chomp.count("3x3", memory="lots"), "memory"),
    "no meter": (lambda: chomp.count("3x3", progress="yes"), "progress"),
    "no path": (lambda: chomp.count("3x3", checkpoint=True), "checkpoint"),
    "a cycle": (lambda: chomp.poset([("a", "b"), ("b", "a")]), "cycle"),
    "no pair": (lambda: chomp.poset(["ab"]), "pair"),
    "like labels": (lambda: chomp.poset([(1, "1")]), "alike"),
    "endless pairs": (lambda: chomp.poset(itertools.repeat((1, 2))), "more than"),
    "divisors of 0": (lambda: chomp.divisors(0), "from 1"),
    "outside a table": (lambda: chomp.Table("3x3").grundy([4]), "inside"),
    "a table of a box": (lambda: chomp.Table("2x2x2"), "row lengths"),
    "nodes and workers": (lambda: chomp.plan(chomp.count, "3x3", nodes=2, workers=2), "chooses"),
    "nothing to merge": (lambda: chomp.merge([], checkpoint="all"), "at least one"),
    "no question": (lambda: chomp.plan(print, "3x3"), "question"),
    "no table": (lambda: chomp.every_bar(chomp.count_by_bites, "3x3"), "every_bar"),
    "no format": (lambda: chomp.render(chomp.count, "3x3", format="pdf"), "pdf"),
    "no theorem": (lambda: chomp.theorem("fermat", up_to=3), "fermat"),
    "an illegal game": (lambda: chomp.replay("2x2", [(2, 2), (2, 2)]), "bite 2"),
    "an illegal bite": (lambda: chomp.Play("2x2").bite((3, 1)), "3"),
    "a bad height": (lambda: chocolate.Bar("z//", 1, 2), "z//"),
    "a count of cuts": (lambda: chomp.count(chocolate.Bar("z", 1, 2)), "chocolate"),
    "no checkpoint": (lambda: chomp.resume("no-such-directory"), "no-such-directory"),
    "no result file": (lambda: chomp.show(__file__), "result file"),
}


@pytest.mark.parametrize(("call", "cause"), REFUSED.values(), ids=REFUSED)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_the_range_of_a_modulus_is_the_one_that_is_named():
    assert (chomp.count("3x3", mod=2), chomp.count("3x3", mod=2**62)) == (0, 1232)


@pytest.mark.parametrize(
    "ask", [chomp.census, chomp.census_by_bites, chomp.census_by_grundy, chomp.census_p_positions]
)
def test_too_little_is_not_called_too_large(ask):
    with pytest.raises(ValueError, match="from 1") as raised:
        ask(0)
    assert not isinstance(raised.value, MemoryError)


def test_a_misspelt_option_is_not_ignored():
    with pytest.raises(TypeError, match="modulo"):
        chomp.count("3x3", modulo=7)


@pytest.mark.parametrize(
    "call",
    [
        lambda **options: chomp.count("16x16", memory="1M", **options),
        lambda **options: chomp.count("200x200", **options),
        lambda **options: chomp.positions("15x15", memory=1000, **options),
        lambda **options: chomp.Table("25x25", **options).count([2, 1]),
    ],
)
def test_a_job_that_cannot_fit_is_refused_before_any_work(call):
    progress = []
    with pytest.raises(MemoryError, match=r"need|too large"):
        call(progress=progress.append)
    assert progress == []
