"""A position that one function yields means the same to every other."""

import functools
import math
import pickle
import random

import chomp
import pytest
import rules
from chomp import chocolate

POISON = (0, 0)


def skew(outer, inner):
    """It has no least square, so a poison is added."""
    return rules.Game(
        {POISON, *rules.diagram(outer).start - rules.diagram(inner).start}, rules.is_within
    )


FORKS = [(1, 1), (1, 2), (1, 3), (2, 0), (3, 0)]
GAMES = {
    "a diagram": (chomp.Diagram([4, 2, 1]), rules.diagram([4, 2, 1])),
    "a flat box": (chomp.box(2, 3), rules.box(2, 3)),
    "a box": (chomp.box(2, 2, 3), rules.box(2, 2, 3)),
    "a thin box": (chomp.box(2, 1, 3), rules.box(2, 1, 3)),
    "four dimensions": (chomp.box(2, 2, 1, 2), rules.box(2, 2, 1, 2)),
    "divisors": (chomp.divisors(60), rules.divisors(60)),
    "a skew shape": (chomp.Board("4,3,1/2,1"), skew([4, 3, 1], [2, 1])),
    "no least element": (
        chomp.poset((a, b) for a in FORKS for b in FORKS if rules.is_within(a, b)),
        rules.Game([POISON, *FORKS], rules.is_within),
    ),
}


@pytest.mark.parametrize(("board", "game"), GAMES.values(), ids=GAMES)
def test_every_reachable_position_follows_the_rules(board, game):
    values, seen, waiting = (
        dict(chomp.every_position(chomp.grundy, board)),
        {},
        [(board, game.start)],
    )
    while waiting:
        position, left = waiting.pop()
        assert position.bites() == sorted(left - {POISON})
        for bite in position.bites():
            after, rest = position.bite(bite), game.after(left, bite)
            if rest not in seen:
                waiting.append((after, rest))
            assert seen.setdefault(rest, after) == after
    for left, position in seen.items():
        assert chomp.count(position) == chomp.count(pickle.loads(pickle.dumps(position)))
        assert chomp.count(position) == game.count(left)
        if left:
            assert chomp.grundy(position) == values[position] == game.value(left)
            assert chomp.solve(position) == game.winning(left)
    assert len(values) == len(seen.keys() - {frozenset()}) + 1


@pytest.mark.parametrize("board", [it for it, _ in GAMES.values()], ids=GAMES)
def test_a_listed_position_is_taken_by_every_function(board):
    values = dict(chomp.every_position(chomp.grundy, board))
    assert all(chomp.grundy(it) == 0 for it in chomp.positions(board))
    for position in random.Random(1).sample(list(values), 4):
        assert dict(chomp.every_position(chomp.grundy, position)).items() <= values.items()
        for bite, value in chomp.every_bite(chomp.grundy, position).items():
            assert values[position.bite(bite)] == value
        assert chomp.solve(position)._repr_svg_().startswith("<svg")
        game = chomp.Play(position)
        assert len(game.winning_bites()) == len(chomp.solve(position))
        while not game.is_over:
            game.bite(game.best_bite())


def test_maximal_elements_are_never_read_as_rows(tmp_path):
    *_, (last, value) = chomp.every_position(chomp.grundy, chomp.divisors(12))
    assert last == (12,)
    assert chomp.grundy(last) == value == 4
    remembered = functools.cache(chomp.grundy)
    assert (remembered(last), remembered(chomp.Diagram([12]))) == (4, 11)
    for read in (chomp.Diagram, chomp.Board, chomp.ways_to_eat, chomp.Table([12]).grundy):
        with pytest.raises(ValueError, match=r"row lengths|part of"):
            read(last)


@pytest.mark.parametrize(
    "part", [chomp.poset([], ["a", "b"]).bite("a"), chomp.Board("2,1/1").bite((2, 1))]
)
def test_a_part_keeps_the_added_poison_in_files(cli, tmp_path, part):
    file, saved = tmp_path / "answer.json", tmp_path / "saved"
    assert chomp.count(part, record=file, checkpoint=saved) == 2
    assert chomp.show(file) == int(cli("resume", saved, workers=2)) == 2


@pytest.mark.parametrize("bar", [chocolate.Bar("z/2", 2, 5), chocolate.Bar("(x+z)/2", 3, 2, 1)])
def test_chocolate_bars_are_cut(bar):
    cuts = chomp.every_bite(chomp.grundy, bar)
    assert {cut: chomp.grundy(bar.bite(cut)) for cut in bar.bites()} == cuts
    for position, value in chomp.every_position(chomp.grundy, bar):
        seen = {chomp.grundy(position.bite(cut)) for cut in position.bites()}
        assert chomp.grundy(position) == value == min(set(range(value + 2)) - seen)


def test_infinite_positions_are_bitten():
    assert chomp.Board("3xinf").bite((2, 4)) == chomp.Board([math.inf, 3, 3])
    assert chomp.Board("3xinf").bite((1, 3)) == chomp.bar(3, 2)
    assert chomp.grundy(chomp.Board("infxinf").bite((2, 2))) == 0
    with pytest.raises(ValueError, match="infinitely many"):
        chomp.Board("3xinf").bites()


@pytest.mark.parametrize(
    "board",
    [*(it for it, _ in GAMES.values()), chomp.Board("3xinf"), chocolate.Bar("z/2", 2, 5)],
)
@pytest.mark.parametrize("bite", [(9, 9), (0, 9), (1, -1), (9, 9, 9), (), 7, "2,2", None, 1.5])
def test_an_illegal_bite_is_refused(board, bite):
    with pytest.raises(ValueError, match=r"bite|element|cut"):
        board.bite(bite)


@pytest.mark.parametrize("label", [" a ", '"a"', "undo", "", "a\nb"])
def test_any_label_is_played_as_it_is(label):
    game = chomp.Play(chomp.poset({"o": ["a", label]}))
    game.bite(label)
    assert game.bites == [label]
