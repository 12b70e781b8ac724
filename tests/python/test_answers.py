"""Every question, against the rules or the command line."""

import itertools
import json
import math
import sys
from fractions import Fraction

import chomp
import numpy
import pytest
import rules
from chomp import chocolate


def agree(position, game):
    start = game.start
    assert chomp.count(position) == game.count(start)
    assert chomp.count(position, mod=7) == game.count(start) % 7
    assert chomp.count_by_bites(position) == dict(game.lengths(start))
    assert chomp.grundy(position) == game.value(start)
    assert chomp.solve(position) == game.winning(start)
    left = {bite: game.after(start, bite) for bite in start}
    assert chomp.every_bite(chomp.count, position) == {b: game.count(it) for b, it in left.items()}
    assert chomp.every_bite(chomp.grundy, position) == {
        bite: game.value(it) for bite, it in left.items() if it
    }


@pytest.mark.parametrize("seed", range(25))
def test_diagrams_follow_the_rules(seed):
    rows = rules.random_rows(seed)
    agree(rows, rules.diagram(rows))


def test_other_boards_follow_the_rules():
    agree(chomp.box(2, 2, 3), rules.box(2, 2, 3))
    agree(chomp.box(2, 2, 2, 2), rules.box(2, 2, 2, 2))
    agree(chomp.box(2, 3), rules.box(2, 3))
    agree(chomp.divisors(120), rules.divisors(120))


def test_a_poset_answers_in_its_own_labels():
    game = rules.divisors(72)
    order = chomp.poset((a, b) for a, b in itertools.permutations(game.start, 2) if b % a == 0)
    agree(order, game)
    values = dict(chomp.every_position(chomp.grundy, order))
    assert len(values) == math.comb(7, 3) - 1
    for maximal, value in values.items():
        assert value == game.value(frozenset(d for d in game.start for m in maximal if m % d == 0))
    assert list(chomp.positions(order)) == [it for it, value in values.items() if value == 0]


def test_labels_may_be_sets_and_elements_may_stand_alone():
    sets = [frozenset(it) for size in range(4) for it in itertools.combinations("abc", size)]
    cube = chomp.poset((a, b) for a in sets for b in sets if a < b)
    assert chomp.solve(cube) == [frozenset("abc")]
    assert chomp.solve(chomp.poset([], ["x", "y", "z"])) == ["x", "y", "z"]


def test_every_position_and_the_table_follow_the_rules():
    bound = (5, 4, 2, 2)
    table, games = chomp.Table(bound), {rows: rules.diagram(rows) for rows in rules.inside(bound)}
    for ask, look_up, rule in [
        (chomp.count, table.count, rules.Game.count),
        (chomp.grundy, table.grundy, lambda game, left: game.value(left)),
        (chomp.solve, table.solve, rules.Game.winning),
    ]:
        expected = {rows: rule(game, game.start) for rows, game in games.items()}
        listed = {rows: answer for rows, answer in chomp.every_position(ask, bound) if rows}
        assert listed == expected
        assert {rows: look_up(rows) for rows in games} == expected
    for value in range(3):
        expected = sorted(rows for rows, game in games.items() if game.value(game.start) == value)
        assert sorted(chomp.positions(bound, grundy=value)) == expected
        assert chomp.count_positions(bound, grundy=value) == len(expected)


@pytest.mark.parametrize("seed", range(10))
def test_rows_read_alike_as_numbers_and_as_text(seed):
    rows = (*(length * 333 for length in rules.random_rows(seed)), 0)
    assert chomp.Diagram(rows) == chomp.Diagram(str(rows)) == rows[:-1]


def test_a_table_answers_a_mirror_image_in_its_own_terms():
    assert chomp.Table("2x5").solve("5x2") == [(5, 2)]


@pytest.mark.parametrize("ask", [chomp.count, chomp.solve, chomp.grundy, chomp.count_positions])
def test_every_bar_agrees_with_each_bar(ask):
    bars = itertools.product(range(1, 4), range(1, 6))
    assert chomp.every_bar(ask, "3x5") == {size: ask(chomp.bar(*size)) for size in bars}


def test_the_census_adds_up_the_positions():
    squares = 7
    games = [rules.diagram(it) for it in rules.inside((7, 3, 2, 1, 1, 1, 1))]
    totals, by_bites = chomp.census(squares), chomp.census_by_bites(squares)
    by_grundy, p_positions = chomp.census_by_grundy(squares), chomp.census_p_positions(squares)
    assert list(totals) == list(range(1, squares + 1))
    for size, found in totals.items():
        these = [game for game in games if len(game.start) == size]
        winning = [len(game.winning(game.start)) for game in these]
        assert found == {
            "positions": len(these),
            "games": sum(game.count(game.start) for game in these),
            "p_positions": winning.count(0),
            "one_winning_bite": winning.count(1),
            "several_winning_bites": sum(bites > 1 for bites in winning),
            "winning_bites": sum(winning),
        }
        assert by_bites[size] == sum((it.lengths(it.start) for it in these), rules.Counter())
        assert by_grundy[size] == rules.Counter(game.value(game.start) for game in these)
        assert p_positions[size] == winning.count(0)


