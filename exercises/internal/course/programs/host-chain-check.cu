#include "check.h"

void smoothOften(int *values, int n, int steps);

int main(int argc, char **argv) {
    int n = atoi(argv[1]), steps = atoi(argv[2]);
    std::vector<int> values = someNumbers<int>(n, 1);
    for (int &value : values) value *= 1000;
    std::vector<int> want = values;
    for (int step = 0; step < steps; step++) {
        std::vector<int> in = want;
        for (int i = 0; i < n; i++) want[i] = (in[max(i - 1, 0)] + 2 * in[i] + in[min(i + 1, n - 1)]) / 4;
    }
    size_t freeBefore = freeBytes();
    smoothOften(values.data(), n, steps);
    return differs("values", values.data(), want) || leaks(freeBefore) || pass();
}
