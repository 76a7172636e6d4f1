# The contest engine: a breadth-first search over 28-bit states. state.pxi has their picture.
#
# Breadth-first search expands every state at one depth before any at the next, so the first depth
# with the lead on the target is the least number of moves.
#
# Most states lead nowhere in time, so the search asks "is there a solution within `bound` moves?"
# for a rising bound, and prunes each state that an admissible heuristic (heuristics/small.pxi)
# shows to need more moves than are left. That is breadth-first iterative deepening. The heuristic
# sees only a few moves ahead, so only the last layers before the bound are pruned, and only those
# are searched again when the bound rises:
#
#     depth      0   1   2   3   4   5   6   7   8   9
#     bound 8    #   #   #   +   +   +   +   +   +           # complete, and kept
#     bound 9                #   +   +   +   +   +   +       + pruned


cdef Outcome run_bfs(Bfs *bfs, const Task *task) noexcept nogil:
    """Solve a task. Its visited states, and its steps in `bfs.path`, stay until `clear_bfs`."""
    bfs.target, bfs.states = task.target, 0
    cdef int status = breadth_first_search(bfs, task)
    if status == FOUND and trace_solution(bfs) == 0:
        return Outcome(FOUND, bfs.depth, bfs.states, 0, 0)
    if status == NOT_FOUND:
        return Outcome(NOT_FOUND, -1 if bfs.proven == UNLIMITED else bfs.proven, bfs.states, 0, 0)
    return Outcome(<int>bfs.budget.halt, bfs.proven, bfs.states, 0, 0)


