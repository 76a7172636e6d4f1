# Slides for arrays of positions, each on a board of its own, so no table would pay for itself.
# src/ricochet_solver/engines/_core.pyi documents the arrays.


cdef inline int first_step(
    const uint16_t *terrain, const uint8_t *taken, const int *strides, int start, int direction
) noexcept nogil:
    """The next cell, or -1. There is no branch: a closed side leads to `start`, which is taken."""
    cdef int cell = start + strides[direction] * (not is_closed(terrain[start], direction))
    return cell | -<int>taken[cell]


def slide_rows(const uint16_t[:, ::1] terrains, int width, const int32_t[::1] boards,
               const int32_t[:, ::1] robots, const int32_t[:, ::1] actions,
               int32_t[:, ::1] ends, uint8_t[:, ::1] paths):
    cdef bytearray scratch = bytearray(terrains.shape[1])
    cdef uint8_t *taken = <uint8_t *><char *>scratch
    cdef const uint16_t *terrain
    cdef int[4] strides = [-width, 1, width, -1]
    cdef Py_ssize_t row, i
    cdef int action, start
    cdef bint is_bad = False, takes_all = actions is None, peeks = paths is None
    with nogil:
        for row in range(robots.shape[0]):
            terrain = &terrains[boards[row], 0]
            for i in range(robots.shape[1]):
                is_bad |= taken[robots[row, i]] or terrain[robots[row, i]] & 16
                taken[robots[row, i]] = True
            for i in range(ends.shape[1]):
                action = <int>i if takes_all else actions[row, i]
                start = robots[row, action >> 2]
                if peeks:
                    ends[row, i] = first_step(terrain, taken, strides, start, action & 3)
                    continue
                taken[start] = False
                ends[row, i] = walk_slide(
                    terrain, taken, strides, action >> 2, start, action & 3, &paths[row, i])
                taken[start] = True
            for i in range(robots.shape[1]):
                taken[robots[row, i]] = False
    return not is_bad
