#include "check.h"

void addOnGPU(const float *a, const float *b, float *c, int n);

int main(int argc, char **argv) {
    int n = atoi(argv[1]);
    std::vector<float> a = someNumbers<float>(n, 1), b = someNumbers<float>(n, 77), c(n, -999), want(n);
    for (int i = 0; i < n; i++) {
        a[i] += 0.25f;
        want[i] = a[i] + b[i];
    }
    size_t freeBefore = freeBytes();
    addOnGPU(a.data(), b.data(), c.data(), n);
    return differs("c", c.data(), want) || leaks(freeBefore) || pass();
}
