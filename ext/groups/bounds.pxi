# The heuristic of the search by groups: a lower bound on the moves, by any robot, that a solution
# makes besides those of a group. If the lead is not in the group, it counts as on its start.
#
# A helper *influences* a move through a chain of helpers' moves. Each link is either the same
# helper moving on, or another one stopping against it. Either way the chain advances along one line
# for one move, so a chain has at least as many moves as the rook distance between its ends.
#
# The bound is the largest of three. Within each, the parts that are added count different moves.
#
# 1. The lead's rook distance.
# 2. The ending. `walls_only` is what the lead needs if only walls stop it. Otherwise there is a
#    last *shortcut*: a move that a helper stops, and that lowers `walls_only` by more than 1.
#
#        L . . y h        h stops the lead on y, from where walls alone take it to the target
#
#    If a helper of the group influences that move, the rest takes the lead's rook moves to y, the
#    helper's chain to h, and `walls_only` from y. Endings are sorted into 32 kinds. `lead_part` and
#    `helper_part` hold the least of each part for each kind, so the least sum is a lower bound.
#    If none does, `outsiders` applies. The blocker either came with no help from the lead, which
#    costs its *arrival* on h, or its chain begins with a helper that arrived and ran into the lead.
# 3. For a group without the lead, its `influence`. The group is of use only if it influences some
#    move of the lead. For the first such move that takes the lead's arrival on its line, the chain,
#    and the lead's rook distance afterwards. This part is left out if the team has helpers, as the
#    group might only serve one of those.
#
# The lead's arrival on a cell is the least cost of a group that has it there. A helper's is the
# same for the groups without the lead, solo moves included. A pass without a heuristic finds these
# up to a *horizon*, and any other arrival is later than that.


cdef inline void set_outlook(
    const Groups *groups, const Group *group, int left_out, Outlook *outlook
) noexcept nogil:
    """Describe a group, but for the helper at the index `left_out`, which may be NONE."""
    cdef int has_lead = group.robots & 1, i
    outlook.helpers = same_bytes(CAP)
    outlook.influence = 0 if has_lead or groups.team > 1 else <int>CAP
    outlook.lead = group.cells[0] & CELL_MASK if has_lead else groups.starts[0]
    for i in range(has_lead, group.size):
        if i != left_out:
            see_helper(&groups.tables, outlook, group.cells[i] & CELL_MASK)


cdef inline void see_helper(const GroupTables *tables, Outlook *outlook, int cell) noexcept nogil:
    """Add a helper on this cell to an outlook."""
    outlook.helpers = least_bytes(outlook.helpers, tables.helper_part[cell])
    outlook.influence = min(outlook.influence, <int>tables.influence[cell])


cdef inline int rook_moves(const Groups *groups, int cell) noexcept nogil:
    """A cell's rook distance to the target, or 0 in a pass that has no heuristic."""
    return 0 if groups.purpose == FINDING_ARRIVALS else groups.rook[cell]


cdef inline bint may_end_within(
    const Groups *groups, const Outlook *outlook, int moves
) noexcept nogil:
    """Whether the heuristic allows a solution with this many moves besides the group's."""
    cdef const GroupTables *tables = &groups.tables
    if groups.purpose == FINDING_ARRIVALS:
        return moves >= 0
    cdef Bytes endings = add_bytes(tables.lead_part[outlook.lead], outlook.helpers)
    return ((groups.rook[outlook.lead] <= moves) & (outlook.influence <= moves)
            & ((tables.outsiders[outlook.lead] <= moves)
               | any_below(endings, same_bytes(min(moves + 1, 255)))))


# ---- The tables of the board and the target


