/* What differs between operating systems and compilers: the clock, atomics and large amounts of
 * memory. native.pxd says what every function does. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#undef near /* it defines these plain words as nothing */
#undef far
static double clock_seconds(void) {
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (double)ticks.QuadPart / (double)rate.QuadPart;
}
#else
#include <time.h>
static double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
#endif

#if defined(_MSC_VER) || defined(AS_MSVC)
#include <intrin.h>
#if defined(AS_MSVC) && defined(__aarch64__)
#include <arm_acle.h> /* where MinGW has __dmb */
#endif
/* Threads spin on this, so it must not lock. x64 keeps later accesses after a load by itself, and
 * only the compiler needs telling. Arm64 needs a barrier. A 32-bit load could be torn. */
static __inline int64_t shared_read(int64_t *address) {
#if defined(_M_ARM64) || defined(_M_ARM64EC)
    int64_t value = __iso_volatile_load64(address);
    __dmb(0xB); /* _ARM64_BARRIER_ISH */
#elif defined(_M_X64)
    int64_t value = __iso_volatile_load64(address);
    _ReadWriteBarrier();
#else
    int64_t value = InterlockedCompareExchange64(address, 0, 0);
#endif
    return value;
}
#define shared_write(address, value) ((void)InterlockedExchange64((address), (value)))
#define shared_add(address, value) InterlockedExchangeAdd64((address), (value))
#define shared_swap(address, old, value) \
    (InterlockedCompareExchange64((address), (value), (old)) == (old))
#else
#define shared_read(address) __atomic_load_n((address), __ATOMIC_ACQUIRE)
#define shared_write(address, value) __atomic_store_n((address), (value), __ATOMIC_RELEASE)
#define shared_add(address, value) __atomic_fetch_add((address), (value), __ATOMIC_ACQ_REL)
#define shared_swap(address, old, value) __sync_bool_compare_and_swap((address), (old), (value))
#endif

static int cpu_has_avx2(void) {
#if defined(__GNUC__) && defined(__x86_64__)
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2");
#else
    return 0;
#endif
}

/* The sanitizers watch malloc's memory, but not mapped memory. A program that embeds the core may
 * have a malloc of its own. */
#if defined(__linux__) && !defined(EMBEDDED) && !defined(__SANITIZE_ADDRESS__) && \
    !defined(__SANITIZE_THREAD__)
#define MAPS_MEMORY
#endif

#if defined(MAPS_MEMORY) || defined(EMBEDDED) /* so a budget goes equally far in both */
enum { SMALL_MAPPING = 1 << 14, HUGE_PAGE = 1 << 21 };

static size_t memory_size(size_t size) {
    size_t unit = size < HUGE_PAGE / 4 ? SMALL_MAPPING : HUGE_PAGE;
    return (size + unit - 1) / unit * unit;
}
#else
#define memory_size(size) (size)
#endif

#ifdef MAPS_MEMORY
#include <sys/mman.h>

/* A mapping grows without a copy, and goes back to the system when it is freed. A large one
 * gets huge pages: a search touches memory at random, and misses the TLB less with them. */
static void free_memory(void *memory, size_t size) {
    if (memory) munmap(memory, size);
}
/* A huge page mostly takes 0.1 ms to get. But it can take a hundred times that, where the kernel
 * has to compact memory or a hypervisor has to back it, and small pages are then much the faster.
 * So time the first new page, and if it is slow, do without for a quarter of a second. A program
 * that keeps asking pays in the end, as it gets its own huge pages back from then on. */
static void try_huge_pages(char *memory, size_t size, size_t first_new) {
    static int64_t not_before /* in milliseconds */, refusals;
    double began = clock_seconds();
    if (1000 * began >= shared_read(&not_before)) {
        madvise(memory, size, MADV_HUGEPAGE);
        ((volatile char *)memory)[first_new] = 0;
        if (clock_seconds() - began < 0.001 || shared_add(&refusals, 1) >= 4) return;
        shared_write(&not_before, (int64_t)(1000 * began) + 250);
    }
    madvise(memory, size, MADV_NOHUGEPAGE);
}
static void *grow_memory(void *old, size_t size, size_t new_size) {
    int copies = !old || (size < HUGE_PAGE && new_size >= HUGE_PAGE); /* or it keeps small pages */
    void *memory = copies ? mmap(0, new_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0)
                         : mremap(old, size, new_size, MREMAP_MAYMOVE);
    if (memory == MAP_FAILED) return NULL;
    if (new_size >= HUGE_PAGE) try_huge_pages(memory, new_size, copies ? 0 : size);
    if (copies && old) memcpy(memory, old, size), free_memory(old, size);
    return memory;
}
#elif defined(EMBEDDED) && defined(__wasm__)
#define free_memory(memory, size) free(memory)
/* Here a block that grows is copied. So take room up to a power of two, if there is that much:
 * the block then grows in place, and the part that is not yet touched takes no real memory. */
static void *grow_memory(void *old, size_t size, size_t new_size) {
    size_t roomy = SMALL_MAPPING;
    while (roomy && roomy < new_size) roomy *= 2;
    void *memory = roomy ? realloc(old, roomy) : NULL;
    return memory ? memory : realloc(old, new_size);
}
#else
#define free_memory(memory, size) free(memory)
#define grow_memory(memory, size, new_size) realloc((memory), (new_size))
#endif
