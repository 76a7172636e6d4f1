"""The pure-Python engine: breadth-first search in its plainest form, for every rule and board.

It runs where no extension was built, and is what the compiled engines are tested against. It has
the methods of the core's ``Searcher``, which _core.pyi documents.
"""

from functools import cache
from time import perf_counter
from typing import Any, NamedTuple

from ..model.cells import AXES, DIRECTIONS
from ..model.round import may_end, path
from .task import (
    ANY_ROBOT,
    CANCELLED,
    FOUND,
    NO_HEADING,
    NO_ROBOT,
    NOT_FOUND,
    OUT_OF_MEMORY,
    OUT_OF_STATES,
    OUT_OF_TIME,
    Outcome,
    Step,
    Task,
    Watch,
)

_BYTES_A_STATE = 480  # Measured with five robots on the largest board.


class Robot(NamedTuple):
    """All that the rules know of one robot. Helpers with the same role are interchangeable."""

    is_helper: bool
    role: int  # The robot's index if a diagonal or a further target names it, or else NO_ROBOT.
    cell: int
    heading: int  # Its last direction, where rebounds are forbidden.
    unused_axes: int  # The axes that the lead has yet to use, under the turn rule.


State = tuple[Robot, ...]  # The robots are sorted, so the lead comes first.


class PythonSearcher:
    """Runs one search at a time."""

    def limit(self, timeout: float, max_memory: int, signals: bool, watch: Watch | None) -> None:
        self._timeout, self._max_memory, self._watch = timeout, max_memory, watch

    def solve(self, task: Task, jobs: int, exhaustive: bool = False) -> Outcome:
        began = perf_counter()
        self._deadline, self._bound = began + self._timeout, 0
        self._parents: dict[State, tuple[tuple[State, Step], ...]] = {}
        try:
            status, bound = self._search(Game(task), task, exhaustive)
        except MemoryError:
            self._parents.clear()
            status, bound = OUT_OF_MEMORY, self._bound
        steps = self._steps_to(self._goals[0]) if status == FOUND else None
        return Outcome(status, bound, steps, len(self._parents), perf_counter() - began, "python")

    def _search(self, game: "Game", task: Task, exhaustive: bool) -> tuple[int, int | None]:
        """Return the status and the bound. ``_parents`` is also the set of visited states."""
        # Step 1. The first layer is the start. Under the vortex, each robot leads one start.
        layer = [state for state in game.starts(task.robots) if game.may_be_solved(state)]
        if not layer:
            return NOT_FOUND, None
        self._parents.update(dict.fromkeys(layer, ()))
        least, depth, has_pruned = min(game.heuristic(state[0]) for state in layer), 0, False
        if task.limit is not None and least > task.limit:
            return NOT_FOUND, least

        while layer:
            # Step 2. Layers are in order of depth, so the first goal ends a shortest solution.
            self._bound = max(least, depth)
            self._goals = [state for state in layer if game.is_goal(state)]
            if self._goals:
                return FOUND, depth
            if task.max_states is not None and len(self._parents) > task.max_states:
                return OUT_OF_STATES, self._bound

            # Step 3. The next layer is every state one move further on that is not yet visited.
            depth += 1
            next_layer: dict[State, None] = {}
            for number, state in enumerate(layer):
                if number % 64 == 0 and (reason := self._reason_to_stop()):
                    return reason, self._bound
                for child, step in game.children(state):
                    # The heuristic is admissible, so no solution within the limit is pruned.
                    if task.limit is not None and depth + game.heuristic(child[0]) > task.limit:
                        has_pruned = True
                    elif child not in self._parents:
                        self._parents[child], next_layer[child] = ((state, step),), None
                    elif exhaustive and child in next_layer:
                        self._parents[child] += ((state, step),)
            layer = list(next_layer)

        # Step 4. No state is left, so there is no solution: within the limit, or at any length.
        return NOT_FOUND, task.limit + 1 if has_pruned and task.limit is not None else None

    def forget(self) -> None:
        self._parents = {}

    def goals(self) -> list[Any]:
        return list(self._goals)

    def parents(self, state: Any) -> list[tuple[Any, Step]]:
        return list(self._parents[state])

    def _reason_to_stop(self) -> int | None:
        if self._watch is not None:
            self._watch.report(self._bound, len(self._parents))
            if self._watch.is_cancelled:
                return CANCELLED
        if len(self._parents) * _BYTES_A_STATE > self._max_memory:
            return OUT_OF_MEMORY
        return OUT_OF_TIME if perf_counter() >= self._deadline else None

    def _steps_to(self, state: State) -> list[Step]:
        steps = []
        while self._parents[state]:
            state, step = self._parents[state][0]
            steps.append(step)
        return steps[::-1]


