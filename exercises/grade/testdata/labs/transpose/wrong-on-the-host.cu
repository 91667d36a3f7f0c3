#include <vector>

__global__ void copy(const float *from, float *to, int n) {
    int i = blockIdx.x * 256 + threadIdx.x;
    if (i < n) to[i] = from[i];
}

void transpose(const float *in, float *out, int rows, int columns) {
    int n = rows * columns;
    std::vector<float> given(n), flipped(n);
    cudaMemcpy(given.data(), in, n * sizeof(float), cudaMemcpyDeviceToHost);
    for (int i = 0; i < n; i++) flipped[i % columns * rows + i / columns] = given[i];
    float *staged;
    cudaMalloc(&staged, n * sizeof(float));
    cudaMemcpy(staged, flipped.data(), n * sizeof(float), cudaMemcpyHostToDevice);
    copy<<<(n + 255) / 256, 256>>>(staged, out, n);
}
