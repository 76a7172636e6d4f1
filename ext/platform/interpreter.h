/* All that a search asks of Python: signals, locks and threads. An embedded core has none of them,
 * and so searches on the thread that calls it. native.pxd says what every function does. */
typedef void *Lock;

#ifdef EMBEDDED
#define check_signals() 0
#define new_lock() NULL
#define free_lock(lock) ((void)0)
#define take_lock(lock, microseconds) 0
#define release_lock(lock) ((void)0)
#define start_thread(main, argument) 0
#else
#include <Python.h>
#include <pythread.h>

static int check_signals(void) {
    PyGILState_STATE state = PyGILState_Ensure();
    int raised = PyErr_CheckSignals();
    PyGILState_Release(state);
    return raised;
}

#define new_lock PyThread_allocate_lock
#define free_lock PyThread_free_lock
#define take_lock(lock, microseconds) (PyThread_acquire_lock_timed((lock), (microseconds), 0) != 0)
#define release_lock PyThread_release_lock

static int start_thread(void (*main)(void *), void *argument) {
    PyGILState_STATE state = PyGILState_Ensure();
    unsigned long thread = PyThread_start_new_thread(main, argument);
    PyGILState_Release(state);
    return thread != PYTHREAD_INVALID_THREAD_ID;
}
#endif