class Game:
    """The states of one task, and the moves between them."""

    def __init__(self, task: Task) -> None:
        self._task, self._also = task, dict(task.also)
        # For each cell with a diagonal: the robot that passes through it, and its mirror.
        self._diagonals = {
            cell: (byte // 4 - 1, byte % 4) for cell, byte in enumerate(task.diagonals) if byte
        }
        self._roles = {passer for passer, _ in self._diagonals.values()} | self._also.keys()
        self._mirrors = cache(self._find_mirrors)
        self.heuristic = cache(self._find_heuristic)
        self._slides = cache(self._find_slides)
        self._rook_distances = cache(self._find_rook_distances)

    def starts(self, cells: tuple[int, ...]) -> list[State]:
        """Return a state with the robots on these cells, for each robot that may be the lead."""
        task = self._task

        def robot(index: int, lead: int) -> Robot:
            return Robot(
                is_helper=index != lead,
                role=index if index in self._roles else NO_ROBOT,
                cell=cells[index],
                heading=task.headings[index] if task.headings else NO_HEADING,
                unused_axes=task.unused_axes[index] if task.unused_axes and index == lead else 0,
            )

        indices = range(len(cells))
        leads = indices if task.lead == ANY_ROBOT else [task.lead]
        return [tuple(sorted(robot(index, lead) for index in indices)) for lead in leads]

    def is_goal(self, state: State) -> bool:
        """Whether the lead has turned and is on the target, and every further target is met."""
        return (
            state[0].cell == self._task.target
            and not state[0].unused_axes
            and all(self._also.get(robot.role, robot.cell) == robot.cell for robot in state)
        )

    def children(self, state: State) -> list[tuple[State, Step]]:
        """List the state after each move, and that move."""
        # Python needs memory to close a generator, and prints an error if that has run out.
        children = []
        for index, robot in enumerate(state):
            others = state[:index] + state[index + 1 :]
            for direction, cells, stops in self._slides(robot):
                length = len(cells)
                for other in others:
                    if other.cell in cells:
                        length = min(length, cells.index(other.cell))
                if moved := stops[length]:
                    child = tuple(sorted((*others, moved)))
                    children.append((child, (robot.cell, direction, moved.cell)))
        return children

    def _find_heuristic(self, lead: Robot) -> int:
        """Return the rook distance: the moves that the lead needs if it can stop anywhere."""
        return self._rook_distances(lead.role, self._task.target)[lead.cell]

    def may_be_solved(self, state: State) -> bool:
        """Return false for some starts that have no solution, which spares a whole search."""
        task, lead = self._task, state[0]
        goals = [(robot, self._also[robot.role]) for robot in state if robot.role in self._also]
        for robot, cell in [(lead, task.target), *goals]:
            # A goal has to be off the diagonals, where no move ends, and within reach of a rook.
            if cell in self._diagonals and (robot.cell != cell or robot.unused_axes):
                return False
            if robot.cell not in self._rook_distances(robot.role, cell):
                return False
        if self._diagonals or lead.cell == task.target:
            return True
        # A slide onto the target needs an open side to come from, and a wall or a robot opposite.
        up, right, down, left = (task.cells[task.target] >> side & 1 for side in range(4))
        region = self._rook_distances(NO_ROBOT, task.target)
        return up != down or left != right or any(robot.cell in region for robot in state[1:])

    def _find_slides(self, robot: Robot) -> list[tuple[int, list[int], list[Robot | None]]]:
        """For each direction, list the ``cells`` on the robot's path and its ``stops``.

        ``stops[n]`` is the robot after it has slid n cells, or ``None`` if no move may end there.
        """
        task, slides = self._task, []
        for first in range(4):
            if robot.heading == first ^ 2:  # This would be a rebound.
                continue
            cells: list[int] = []
            stops: list[Robot | None] = [None]
            unused, mirrors = robot.unused_axes, self._mirrors(robot.role)
            for cell, direction in [*path(task.cells, task.width, mirrors, robot.cell, first)]:
                unused &= ~AXES[DIRECTIONS[direction]]
                heading = direction if task.headings else NO_HEADING
                moved = Robot(robot.is_helper, robot.role, cell, heading, unused)
                cells.append(cell)
                stops.append(moved if may_end(robot.cell, cell, self._diagonals) else None)
            slides.append((first, cells, stops))
        return slides

    def _find_mirrors(self, role: int) -> dict[int, int]:
        """Return the diagonals that turn a robot with this role."""
        return {
            cell: mirror
            for cell, (passer, mirror) in self._diagonals.items()
            if role == NO_ROBOT or role != passer
        }

    def _find_rook_distances(self, role: int, target: int) -> dict[int, int]:
        """Search back from the target, as any path can be followed in reverse."""
        task, mirrors = self._task, self._mirrors(role)
        distances, queue, entered = {target: 0}, [target], set()
        for start in queue:
            for first in range(4):
                for entry in path(task.cells, task.width, mirrors, start, first):
                    if entry in entered:  # An earlier path went on from here in the same way.
                        break
                    entered.add(entry)
                    if entry[0] not in distances:
                        distances[entry[0]] = distances[start] + 1
                        queue.append(entry[0])
        return distances
