// Mistake: work-not-shared
#include <vector>

__global__ void smooth(const int *in, int *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = (in[max(i - 1, 0)] + 2 * in[i] + in[min(i + 1, n - 1)]) / 4;
}

void smoothOften(int *values, int n, int steps) {
    if (steps < 1) return;
    size_t bytes = n * sizeof(int);
    int *d;
    cudaMalloc(&d, 2 * bytes);
    cudaMemcpy(d, values, bytes, cudaMemcpyHostToDevice);
    smooth<<<(n + 255) / 256, 256>>>(d, d + n, n);
    cudaMemcpy(values, d + n, bytes, cudaMemcpyDeviceToHost);
    cudaFree(d);
    for (int k = 1; k < steps; k++) {
        std::vector<int> old(values, values + n);
        for (int i = 0; i < n; i++) values[i] = (old[max(i - 1, 0)] + 2 * old[i] + old[min(i + 1, n - 1)]) / 4;
    }
}
