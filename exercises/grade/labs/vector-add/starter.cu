#include <cstdio>
#include <cstdlib>
#include <vector>

__global__ void add(const float *a, const float *b, float *c, int n) {
    // Give each thread one element.
}

int main(int argc, char **argv) {
    int n = argc > 1 ? atoi(argv[1]) : 8;
    std::vector<float> a(n), b(n), c(n);
    for (int i = 0; i < n; i++) {
        a[i] = (rand() % 401 - 200) / 2.0f;
        b[i] = (rand() % 401 - 200) / 2.0f;
    }

    // 1. Allocate three arrays on the device.
    // 2. Copy a and b there.
    // 3. Launch enough blocks for n elements.
    // 4. Copy the sums back into c, and free the device's arrays.

    // Leave the printing as it is: your program is judged by it.
    for (int i = 0; i < n && i < 8; i++) {
        printf("c[%d] = %g\n", i, c[i]);
    }
    long long checksum = 0;
    for (int i = 0; i < n; i++) {
        checksum += (long long)(c[i] * 2) * (i % 1009 + 1);
    }
    printf("checksum of %d sums: %lld\n", n, checksum);
}