def test_polynomials_give_the_games_of_their_length():
    terms = chomp.polynomial(4)
    assert all(isinstance(coefficient, Fraction) for coefficient in terms.values())
    assert sum(c * 4**i * 5**j for (i, j), c in terms.items()) == chomp.count_by_bites("4x5")[4]


def test_games_are_all_listed_and_replay():
    games = list(chomp.games([3, 2, 1]))
    assert len(set(games)) == len(games) == chomp.count([3, 2, 1])
    assert all(chomp.replay([3, 2, 1], game)[-1] == () for game in games)
    drawn = list(chomp.random_games([3, 2, 1], 20, seed=5))
    assert len(drawn) == 20
    assert set(drawn) <= set(games)
    assert drawn == list(chomp.random_games([3, 2, 1], 20, seed=5))


def test_listings_are_lazy():
    assert next(chomp.games("30x30")) == ((1, 1),)


def test_ways_to_eat_agree_with_their_table():
    ways = dict(chomp.every_position(chomp.ways_to_eat, [3, 2]))
    assert set(ways) == {(), *rules.inside((3, 2))}
    assert all(chomp.ways_to_eat(rows) == number for rows, number in ways.items())


def test_periods_are_those_of_the_command_line(cli):
    printed = json.loads(cli("periods", "--third-row-up-to", 130, "--format", "json"))["periods"]
    found = chomp.periods(third_row_up_to=130)
    assert len(found) == len(printed)
    for ours, theirs in zip(found, printed, strict=True):
        assert all(ours[key] == theirs[key] for key in ("period", "start", "last_a", "proved"))
    assert chomp.periods([120]) == [it for it in found if it["below"] == (120,)]


def test_grundy_periods_predict_the_values():
    found = chomp.grundy_periods([4, 2])
    for a in range(found["start"], found["start"] + 3 * found["period"]):
        offset = found["pattern"][(a - found["start"]) % found["period"]]
        assert chomp.grundy([a, 4, 2]) == a + offset


def test_an_estimate_brackets_the_count():
    found, exact = chomp.estimate("8x8", within=0.02, seed=3), math.log10(chomp.count("8x8"))
    assert found["log10_lower"] <= exact <= found["log10_upper"]
    assert abs(10 ** (found["log10_games"] - exact) - 1) < 5 * found["relative_error"]


def test_infinite_positions():
    assert chomp.solve([math.inf] * 3) == [(3, 1)]
    assert chomp.grundy([math.inf, 1]) == chomp.Omega(1)
    assert chomp.grundy("inf,inf") == 0
    values = dict(chomp.every_position(chomp.grundy, "inf,inf,4"))
    assert values == {
        chomp.Board(it): chomp.grundy(it) for it in ([math.inf] * 2 + [x] for x in range(1, 5))
    }
    with pytest.warns(RuntimeWarning, match="not settled"):
        assert isinstance(chomp.grundy("inf,inf,inf,inf", up_to=20), chomp.Unsettled)


def test_chocolate_bars():
    values = dict(chomp.every_position(chomp.grundy, chocolate.Bar("z/2", 4, 9)))
    assert values[0, 4, 9] == chomp.grundy(chocolate.Bar("z/2", 4, 9))
    assert all(value == x ^ y ^ z for (x, y, z), value in values.items())
    listed = chocolate.Bar([0, 0, 1, 1, 2, 2], 2, 5)
    cuts = chomp.every_bite(chomp.grundy, listed)
    assert chomp.solve(listed) == [cut for cut, value in cuts.items() if value == 0] != []
    assert chocolate.check("z", up_to=8)["xor_law"] is False


def test_the_perfect_player_wins():
    for board in ("4x5", chomp.box(2, 2, 3), chomp.divisors(60)):
        game = chomp.Play(board)
        assert game.winning_bites() == chomp.solve(board)
        while not game.is_over:
            game.bite(game.best_bite())
        assert len(game.bites) % 2 == 0
        assert game.bites[-1] == game.undo()
        assert not game.is_over


@pytest.mark.parametrize("format", ["text", "json", "csv", "latex"])
def test_render_prints_what_the_command_line_does(cli, format):
    printed = cli("count", "4x5", "--table", "--format", format)
    assert chomp.render(chomp.every_bar, chomp.count, "4x5", format=format) == printed


def test_integers_pass_the_limit_on_decimal_digits():
    games = chomp.count([20_000])
    assert games == 2**19_999
    assert math.log10(games) > sys.int_info.default_max_str_digits


class Partition:
    """As Sage's: no list, and its items are no ints."""

    def __len__(self):
        return 2

    def __getitem__(self, index):
        return (numpy.uint8(3), numpy.int64(2))[index]


@pytest.mark.parametrize(
    "position",
    ["3,2", (3, 2, 0), range(3, 1, -1), numpy.array([3, 2]), Partition(), chomp.Board("3,2")],
)
def test_any_sequence_is_a_position(position):
    assert chomp.count(position) == chomp.count([3, 2])


def test_a_picture_is_rendered_for_print():
    assert 'class="chomp-print"' in chomp.render(chomp.solve, "2x3", format="svg", style="print")
    with pytest.raises(ValueError, match="svg"):
        chomp.render(chomp.solve, "2x3", format="csv", style="print")
