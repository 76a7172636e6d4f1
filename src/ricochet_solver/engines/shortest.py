"""The shortest solutions that an exhaustive search has found: all, or one of each kind.

They share most of their states, so the work is on their graph and not on a list of them.
"""

from __future__ import annotations

import heapq
from collections.abc import Hashable, Iterator
from time import perf_counter
from typing import TYPE_CHECKING, Any

from .options import Options
from .task import CANCELLED, NO_ROBOT, OUT_OF_MEMORY, OUT_OF_STATES, OUT_OF_TIME, Step, Task

if TYPE_CHECKING:
    from .run import AnySearcher

Node = tuple[Hashable, tuple[int, ...]]  # a search's state, and which robot is on which cell
Edge = tuple[int, Step, Node]  # the robot, its step, and where that leads
# The fewest changes of robot that finish from a node, for each team (a bit a robot) and opener.
Finishes = dict[tuple[int, int], int]

_BYTES_AN_ITEM = 300  # three times what the 24-move position takes


class CutShort(Exception):
    """A budget ran out. ``status`` says which."""

    def __init__(self, status: int) -> None:
        self.status = status


class Budget:
    """What is left of the options' time and memory, for the edges and table rows kept here."""

    def __init__(self, options: Options, most_items: int | None = None) -> None:
        self._options = options
        self._deadline = perf_counter() + options.timeout
        self._most_items = most_items
        self._items = 0

    def spend(self, items: int) -> None:
        """Raise `CutShort` if these are too many, or too late."""
        self._items += items
        if self._most_items is not None and self._items > self._most_items:
            raise CutShort(OUT_OF_STATES)
        if self._items * _BYTES_AN_ITEM > self._options.max_memory:
            raise CutShort(OUT_OF_MEMORY)
        if perf_counter() >= self._deadline:
            raise CutShort(OUT_OF_TIME)
        if self._options.watch and self._options.watch.is_cancelled:
            raise CutShort(CANCELLED)


def every_solution(searcher: AnySearcher, budget: Budget) -> Iterator[list[Step]]:
    """Walk back from each goal. Every parent leads to a start, so there are no dead ends."""
    backwards: list[Step] = []
    stack: list[tuple[Hashable, Step | None, int]] = [(goal, None, 0) for goal in searcher.goals()]
    stack.reverse()
    while stack:
        state, step, depth = stack.pop()
        if step is not None:
            backwards[depth - 1 :] = [step]
        parents = searcher.parents(state)
        if not parents:
            yield backwards[::-1]
            if stack:
                budget.spend(0)
        stack += [(parent, step, depth + 1) for parent, step in reversed(parents)]


def distinct_solutions(searcher: AnySearcher, task: Task, budget: Budget) -> Iterator[list[Step]]:
    """The simplest solution of each kind, simplest first.

    A beginning is queued under the exact cost of its best finish, so solutions come out in order
    of cost. Ties go by robot and direction, which no engine or thread count can change.
    """
    starts, edges = _graph(searcher, task, budget)
    finishes = _finishes(edges, budget)
    no_moves: tuple[tuple[int, ...], ...] = ((),) * len(task.robots)
    queue: list[Any] = [
        (_cost(finishes[start], 0, NO_ROBOT, 0), (), 0, 0, no_moves, start) for start in starts
    ]
    heapq.heapify(queue)
    seen = set()
    while queue:
        _, path, team, changes, kind, node = heapq.heappop(queue)
        last = path[-1][0] if path else NO_ROBOT
        # Two beginnings of one kind that end with the same robot have the same finishes at the
        # same prices, and the cheaper one came first.
        key = (kind, last, node) if edges[node] else kind
        if key in seen:
            continue
        seen.add(key)
        if not edges[node]:
            yield [step for _, step in path]
        for robot, step, child in edges[node]:
            budget.spend(2 + len(path) // 16)
            joined, changed = team | 1 << robot, changes + (last not in (robot, NO_ROBOT))
            longer = (*kind[:robot], (*kind[robot], step[2]), *kind[robot + 1 :])
            cost = _cost(finishes[child], joined, robot, changed)
            heapq.heappush(queue, (cost, (*path, (robot, step)), joined, changed, longer, child))


def _graph(
    searcher: AnySearcher, task: Task, budget: Budget
) -> tuple[list[Node], dict[Node, list[Edge]]]:
    """The starts, and the edges of every node in order of depth.

    A search does not tell helpers apart, so its states are collected from the goals backwards and
    then named from the starts forwards.
    """
    states = searcher.goals()
    children: dict[Hashable, list[tuple[Step, Hashable]]] = {goal: [] for goal in states}
    first = []
    for state in states:
        parents = searcher.parents(state)
        budget.spend(len(parents))
        if not parents:
            first.append(state)
        for parent, step in parents:
            if parent not in children:
                states.append(parent)
            children.setdefault(parent, []).append((step, state))
    starts: list[Node] = [(state, task.robots) for state in first]
    nodes, edges = list(starts), {start: list[Edge]() for start in starts}
    for node in nodes:
        state, cells = node
        budget.spend(len(children[state]))
        for step, after in children[state]:
            robot = cells.index(step[0])
            child = after, (*cells[:robot], step[2], *cells[robot + 1 :])
            edges[node].append((robot, step, child))
            if child not in edges:
                edges[child] = []
                nodes.append(child)
    return starts, edges


def _finishes(edges: dict[Node, list[Edge]], budget: Budget) -> dict[Node, Finishes]:
    finishes: dict[Node, Finishes] = {}
    for node in reversed(edges):
        best = finishes[node] = {} if edges[node] else {(0, NO_ROBOT): 0}
        for robot, _, child in edges[node]:
            for (team, opener), changes in finishes[child].items():
                key, changes = (
                    (team | 1 << robot, robot),
                    changes + (opener not in (robot, NO_ROBOT)),
                )
                best[key] = min(best.get(key, changes), changes)
        budget.spend(1 + len(best) // 3)
    return finishes


def _cost(finishes: Finishes, team: int, last: int, changes: int) -> tuple[int, int]:
    """The robots and the changes of robot of the simplest solution with this beginning."""
    return min(
        (
            (team | more).bit_count(),
            changes + rest + (last != opener and NO_ROBOT not in (last, opener)),
        )
        for (more, opener), rest in finishes.items()
    )
