# The Python interface of a survey. src/ricochet_solver/engines/_core.pyi documents each method.


@cython.final
cdef class Surveyor:
    cdef char *memory
    cdef Sweep *sweep
    cdef readonly list counts

    def __cinit__(self, task):
        cdef Task unpacked
        read_task(&unpacked, task)
        self.memory, self.counts = <char *>calloc(1, sizeof(Sweep) + 64), []
        if self.memory == NULL:
            raise MemoryError
        self.sweep = <Sweep *>(self.memory + (-<uintptr_t>self.memory & 63))
        lay_out(self.sweep, &unpacked)

    def __dealloc__(self):
        cdef int i
        for i in range(MAX_PLANES if self.sweep != NULL else 0):
            recycle(&self.sweep.planes[i], 0)
            recycle(&self.sweep.starts.planes[i], 0)
        free(self.memory)

    def expected_size(self, int jobs):
        return expected_size(self.sweep, min(jobs, <int>MAX_SHARDS))

    def run(self, Searcher searcher not None, int jobs):
        cdef Search *search = searcher.solver.search
        cdef Sweep *sweep = self.sweep
        cdef int progress
        search.shard_count = min(jobs, <int>MAX_SHARDS) if sweep.helpers == 3 else 1
        try:
            with nogil:
                progress = 1 if begin_survey(search, sweep) == 0 else -1
            while progress > 0:
                with nogil:
                    progress = run_sweep(search, sweep)
                raise_signal()
                if progress >= 0:
                    self.counts.append(sweep.found)
                    report(&search.budget, len(self.counts), sum(self.counts))
        finally:
            with nogil:
                end_survey(search, sweep)
        while self.counts and not self.counts[len(self.counts) - 1]:
            self.counts.pop()
        return FOUND if progress == 0 else search.budget.halt

    def label(self, const int64_t[:, :, ::1] robots, int lead, int16_t[::1] lengths,
              uint8_t[:, ::1] first_moves, const uint8_t[:, ::1] turned=None):
        cdef const Sweep *sweep = self.sweep
        cdef Py_ssize_t row = 0, total = robots.shape[0]
        cdef bint wants_moves = first_moves is not None, is_fresh = turned is None, is_good = True
        cdef const int64_t *pairs
        cdef const uint8_t *axes = NULL
        cdef uint8_t *marks
        cdef int rows
        with nogil:
            while row < total and is_good:
                pairs, rows = &robots[row, 0, 0], <int>min(total - row, <int>LOOKUPS)
                if not is_fresh:
                    axes = &turned[row, 0]
                marks = &first_moves[row, 0] if wants_moves else NULL
                if sweep.turn:
                    is_good = look_up(sweep, pairs, axes, rows, lead, True, &lengths[row], marks)
                else:
                    is_good = look_up(sweep, pairs, NULL, rows, lead, False, &lengths[row], marks)
                row += LOOKUPS
        return is_good

    def positions(self, int length, const int64_t[::1] ranks):
        cdef size_t wanted = ranks.shape[0]
        cdef bytearray found = bytearray(4 * wanted)
        cdef uint8_t *cells = <uint8_t *><char *>found
        with nogil:
            if wanted and self.sweep.turn:
                select_positions(self.sweep, length, True, &ranks[0], wanted, cells)
            elif wanted:
                select_positions(self.sweep, length, False, &ranks[0], wanted, cells)
        return [tuple(found[i:i + self.sweep.helpers + 1]) for i in range(0, len(found), 4)]
