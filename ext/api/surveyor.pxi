# What Python sees of a survey. src/ricochet_solver/engines/_core.pyi documents each method.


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
        free(self.memory)

    def usual_size(self, int jobs):
        return usual_size(self.sweep, min(jobs, <int>MAX_SHARDS))

    def run(self, Searcher searcher not None, int jobs):
        cdef Search *search = searcher.search
        cdef Sweep *sweep = self.sweep
        cdef int64_t found
        search.shard_count = min(jobs, <int>MAX_SHARDS) if sweep.helpers == 3 else 1
        try:
            with nogil:
                found = 1 if begin_survey(search, sweep) == 0 else -1
            while found > 0:
                with nogil:
                    found = run_sweep(search, sweep)
                raise_signal()
                if found > 0:
                    self.counts.append(found // (sweep.helpers + 1 if sweep.vortex else 1))
                    report(&search.budget, len(self.counts), sum(self.counts))
        finally:
            with nogil:
                end_survey(search, sweep)
        return FOUND if found == 0 else search.budget.halt

    def label(self, const int64_t[:, :, ::1] robots, int lead, int16_t[::1] lengths,
              uint8_t[:, ::1] first_moves):
        cdef Py_ssize_t row = 0, rows = robots.shape[0]
        cdef bint marks = first_moves is not None
        with nogil:
            while row < rows and look_up(
                    self.sweep, &robots[row, 0, 0], <int>min(rows - row, <int>LOOKUPS), lead,
                    &lengths[row], &first_moves[row, 0] if marks else NULL):
                row += LOOKUPS
        return row >= rows

    def positions(self, int length, const int64_t[::1] ranks):
        cdef bytearray found = bytearray(4 * ranks.shape[0])
        cdef uint8_t *cells = <uint8_t *><char *>found
        if ranks.shape[0]:
            with nogil:
                select_positions(self.sweep, length, &ranks[0], ranks.shape[0], cells)
        return [tuple(found[i:i + self.sweep.helpers + 1]) for i in range(0, len(found), 4)]
