"""Reads the elements and relations of a poset from the objects in which people keep one."""

from __future__ import annotations

from collections.abc import Hashable, ItemsView, Iterable, Iterator, Mapping
from collections.abc import Set as AbstractSet
from typing import Any, TypeAlias

from ._errors import TooLargeError, shown
from ._labels import check_label
from ._native import MOST_ELEMENTS
from ._sequences import column_names, is_a, is_sequence, items_of

#: Some of the elements, and pairs `(lower, upper)`.
Order: TypeAlias = tuple[list[Any], list[tuple[Any, Any]]]


def is_graph(value: object) -> bool:
    """Whether it is a graph of networkx or Sage."""
    return isinstance(value, Iterable) and hasattr(value, "is_directed") and hasattr(value, "edges")


def is_sage_poset(value: object) -> bool:
    return isinstance(value, Iterable) and hasattr(value, "cover_relations")


def is_dict(value: object) -> bool:
    """The edges and nodes of a networkx graph are mappings too, but stand for sets."""
    return isinstance(value, Mapping) and not isinstance(value, AbstractSet)


def edges_of(graph: Any) -> list[tuple[Any, Any]]:
    return [(edge[0], edge[1]) for edge in items_of("edges", graph.edges())]


def order_of(given: Any) -> Order:
    is_undirected = is_graph(given) and not given.is_directed()
    if is_undirected or is_a(given, "EdgeView", "MultiEdgeView", "SimplicialComplex"):
        raise ValueError(
            f"{shown(given)} has no directions, so it is no poset; for the game on its vertices "
            "and edges give faces(it)"
        )
    if is_graph(given):
        return items_of("elements", given), edges_of(given)
    if is_sage_poset(given):
        return items_of("elements", given), list(map(pair_of, given.cover_relations()))
    if is_dict(given):
        return items_of("elements", given), items_of("relations", pairs_of_dict(given))
    if is_a(given, "NodeView"):
        raise ValueError("the nodes of a graph are no relations: give the graph itself")
    if is_a(given, "DataFrame") and hasattr(given, "iloc"):
        if not {"lower", "upper"} <= set(given.columns):
            raise ValueError("a table of relations needs the columns lower and upper")
        given = zip(given["lower"], given["upper"], strict=True)
    pairs = list(map(pair_of, items_of("relations", given)))
    if isinstance(given, ItemsView) and any(isinstance(it, tuple | AbstractSet) for _, it in pairs):
        raise ValueError("the items of a dict may be read two ways: give the dict, or list(items)")
    return [], pairs


def pair_of(relation: Any) -> tuple[Any, Any]:
    if type(relation) in (tuple, list) and len(relation) == 2:
        # `DataFrame.iterrows` gives each row after its name.
        if not hasattr(relation[1], "iloc") or getattr(relation[1], "name", None) != relation[0]:
            return relation[0], relation[1]
        relation = relation[1]
    if is_sequence(relation):
        names = column_names(relation)
        if "lower" in names and "upper" in names:
            return relation.lower, relation.upper
        if len(relation) == 2:
            lower, upper = relation
            return lower, upper
    raise ValueError(f"a relation is a pair (lower, upper), not {shown(relation)}")


def pairs_of_dict(given: Mapping[Any, Any]) -> Iterator[tuple[Any, Any]]:
    for lower, above in given.items():
        uppers = items_of(f"the elements above {shown(lower)}", above)
        if isinstance(above, Mapping) and any(it != {} for it in above.values()):
            raise ValueError(
                f"the elements above {shown(lower)} must be a list, not {shown(above)}"
            )
        if uppers and isinstance(above, tuple | frozenset) and may_be_element(above, lower, given):
            raise ValueError(
                f"{shown(above)} may be one element or several: write those above {shown(lower)} "
                "in a list"
            )
        yield from ((lower, upper) for upper in uppers)


def may_be_element(above: Iterable[Any], lower: object, given: Mapping[Any, Any]) -> bool:
    """Whether it is a key, or looks more like its own key than its members do."""
    kind = type(above)
    for member in above:
        check_label(member)
    return above in given or (isinstance(lower, kind) and kind not in map(type, above))


def facets_of(given: Any) -> list[Any]:
    if is_graph(given):
        edges = edges_of(given)
        if len(set(map(frozenset, edges))) < len(edges):
            raise ValueError("the graph has two edges between one pair of vertices")
        return [[vertex] for vertex in items_of("vertices", given)] + list(map(list, edges))
    if is_dict(given) or is_sage_poset(given) or is_a(given, "NodeView", "DataFrame"):
        raise ValueError(f"faces takes a graph or a list of facets, not {shown(given)}")
    return items_of("facets", given.facets() if is_a(given, "SimplicialComplex") else given)


def faces_of(given: object) -> Order:
    """Each face, and its relations to the faces with one vertex less."""
    faces: dict[frozenset[Hashable], None] = {frozenset(): None}
    pairs = []
    for facet in facets_of(given):
        waiting = [face_of(facet)]
        while waiting:
            if (face := waiting.pop()) not in faces:
                faces[face] = None
                if max(len(faces), 2 ** min(len(face), 64)) > MOST_ELEMENTS:
                    raise TooLargeError(f"there are more than {MOST_ELEMENTS:,} faces")
                smaller = [face - {vertex} for vertex in face]
                pairs += [(it, face) for it in smaller]
                waiting += smaller
    return list(faces), pairs


def face_of(facet: object) -> frozenset[Hashable]:
    vertices = items_of("the vertices of a facet", facet)
    for vertex in vertices:
        check_label(vertex)
    if len(face := frozenset(vertices)) < len(vertices):
        raise ValueError(f"the facet {shown(facet)} has a vertex twice")
    return face
