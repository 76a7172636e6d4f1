"""A contestant's program, with a switch for each usual mistake. It uses none of the package.

As a script it answers the case on standard input, with the mistake that its argument names.
"""

import sys
from collections import deque

MISTAKES = (
    "ignores the limit",
    "takes the limit for 10",
    "stops one short of the limit",
    "goes one past the limit",
    "counts the start as a move",
    "swaps the width and the height",
    "has no border but that of 10 x 10",
    "slides round the end of a row",
    "slides 8 cells at most",
    "packs a coordinate in 3 bits",
    "lets a robot stop anywhere",
    "counts passing over the target",
    "lets the target stop a robot",
    "keeps helpers off the target",
    "lets any robot take the target",
    "lets robots pass through each other",
    "leaves the robots' first cells blocked",
    "moves only robot 1",
    "moves only one helper",
    "never moves robot 4",
    "moves no helper after robot 1",
    "never moves a robot twice running",
    "never sends a robot straight back",
    "remembers only robot 1's cells",
    "sorts robot 1 in with the others",
    "searches depth first, and never visits twice",
)


def packed(cells, base):
    return sum(cell * base**place for place, cell in enumerate(cells))


def ored(cells, bits):
    return cells[0] | ored(cells[1:], bits) << bits if cells else 0


def numbered(robots, stride=10):
    return [row * stride + column for row, column in robots]


# Keys that are the same for two states. Each takes the robots, the width and the height.
COLLISIONS = {
    "packs a cell in 6 bits": lambda at, w, h: ored(numbered(at), 6),
    "packs a cell in 6 bits, robot 1 highest": lambda at, w, h: ored(numbered(at)[::-1], 6),
    "packs a cell in 6 bits, by the width": lambda at, w, h: ored(numbered(at, w), 6),
    "cuts a cell to 6 bits": lambda at, w, h: packed([cell & 63 for cell in numbered(at, w)], 64),
    "packs cells in base 64": lambda at, w, h: packed(numbered(at), 64),
    "packs cells in base 64, robot 1 highest": lambda at, w, h: packed(numbered(at)[::-1], 64),
    "packs cells in base 99": lambda at, w, h: packed(numbered(at), 99),
    "packs cells in base 10": lambda at, w, h: packed(numbered(at), 10),
    "packs rows of 16 in 7 bits": lambda at, w, h: packed(numbered(at, 16), 128),
    "packs rows of 12 in base 100": lambda at, w, h: packed(numbered(at, 12), 100),
    "shifts the row by 3 bits": lambda at, w, h: tuple(row << 3 | column for row, column in at),
    "numbers rows by 9": lambda at, w, h: tuple(numbered(at, 9)),
    "numbers rows by the height": lambda at, w, h: tuple(numbered(at, h)),
    "gives robot 4 only 6 bits": lambda at, w, h: (*at[:2], ored(numbered(at[2:])[::-1], 6)),
    "keeps its key in 16 bits": lambda at, w, h: ored(numbered(at), 7) & 0xFFFF,
    "trusts a hash code": lambda at, w, h: packed(numbered(at)[::-1], 31),
    "joins the cells' digits": lambda at, w, h: "".join(map(str, numbered(at))),
    "adds the cells up": lambda at, w, h: sum(numbered(at)),
}
WAYS = ((-1, 0), (0, 1), (1, 0), (0, -1))


def answer(case, mistake=None, most_states=10**9):
    """The line that it prints. It raises `MemoryError` if its queue is too short."""
    assert mistake is None or mistake in MISTAKES or mistake in COLLISIONS
    count, width, height, limit = map(int, case.split()[:4])
    if mistake == "swaps the width and the height":
        width = height
    marks = {divmod(i, width): mark for i, mark in enumerate("".join(case.split()[4:]))}
    places = {mark: cell for cell, mark in marks.items()}
    start, target = tuple(places[str(i + 1)] for i in range(count)), places["X"]
    if mistake == "has no border but that of 10 x 10":
        marks = {divmod(i, 10): "." for i in range(100)} | marks
    floor = {cell for cell, mark in marks.items() if mark != "W"}
    limit = {
        "ignores the limit": 10**9,
        "takes the limit for 10": 10,
        "stops one short of the limit": limit - 1,
        "goes one past the limit": limit + 1,
    }.get(mistake, limit)

    def stops(robots, robot, way):
        taken = {*robots}
        if mistake == "lets robots pass through each other":
            taken = set()
        if mistake == "leaves the robots' first cells blocked":
            taken |= {*start}
        if mistake == "keeps helpers off the target" and robot:
            taken.add(target)
        path = [robots[robot]]
        while not (mistake == "slides 8 cells at most" and len(path) > 8):
            ahead = path[-1][0] + way[0], path[-1][1] + way[1]
            if mistake == "slides round the end of a row":
                ahead = divmod(ahead[0] * width + ahead[1], width)
            if ahead not in floor or ahead in taken:
                break
            path.append(ahead)
            if ahead == target and mistake == "lets the target stop a robot":
                break
            if ahead == target and mistake == "counts passing over the target" and not robot:
                break
        return path[1:] if mistake == "lets a robot stop anywhere" else path[1:][-1:]

    def is_pruned(robots, robot, way, last, headings):
        moved = [i for i in range(1, count) if robots[i] != start[i] and i != robot]
        return {
            "moves only robot 1": robot,
            "moves only one helper": robot and moved,
            "never moves robot 4": robot == 3,
            "moves no helper after robot 1": robot and last == 0,
            "never moves a robot twice running": last == robot,
            "never sends a robot straight back": headings.get(robot) == (-way[0], -way[1]),
        }.get(mistake)

    def key(robots):
        if mistake in COLLISIONS:
            return COLLISIONS[mistake](robots, width, height)
        if mistake == "packs a coordinate in 3 bits":
            return tuple((row & 7, column & 7) for row, column in robots)
        if mistake == "sorts robot 1 in with the others":
            return tuple(sorted(robots))
        return robots[0] if mistake == "remembers only robot 1's cells" else robots

    queue, seen = deque([(start, 0, None, {})]), {key(start)}
    is_deep = mistake == "searches depth first, and never visits twice"
    while queue:
        robots, depth, last, headings = queue.pop() if is_deep else queue.popleft()
        if target in (robots if mistake == "lets any robot take the target" else robots[:1]):
            return str(depth + (mistake == "counts the start as a move"))
        for robot in range(count if depth < limit else 0):
            for way in WAYS:
                if is_pruned(robots, robot, way, last, headings):
                    continue
                for end in stops(robots, robot, way):
                    after = (*robots[:robot], end, *robots[robot + 1 :])
                    if key(after) not in seen:
                        seen.add(key(after))
                        queue.append((after, depth + 1, robot, headings | {robot: way}))
        if len(seen) > most_states:
            raise MemoryError
    return "NO SOLUTION"


if __name__ == "__main__":
    print(answer(sys.stdin.read(), *sys.argv[1:]))