cdef int breadth_first_search(Bfs *bfs, const Task *task) noexcept nogil:
    """Returns FOUND, NOT_FOUND, or -1 if a budget ran out. `bfs.proven` is the lower bound."""
    cdef int bound = 1, solved
    cdef int complete = 0  # no state has been pruned up to this depth
    cdef SmallFilter filter

    # Step 1. Build the board's tables, and see whether the puzzle needs a search at all.
    set_small_board(&bfs.board, task)
    bfs.proven = start_small_heuristic(&bfs.heuristic, &bfs.board, task)
    if bfs.proven == UNLIMITED or bfs.proven > task.limit:
        return NOT_FOUND

    # Step 2. Queue the start.
    if queue_start(bfs, task) < 0:
        return -1
    if task.robots[task.lead] == task.target:
        return FOUND

    while True:
        # Step 3. Go back to the last complete layer, and search from there up to the bound.
        # A layer is the states at one depth.
        rewind_to(bfs, complete)
        while bfs.depth < bound and bfs.first < bfs.last:
            bfs.proven = max(bfs.proven, bfs.depth + 1)
            report(bfs.budget, bfs.proven, bfs.states)
            if bfs.states > task.max_states:
                return halt(bfs.budget, OUT_OF_STATES)

            # Step 4. Get the heuristic's filter for the moves that the children will have left.
            if choose_small_filter(&bfs.heuristic, bfs.budget, bound - bfs.depth - 1,
                                   bfs.last - bfs.first, &filter) < 0:
                return -1

            # Step 5. Expand the layer by the lead's moves, and test for the goal.
            solved = expand_lead(bfs, filter)
            if solved < 0:
                return -1

            # Step 6. Expand it by the helpers' moves, unless the goal is reached already.
            if not solved and expand_helpers(bfs, filter) < 0:
                return -1

            # Step 7. The states that were new are the next layer.
            bfs.first, bfs.last, bfs.depth = bfs.last, bfs.count, bfs.depth + 1
            if solved:
                return FOUND
            if not filter.prunes:
                complete = bfs.depth

        # Step 8. A complete layer that is empty proves that there is no solution at any length.
        if bfs.first == bfs.last and complete == bfs.depth:
            bfs.proven = UNLIMITED
            return NOT_FOUND

        # Step 9. No solution is within the bound, so raise it. Deep layers grow slowly, and would
        # be repeated for little gain, so the bound then takes longer steps. If it overshoots, less
        # is pruned, but the first solution is still a shortest one.
        bfs.proven = max(bfs.proven, bound + 1)
        if bound == task.limit:
            return NOT_FOUND
        bound = min(bound + 1 + complete * complete // BFS_STEP_DIVISOR, task.limit)


cdef int queue_start(Bfs *bfs, const Task *task) noexcept nogil:
    """Make the task's position the only state of depth 0."""
    cdef int cells[4]
    cdef int robot
    for robot in range(4):
        cells[robot] = task.robots[robot] if robot < task.robot_count else bfs.board.nowhere
    cells[task.lead] = cells[3]  # which leaves the helpers in the first three
    bfs.children.leads[0] = bit128(task.robots[task.lead])
    bfs.children.placements[0] = pack_helpers(
        cells[0], min(cells[1], cells[2]), max(cells[1], cells[2]))
    rewind_to(bfs, -1)  # the start is visited as the child of an empty layer
    if visit(bfs, 1) < 0:
        return -1
    rewind_to(bfs, 0)
    return 0


cdef int expand_lead(Bfs *bfs, SmallFilter filter) noexcept nogil:
    """Visit the children in which the lead moves. Returns whether one is solved, or -1."""
    cdef int helpers[3]
    cdef Set128 leads, moved, reached = empty128()
    cdef Survivors survivors
    cdef Walk128 walk
    cdef uint64_t ends
    cdef size_t index, last = bfs.last, batch = 0
    cdef int lead = 0, direction, states
    for index in range(bfs.first, last):
        leads = queue_of(bfs)[index].leads
        unpack_helpers(queue_of(bfs)[index].placement, helpers)
        moved, walk, states = empty128(), walk128(leads), 0
        while next128(&walk, &lead):
            ends = slide(&bfs.board.slides, lead, helpers, 3)
            for direction in range(4):
                add128(&moved, bit128(end_at(ends, direction)))
            states += 1
        bfs.states += states
        add128(&reached, moved)
        survivors = survivors_with(&filter, helpers[1], helpers[2])
        batch = add_child(bfs, batch, &survivors, minus128(moved, leads), helpers[0],
                          pack_helpers(0, helpers[1], helpers[2]))
        if batch >= BFS_BATCH or index + 1 == last:
            if visit(bfs, batch) < 0:
                return -1
            batch = 0
    return has128(reached, bfs.target)


cdef int expand_helpers(Bfs *bfs, SmallFilter filter) noexcept nogil:
    """Visit the children in which a helper moves. Returns 0 or -1."""
    cdef int helpers[3]
    cdef Set128 leads
    cdef size_t index, last = bfs.last, batch = 0
    for index in range(bfs.first, last):
        leads = queue_of(bfs)[index].leads
        unpack_helpers(queue_of(bfs)[index].placement, helpers)
        batch = slide_helper(bfs, batch, &filter, leads, helpers[0], helpers[1], helpers[2])
        batch = slide_helper(bfs, batch, &filter, leads, helpers[1], helpers[0], helpers[2])
        batch = slide_helper(bfs, batch, &filter, leads, helpers[2], helpers[0], helpers[1])
        if batch >= BFS_BATCH or index + 1 == last:
            if visit(bfs, batch) < 0:
                return -1
            batch = 0
    return 0


cdef inline size_t slide_helper(
    Bfs *bfs, size_t batch, const SmallFilter *filter, Set128 leads, int start, int b, int c
) noexcept nogil:
    """Add the children in which the helper on `start` moves, while the others stay on b and c.

    A helper's move is the same for every lead cell, except those in its way:

        h . . x . |      with the lead on x, h stops short;
        . y . . .        with the lead on y or anywhere else, h reaches the wall
    """
    cdef const SmallBoard *board = &bfs.board
    if start == board.nowhere:
        return batch
    cdef const Board *slides = &board.slides
    cdef Lanes steps = cut_by(slides, free_steps(slides, start, &b, 1), start, c)
    cdef uint64_t ends = ends_of(slides, start, steps)
    cdef Survivors survivors = survivors_with(filter, b, c)
    cdef uint32_t others = pack_helpers(0, b, c)
    cdef Set128 clear
    cdef int direction, end, lead = 0
    for direction in range(4):  # with the leads that are clear of its way
        clear = and128(leads, board.aside[start][direction])
        batch = add_child(bfs, batch, &survivors, clear, end_at(ends, direction), others)
    if not any128(and128(leads, board.cross[start])):
        return batch
    cdef Walk128 walk = walk128(and128(leads, board.cross[start]))
    while next128(&walk, &lead):  # with each of the others
        ends = ends_of(slides, start, cut_by(slides, steps, start, lead))
        end = end_at(ends, direction_to(slides, start, lead))
        batch = add_child(bfs, batch, &survivors, bit128(lead), end, others)
    return batch


cdef inline size_t add_child(
    Bfs *bfs, size_t batch, const Survivors *survivors, Set128 leads, uint32_t a, uint32_t others
) noexcept nogil:
    """Add a child to the batch with the leads that survive pruning. Returns the batch's new size.

    One helper is on `a`, and `others` has the other two in the upper fields of a placement. The
    child is always written, and is kept by counting it, which saves an unpredictable branch.
    """
    leads = and128(leads, may_finish(survivors, a))
    bfs.children.leads[batch], bfs.children.placements[batch] = leads, a | others
    return batch + any128(leads)
