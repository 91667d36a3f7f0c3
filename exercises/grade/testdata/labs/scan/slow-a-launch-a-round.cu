#include <utility>

__global__ void addEarlier(const int *from, int *to, int distance, int n) {
    int i = blockIdx.x * 256 + threadIdx.x;
    if (i < n) to[i] = from[i] + (i >= distance ? from[i - distance] : 0);
}

void scan(int *values, int n) {
    int *from = values, *to;
    cudaMalloc(&to, n * sizeof(int));
    for (int distance = 1; distance < n; distance *= 2) {
        addEarlier<<<(n + 255) / 256, 256>>>(from, to, distance, n);
        std::swap(from, to);
    }
    if (from != values) cudaMemcpy(values, from, n * sizeof(int), cudaMemcpyDeviceToDevice);
}
