"""The objects in which people keep posets and rows, and those that only look like rows."""

import itertools
import math
import os
import subprocess
import sys
from collections import namedtuple

import chomp
import networkx
import numpy
import pandas
import pytest
import rules
import sympy
from conftest import PATIENCE
from sympy.combinatorics import IntegerPartition, Permutation

COVERS = [(0, 1), (1, 2), (2, 4), (0, 3), (3, 4)]
ABOVE = {0: [1, 3], 1: [2], 2: [4], 3: [4]}
FRAME = pandas.DataFrame(COVERS, columns=["lower", "upper"])


class FinitePoset:
    """As Sage's: it has a length and items, which are its elements."""

    def __init__(self, elements, covers):
        self.elements, self.covers = list(elements), covers

    def __len__(self):
        return len(self.elements)

    def __iter__(self):
        return iter(self.elements)

    def __getitem__(self, index):
        return self.elements[index]

    def cover_relations(self):
        return [list(pair) for pair in self.covers]


class SkewPartition:
    """As Sage's."""

    def outer(self):
        return [4, 3]

    def inner(self):
        return [1]


PENTAGONS = {
    "pairs": lambda: COVERS,
    "pairs with loops": lambda: [*COVERS, (1, 1), (4, 4)],
    "whole floats": lambda: [(lower, float(upper)) for lower, upper in COVERS],
    "an array": lambda: numpy.array(COVERS),
    "a dict of lists": lambda: ABOVE,
    "a dict of tuples": lambda: {lower: tuple(above) for lower, above in ABOVE.items()},
    "a dict of sets": lambda: {lower: {lower, *above} for lower, above in ABOVE.items()},
    "a graph": lambda: networkx.DiGraph(COVERS),
    "a multigraph": lambda: networkx.MultiDiGraph(COVERS * 2),
    "its edges": lambda: networkx.DiGraph(COVERS).edges,
    "its successors": lambda: networkx.DiGraph(COVERS).succ,
    "its dicts": lambda: networkx.to_dict_of_dicts(networkx.DiGraph(COVERS)),
    "a Sage poset": lambda: FinitePoset(range(5), COVERS),
    "a table": lambda: FRAME[["upper", "lower"]],
    "its named rows": lambda: FRAME[["upper", "lower"]].iterrows(),
    "its rows": lambda: (row for _, row in FRAME.set_axis(["a", "b"], axis=1).iterrows()),
    "its tuples": lambda: FRAME[["upper", "lower"]].itertuples(),
}


@pytest.mark.parametrize("make", PENTAGONS.values(), ids=PENTAGONS)
def test_each_form_gives_the_same_poset(make):
    pentagon = chomp.poset(make())
    assert pentagon == chomp.poset(COVERS)
    assert (chomp.count(pentagon), chomp.solve(pentagon)) == (24, [2])


def test_nodes_and_keys_that_are_pairs_are_elements():
    graph = networkx.DiGraph([((0, 1), (0, 2)), ((0, 1), (1, 3))])
    assert chomp.count(chomp.poset(graph)) == chomp.count(graph) == 5
    assert chomp.count(chomp.poset(networkx.to_dict_of_lists(graph))) == 5


def test_elements_in_no_relation_are_kept():
    three = networkx.empty_graph([3, 2, 1], networkx.DiGraph)
    for given in (three, FinitePoset([2, 1, 0], []), chomp.poset({1: [], 2: (), 3: set()})):
        assert chomp.count(given) == 16
        assert chomp.solve(given) == list(chomp.every_bite(chomp.count, given)) != []
    assert chomp.poset([(1, 1)]) == chomp.poset([], [1])


def test_an_accent_is_one_element_however_it_is_encoded():
    order = chomp.poset([("o", "caf\u00e9"), ("o", "cafe\u0301")])
    assert order.bites() == ["caf\u00e9", "o"]
    assert order.bite("cafe\u0301") == ("o",)


NOT_POSETS = {
    "an undirected graph": (networkx.path_graph(3), "faces"),
    "its edges": (networkx.path_graph(3).edges, "faces"),
    "nodes": (networkx.DiGraph([((0, 1), (0, 2))]).nodes, "graph itself"),
    "None": ([*COVERS, (4, None)], "missing"),
    "NaN": ([*COVERS, (4, math.nan)], "missing"),
    "NA": ([*COVERS, (4, pandas.NA)], "missing"),
    "a list above": (list(ABOVE.items()), "dict"),
    "items": ({0: (1, 3)}.items(), "dict"),
    "one above": ({0: 1}, "collection"),
    "a word above": ({"o": "ab"}, "collection"),
    "a pair above": ({(0, 1): (0, 2)}, "one element or several"),
    "a key above": ({0: (0, 1), (0, 1): []}, "one element or several"),
    "a tree": ({"o": {"a": {"b": {}}}}, "list"),
    "a matrix of dicts": ({0: {1: 1, 2: 0}}, "list"),
    "other columns": (FRAME.set_axis(["child", "parent"], axis=1), "lower and upper"),
}


