"""Times Python's share of the goals. Prints a name, a figure, its unit and its target on each line."""

import random
import time
from functools import partial
from itertools import pairwise

import chomp


def seconds(call, *arguments, **keywords):
    times = []
    for _ in range(3):
        start = time.perf_counter()
        call(*arguments, **keywords)
        times.append(time.perf_counter() - start)
    return min(times)


def goal(name, figure, unit, target):
    print(name, f"{figure:.3f}", unit, target, sep="\t", flush=True)


def look_ups():
    chance, table = random.Random(1), chomp.Table("10x10")
    positions = [sorted(chance.choices(range(1, 11), k=10), reverse=True) for _ in range(200_000)]
    for look_up in (table.count, table.grundy, table.solve):
        look_up([1])
        taken = seconds(lambda look_up=look_up: all(look_up(it) is not None for it in positions))
        goal(f"200,000 look-ups of Table.{look_up.__name__}", taken, "s", 1)


def readings():
    for ask in (chomp.count, chomp.grundy):
        name, by_bite = ask.__name__, partial(seconds, chomp.every_bite, ask)
        ratio = by_bite("14x14") / seconds(chomp.every_bar, ask, "14x14")
        goal(f"every_bite({name}, 14x14) against every_bar", ratio, "times", 1.5)
        for board in ("4x4x5", "11^11/2"):
            ratio = by_bite(board) / seconds(ask, board)
            goal(f"every_bite({name}, {board}) against {name}", ratio, "times", 2)
    ratio = seconds(chomp.ways_to_eat, "14x14") / seconds(chomp.count, "14x14")
    goal("ways_to_eat(14x14) against count", ratio, "times", 2)


def simplified():
    squares = chomp.bar(14, 14).bites()
    bar = chomp.poset(
        ((r, c), it) for r, c in squares for it in {(r + 1, c), (r, c + 1)} & {*squares}
    )
    ratio = seconds(chomp.count, bar) / seconds(chomp.count, "14x14")
    goal("count of 14x14 as a poset, against the diagram", ratio, "times", 1.5)
    heaps = [pair for heap in range(100) for pair in pairwise((heap, it) for it in range(100))]
    for ask in (chomp.grundy, chomp.solve):
        taken = seconds(lambda ask=ask: ask(chomp.poset(heaps)))
        goal(f"{ask.__name__} of Nim with 100 heaps of 100", taken, "s", 1)
    taken = seconds(chomp.count, chomp.poset([], range(200)))
    goal("count of 200 unrelated elements", taken, "s", 1)
    goal("count(2x100000)", seconds(chomp.count, "2x100000"), "s", 2)


if __name__ == "__main__":
    look_ups()
    readings()
    simplified()
