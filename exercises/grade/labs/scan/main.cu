// Scans some random numbers. It prints the first sums and the last, and a checksum of them all.
#include <cstdio>
#include <cstdlib>
#include <vector>

void scan(int *values, int n);

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: %s LENGTH\n", argv[0]);
        return 1;
    }
    int n = atoi(argv[1]);
    std::vector<int> values(n);
    for (int &value : values) {
        value = rand() % 21 - 10;
    }
    int *device;
    cudaMalloc(&device, n * sizeof(int));
    cudaMemcpy(device, values.data(), n * sizeof(int), cudaMemcpyHostToDevice);

    scan(device, n);

    cudaMemcpy(values.data(), device, n * sizeof(int), cudaMemcpyDeviceToHost);
    printf("first:");
    for (int i = 0; i < n && i < 10; i++) {
        printf(" %d", values[i]);
    }
    unsigned checksum = 0;
    for (int value : values) {
        checksum = checksum * 31 + value;
    }
    printf("\nlast: %d\nchecksum: %u\n", values[n - 1], checksum);
    cudaFree(device);
}
