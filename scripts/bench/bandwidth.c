// One core's memory bandwidth in GB/s: adding one array into another, and reading 512-byte strips
// in scattered order with prefetching, as the layered sweep does. Run one copy a core.
//
//   cc -O3 -march=native bandwidth.c -o bandwidth && ./bandwidth
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

enum { BYTES = 1 << 30, STRIP_WORDS = 64, STRIPS = BYTES / 8 / STRIP_WORDS, AHEAD = 32, ROUNDS = 8 };

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + 1e-9 * time.tv_nsec;
}

// An odd multiplier visits every strip once.
static uint64_t* scattered(uint64_t* words, size_t strip) {
    return words + strip * 2654435761u % STRIPS * STRIP_WORDS;
}

int main(void) {
    uint64_t* words = aligned_alloc(2 << 20, BYTES);
    if (!words) return fputs("no memory\n", stderr), 1;
#ifdef MADV_HUGEPAGE
    madvise(words, BYTES, MADV_HUGEPAGE);
#endif
    memset(words, 1, BYTES);

    double start = now();
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < BYTES / 16; i++) words[i] += words[i + BYTES / 16];
        // Or the compiler would merge rounds, and move half the bytes.
        __asm__ volatile("" : : "r"(words) : "memory");
    }
    double streamed = 1.5 * BYTES * ROUNDS / (now() - start);

    uint64_t sums[STRIP_WORDS] = {0};
    start = now();
    for (size_t strip = 0; strip < (size_t)ROUNDS * STRIPS; strip++) {
        for (int i = 0; i < STRIP_WORDS; i += 8) __builtin_prefetch(scattered(words, strip + AHEAD) + i);
        for (int i = 0; i < STRIP_WORDS; i++) sums[i] += scattered(words, strip)[i];
    }
    double in_strips = 1.0 * BYTES * ROUNDS / (now() - start);

    volatile uint64_t used;
    for (int i = 0; i < STRIP_WORDS; i++) used = sums[i];
    (void)used;
    printf("%.1f %.1f\n", streamed / 1e9, in_strips / 1e9);
}
