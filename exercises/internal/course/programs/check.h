// What the harnesses share. Each prints one line with its verdict, and its main returns 0 only if all is right.
#pragma once

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

// fail prints a mistake's name and then its arguments as printf would, and gives the status.
#define fail(mistake, ...) (printf("\n" mistake ": " __VA_ARGS__), printf("\n"), 1)

static int pass() {
    printf("\nAll is right.\n");
    return 0;
}

// someNumbers returns whole numbers from -9 to 9, in no pattern.
template <typename T>
static std::vector<T> someNumbers(int n, unsigned seed) {
    std::vector<T> numbers(n);
    T *next = numbers.data();
    for (int i = 0; i < n; i++) {
        unsigned mixed = (i + seed) * 2654435761u;
        mixed = (mixed ^ (mixed >> 15)) * 2246822519u;
        next[i] = (int)((mixed >> 16) % 19) - 9;
    }
    return numbers;
}

// differs tells of the first element that is wrong, and returns whether there is one. The tolerance is a share.
template <typename T>
static bool differs(const char *name, const T *got, const std::vector<T> &want, double tolerance = 0) {
    const T *right = want.data();
    int n = want.size();
    for (int i = 0; i < n; i++) {
        if (got[i] != right[i] && !(fabs((double)got[i] - right[i]) <= tolerance * right[i])) {
            return fail("wrong-output", "`%s[%d]` is %.10g, and should be %.10g.",
                        name, i, (double)got[i], (double)right[i]);
        }
    }
    return false;
}

static size_t freeBytes() {
    size_t available, total;
    cudaMemGetInfo(&available, &total);
    return available;
}

// leaks tells of device memory that is still allocated, and returns whether there is any.
static bool leaks(size_t freeBefore) {
    size_t freeNow = freeBytes();
    return freeNow < freeBefore && fail("leak", "%zu bytes of device memory were not freed.", freeBefore - freeNow);
}
