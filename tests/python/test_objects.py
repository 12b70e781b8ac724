"""Positions and solutions draw themselves, compare, hash and pickle."""

import copy
import pickle
from xml.etree import ElementTree

import chomp
import pytest
from chomp import chocolate

MARKUP = '<script>"&'
MAKERS = [
    lambda: chomp.bar(3, 4),
    lambda: chomp.Diagram([4, 2, 1]),
    lambda: chomp.box(2, 2, 3),
    lambda: chomp.box(2, 2, 2, 2),
    lambda: chomp.divisors(36),
    lambda: chomp.Board("4,3/1"),
    lambda: chomp.Board("heights 2,1;1"),
    lambda: chomp.Board("3xinf"),
    lambda: chomp.poset([(0, MARKUP), (0, (1, 2)), ((1, 2), 3)]),
    lambda: chocolate.Bar("z/2", 2, 5),
    lambda: chomp.faces([[1, 2], [2, 3]]),
    lambda: chomp.divisors(36).bite(12),
    lambda: chomp.Board("4,3/1").bite((1, 2)),
]


def drawing(thing):
    return ElementTree.fromstring(thing._repr_svg_())


@pytest.mark.parametrize("make", MAKERS)
def test_positions_and_their_solutions_are_values(make):
    for first, second in [(make(), make()), (chomp.solve(make()), chomp.solve(make()))]:
        for other in (second, pickle.loads(pickle.dumps(first)), copy.deepcopy(first)):
            assert type(other) is type(first)
            assert other == first
            assert hash(other) == hash(first)
            assert other._repr_svg_() == first._repr_svg_()


def test_different_positions_differ():
    assert len({make() for make in MAKERS}) == len(MAKERS)
    assert chomp.poset([(1, 2), (1, 3)]) == chomp.poset([(1, 3), (1, 2)]) != chomp.poset([(1, 2)])


@pytest.mark.parametrize("make", MAKERS)
def test_a_solution_marks_its_bites(make):
    solution = chomp.solve(make())
    marked = [it for it in drawing(solution).iter() if "winning" in it.get("class", "").split()]
    assert len(marked) == len(solution)


def test_labels_stay_text():
    picture = drawing(chomp.poset([("a", MARKUP)]))
    assert MARKUP in "".join(picture.itertext())
    assert not [it for it in picture.iter() if it.tag.endswith("script")]


@pytest.mark.parametrize("make", MAKERS[:7] + MAKERS[8:])
def test_every_bite_draws_its_numbers(make):
    values = chomp.every_bite(chomp.grundy, make())
    assert values._repr_svg_() == chomp.render(chomp.every_bite, chomp.grundy, make(), format="svg")
    assert pickle.loads(pickle.dumps(values)) == values
    values.clear()
    assert values._repr_svg_() is None


def test_a_replay_draws_each_bite(cli):
    replay = chomp.replay("3x4", [(2, 3), (1, 2)])
    assert replay._repr_svg_() == cli("replay", "3x4", "2,3 1,2", "--format", "svg")
    assert pickle.loads(pickle.dumps(replay)) == replay == [(4, 4, 4), (4, 2, 2), (1, 1, 1)]


@pytest.mark.parametrize(
    "make",
    [
        lambda size: chomp.bar(2, size),
        lambda size: chomp.solve(chomp.bar(2, size)),
        lambda size: chomp.replay(chomp.bar(2, size), [(2, 2)]),
        lambda size: chomp.Play(chomp.bar(1, size)),
        lambda size: chomp.every_bite(chomp.grundy, chomp.bar(1, min(size, 10_000))),
        lambda size: chocolate.Bar("1", 1, size),
    ],
)
def test_a_picture_over_a_megabyte_gives_way_to_text(make):
    assert len(make(100)._repr_svg_()) < 1_000_000
    assert make(20_000)._repr_svg_() is None


def test_a_position_too_large_to_draw_falls_back_to_text():
    assert chomp.bar(5000, 5000)._repr_svg_() is None


@pytest.mark.parametrize("label", ["\x1b[2J", "\0", "\ufffe"])
def test_a_picture_with_any_label_is_well_formed(label):
    order = chomp.poset([("a", label)])
    for drawn in (order, chomp.solve(order), chomp.every_bite(chomp.count, order)):
        assert drawing(drawn).tag.endswith("svg")
    assert label not in repr(chomp.Play(order))


def test_a_solution_cannot_be_changed():
    with pytest.raises(TypeError, match="changed"):
        chomp.solve("2x2").append((1, 1))


def test_a_table_pickles():
    table = chomp.Table("4x4", threads=1)
    assert table.count("4x4") == pickle.loads(pickle.dumps(table)).count("4x4")