cdef void set_lines(GroupTables *tables, const Board *board) noexcept nogil:
    """Fill in `lines`, `line_of` and `stops`."""
    cdef int cell, axis, direction, back
    tables.line_count = 0
    for cell in range(board.count):
        for direction in range(4):
            tables.stops[cell][direction] = wall_stop(board, cell, direction)
        for axis in range(2):
            back = LEFT if axis else UP
            if board.room[cell][back]:
                tables.line_of[cell][axis] = tables.line_of[cell + board.stride[back]][axis]
            else:
                tables.line_of[cell][axis] = tables.line_count
                tables.lines[tables.line_count] = Line(
                    cell, board.room[cell][back ^ 2] + 1, board.stride[back ^ 2])
                tables.line_count += 1


cdef void set_endings(GroupTables *tables, const Board *board, int target) noexcept nogil:
    """Fill in `walls_only` and `kinds`.

    The lines nearest to the target are a kind of ending each. The others go by their `walls_only`.
    """
    cdef uint16_t *queue = <uint16_t *>tables.arrivals
    cdef int count = 1, head = 0, kind = 0, first_shared = CAP, direction, cell, moves
    memset(tables.walls_only, CAP, board.count)
    tables.walls_only[target], queue[0], tables.kinds[target] = 0, target, 0
    while head < count:
        moves = tables.walls_only[queue[head]] + 1
        for direction in range(4):
            cell = queue[head]
            if board.room[cell][direction] or not board.room[cell][direction ^ 2] or moves == CAP:
                continue
            if kind < SINGLE_ENDINGS:
                kind += 1
            else:
                first_shared = min(first_shared, moves)
                kind = min(SINGLE_ENDINGS + 1 + moves - first_shared, ENDING_KINDS - 1)
            while board.room[cell][direction ^ 2]:
                cell -= board.stride[direction]
                if tables.walls_only[cell] == CAP:
                    tables.walls_only[cell], tables.kinds[cell] = moves, kind
                    queue[count], count = cell, count + 1
        head += 1


cdef int set_both_parts(Search *search, Shard *shard) noexcept nogil:
    """Fill in `lead_part` and `helper_part`, with a thread for each if there are two."""
    cdef GroupTables *tables = &(<Groups *>search.groups).tables
    if shard == search.shards:
        set_part(tables, &search.board, tables.lead_part)
    if shard == search.shards + (search.shard_count > 1):
        set_part(tables, &search.board, tables.helper_part)
    return 0


cdef void set_part(const GroupTables *tables, const Board *board, Bytes *part) noexcept nogil:
    """Enter the last move of each shortcut, or its blocker, and add the rook moves before."""
    cdef int end, direction, cell, kind
    memset(part, CAP, board.count * sizeof(Bytes))
    for end in range(board.count):
        for direction in range(4 * (tables.walls_only[end] < CAP)):
            if not is_shortcut(tables, board, end, direction):
                continue
            cell, kind = end, tables.kinds[end]
            if part == tables.helper_part:
                (<uint8_t *>(part + end + board.stride[direction]))[kind] = 0
            while part == tables.lead_part and board.room[cell][direction ^ 2]:
                cell -= board.stride[direction]
                lower(<uint8_t *>(part + cell) + kind, tables.walls_only[end] + 1)
    spread_endings(tables, part)


cdef inline bint is_shortcut(
    const GroupTables *tables, const Board *board, int end, int direction
) noexcept nogil:
    """Whether a slide that a helper stops on `end` can beat the two that walls stop."""
    return (board.room[end][direction] and board.room[end][direction ^ 2]
            and tables.walls_only[end] < tables.walls_only[tables.stops[end][direction]]
            and tables.walls_only[end] < tables.walls_only[tables.stops[end][direction ^ 2]])


cdef inline void lower(uint8_t *entry, int value) noexcept nogil:
    entry[0] = min(<int>entry[0], value)


