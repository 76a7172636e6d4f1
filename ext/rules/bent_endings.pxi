# Among diagonals, a table of short endings stands in for the duets, and saves the last layer.
#
# It has the lead's moves with one helper standing by, and before those at most one move of that
# helper. It only guides endings.pxi, which plays each ending on the real board, and drops nothing.

cdef int BENT_TABLE_COST = 8  # in slacks of the duet table


cdef int build_bent_endings(Search *search) noexcept nogil:
    cdef const Goal *goal = &search.rules.goals[search.rules.first_role]
    cdef Cells helpful[FEWEST_SLACKS][SET_SIZE]  # by the lead's cell: where the helper may stand
    cdef size_t size = search.board.count * sizeof(Cells)
    cdef Cells *alone = search.bounds.sections[0].alone
    cdef Walk leads, helpers
    cdef Cells *row
    cdef int slack, potential, lead
    if reserve(&search.budget, &search.bounds.duet, FEWEST_SLACKS * size) < 0:
        return -1
    for slack in range(FEWEST_SLACKS):
        row = duet_row(search, slack)
        memset(row, 0, size)
        alone[slack] = only(goal.target)
        helpful[slack][goal.target] = all_cells()
        for potential in range(1, goal.farthest + 1):
            start_walk(&leads, goal.level[potential + 1])
            while leads.used:
                lead = next_cell(&leads)
                helpful[slack][lead] = helpful_cells(search, goal, helpful, lead, slack)
                if has(alone[slack], lead):
                    continue
                start_walk(&helpers, helpful[slack][lead])
                while helpers.used:
                    add(&row[next_cell(&helpers)], only(lead))
    add_helper_move(search)
    search.bounds.duet_slacks = FEWEST_SLACKS
    return 0


cdef inline Cells helpful_cells(
    Search *search, const Goal *goal, Cells (*helpful)[SET_SIZE], int lead, int slack
) noexcept nogil:
    """Follow the lead's four ways, and note in `alone` if it needs no helper.

    Each cell that it gets to is nearer the target or leaves less slack, and so is known already.
    """
    cdef const Board *board = &search.board
    cdef Cells *alone = search.bounds.sections[0].alone
    cdef Cells found = no_cells(), passed
    cdef int first, heading, cell, left
    for first in range(4):
        cell, heading, passed = lead, first, no_cells()
        while board.room[cell][heading]:
            cell += board.stride[heading]
            heading = onward(&search.rules, search.rules.first_role, cell, heading)
            if cell == lead:
                break
            add(&passed, only(cell))
            left = slack - 1 - goal.potential[cell] + goal.potential[lead]
            if left < 0 or search.rules.diagonals[cell]:
                continue
            if board.room[cell][heading]:
                add(&found, both(helpful[left][cell], only(cell + board.stride[heading])))
                continue
            add(&found, without(helpful[left][cell], passed))
            if has(alone[left], cell):
                add(&alone[slack], only(lead))
    return without(found, only(lead))


cdef void add_helper_move(Search *search) noexcept nogil:
    """Give slack 1 and 2 what any role's move against a wall makes of slack 0."""
    cdef const int *roles = search.rules.ranks[search.rules.first_role]
    cdef int cell, helper, direction
    cdef uint64_t lanes
    cdef Cells leads
    for cell in range(search.board.count):
        leads = no_cells()
        for helper in range(search.helpers if search.rules.bends[cell] else 1):
            lanes = slide_among(search, roles[helper], &cell, 1, 0)
            for direction in range(4):
                add(&leads, duet_row(search, 0)[end_at(lanes, direction) & LANE_CELL])
        add(&duet_row(search, 1)[cell], leads)
        add(&duet_row(search, 2)[cell], leads)
