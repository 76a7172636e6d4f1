# A queue of tasks for many threads. Taking the GIL beside a busy thread costs milliseconds, far
# more than most searches, so workers claim task after task without it. One Python thread puts
# tasks in and takes outcomes out, in the same order.
# src/ricochet_solver/engines/_core.pyi documents each method.

cdef struct Job:
    Task task
    Outcome outcome
    Step *path
    int engine  # the one that answered
    int64_t finished


@cython.final
cdef class TaskQueue:
    cdef list tasks  # keeps the boards' bytes alive
    cdef Job *jobs
    cdef int64_t size, threads_each
    cdef int64_t added, claimed, finished, taken  # running counts of tasks

    def __cinit__(self, int size):
        self.tasks = [None] * size
        self.jobs = <Job *>calloc(size, sizeof(Job))
        if self.jobs == NULL:
            raise MemoryError
        self.size = size

    def __dealloc__(self):
        cdef Py_ssize_t i
        for i in range(self.size):
            free(self.jobs[i].path)
        free(self.jobs)

    def put(self, task):
        cdef Py_ssize_t slot = self.added % self.size
        if self.is_full():
            raise IndexError("the queue is full")
        self.tasks[slot], self.jobs[slot].finished = task, False
        read_task(&self.jobs[slot].task, task)
        shared_write(&self.threads_each, 1)
        shared_add(&self.added, 1)

    def take(self):
        cdef Job *job = &self.jobs[self.taken % self.size]
        if self.taken == self.added or not shared_read(&job.finished):
            return None
        outcome = write_outcome(job.outcome, job.path, job.engine)
        free(job.path)
        job.path = NULL
        self.taken += 1
        return outcome

    cpdef bint is_full(self):
        return self.added - self.taken == self.size

    def is_idle(self):
        return shared_read(&self.finished) == self.added

    def share_out(self, int threads):
        cdef int64_t unfinished = self.added - shared_read(&self.finished)
        shared_write(&self.threads_each, threads // max(unfinished, 1))

    def work(self, Searcher searcher not None):
        cdef Search *search = searcher.solver.search
        cdef int64_t index
        search.threads, search.exhaustive = &self.threads_each, False
        with nogil:
            index = shared_read(&self.claimed)
            while index < shared_read(&self.added):
                if shared_swap(&self.claimed, index, index + 1):
                    run_job(&searcher.solver, &self.jobs[index % self.size])
                    shared_add(&self.finished, 1)
                index = shared_read(&self.claimed)


cdef void run_job(Solver *solver, Job *job) noexcept nogil:
    """Solve a job's task, and give the job the outcome and a copy of the steps."""
    solver.search.task = job.task
    job.outcome = run_task(solver)
    job.engine = engine_used(solver)
    cdef size_t size = count_steps(job.outcome) * sizeof(Step)
    if size:
        job.path = <Step *>malloc(size)
        if job.path == NULL:
            job.outcome.status, job.outcome.upper_bound = OUT_OF_MEMORY, 0
        else:
            memcpy(job.path, steps_of(solver), size)
    clear_solver(solver)
    shared_write(&job.finished, True)
