# Slides among diagonals. A slide is a chain of straight stretches, each found as in slides.pxi
# from a table in which a diagonal ends a robot's room:
#
#     . . . ^ .
#     r > > / .      two stretches; had the second been blocked, r would not have a move
#
# A *lane* is one of a word's four results: the cell where the slide ends, and above it the heading
# that it ends with. A slide that is not a move has the cell where it began.

cdef enum:
    LANE_CELL = 0x3FFF

cdef uint64_t STRAIGHT_ON = 0xC000800040000000u  # each lane with its own direction as its heading
cdef uint64_t ALL_HEADINGS = 0xC000C000C000C000u


cdef void set_bends(Rules *rules, const Board *board, const uint8_t *diagonals) noexcept nogil:
    cdef int cell, direction, steps, behind
    memcpy(rules.room, board.room, board.count * sizeof(rules.room[0]))
    memset(rules.bends, 0, board.count)
    memset(rules.diagonals, 0, board.count)
    rules.bending = no_cells()
    for cell in range(board.count if diagonals != NULL else 0):
        rules.diagonals[cell] = diagonals[cell]
        for direction in range(4 if diagonals[cell] else 0):
            for steps in range(1, board.room[cell][direction ^ 2] + 1):
                behind = cell - steps * board.stride[direction]
                rules.room[behind][direction] = steps
                rules.bends[behind] |= 1 << direction
                if not board.large:
                    add(&rules.bending, only(behind))
                if diagonals[behind]:
                    break


cdef inline int onward(const Rules *rules, int role, int cell, int direction) noexcept nogil:
    """The way that a robot leaves a cell. The low bits of a diagonal's byte do its mirroring."""
    cdef int diagonal = rules.diagonals[cell]
    return direction if diagonal >> 2 == role + 1 else direction ^ diagonal & 3


cdef inline uint64_t stretches(
    const Search *search, int cell, const int *others, int n
) noexcept nogil:
    cdef Lanes steps = load_lanes(search.rules.room[cell])
    cdef int i
    for i in range(n):
        steps = cut_by(&search.board, steps, cell, others[i])
    return ends_of(&search.board, cell, steps)


# What else a caller may want to know of four slides.
cdef struct Ways:
    int page
    Cells near  # the lead cells of that page that they could meet, and perhaps more
    int turned  # a bit for each that used both axes


cdef inline uint64_t bent_slide(
    const Search *search, int role, int start, const int *others, int n, Ways *ways
) noexcept nogil:
    """A lane for each direction. The robot itself is not among the others."""
    cdef const Rules *rules = &search.rules
    cdef uint64_t lanes = stretches(search, start, others, n) | STRAIGHT_ON
    cdef unsigned bends = rules.bends[start]
    cdef int first, corner, cell, ahead, heading
    while bends:
        first, bends = lowest_bit(bends), bends & bends - 1
        corner = cell = end_at(lanes, first) & LANE_CELL
        heading = first
        while rules.diagonals[cell] and corner != start:
            heading = onward(rules, role, cell, heading)
            ahead = end_at(stretches(search, cell, others, n), heading)
            ways.turned |= (heading != first) << first
            add(&ways.near, in_line_with(search, ways.page, cell))
            # A way can be followed backwards, so an endless one comes round to its first corner.
            if ahead == cell or (ahead == corner and heading == first):
                cell, heading = start, first
                break
            cell = ahead
        lanes ^= <uint64_t>(end_at(lanes, first) ^ (cell | heading << 14)) << 16 * first
    return lanes


cdef inline uint64_t slide_among(
    const Search *search, int role, const int *robots, int count, int mover
) noexcept nogil:
    """The lanes of one of the robots, in any search."""
    if search.task.diagonals == NULL:
        return slide(&search.board, robots[mover], robots, count) | STRAIGHT_ON
    return bend_among(search, role, robots, count, mover)


cdef uint64_t bend_among(
    const Search *search, int role, const int *robots, int count, int mover
) noexcept nogil:
    cdef int others[MAX_ROBOTS]
    cdef Ways ways
    memcpy(others, robots, count * sizeof(int))
    others[mover] = others[count - 1]
    ways.page, ways.near, ways.turned = 0, no_cells(), 0
    return bent_slide(search, role, robots[mover], others, count - 1, &ways)


cdef void set_bent_goal(Goal *goal, const Search *search, int role, int target) noexcept nogil:
    """As `set_goal`, for a rook that bounces as this role does, and may stop on a diagonal too.

    Its moves can still be taken back, so they are counted from the target. A step that was taken
    before, in as few moves or fewer, has nothing new beyond it.
    """
    cdef const Board *board = &search.board
    cdef uint16_t *queue = goal.potential
    cdef uint8_t *taken = <uint8_t *>goal.looked  # a bit for each direction
    cdef int count = 1, head = 0, first, direction, cell
    cdef uint16_t distance = 0
    memset(goal.rook, 0xFF, board.count * sizeof(uint16_t))
    memcpy(taken, board.cells, board.count)
    goal.rook[target], queue[0] = 0, target
    while head < count:
        distance = goal.rook[queue[head]] + 1
        for first in range(4):
            cell, direction = queue[head], first
            while not taken[cell] >> direction & 1:
                taken[cell] |= 1 << direction
                cell += board.stride[direction]
                direction = onward(&search.rules, role, cell, direction)
                if goal.rook[cell] == FAR:
                    goal.rook[cell], queue[count], count = distance, cell, count + 1
        head += 1
    goal.target, goal.flat, goal.farthest = target, False, distance - 1
    set_levels(goal, board)
