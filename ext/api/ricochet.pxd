# ricochet.h, which documents all of this.

from libc.stdint cimport int64_t


cdef extern from "api/ricochet.h" nogil:
    ctypedef struct ricochet_cell:
        int row, column

    ctypedef struct ricochet_wall:
        ricochet_cell cell
        int side

    ctypedef struct ricochet_diagonal:
        ricochet_cell cell
        int slant, robot

    ctypedef struct ricochet_target:
        ricochet_cell cell
        int robot

    ctypedef struct ricochet_move:
        int robot, direction
        ricochet_cell start, end

    ctypedef struct ricochet_puzzle:
        int width, height
        ricochet_target target
        int limit, has_limit, turn_rule, no_rebound
        int robot_count, block_count, wall_count, diagonal_count, also_count, after_count
        const ricochet_cell *robots
        const ricochet_cell *blocks
        const ricochet_wall *walls
        const ricochet_diagonal *diagonals
        const ricochet_target *also
        const ricochet_move *after

    ctypedef struct ricochet_options:
        double timeout
        int64_t max_memory
        int has_timeout
        void *token

    ctypedef enum ricochet_status:
        RICOCHET_SOLVED, RICOCHET_NO_SOLUTION, RICOCHET_GAVE_UP
        RICOCHET_INVALID, RICOCHET_UNSUPPORTED, RICOCHET_NO_ROOM

    ctypedef struct ricochet_result:
        int length, lower_bound, upper_bound, engine
        int64_t states
        double seconds
        char message[160]


cdef extern from "<stdio.h>" nogil:
    """
    #define explain(result, ...) snprintf((result)->message, sizeof (result)->message, __VA_ARGS__)
    #define refuse(...) (explain(__VA_ARGS__), -1)
    """
    # Write the result's message, as printf would. `refuse` then returns -1.
    void explain(ricochet_result *result, const char *format, ...)
    int refuse(ricochet_result *result, const char *format, ...)