@pytest.mark.parametrize(("given", "advice"), NOT_POSETS.values(), ids=NOT_POSETS)
def test_a_poset_in_doubt_is_refused(given, advice):
    with pytest.raises(ValueError, match=advice):
        chomp.poset(given)


NOT_ROWS = {
    "a permutation": Permutation([2, 1, 0]),
    "a matrix": sympy.Matrix([[3, 2], [2, 1]]),
    "an undirected graph": networkx.Graph([(3, 2)]),
    "degrees": networkx.Graph([(3, 2)]).degree,
    "named sides": namedtuple("Size", "rows cols")(4, 3),
    "a row of a table": pandas.Series({"m": 4, "n": 3}),
    "a table": pandas.DataFrame({3: [1], 2: [1]}),
    "a huge row": [sympy.Integer(10) ** 400],
}


@pytest.mark.parametrize("given", NOT_ROWS.values(), ids=NOT_ROWS)
@pytest.mark.parametrize("ask", [chomp.grundy, chomp.Diagram, chomp.Table("4x4").count])
def test_only_clear_row_lengths_are_read_as_rows(ask, given):
    with pytest.raises(ValueError, match=r"row length|faces"):
        ask(given)


def test_the_partitions_and_infinities_of_other_libraries():
    assert chomp.count(IntegerPartition([2, 3])) == chomp.count(pandas.Series([3, 2])) == 29
    assert chomp.Board(SkewPartition()) == chomp.Board("4,3/1")
    assert chomp.grundy([sympy.oo, 1]) == chomp.grundy([numpy.inf, 1]) == chomp.Omega(1)
    assert chomp.bar(3, sympy.oo) == chomp.Board("3xinf")


@pytest.mark.parametrize(
    "facets", [[], [[1, 2, 3]], [(1, 2, 3), (3, 4), (3, 4), (5,)], [{"a", "b"}, {"b", "c"}]]
)
def test_faces_follow_the_rules(facets):
    subsets = (itertools.combinations(it, size) for it in [*facets, ()] for size in range(4))
    game = rules.Game(map(frozenset, itertools.chain(*subsets)), frozenset.issubset)
    faces = chomp.faces(facets)
    assert set(faces.bites()) == game.start
    assert chomp.count(faces) == game.count(game.start)
    assert chomp.grundy(faces) == game.value(game.start)
    assert set(chomp.solve(faces)) == set(game.winning(game.start))


@pytest.mark.parametrize("size", range(1, 6))
def test_a_complete_graph_has_its_size_modulo_3(size):
    assert chomp.grundy(chomp.faces(networkx.complete_graph(size))) == size % 3


def test_the_faces_of_a_graph_are_its_vertices_and_edges():
    graph = networkx.Graph([((0, 0), (0, 1))])
    graph.add_node("alone")
    assert chomp.faces(graph) == chomp.faces([[(0, 0), (0, 1)], ["alone"]])


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (["abc"], "collection"),
        ([1, 2], "collection"),
        ({(0, 1): [(0, 2)]}, "facets"),
        ([[1, None]], "missing"),
        (networkx.Graph([(1, 1)]), "twice"),
        (networkx.MultiGraph([(1, 2), (1, 2)]), "two edges"),
        ([range(1000)], "100,000 faces"),
    ],
)
def test_faces_in_doubt_are_refused(given, cause):
    with pytest.raises(ValueError, match=cause):
        chomp.faces(given)


def test_a_poset_of_sets_is_the_same_job_in_every_process(tmp_path):
    script = f"""if True:
        import chomp, collections, dataclasses
        Named = collections.namedtuple("Named", "size members")
        Held = dataclasses.make_dataclass("Held", ["members"], frozen=True)
        letters = frozenset("bcdefg")
        labels = [(2, letters), Named(2, (letters,)), Held(letters), frozenset([(1, letters)])]
        print(chomp.count(chomp.poset([], labels), checkpoint={str(tmp_path)!r}))
    """
    for seed in "123":
        environment = {**os.environ, "PYTHONHASHSEED": seed}
        command = [sys.executable, "-c", script]
        assert subprocess.check_output(command, env=environment, timeout=PATIENCE) == b"65\n"