cdef void spread_endings(const GroupTables *tables, Bytes *table) noexcept nogil:
    """Lower each entry to the least, over all cells, of that cell's plus the rook distance."""
    cdef bint has_changed = True
    cdef Bytes least, most
    cdef Bytes *cells
    cdef Line line
    cdef int i, step
    while has_changed:
        has_changed = False
        for i in range(tables.line_count):
            line, least, most = tables.lines[i], same_bytes(CAP), same_bytes(0)
            cells = table + line.first
            for step in range(line.length):
                least = least_bytes(least, cells[step * line.stride])
                most = most_bytes(most, cells[step * line.stride])
            least = add_bytes(least, same_bytes(1))
            if any_below(least, most):
                has_changed = True
                for step in range(line.length):
                    cells[step * line.stride] = least_bytes(least, cells[step * line.stride])


# ---- The tables that follow from the arrivals


cdef void set_from_arrivals(Groups *groups, uint8_t *by_line) noexcept nogil:
    """Fill in `outsiders` and `influence`. `by_line` has room for three bytes a line."""
    cdef GroupTables *tables = &groups.tables
    cdef const Board *board = groups.board
    cdef uint8_t *helper_arrivals = <uint8_t *>memset(by_line, CAP, 3 * tables.line_count)
    cdef uint8_t *lead_arrivals = by_line + tables.line_count
    cdef uint8_t *last_moves = lead_arrivals + tables.line_count
    cdef int cell, direction, line, end
    for cell in range(board.count):
        for direction in range(2):
            lower(helper_arrivals + tables.line_of[cell][direction], tables.arrivals[0][cell])
            lower(lead_arrivals + tables.line_of[cell][direction], tables.arrivals[1][cell])
    for cell in range(board.count):
        tables.outsiders[cell] = tables.influence[cell] = CAP
        for direction in range(4):
            if board.room[cell][direction] < 2:
                continue
            # A robot on `cell` stops one that comes against this direction, on `end`.
            end, line = cell + board.stride[direction], tables.line_of[cell][direction & 1]
            lower(tables.influence + cell, lead_arrivals[line] + 1 + groups.rook[end])
            lower(tables.outsiders + cell, helper_arrivals[line] + 1
                  + least_sum(tables.lead_part[cell], tables.helper_part[end]))
            if is_shortcut(tables, board, end, direction ^ 2):
                lower(last_moves + line, tables.arrivals[0][cell] + 1 + tables.walls_only[end])
    for cell in range(board.count):
        for direction in range(2):
            lower(tables.outsiders + cell, last_moves[tables.line_of[cell][direction]])
    spread(tables, tables.outsiders, by_line)
    spread(tables, tables.influence, by_line)
    for cell in range(board.count):
        lower(tables.outsiders + cell, tables.walls_only[cell])


cdef inline int least_sum(Bytes a, Bytes b) noexcept nogil:
    cdef Bytes sums = add_bytes(a, b)
    cdef uint8_t least = 255
    cdef int kind
    for kind in range(ENDING_KINDS):
        least = min(least, (<uint8_t *>&sums)[kind])
    return least


cdef void spread(const GroupTables *tables, uint8_t *table, uint8_t *least) noexcept nogil:
    """Do as `spread_endings` for a byte a cell, by going through the lines in order of value."""
    cdef int value, i, step, cell
    cdef Line line
    for i in range(tables.line_count):
        line, least[i] = tables.lines[i], CAP
        for step in range(line.length):
            lower(least + i, table[line.first + step * line.stride])
    for value in range(CAP):
        i = next_index_of(least, value, 0, tables.line_count)
        while i < tables.line_count:
            line = tables.lines[i]
            for step in range(line.length):
                cell = line.first + step * line.stride
                lower(table + cell, value + 1)
                lower(least + (tables.line_of[cell][0] ^ tables.line_of[cell][1] ^ i), value + 1)
            i = next_index_of(least, value, i + 1, tables.line_count)


cdef inline int next_index_of(const uint8_t *values, int value, int start, int end) noexcept nogil:
    """The first index from `start` on that has this value, or `end`."""
    cdef const uint8_t *found = <const uint8_t *>memchr(values + start, value, end - start)
    return end if found == NULL else <int>(found - values)
